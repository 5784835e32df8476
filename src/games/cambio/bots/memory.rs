//! All that a seat has seen of each card, followed through every swap and switch.

use super::odds::Odds;
use crate::engine::{Knowledge, Seat};
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::{DEALT, FIRST_LOOK, Hands, SeenBy, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::Event;

/// Draws conclusions from an event, given the memory as it was just before.
pub type Inference = fn(&mut Memory, &Event);

#[derive(Clone, Debug)]
pub struct Memory {
    pub me: Seat,
    pub full: bool,
    pub is_match: bool,
    pub hands: Hands<TrackedCard>,
    /// The card in the hand of whoever has the turn.
    pub drawn: TrackedCard,
    /// The turns that this seat has had in this deal.
    pub turns: u32,
    /// The cards that may lie in any slot that this seat has not seen.
    pub unseen: Vec<Card>,
    /// How many of the unseen cards count each number of points.
    pub unseen_points: Odds,
    /// The top of the pile, until somebody sticks a card on it or the next turn is under way.
    pub landed: Option<Card>,
    /// The top of the pile.
    pub top: Option<Card>,
    events_followed: usize,
}

/// What is known of one card. It moves with the card.
#[derive(Clone, Debug)]
pub struct TrackedCard {
    pub card: Option<Card>,
    /// The number of turns that this seat had had when it last saw the card.
    pub seen_at: u32,
    pub seen_by: SeenBy,
    /// How well each number of points would explain the moves that were made in the open.
    pub odds: Odds,
    /// The share of its points at which it is counted while it is unseen.
    pub discount: f32,
}

impl TrackedCard {
    pub const UNSEEN: Self =
        Self { card: None, seen_at: 0, seen_by: SeenBy::NONE, odds: Odds::EVEN, discount: 1.0 };
}

impl Memory {
    pub fn of(known: &Knowledge<Cambio>) -> Self {
        Self::inferring(known, |_, _| {})
    }

    pub fn inferring(known: &Knowledge<Cambio>, infer: Inference) -> Self {
        let mut memory = Self::at_the_deal(known.seat, known.view.hands.len(), known.view.full);
        memory.catch_up(known, infer);
        memory
    }

    pub fn at_the_deal(me: Seat, seats: usize, full: bool) -> Self {
        let dealt = |seat: Seat, position: usize| match FIRST_LOOK.contains(&position) {
            true => Some(TrackedCard { seen_by: SeenBy::only(seat), ..TrackedCard::UNSEEN }),
            false => Some(TrackedCard::UNSEEN),
        };
        let hand = |seat| (1..=DEALT).map(|position| dealt(seat, position)).collect();
        let unseen = Card::pack(full);
        Self {
            me,
            full,
            is_match: false,
            hands: Hands((0..seats).map(hand).collect()),
            drawn: TrackedCard::UNSEEN,
            turns: 0,
            unseen_points: Odds::among(&unseen),
            unseen,
            landed: None,
            top: None,
            events_followed: 0,
        }
    }

    /// Follows the events that are new since the last call.
    pub fn catch_up(&mut self, known: &Knowledge<Cambio>, infer: Inference) {
        let new = &known.events[self.events_followed..];
        let this_deal = new.iter().rposition(|event| matches!(event, Event::Deal { .. }));
        for event in &new[this_deal.unwrap_or(0)..] {
            infer(self, event);
            self.follow(event);
        }
        self.events_followed = known.events.len();
        if known.view.remember {
            for (slot, card) in known.view.cards().all() {
                if let Some(card) = *card {
                    self.see(slot.seat, slot.position, card);
                }
            }
        }
    }

    /// Takes each card that `fades`, given its [`TrackedCard::seen_at`], to be unseen again.
    pub fn forget(&mut self, fades: impl Fn(Card, u32) -> bool) {
        for tracked in self.hands.all_mut() {
            if let Some(card) = tracked.card.take_if(|card| fades(*card, tracked.seen_at)) {
                self.unseen.push(card);
                self.unseen_points[card] += 1.0;
            }
        }
    }

    /// What this seat expects a card to count.
    pub fn expects(&self, tracked: &TrackedCard) -> f32 {
        tracked.card.map_or_else(|| self.guess(tracked), |card| card.points() as f32)
    }

    /// What a card is expected to count by those who have not seen it.
    pub fn guess(&self, tracked: &TrackedCard) -> f32 {
        tracked.discount * (tracked.odds * self.unseen_points).mean()
    }

    /// The chance of each number of points.
    pub fn chances(&self, tracked: &TrackedCard) -> Odds {
        tracked.card.map_or_else(|| (tracked.odds * self.unseen_points).as_chances(), Odds::sure_of)
    }

    /// For each number of points, the share of the unseen cards that have the rank of `card`.
    pub fn share_that_matches(&self, card: Card) -> Odds {
        let matches = Odds::among(self.unseen.iter().filter(|other| other.rank() == card.rank()));
        matches.zip(self.unseen_points, |matches, all| matches / all.max(1.0))
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Deal { .. } => {
                *self = Self::at_the_deal(self.me, self.hands.seats(), self.full);
                self.is_match = true;
            }
            Event::Refill { .. } => {
                self.unseen = Card::pack(self.full);
                self.unseen_points = Odds::among(&self.unseen);
                let held = self.hands.all().filter_map(|(_, tracked)| tracked.card);
                for card in Vec::from_iter(held.chain(self.top)) {
                    self.remove_from_unseen(card);
                }
            }
            Event::Take { seat, position, card, left } => {
                self.see(seat, position, left);
                let (card, seen_at, seen_by) = (Some(card), self.turns, SeenBy::ALL);
                let taken = TrackedCard { card, seen_at, seen_by, ..self.play_drawn(seat) };
                self.hands.put(at(seat, position), Some(taken));
                self.land(left);
            }
            Event::Seen { seat, position, card, .. } => self.see(seat, position, card),
            Event::Draw { card, .. } => {
                self.landed = None;
                self.remove_from_unseen(card);
                self.drawn =
                    TrackedCard { card: Some(card), seen_at: self.turns, ..TrackedCard::UNSEEN };
            }
            Event::Swap { seat, position, card } => {
                self.see(seat, position, card);
                let kept = TrackedCard { seen_by: SeenBy::only(seat), ..self.play_drawn(seat) };
                self.hands.put(at(seat, position), Some(kept));
                self.land(card);
            }
            Event::Discard { seat, card } => {
                if self.play_drawn(seat).card.is_none() {
                    self.remove_from_unseen(card);
                }
                self.land(card);
            }
            Event::Cambio { seat, .. } => {
                self.play_drawn(seat);
                self.landed = None;
            }
            Event::Peek { seat, owner, position } => {
                if let Some(tracked) = self.hands.get_mut(at(owner, position)) {
                    tracked.seen_by.add(seat);
                }
            }
            Event::Switch { seat, position, other_seat, other_position }
            | Event::Give { seat, position, other_seat, other_position } => {
                self.hands.switch(at(seat, position), at(other_seat, other_position));
            }
            Event::Stick { owner, position, card, .. } => {
                self.see(owner, position, card);
                self.hands.put(at(owner, position), None);
                (self.landed, self.top) = (None, Some(card));
            }
            Event::Miss { owner, position, card, .. } => {
                self.see(owner, position, card);
                if let Some(tracked) = self.hands.get_mut(at(owner, position)) {
                    tracked.seen_by = SeenBy::ALL;
                }
            }
            Event::Penalty { seat, position } => {
                self.hands.put(at(seat, position), Some(TrackedCard::UNSEEN));
            }
            Event::Skip { .. }
            | Event::Attempt { .. }
            | Event::Late { .. }
            | Event::Reveal { .. }
            | Event::Thoughts(_) => {}
        }
    }

    fn land(&mut self, card: Card) {
        (self.landed, self.top) = (Some(card), Some(card));
    }

    fn play_drawn(&mut self, seat: Seat) -> TrackedCard {
        self.turns += u32::from(seat == self.me);
        std::mem::replace(&mut self.drawn, TrackedCard::UNSEEN)
    }

    fn see(&mut self, seat: Seat, position: usize, card: Card) {
        let Some(tracked) = self.hands.get_mut(at(seat, position)) else { return };
        tracked.seen_at = self.turns;
        tracked.seen_by.add(self.me);
        if tracked.card.replace(card).is_none() {
            self.remove_from_unseen(card);
        }
    }

    fn remove_from_unseen(&mut self, card: Card) {
        if let Some(index) = self.unseen.iter().position(|&unseen| unseen == card) {
            self.unseen.remove(index);
            self.unseen_points[card] -= 1.0;
        }
    }
}
