//! What a game and a bot are. No IO, no clock, no async.
//!
//! A game implements four traits on one type: [`Game`] (the rules), [`Words`] (how it is spoken),
//! [`Coach`] (hints and reviews) and [`Listing`] (what the tavern offers of it).

mod bot;
mod chance;
mod character;
mod coach;
mod finding;
mod game;
mod illustration;
mod json;
mod lesson;
mod likeness;
mod listing;
mod local;
mod memory;
mod names;
mod options;
mod phrases;
mod refusal;
mod resources;
#[cfg(test)]
pub mod scene;
mod seat;
mod short_form;
mod study;
mod words;

pub use bot::{Bot, BotSpec, Choice, Knowledge};
pub use chance::{Chance, Rng};
pub use character::{Acquaintance, Character, Cue, JESTER, Mood, Voice};
pub use coach::{Advice, Coach, Verdict};
pub use finding::{Finding, Severity};
pub use game::{Audience, Game, Outcome, Told, Window};
pub use illustration::{Illustration, PhotoRef};
pub use json::Json;
pub use lesson::{Lesson, LessonStep, answers};
pub use likeness::{likeness, misreading, rough_likeness};
pub use listing::{Deed, Featured, Finished, Listing, Terms, check_seats};
pub use local::LocalGame;
pub use memory::{GameMemory, Progress};
pub use names::{Names, Occupant, handle, marked};
pub use options::{OptionKind, OptionSpec, Settings, option_name};
pub use phrases::{count_of, list, nearest, percent, sentence};
pub use refusal::{Illegal, Refusal, RefusalKind};
pub use resources::{GameDirs, Resources};
pub use seat::{Seat, Viewer};
pub use short_form::{FAVOUR, ShortForm};
pub use study::Study;
pub use words::Words;
