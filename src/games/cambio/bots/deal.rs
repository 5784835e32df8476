//! One way that the hidden cards may lie, small enough to copy at every node of a search.
//!
//! Every card records who has seen it. A player in a deal goes by [`DealtCard::belief`], and so
//! knows no more there than it would at the table.

use crate::engine::Seat;
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::{MOST_SEATS, SeenBy};
use crate::games::cambio::view::Phase;

/// What a card counts on average.
pub const AVERAGE: f32 = 6.0;

const PACK: usize = 54;

#[derive(Clone, Copy)]
pub struct DealtCard {
    pub card: Card,
    /// `None` once it is stuck.
    pub owner: Option<u8>,
    pub seen_by: SeenBy,
    /// What it counts in this deal.
    pub points: f32,
    /// What those who have not seen it expect it to count.
    pub guess: f32,
}

impl DealtCard {
    pub const EMPTY: Self =
        Self { card: Card::JOKER, owner: None, seen_by: SeenBy::NONE, points: 0.0, guess: 0.0 };

    pub fn belief(&self, seat: Seat) -> f32 {
        if self.seen_by.include(seat) { self.points } else { self.guess }
    }
}

/// A move, with each card named by its index in [`Deal::cards`]. Positions do not matter here, so
/// a card keeps its index and changes its owner.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Step {
    Draw,
    Take(usize),
    Discard,
    Swap(usize),
    Call,
    Peek(usize),
    Switch(usize, usize),
    Skip,
    Stick(usize),
    Give(usize),
}

#[derive(Clone, Copy)]
pub struct Deal<'a> {
    pub cards: [DealtCard; PACK],
    pub used: usize,
    /// The next card is the first.
    pub deck: &'a [Card],
    /// The drawn card, and once that is played, the top of the pile.
    pub card: Card,
    pub seats: usize,
    pub turn: Seat,
    /// Who decides now: whoever has the turn, or the seat that is asked to stick or to give.
    pub actor: Seat,
    pub phase: Phase,
    pub caller: Option<Seat>,
    pub full: bool,
    /// What a failed call costs in a match. `None` for a single deal.
    pub penalty: Option<f32>,
    pub has_pile: bool,
    /// What each seat counts before any of its cards.
    pub head_starts: [f32; MOST_SEATS],
}

impl Deal<'_> {
    pub const NO_CARDS: [DealtCard; PACK] = [DealtCard::EMPTY; PACK];

    /// The phase in which a turn starts.
    pub fn first_phase(&self) -> Phase {
        if self.penalty.is_some() { Phase::Choose } else { Phase::Drawn }
    }

    /// Each card in a hand: its index, its owner and itself.
    pub fn held(&self) -> impl Iterator<Item = (usize, Seat, &DealtCard)> {
        let cards = self.cards[..self.used].iter().enumerate();
        cards.filter_map(|(index, dealt)| Some((index, dealt.owner?.into(), dealt)))
    }

    pub fn totals(&self, count: impl Fn(Seat, &DealtCard) -> f32) -> [f32; MOST_SEATS] {
        let mut totals = self.head_starts;
        self.held().for_each(|(_, owner, dealt)| totals[owner] += count(owner, dealt));
        totals
    }

    /// How far `seat` is below the lowest of the others. The caller loses a tie, and so counts half
    /// a point more.
    pub fn lead(&self, seat: Seat, totals: &[f32; MOST_SEATS]) -> f32 {
        let total = |seat| totals[seat] + if self.caller == Some(seat) { 0.5 } else { 0.0 };
        let others = (0..self.seats).filter(|&other| other != seat).map(total);
        others.fold(f32::MAX, f32::min) - total(seat)
    }
}

/// The chance of winning with a `lead` that is uncertain by about `deviation` points.
pub fn chance(lead: f32, deviation: f32) -> f32 {
    1.0 / (1.0 + (-1.7 * lead / deviation).exp())
}

/// Raises the chance of winning by playing on, by `edge` in an even game. In a search all players
/// are equally good, but at the table the bot expects to be better. Without this it calls too
/// early.
pub fn with_edge(win: f32, edge: f32) -> f32 {
    win + edge * 4.0 * win * (1.0 - win)
}
