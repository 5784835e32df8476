//! The only list of games. A newcomer is invited to the first.

use std::sync::LazyLock;

use crate::engine::{Illegal, list, nearest};
use crate::sitting::Entry;

/// The game called `word` among `games`, or a refusal that names them.
pub fn find<'a>(
    word: &str,
    games: impl IntoIterator<Item = &'a Entry> + Clone,
) -> Result<&'a Entry, Illegal> {
    let word = word.to_lowercase();
    games.clone().into_iter().find(|game| game.name == word).ok_or_else(|| {
        let names = || games.clone().into_iter().map(|game| game.name);
        let guess = nearest(&word, names()).map(|name| format!(" Did you mean {name}?"));
        let (guess, all) = (guess.unwrap_or_default(), list(names(), "and"));
        Illegal(format!("There is no game called {word} here.{guess} The games are {all}."))
    })
}

/// Lists each game, and gives it the conformance suite.
macro_rules! catalog {
    ($($game:ident),* $(,)?) => {
        pub static GAMES: LazyLock<Vec<Entry>> =
            LazyLock::new(|| vec![$(Entry::of::<crate::games::$game::Table, _>()),*]);

        #[cfg(test)]
        mod conforms {
            $(#[test]
            fn $game() {
                crate::sitting::conformance::check::<crate::games::$game::Table>();
            })*
        }
    };
}

catalog![swindlestones, pig, cambio, buckshot, dixit];
