//! A tutorial that is played: a short game with fixed luck, in which the traveler has seat 0.

use serde::Deserialize;

use super::Seat;

#[derive(Deserialize, Debug)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(default)]
    pub options: Vec<String>,
    /// The bots in seats 1 and up. The first is the teacher.
    pub bots: Vec<String>,
    /// The script for [`Chance::scripted`](super::Chance::scripted).
    #[serde(default)]
    pub chance: Vec<u32>,
    #[serde(rename = "step")]
    pub steps: Vec<LessonStep>,
}

/// What the teacher says fits a speech bubble: 120 columns at most. Plain mode speaks the same
/// text, so it names moves and never keys.
#[derive(Deserialize, Debug)]
#[serde(untagged, deny_unknown_fields)]
pub enum LessonStep {
    /// Waits for a move that starts with one of the entries of `ask`, word for word.
    Ask { say: String, ask: Vec<String> },
    /// Waits for Enter on a screen.
    Say { say: String },
    /// Another seat's move.
    Move { seat: Seat, words: String },
    /// Runs out the clock, which otherwise stands still in a lesson.
    Expire {
        #[serde(rename = "expire")]
        _expire: bool,
    },
}

/// Whether the move spelled `words` is one that a [`LessonStep::Ask`] waits for.
pub fn answers(ask: &[String], words: &str) -> bool {
    ask.iter().any(|start| format!("{words} ").starts_with(&format!("{start} ")))
}
