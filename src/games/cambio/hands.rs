//! Cards in numbered positions. The rules, a bot's memory and the screen each keep such a grid, of
//! whatever they know about a card.

use serde::{Deserialize, Serialize};

use crate::engine::Seat;

pub const MOST_SEATS: usize = 6;
/// The cards dealt to each seat.
pub const DEALT: usize = 4;
/// The positions that a seat looks at after the deal.
pub const FIRST_LOOK: [usize; 2] = [3, 4];

/// One position of one hand.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Slot {
    pub seat: Seat,
    /// From 1.
    pub position: usize,
}

pub fn at(seat: Seat, position: usize) -> Slot {
    Slot { seat, position }
}

/// By seat and position. A card that leaves makes a gap, so that the others keep their numbers.
#[derive(Clone, PartialEq, Debug)]
pub struct Hands<T>(pub Vec<Vec<Option<T>>>);

impl<T> Hands<T> {
    pub fn seats(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, slot: Slot) -> Option<&T> {
        self.0.get(slot.seat)?.get(slot.position.checked_sub(1)?)?.as_ref()
    }

    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        self.0.get_mut(slot.seat)?.get_mut(slot.position.checked_sub(1)?)?.as_mut()
    }

    /// Returns what lay there. The hand grows to reach the slot.
    pub fn put(&mut self, slot: Slot, card: Option<T>) -> Option<T> {
        let hand = &mut self.0[slot.seat];
        hand.resize_with(hand.len().max(slot.position), || None);
        std::mem::replace(&mut hand[slot.position - 1], card)
    }

    /// Exchanges what lies in two slots. Either may be a gap.
    pub fn switch(&mut self, one: Slot, other: Slot) {
        let first = self.put(one, None);
        let second = self.put(other, first);
        self.put(one, second);
    }

    /// The first gap, or the position after the last.
    pub fn free_slot(&self, seat: Seat) -> Slot {
        at(seat, 1 + self.0[seat].iter().take_while(|card| card.is_some()).count())
    }

    pub fn of(&self, seat: Seat) -> impl Iterator<Item = (Slot, &T)> {
        let hand = (1..).zip(&self.0[seat]);
        hand.filter_map(move |(position, card)| Some((at(seat, position), card.as_ref()?)))
    }

    pub fn all(&self) -> impl Iterator<Item = (Slot, &T)> {
        (0..self.seats()).flat_map(|seat| self.of(seat))
    }

    pub fn of_mut(&mut self, seat: Seat) -> impl Iterator<Item = &mut T> {
        self.0[seat].iter_mut().flatten()
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten().flatten()
    }

    pub fn map<U>(&self, convert: impl Fn(&T) -> Option<U>) -> Hands<U> {
        let hand = |hand: &Vec<Option<T>>| {
            hand.iter().map(|card| card.as_ref().and_then(&convert)).collect()
        };
        Hands(self.0.iter().map(hand).collect())
    }
}

/// The seats that have seen a card. Every look is taken in the open, so this is no secret.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SeenBy(u8);

impl SeenBy {
    pub const NONE: Self = Self(0);
    /// Every seat, and the watchers too.
    pub const ALL: Self = Self(u8::MAX);

    pub fn only(seat: Seat) -> Self {
        Self(1 << seat)
    }

    pub fn add(&mut self, seat: Seat) {
        self.0 |= 1 << seat;
    }

    pub fn include(self, seat: Seat) -> bool {
        self.0 & (1 << seat) != 0
    }

    pub fn include_any_but(self, seat: Seat) -> bool {
        self.0 & !(1 << seat) != 0
    }
}
