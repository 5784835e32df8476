//! What a seat that forgets nothing knows of each card, followed through every swap and switch.

use crate::engine::{Knowledge, Seat};
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::{DEALT, FIRST_LOOK, Hands, Witnesses, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::Event;

#[derive(Clone, Debug)]
pub struct Memory {
    pub me: Seat,
    pub full: bool,
    pub hands: Hands<Trace>,
    /// The card in the hand of whoever has the turn.
    pub drawn: Trace,
    /// The turns that this seat has had.
    pub turns: u32,
    /// The cards that may lie in any place that this seat has not seen.
    pub unseen: Vec<Card>,
}

/// One card, wherever it goes.
#[derive(Clone, Debug)]
pub struct Trace {
    pub card: Option<Card>,
    /// The number of turns that this seat had had when it last saw the card.
    pub seen_at: u32,
    pub seen_by: Witnesses,
    /// For each kind of card, how well it would explain the moves that were made in the open.
    pub odds: [f32; Card::KINDS],
    /// The share of its points at which it is counted while it is unseen.
    pub discount: f32,
}

impl Trace {
    const UNSEEN: Self = Self {
        card: None,
        seen_at: 0,
        seen_by: Witnesses::NONE,
        odds: [1.0; Card::KINDS],
        discount: 1.0,
    };
}

impl Memory {
    pub fn of(known: &Knowledge<Cambio>) -> Self {
        Self::reading(known, |_, _| {})
    }

    /// `read` is given each event, and the memory as it was just before.
    pub fn reading(known: &Knowledge<Cambio>, read: impl Fn(&mut Self, &Event)) -> Self {
        let seats = known.view.hands.len();
        let dealt = |seat: Seat, position: usize| match FIRST_LOOK.contains(&position) {
            true => Some(Trace { seen_by: Witnesses::only(seat), ..Trace::UNSEEN }),
            false => Some(Trace::UNSEEN),
        };
        let hand = |seat| (1..=DEALT).map(|position| dealt(seat, position)).collect();
        let mut memory = Self {
            me: known.seat,
            full: known.view.full,
            hands: Hands((0..seats).map(hand).collect()),
            drawn: Trace::UNSEEN,
            turns: 0,
            unseen: Card::pack(known.view.full),
        };
        for event in known.events {
            read(&mut memory, event);
            memory.follow(event);
        }
        for (place, card) in known.view.cards().all() {
            if let Some(card) = *card {
                memory.see(place.seat, place.position, card);
            }
        }
        memory
    }

    /// What this seat expects a card to count.
    pub fn expects(&self, trace: &Trace) -> f32 {
        trace.card.map_or_else(|| self.guess(trace), |card| card.points() as f32)
    }

    /// What a card is expected to count by those who have not seen it.
    pub fn guess(&self, trace: &Trace) -> f32 {
        let (points, weight) = self.unseen.iter().fold((0.0, 0.0), |(points, weight), card| {
            let odds = trace.odds[card.kind()];
            (points + odds * card.points() as f32, weight + odds)
        });
        trace.discount * points / weight.max(f32::MIN_POSITIVE)
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Seen { seat, position, card, .. } => self.see(seat, position, card),
            Event::Draw { card, .. } => {
                self.account_for(card);
                self.drawn = Trace { card: Some(card), seen_at: self.turns, ..Trace::UNSEEN };
            }
            Event::Swap { seat, position, card } => {
                self.see(seat, position, card);
                let kept = Trace { seen_by: Witnesses::only(seat), ..self.play_drawn(seat) };
                self.hands.put(at(seat, position), Some(kept));
            }
            Event::Discard { seat, card } => {
                if self.play_drawn(seat).card.is_none() {
                    self.account_for(card);
                }
            }
            Event::Cambio { seat, .. } => drop(self.play_drawn(seat)),
            Event::Peek { seat, owner, position } => {
                if let Some(trace) = self.hands.get_mut(at(owner, position)) {
                    trace.seen_by.add(seat);
                }
            }
            Event::Switch { seat, position, other_seat, other_position }
            | Event::Give { seat, position, other_seat, other_position } => {
                self.hands.switch(at(seat, position), at(other_seat, other_position));
            }
            Event::Stick { owner, position, card, .. } => {
                self.see(owner, position, card);
                self.hands.put(at(owner, position), None);
            }
            Event::Miss { owner, position, card, .. } => {
                self.see(owner, position, card);
                if let Some(trace) = self.hands.get_mut(at(owner, position)) {
                    trace.seen_by = Witnesses::ALL;
                }
            }
            Event::Penalty { seat, position } => {
                self.hands.put(at(seat, position), Some(Trace::UNSEEN));
            }
            Event::Skip { .. }
            | Event::Attempt { .. }
            | Event::Late { .. }
            | Event::Reveal { .. }
            | Event::Thoughts(_) => {}
        }
    }

    fn play_drawn(&mut self, seat: Seat) -> Trace {
        self.turns += u32::from(seat == self.me);
        std::mem::replace(&mut self.drawn, Trace::UNSEEN)
    }

    fn see(&mut self, seat: Seat, position: usize, card: Card) {
        let Some(trace) = self.hands.get_mut(at(seat, position)) else { return };
        trace.seen_at = self.turns;
        trace.seen_by.add(self.me);
        if trace.card.replace(card).is_none() {
            self.account_for(card);
        }
    }

    fn account_for(&mut self, card: Card) {
        if let Some(index) = self.unseen.iter().position(|&unseen| unseen == card) {
            self.unseen.remove(index);
        }
    }
}
