//! The only list of games. A newcomer is invited to the first.

use std::sync::LazyLock;

use crate::engine::{GameDirs, Refusal, list, nearest};
use crate::erased::GameEntry;

/// The game called `word` among `games`, or a refusal that names them.
pub fn find<'a>(
    word: &str,
    games: impl IntoIterator<Item = &'a GameEntry> + Clone,
) -> Result<&'a GameEntry, Refusal> {
    let word = word.to_lowercase();
    games.clone().into_iter().find(|game| game.name == word).ok_or_else(|| {
        let names = || games.clone().into_iter().map(|game| game.name);
        let guess = nearest(&word, names()).map(|name| format!(" Did you mean {name}?"));
        let (guess, all) = (guess.unwrap_or_default(), list(names(), "and"));
        Refusal::unknown(format!(
            "There is no game called {word} here.{guess} The games are {all}."
        ))
    })
}

/// Every game, with no folders to read or fetch into: for its name, its rules and its records.
pub static GAMES: LazyLock<Vec<GameEntry>> = LazyLock::new(|| load(&GameDirs::default()));

/// Lists each game by its folder and its screen, and gives it the conformance suite.
macro_rules! catalog {
    ($($game:ident::$screen:ident),* $(,)?) => {
        /// Every game, each with the resources that it makes from `dirs`.
        pub fn load(dirs: &GameDirs) -> Vec<GameEntry> {
            vec![$(GameEntry::of::<crate::games::$game::$screen, _>(dirs)),*]
        }

        #[cfg(test)]
        mod conforms {
            $(#[test]
            fn $game() {
                crate::erased::conformance::check::<crate::games::$game::$screen>();
            })*
        }
    };
}

catalog![
    swindlestones::SwindlestonesScreen,
    pig::PigScreen,
    cambio::CambioScreen,
    buckshot::BuckshotScreen,
    dixit::DixitScreen,
];

/// A catalog for the tests, of a game that the rest of the tavern has never heard of.
#[cfg(test)]
pub mod of_a_sixth_game {
    use super::{GameDirs, GameEntry};

    catalog![matches::MatchesScreen];
}
