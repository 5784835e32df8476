//! What a table of Dixit may be set to.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card::{Card, Face};
use super::deck;
use super::script::Script;
use crate::engine::{GameDirs, Illegal, OptionKind, OptionSpec, Settings};

const USUAL_SECONDS: u32 = 30;
pub const USUAL_GOAL: u32 = 30;

const fn number(min: u32, max: u32, default: u32, step: u32) -> OptionKind {
    OptionKind::Number { min, max, default, step }
}

const fn spec(
    key: &'static str,
    label: &'static str,
    kind: OptionKind,
    about: &'static str,
) -> OptionSpec {
    OptionSpec { key, label, kind, about }
}

pub const SPECS: &[OptionSpec] = &[
    spec(
        "seconds",
        "Seconds a turn",
        number(10, 300, USUAL_SECONDS, 10),
        "Time to offer, and time to vote",
    ),
    spec("goal", "Points to win", number(5, 100, USUAL_GOAL, 5), "Points that end the game"),
    spec(
        "decoys",
        "Cards to offer",
        number(1, 2, 1, 1),
        "Cards that each offers; 2 is for three seats",
    ),
    spec("wait", "Always wait it out", OptionKind::Flag, "Offers always run the full time"),
    spec("deck", "Deck", OptionKind::Name, "A deck of the host's own"),
    spec(
        "seer",
        "Bots always find it",
        OptionKind::Flag,
        "Study: bots always find the teller's card",
    ),
    spec(
        "stupid",
        "Bad bot rounds",
        number(0, 20, 0, 1),
        "Study: rounds in which a bot offers its worst",
    ),
    spec("show-bot-card", "Mark bots' cards", OptionKind::Flag, "Study: a bot's offer is marked"),
    spec("script", "Study script", OptionKind::Name, "Study: a script fixes the game; try study"),
];

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Options {
    pub seconds: u32,
    pub goal: u32,
    pub decoys: usize,
    pub wait: bool,
    pub seer: bool,
    pub stupid: usize,
    pub show_bot_card: bool,
    pub script: Option<Script>,
    /// The host's own cards, whole. `None` for the built-in deck.
    pub deck: Option<Vec<Arc<Card>>>,
}

impl Options {
    /// All but the script.
    pub fn of(settings: &Settings, dirs: &GameDirs) -> Result<Self, Illegal> {
        Ok(Self {
            seconds: settings.number("seconds").unwrap_or(USUAL_SECONDS),
            goal: settings.number("goal").unwrap_or(USUAL_GOAL),
            decoys: settings.number("decoys").unwrap_or(1) as usize,
            wait: settings.flag("wait"),
            seer: settings.flag("seer"),
            stupid: settings.number("stupid").unwrap_or(0) as usize,
            show_bot_card: settings.flag("show-bot-card"),
            script: None,
            deck: settings.get("deck").map(|name| deck::load(name, dirs)).transpose()?,
        })
    }

    pub fn cards(&self) -> Vec<Face> {
        match &self.deck {
            Some(cards) => cards.iter().cloned().map(Face).collect(),
            None => deck::BUILT_IN.clone(),
        }
    }

    pub fn hand_size(&self) -> usize {
        5 + self.decoys
    }

    pub fn is_study(&self) -> bool {
        self.seer || self.stupid > 0 || self.show_bot_card || self.script.is_some()
    }

    /// How many rounds there are cards for.
    pub fn most_rounds(&self, seats: usize) -> usize {
        if let Some(script) = &self.script {
            return script.rounds;
        }
        let spare = self.cards().len().checked_sub(seats * self.hand_size());
        spare.map_or(0, |spare| 1 + spare / (1 + seats.saturating_sub(1) * self.decoys))
    }

    pub fn check_seats(&self, seats: usize) -> Result<(), Illegal> {
        if self.decoys > 1 && seats != 3 {
            Err(Illegal(format!("decoys=2 is for three seats, not {seats}.")))
        } else if self.most_rounds(seats) == 0 {
            let (needed, cards) = (seats * self.hand_size(), self.cards().len());
            Err(Illegal(format!("{seats} seats need {needed} cards, and this deck has {cards}.")))
        } else {
            Ok(())
        }
    }
}
