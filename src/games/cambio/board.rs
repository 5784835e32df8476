//! Where every card lies, and who has seen it.

use super::card::Card;
use super::hands::{DEALT, Hands, SeenBy, Slot};
use super::view::Event;
use crate::engine::{Chance, Seat, Told};

#[derive(Clone, PartialEq, Debug)]
pub struct Board {
    pub hands: Hands<HeldCard>,
    /// The next card is the last.
    pub deck: Vec<Card>,
    pub drawn: Option<Card>,
    /// Only its top card is kept.
    pub pile: Option<Card>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct HeldCard {
    pub card: Card,
    pub seen_by: SeenBy,
}

impl HeldCard {
    fn unseen(card: Card) -> Self {
        Self { card, seen_by: SeenBy::NONE }
    }
}

impl Board {
    pub fn deal(seats: usize, jokers: bool, chance: &mut Chance) -> Self {
        let mut pack = Card::pack(jokers);
        chance.shuffle(&mut pack);
        let mut pack = pack.into_iter();
        let hand = |_| pack.by_ref().take(DEALT).map(|card| Some(HeldCard::unseen(card))).collect();
        let hands = Hands((0..seats).map(hand).collect());
        Self { hands, deck: pack.rev().collect(), drawn: None, pile: None }
    }

    pub fn totals(&self) -> Vec<i32> {
        let total = |seat| self.hands.of(seat).map(|(_, held)| held.card.points()).sum();
        (0..self.hands.seats()).map(total).collect()
    }

    /// Shows the card in `slot` to one seat. `first` marks the look that follows the deal.
    pub fn show(&mut self, to: Seat, slot: Slot, first: bool) -> Option<Told<Event>> {
        let (held, Slot { seat, position }) = (self.hands.get_mut(slot)?, slot);
        held.seen_by.add(to);
        Some(Told::only(to, Event::Seen { seat, position, card: held.card, first }))
    }

    pub fn show_to_all(&mut self, slot: Slot) -> Option<Card> {
        let held = self.hands.get_mut(slot)?;
        held.seen_by = SeenBy::ALL;
        Some(held.card)
    }

    /// Puts the drawn card, or else a gap, in `slot`. Returns the old card, which is now the pile.
    pub fn replace(&mut self, slot: Slot) -> Option<Card> {
        let seen_by = SeenBy::only(slot.seat);
        let kept = self.drawn.take().map(|card| HeldCard { card, seen_by });
        self.pile = self.hands.put(slot, kept).map(|old| old.card);
        self.pile
    }

    pub fn discard(&mut self) -> Option<Card> {
        self.pile = self.drawn.take();
        self.pile
    }

    /// Deals `seat` one more card, unseen, unless the deck is empty.
    pub fn deal_penalty(&mut self, seat: Seat) -> Option<Slot> {
        let (card, slot) = (self.deck.pop()?, self.hands.free_slot(seat));
        self.hands.put(slot, Some(HeldCard::unseen(card)));
        Some(slot)
    }
}
