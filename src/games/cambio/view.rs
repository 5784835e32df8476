//! What leaves the rules: views and events, and the moves that answer them.

use serde::{Deserialize, Serialize};

use super::card::{Card, Power};
use super::hands::{Hands, Slot, at};
use super::options::{FAVOURED, is_zero};
use super::tally::Tally;
use crate::engine::Seat;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Draw,
    /// Puts the top of the pile at one's own position.
    Take(usize),
    Discard,
    Swap(usize),
    Cambio,
    Peek(Slot),
    /// One's own position, and another's card.
    Switch(usize, Slot),
    Skip,
    Stick(Slot),
    Give(usize),
}

/// How far a turn has come.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Phase {
    /// A turn of a match starts here, and one of a single deal with its card drawn.
    Choose,
    Drawn,
    Power {
        power: Power,
    },
    Stick,
    /// `seat` has stuck another's card, and must fill the gap.
    Give {
        seat: Seat,
        gap: Slot,
    },
    Over,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct View {
    /// `None` for a card that is face down, and for a gap.
    pub hands: Vec<Vec<Option<Card>>>,
    /// By seat, the positions that hold no card.
    pub gaps: Vec<Vec<usize>>,
    pub drawn: Option<Card>,
    pub pile: Option<Card>,
    pub deck: usize,
    pub turn: Seat,
    pub phase: Phase,
    pub caller: Option<Seat>,
    /// Once the game is over.
    pub totals: Option<Vec<i32>>,
    pub full: bool,
    /// Whether a card that this viewer has seen stays face up.
    pub remember: bool,
    /// What comes off the total of the favoured seat.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub points_off: i32,
    /// `None` for a single deal.
    #[serde(flatten)]
    pub tally: Option<Tally>,
}

impl View {
    /// What `seat` counts before any of its cards.
    pub fn head_start(&self, seat: Seat) -> i32 {
        if seat == FAVOURED { -self.points_off } else { 0 }
    }

    /// Each card that is there, and its face if that is up.
    pub fn cards(&self) -> Hands<Option<Card>> {
        let mut cards =
            Hands(self.hands.iter().map(|hand| hand.iter().copied().map(Some).collect()).collect());
        for (seat, gaps) in self.gaps.iter().enumerate() {
            for &position in gaps {
                cards.put(at(seat, position), None);
            }
        }
        cards
    }
}

/// For each seat a key that sorts the best first: the lowest total, with the caller losing a tie.
pub fn standings(totals: &[i32], caller: Option<Seat>) -> impl Iterator<Item = (i32, bool)> {
    totals.iter().enumerate().map(move |(seat, &total)| (total, caller == Some(seat)))
}

pub fn winners(totals: &[i32], caller: Option<Seat>) -> Vec<Seat> {
    let best = standings(totals, caller).min();
    let seats = standings(totals, caller).enumerate();
    seats.filter(|&(_, standing)| Some(standing) == best).map(|(seat, _)| seat).collect()
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A deal of a match, in which `seat` has the first turn.
    Deal {
        deal: usize,
        seat: Seat,
    },
    /// `card` came from the pile, and `left` went there.
    Take {
        seat: Seat,
        position: usize,
        card: Card,
        left: Card,
    },
    /// All of the pile but its top card is shuffled into a new deck.
    Refill {
        deck: usize,
    },
    /// Private. `seat` holds the card, and `first` marks the look that follows the deal.
    Seen {
        seat: Seat,
        position: usize,
        card: Card,
        first: bool,
    },
    /// Private.
    Draw {
        seat: Seat,
        card: Card,
    },
    /// `card` is the one that left.
    Swap {
        seat: Seat,
        position: usize,
        card: Card,
    },
    Discard {
        seat: Seat,
        card: Card,
    },
    Peek {
        seat: Seat,
        owner: Seat,
        position: usize,
    },
    Switch {
        seat: Seat,
        position: usize,
        other_seat: Seat,
        other_position: usize,
    },
    /// A power is left unused.
    Skip {
        seat: Seat,
    },
    /// `last_turns` is whether the others play once more.
    Cambio {
        seat: Seat,
        last_turns: bool,
    },
    /// Private: an attempt to stick is sealed.
    Attempt {
        owner: Seat,
        position: usize,
    },
    /// Private: the attempt was right, but another came first.
    Late {
        owner: Seat,
        position: usize,
    },
    Stick {
        seat: Seat,
        owner: Seat,
        position: usize,
        card: Card,
    },
    /// A wrong card is shown and put back.
    Miss {
        seat: Seat,
        owner: Seat,
        position: usize,
        card: Card,
    },
    Penalty {
        seat: Seat,
        position: usize,
    },
    Give {
        seat: Seat,
        position: usize,
        other_seat: Seat,
        other_position: usize,
    },
    /// In `hands`, `None` is a gap.
    Reveal {
        hands: Vec<Vec<Option<Card>>>,
        totals: Vec<i32>,
        caller: Option<Seat>,
        /// `None` for a single deal.
        #[serde(flatten)]
        scored: Option<Scored>,
    },
    /// Under `agentv`, from the bot and not from the rules.
    Thoughts(Thoughts),
}

/// What a deal did to a match, by seat.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Scored {
    pub added: Vec<i32>,
    pub scores: Vec<i32>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Thoughts {
    pub seat: Seat,
    pub drawn: Option<Card>,
    /// By seat and position; `None` is a gap.
    pub beliefs: Vec<Vec<Option<Belief>>>,
    /// The chosen move first.
    pub ratings: Vec<Rating>,
}

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Belief {
    /// If the bot knows it.
    pub card: Option<Card>,
    /// What it expects the card to count.
    pub points: f32,
}

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Rating {
    #[serde(rename = "move")]
    pub mv: Move,
    /// The estimated chance of winning after it. `None` for a move made by rule of thumb.
    pub win: Option<f32>,
}
