//! What passes between the rules and a seat. Positions count from 1.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::dealt_card::DealtCard;
use super::reveal::Reveal;
use crate::engine::Seat;

pub const RATINGS: RangeInclusive<usize> = 1..=7;

#[derive(Clone, PartialEq, Debug)]
pub enum Move {
    /// A position in the hand, and a clue.
    Tell(usize, String),
    /// A position in the hand.
    Offer(usize),
    /// A position among the cards laid out.
    Vote(usize),
    /// Whether a subject agrees to take part.
    Consent(bool),
    /// One of the [`RATINGS`].
    Rate(usize),
}

impl Move {
    /// That of the card which it plays, or 0 if it answers a study's question.
    pub fn position(&self) -> usize {
        match *self {
            Move::Tell(position, _) | Move::Offer(position) | Move::Vote(position) => position,
            Move::Consent(_) | Move::Rate(_) => 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Before the deal, in a study that asks for it.
    Consent,
    Tell,
    Offer,
    Vote,
    /// After a reveal, in a study that has a question.
    Rate,
    /// Only once the game is over. Any earlier reveal leads straight on.
    Reveal,
}

impl Phase {
    /// Whether the subjects of a study are being asked something, while the game stands still.
    pub fn is_question(self) -> bool {
        matches!(self, Phase::Consent | Phase::Rate)
    }
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct View {
    pub phase: Phase,
    pub round: usize,
    pub teller: Seat,
    pub clue: Option<String>,
    /// A card stays in its place in the hand until the cards are laid out.
    pub hand: Vec<DealtCard>,
    pub laid: Vec<DealtCard>,
    pub scores: Vec<u32>,
    /// For each card laid out, its owner if this viewer may know.
    pub owners: Vec<Option<Seat>>,
    /// What this seat has chosen: positions in the hand, or in a vote the position laid out.
    pub chosen: Vec<usize>,
    /// The seats that have yet to choose.
    pub waiting: Vec<Seat>,
    /// `None` if a script fixes the number of rounds.
    pub goal: Option<u32>,
    /// The game ends after this round at the latest.
    pub last_round: usize,
    pub decoys: usize,
    /// `None` for those from whom a blind study keeps it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seer: Option<bool>,
    /// The clue that a script has this seat give now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// For a bot alone: it is to offer a stupid card now.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stupid: bool,
    /// While consent is asked for: to what.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub consent: Option<String>,
    /// While this seat is to rate a card: the question, and the card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<DealtCard>,
    /// The latest reveal, and its cards.
    pub last: Option<Reveal>,
    pub last_laid: Vec<DealtCard>,
}

impl View {
    /// The cards to choose from in this phase: the hand, or those laid out.
    pub fn cards(&self) -> &[DealtCard] {
        match self.phase {
            Phase::Consent | Phase::Tell | Phase::Offer => &self.hand,
            Phase::Vote | Phase::Rate | Phase::Reveal => &self.laid,
        }
    }

    /// The position of the card that this seat is to rate, and its owner.
    pub fn to_rate(&self) -> Option<(usize, Seat)> {
        let position = 1 + self.laid.iter().position(|card| Some(card) == self.card.as_ref())?;
        Some((position, self.owner(position)?))
    }

    pub fn card(&self, position: usize) -> &DealtCard {
        &self.cards()[position - 1]
    }

    /// The owner of a card laid out, if this viewer knows.
    pub fn owner(&self, position: usize) -> Option<Seat> {
        *self.owners.get(position - 1)?
    }
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Event {
    /// These seats are asked for their consent.
    Ask {
        seats: Vec<Seat>,
    },
    Consent {
        seat: Seat,
        agrees: bool,
    },
    Round {
        round: usize,
        teller: Seat,
    },
    Clue {
        seat: Seat,
        clue: String,
        study: bool,
    },
    /// Private.
    Offer {
        seat: Seat,
        card: String,
        caption: String,
        timed_out: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        stupid: bool,
    },
    /// `owners` are those that are marked for all to see.
    Laid {
        cards: Vec<String>,
        owners: Vec<Option<Seat>>,
    },
    /// Private. No position means that the time ran out.
    Vote {
        seat: Seat,
        position: Option<usize>,
    },
    Reveal(Reveal),
    /// Private.
    Rate {
        seat: Seat,
        card: String,
        rating: usize,
    },
}

impl Event {
    pub fn reveal(&self) -> Option<&Reveal> {
        if let Event::Reveal(reveal) = self { Some(reveal) } else { None }
    }
}
