//! Shells, and what the phone has told of those that wait behind the chamber.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// How many shells a load may have.
pub const LOAD: RangeInclusive<u8> = 2..=8;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shell {
    Live,
    Blank,
}

impl Shell {
    pub fn of(live: bool) -> Self {
        if live { Shell::Live } else { Shell::Blank }
    }

    pub fn is_live(self) -> bool {
        self == Shell::Live
    }

    pub fn inverted_if(self, inverted: bool) -> Self {
        Self::of(self.is_live() != inverted)
    }
}

/// What one seat has heard of the shells from position 2 on. Position 1 is the chamber.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Call>", into = "Vec<Call>")]
pub struct Heard([Option<Shell>; *LOAD.end() as usize - 1]);

#[derive(Serialize, Deserialize)]
struct Call {
    position: u8,
    live: bool,
}

impl Heard {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Each shell with its position, nearest first.
    pub fn shells(self) -> impl Iterator<Item = (u8, Shell)> {
        (2..).zip(self.0).filter_map(|(position, shell)| Some((position, shell?)))
    }

    pub fn count(self, shell: Shell) -> u8 {
        self.0.iter().filter(|&&heard| heard == Some(shell)).count() as u8
    }

    pub fn with(mut self, position: u8, shell: Shell) -> Self {
        if let Some(place) = position.checked_sub(2).and_then(|i| self.0.get_mut(usize::from(i))) {
            *place = Some(shell);
        }
        self
    }

    /// Moves each shell up by one, and returns what was heard of the one that is now chambered.
    pub fn advance(&mut self) -> Option<Shell> {
        let [chambered, rest @ ..] = self.0;
        self.0 = std::array::from_fn(|place| rest.get(place).copied().flatten());
        chambered
    }
}

impl From<Vec<Call>> for Heard {
    fn from(calls: Vec<Call>) -> Self {
        let note = |heard: Self, call: Call| heard.with(call.position, Shell::of(call.live));
        calls.into_iter().fold(Self::default(), note)
    }
}

impl From<Heard> for Vec<Call> {
    fn from(heard: Heard) -> Self {
        heard.shells().map(|(position, shell)| Call { position, live: shell.is_live() }).collect()
    }
}
