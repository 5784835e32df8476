//! One way that the hidden cards may lie, small and quick enough to play out by the thousand.
//!
//! Every card remembers who has seen it. A player in a deal goes by [`Slot::belief`], so it knows
//! no more there than it would at the table.

use super::discount::KEPT;
use super::thumb::Outlook;
use crate::engine::Seat;
use crate::games::cambio::MOST_SEATS;
use crate::games::cambio::card::{Card, Power};
use crate::games::cambio::hands::Witnesses;
use crate::games::cambio::view::Phase;

/// What a card counts on average.
pub const AVERAGE: f32 = 6.0;

const PACK: usize = 54;

#[derive(Clone, Copy)]
pub struct Slot {
    pub card: Card,
    /// `None` once it is stuck.
    pub owner: Option<u8>,
    pub seen_by: Witnesses,
    /// What it counts in this deal.
    pub points: f32,
    /// What those who have not seen it expect it to count.
    pub guess: f32,
}

impl Slot {
    pub const EMPTY: Self =
        Self { card: Card::JOKER, owner: None, seen_by: Witnesses::NONE, points: 0.0, guess: 0.0 };

    pub fn belief(&self, seat: Seat) -> f32 {
        if self.seen_by.include(seat) { self.points } else { self.guess }
    }
}

/// A move, with each card named by its index in [`Deal::slots`]. Positions do not matter here, so
/// a card keeps its index and changes its owner.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Step {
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
    pub slots: [Slot; PACK],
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
}

impl Deal<'_> {
    pub const NO_SLOTS: [Slot; PACK] = [Slot::EMPTY; PACK];

    /// Each card in a hand: its index, its owner and itself.
    pub fn held(&self) -> impl Iterator<Item = (usize, Seat, &Slot)> {
        let slots = self.slots[..self.used].iter().enumerate();
        slots.filter_map(|(index, slot)| Some((index, slot.owner?.into(), slot)))
    }

    pub fn totals(&self, count: impl Fn(Seat, &Slot) -> f32) -> [f32; MOST_SEATS] {
        let mut totals = [0.0; MOST_SEATS];
        self.held().for_each(|(_, owner, slot)| totals[owner] += count(owner, slot));
        totals
    }

    /// How far `seat` is below the lowest of the others, with half a point for who loses a tie.
    pub fn lead(&self, seat: Seat, totals: &[f32; MOST_SEATS]) -> f32 {
        let total = |seat| totals[seat] + if self.caller == Some(seat) { 0.5 } else { 0.0 };
        let others = (0..self.seats).filter(|&other| other != seat).map(total);
        others.fold(f32::MAX, f32::min) - total(seat)
    }

    pub fn play(&mut self, step: Step) {
        match step {
            Step::Discard => {
                self.notice_keeping();
                self.offer(self.card.power());
            }
            Step::Swap(index) => {
                let (old, card) = (self.slots[index], self.card);
                let (points, seen_by) = (card.points() as f32, Witnesses::only(self.turn));
                self.slots[index] = Slot { card, points, guess: AVERAGE, seen_by, ..old };
                self.notice_keeping();
                self.card = old.card;
                self.offer(None);
            }
            Step::Call => {
                self.caller = Some(self.turn);
                if self.full { self.end_turn() } else { self.phase = Phase::Over }
            }
            Step::Peek(index) => {
                self.slots[index].seen_by.add(self.turn);
                let is_king = self.phase == Phase::Power { power: Power::PeekAny };
                self.offer(is_king.then_some(Power::Switch));
            }
            Step::Switch(own, other) => {
                (self.slots[own].owner, self.slots[other].owner) =
                    (self.slots[other].owner, self.slots[own].owner);
                self.notice_parting(own);
                self.offer(None);
            }
            Step::Skip if self.phase == Phase::Stick => self.stick(Some((self.actor, None))),
            Step::Skip => self.offer(None),
            Step::Stick(index) => self.stick(Some((self.actor, Some(index)))),
            Step::Give(index) => {
                if let Phase::Give { gap, .. } = self.phase {
                    self.slots[index].owner = Some(gap.seat as u8);
                }
                self.end_turn();
            }
        }
    }

    /// The cards that a player has seen and kept are likely to be good.
    fn notice_keeping(&mut self) {
        let seat = self.turn;
        for slot in &mut self.slots[..self.used] {
            if slot.owner == Some(seat as u8) && slot.seen_by.include(seat) {
                slot.guess = slot.guess.min(KEPT * AVERAGE);
            }
        }
    }

    /// Nobody parts with a card that they know to be good.
    fn notice_parting(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        if slot.seen_by.include(self.turn) {
            slot.guess = (1.5 * slot.guess).min(9.0);
        }
    }

    fn offer(&mut self, power: Option<Power>) {
        match power {
            Some(power) => self.phase = Phase::Power { power },
            None if self.full => self.stick(None),
            None => self.end_turn(),
        }
    }

    /// Everyone sticks by rule of thumb, but for a seat whose answer is `given`.
    fn stick(&mut self, given: Option<(Seat, Option<usize>)>) {
        let rank = self.card.rank();
        if let Some((seat, Some(index))) = given
            && self.slots[index].card.rank() != rank
        {
            self.slots[index].seen_by = Witnesses::ALL;
            self.punish(seat);
        }
        if self.held().any(|(_, _, slot)| slot.card.rank() == rank) {
            let attempts = (0..self.seats).filter_map(|later| {
                let seat = (self.turn + later) % self.seats;
                let index = match given {
                    Some((asked, answer)) if asked == seat => answer,
                    _ => self.worth_sticking(seat),
                };
                index
                    .filter(|&index| self.slots[index].card.rank() == rank)
                    .map(|index| (seat, index))
            });
            let is_anothers =
                |&(seat, index): &(Seat, usize)| self.slots[index].owner != Some(seat as u8);
            if let Some((seat, index)) = attempts.min_by_key(is_anothers) {
                let owner = self.slots[index].owner.take();
                if owner != Some(seat as u8)
                    && let Some(worst) = Outlook::of(self, seat).worst
                {
                    self.slots[worst].owner = owner;
                }
            }
        }
        self.end_turn();
    }

    fn punish(&mut self, seat: Seat) {
        let Some((&card, rest)) = self.deck.split_first() else { return };
        let (owner, points) = (Some(seat as u8), card.points() as f32);
        self.slots[self.used] = Slot { card, owner, points, guess: AVERAGE, ..Slot::EMPTY };
        (self.deck, self.used) = (rest, self.used + 1);
    }

    fn end_turn(&mut self) {
        self.turn = if self.turn + 1 == self.seats { 0 } else { self.turn + 1 };
        self.actor = self.turn;
        self.phase = match self.deck.split_first() {
            Some((&card, rest)) if self.caller != Some(self.turn) => {
                (self.card, self.deck) = (card, rest);
                Phase::Drawn
            }
            _ => Phase::Over,
        };
    }
}

/// The chance of winning with a `lead` that is uncertain by about `doubt` points.
pub fn chance(lead: f32, doubt: f32) -> f32 {
    1.0 / (1.0 + (-1.7 * lead / doubt).exp())
}

/// The chance of winning by playing on. In a deal all play alike, but at the table the bot expects
/// to play better: by `edge` in an even game. Leaving that out makes it call too early.
pub fn with_edge(win: f32, edge: f32) -> f32 {
    win + edge * 4.0 * win * (1.0 - win)
}
