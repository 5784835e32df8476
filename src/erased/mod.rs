//! A game with its type erased, so that nothing above is generic or matches on a game.
//!
//! Views and events leave as [`Json`](crate::engine::Json), and moves as words. A bot, a screen, a
//! program on `ssh HOST json` and the store are therefore all handed the very same things.

#[cfg(test)]
pub mod conformance;
mod entry;
mod known;
mod play;
mod rules;
mod seated;

pub use entry::{BotEntry, DeedEntry, Entry};
pub use known::{Hint, Judgement, Known, Thought};
pub use play::Play;
pub use rules::Decision;
pub use seated::{Now, Rhythm, Sitting, Wish};
