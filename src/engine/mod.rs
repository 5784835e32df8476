//! What a game and a bot are. No IO, no clock, no async.
//!
//! A game implements four traits on one type: [`Game`] (the rules), [`Words`] (how it is spoken),
//! [`Coach`] (hints and reviews) and [`Listing`] (what the tavern offers of it).

mod bot;
mod chance;
mod character;
mod coach;
mod company;
mod game;
mod json;
mod lesson;
mod listing;
mod options;
mod run;
#[cfg(test)]
pub mod scene;
mod words;

pub use bot::{Bot, Choice, Knowledge, Regular, Rng};
pub use chance::Chance;
pub use character::{Character, Cue, JESTER, Mood, Voice};
pub use coach::{Advice, Coach, Verdict};
pub use company::{Names, Sitter, handle};
pub use game::{Audience, Game, Illegal, Outcome, Seat, Told, Viewer, Window};
pub use json::Json;
pub use lesson::{Lesson, LessonStep, answers};
pub use listing::{Deed, Finished, Ladder, Listing, Shelf, Terms, check_seats};
pub use options::{OptionKind, OptionSpec, Settings};
pub use run::Run;
pub use words::{Words, count_of, list, nearest, percent, sentence};
