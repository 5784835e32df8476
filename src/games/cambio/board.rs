//! Where every card lies, and who has seen it.

use super::card::Card;
use super::hands::{DEALT, FIRST_LOOK, Hands, SeenBy, Slot, at};
use super::view::Event;
use crate::engine::{Chance, Seat, Told};

#[derive(Clone, PartialEq, Debug)]
pub struct Board {
    pub hands: Hands<HeldCard>,
    /// The next card is the last.
    pub deck: Vec<Card>,
    pub drawn: Option<Card>,
    /// The top card is the last.
    pub pile: Vec<Card>,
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
        Self { hands, deck: pack.rev().collect(), drawn: None, pile: Vec::new() }
    }

    pub fn top(&self) -> Option<Card> {
        self.pile.last().copied()
    }

    pub fn totals(&self) -> Vec<i32> {
        let total = |seat| self.hands.of(seat).map(|(_, held)| held.card.points()).sum();
        (0..self.hands.seats()).map(total).collect()
    }

    /// Shows each seat its lower two cards.
    pub fn first_look(&mut self) -> Vec<Told<Event>> {
        let slots = (0..self.hands.seats()).flat_map(|seat| FIRST_LOOK.map(|own| at(seat, own)));
        slots.filter_map(|slot| self.show(slot.seat, slot, true)).collect()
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

    /// Puts the drawn card, or else a gap, in `slot`. Returns the old card, which is now on top.
    pub fn replace(&mut self, slot: Slot) -> Option<Card> {
        let seen_by = SeenBy::only(slot.seat);
        let kept = self.drawn.take().map(|card| HeldCard { card, seen_by });
        self.pile.push(self.hands.put(slot, kept)?.card);
        self.top()
    }

    /// Exchanges the top of the pile for the card in `slot`. Returns the taken card and the old one.
    pub fn take(&mut self, slot: Slot) -> Option<(Card, Card)> {
        let (held, top) = (self.hands.get_mut(slot)?, self.pile.last_mut()?);
        std::mem::swap(&mut held.card, top);
        held.seen_by = SeenBy::ALL;
        Some((held.card, *top))
    }

    /// Makes a new deck of the pile, if the deck is empty and the pile has more than its top card.
    pub fn refill(&mut self, chance: &mut Chance) -> Option<Told<Event>> {
        (self.deck.is_empty() && self.pile.len() > 1).then(|| {
            self.deck.extend(self.pile.drain(..self.pile.len() - 1));
            chance.shuffle(&mut self.deck);
            Told::all(Event::Refill { deck: self.deck.len() })
        })
    }

    pub fn discard(&mut self) -> Option<Card> {
        self.pile.push(self.drawn.take()?);
        self.top()
    }

    /// Deals `seat` one more card, unseen, unless the deck is empty.
    pub fn deal_penalty(&mut self, seat: Seat) -> Option<Slot> {
        let (card, slot) = (self.deck.pop()?, self.hands.free_slot(seat));
        self.hands.put(slot, Some(HeldCard::unseen(card)));
        Some(slot)
    }
}
