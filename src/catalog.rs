//! The only list of games.

use crate::engine::{Listing, Regular};
use crate::term::Screen;

pub struct Entry {
    pub name: &'static str,
    pub arena: crate::arena::Play,
    pub roster: fn() -> Vec<&'static str>,
    pub seats: usize,
}

impl Entry {
    pub const fn of<S: Screen>() -> Self {
        Self {
            name: S::Game::NAME,
            arena: crate::arena::play::<S::Game>,
            roster: || {
                Regular::<S::Game>::all().filter(|r| !r.cast.is_empty()).map(|r| r.name).collect()
            },
            seats: *S::Game::SEATS.start(),
        }
    }
}

/// Lists each game, and gives it the conformance suite.
macro_rules! catalog {
    ($($game:ident),* $(,)?) => {
        pub static GAMES: &[Entry] = &[$(Entry::of::<crate::games::$game::Table>()),*];

        #[cfg(test)]
        mod conforms {
            $(#[test]
            fn $game() {
                crate::sitting::conformance::check::<crate::games::$game::Table>();
            })*
        }
    };
}

catalog![swindlestones, pig, buckshot, dixit];
