//! One table: its seats, its game, its clocks, its bots and its watchers.
//!
//! A table is a [`task`] while somebody is at it, and only a row in the store while nobody is. The
//! task hands each message to an [`actor::Table`], which is made of three parts: the [`room`] that
//! lasts from game to game, the [`viewers`] who are connected, and the [`play`] of the game that is
//! on. Every change is stored before anybody is told of it.

mod actor;
mod attendance;
mod bots;
mod call_off;
mod challenges;
mod claims;
mod clock;
mod dealing;
mod ending;
mod erasing;
mod game;
mod greeting;
mod handle;
mod hosting;
mod lineup;
mod notices;
mod options;
mod photos;
mod play;
mod rate_limit;
mod room;
mod seating;
mod stakes;
mod subjects;
mod tables;
mod talk;
mod task;
mod telling;
#[cfg(test)]
mod tests;
mod thinkers;
mod turns;
mod unseen;
mod update;
mod viewers;
mod wager;

pub use greeting::{greet_in_passing, today};
pub use handle::{Ask, TableHandle, Visitor, Wants};
pub use options::{CLOCK, HOUSE_OPTIONS, PRACTICE, SLOW, set_option};
pub use tables::{Listed, Online, Tables};
pub use task::{decline, erase, join, open};
pub use turns::{Turn, turns};
pub use update::{
    Chat, Claim, Clock, Ended, HintCost, Prompt, Proposal, Remark, Seating, StepView, Subject,
    SubjectState, Update,
};
pub use wager::{STAKE, STAKES, masters};
