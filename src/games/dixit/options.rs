//! What a table of Dixit may be set to.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::dealt_card::DealtCard;
use super::deck;
use super::host_files::HostFiles;
use super::script::Script;
use crate::engine::{FAVOUR, Illegal, OptionKind, OptionSpec, Settings};

pub const SEATS: RangeInclusive<usize> = 3..=8;
const USUAL_SECONDS: u32 = 30;
pub const USUAL_GOAL: u32 = 30;
const HEAD_START: u32 = 3;

pub const SPECS: &[OptionSpec] = &[
    OptionSpec {
        key: "seconds",
        label: "Seconds to choose",
        kind: OptionKind::Number { min: 10, max: 300, default: USUAL_SECONDS, step: 10 },
        about: "Time to offer, and time to vote",
    },
    OptionSpec {
        key: "goal",
        label: "Points to win",
        kind: OptionKind::Number { min: 5, max: 100, default: USUAL_GOAL, step: 5 },
        about: "Points that end the game",
    },
    OptionSpec {
        key: "decoys",
        label: "Cards each offers",
        kind: OptionKind::Number { min: 1, max: 2, default: 1, step: 1 },
        about: "Cards that each offers; 2 is for three seats",
    },
    OptionSpec {
        key: "wait",
        label: "Wait out the clock",
        kind: OptionKind::Flag,
        about: "Offers always run the full time",
    },
    OptionSpec {
        key: "deck",
        label: "Host's own deck",
        kind: OptionKind::Name,
        about: "A deck of the host's own",
    },
    OptionSpec {
        key: "seer",
        label: "Bots know the card",
        kind: OptionKind::Flag,
        about: "Study: bots always find the teller's card",
    },
    OptionSpec {
        key: "stupid",
        label: "Bad offers by bots",
        kind: OptionKind::Number { min: 0, max: 20, default: 0, step: 1 },
        about: "Study: rounds in which a bot offers its worst",
    },
    OptionSpec {
        key: "show-bot-card",
        label: "Mark bots' offers",
        kind: OptionKind::Flag,
        about: "Study: a bot's offer is marked",
    },
    OptionSpec {
        key: "script",
        label: "Study script",
        kind: OptionKind::Name,
        about: "Study: a script fixes the game; try study",
    },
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
    /// How many cards the built-in deck had when the game was dealt.
    #[serde(default = "first_edition")]
    pub built_in: usize,
    /// Points with which seat 0 starts, as the night's favour.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head_start: Option<u32>,
}

fn first_edition() -> usize {
    deck::FIRST_EDITION
}

impl Options {
    pub fn without_script(settings: &Settings, files: &HostFiles) -> Result<Self, Illegal> {
        Ok(Self {
            seconds: settings.number("seconds").unwrap_or(USUAL_SECONDS),
            goal: settings.number("goal").unwrap_or(USUAL_GOAL),
            decoys: settings.number("decoys").unwrap_or(1) as usize,
            wait: settings.flag("wait"),
            seer: settings.flag("seer"),
            stupid: settings.number("stupid").unwrap_or(0) as usize,
            show_bot_card: settings.flag("show-bot-card"),
            script: None,
            deck: settings.get("deck").map(|name| deck::load(name, files)).transpose()?,
            built_in: deck::BUILT_IN.len(),
            head_start: settings.number(FAVOUR).map(|_| HEAD_START),
        })
    }

    pub fn cards(&self) -> Vec<DealtCard> {
        match &self.deck {
            Some(own) => own.iter().cloned().map(DealtCard).collect(),
            None => deck::BUILT_IN.iter().take(self.built_in).cloned().map(DealtCard).collect(),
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
        if !SEATS.contains(&seats) {
            Err(Illegal(format!("Dixit seats {} to {}, not {seats}.", SEATS.start(), SEATS.end())))
        } else if self.decoys > 1 && seats != 3 {
            Err(Illegal(format!("decoys=2 is for three seats, not {seats}.")))
        } else if self.most_rounds(seats) == 0 {
            let (needed, cards) = (seats * self.hand_size(), self.cards().len());
            Err(Illegal(format!("{seats} seats need {needed} cards, and this deck has {cards}.")))
        } else {
            Ok(())
        }
    }
}
