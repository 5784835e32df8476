//! One table: its seats, its game, its clocks, its bots and its watchers.
//!
//! A table is a task while somebody is at it, and only a row in the store while nobody is. The
//! game itself ([`game`]) is synchronous; the rest of this folder feeds it and tells of it.

mod attendance;
mod dealing;
mod game;
mod handle;
mod hosting;
mod occupants;
mod playing;
mod seating;
mod tables;
mod talk;
mod task;
mod telling;
#[cfg(test)]
mod tests;
mod update;
mod viewers;

use std::sync::Arc;

pub use handle::{Ask, TableHandle, Visitor, Wants};
pub use hosting::HOUSE_OPTIONS;
pub use tables::{Listed, Tables};
pub use talk::greeting;
use tokio::time::Instant;
pub use update::{Chat, Clock, Ended, Prompt, Remark, Seating, StepView, Update};

use crate::erased::GameEntry;
use crate::store::{Setup, TravelerId};

struct Table {
    tables: Arc<Tables>,
    code: String,
    entry: &'static GameEntry,
    setup: Setup,
    game: Option<game::Match>,
    viewers: Vec<viewers::Present>,
    attendance: attendance::Attendance,
    talk: talk::Talk,
    thinking: Option<playing::Thinking>,
    /// Bots and the clock wait for the screens until then, at the longest.
    patience_ends: Instant,
    /// After the store has failed, when bots and the clock may try again.
    retry_at: Option<Instant>,
    /// Who has asked for a rematch.
    willing: Vec<TravelerId>,
    /// The game's last notice, and when to look for the next.
    notice: (Option<String>, Option<Instant>),
}
