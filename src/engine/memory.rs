//! What a game remembers of a traveler from one game to the next.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Occupant, Settings};

/// Stored as JSON for each traveler. It is consulted only when the traveler has seat 0 and plays
/// alone against bots. A game that remembers nothing uses `()`.
pub trait GameMemory: Default + Serialize + DeserializeOwned {
    /// The options that [`GameMemory::fill`] sets when they are not given, each with the word
    /// that a screen shows in place of its value.
    const FILLS: &'static [(&'static str, &'static str)] = &[];

    /// Sets options for a game that is about to be dealt. Returns whether it did; only then does
    /// the game's result go to [`GameMemory::update`].
    fn fill(&self, _settings: &mut Settings, _occupants: &[Occupant]) -> bool {
        false
    }

    fn update(&mut self, _won: bool) -> Progress {
        Progress::default()
    }

    /// A sentence for the traveler's page of figures.
    fn describe(&self) -> Option<String> {
        None
    }
}

impl GameMemory for () {}

/// What a traveler is told when a game has changed its memory of them.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Progress {
    /// A sentence for the result.
    pub note: Option<String>,
    /// A moment in the opponent's lines, which takes the place of its usual last words.
    pub moment: Option<&'static str>,
}
