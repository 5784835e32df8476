//! A game with its type erased, so that nothing above is generic or matches on a game.
//!
//! Views and events leave as [`Json`](crate::engine::Json), and moves as words. A bot, a screen, a
//! program on `ssh HOST json` and the store are therefore all handed the very same things.

#[cfg(test)]
pub mod conformance;
mod entry;
mod game;
mod knowledge;
mod rules;
mod screen;

pub use entry::{BotEntry, DeedEntry, GameEntry, Offers};
pub use game::AnyGame;
pub use knowledge::{BotMove, Hint, Judgement, SeatKnowledge};
pub use rules::{AnyRules, Decision};
pub use screen::{AnyIntent, AnyScreen, EventTiming, TableState};
