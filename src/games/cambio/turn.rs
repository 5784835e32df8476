//! What each move of a turn does. The move is known to be legal.

use super::card::Power;
use super::hands::{Place, Witnesses, at};
use super::rules::{Cambio, Held};
use super::view::{Event, Move, Phase};
use crate::engine::{Seat, Told};

impl Cambio {
    pub(super) fn begin_turn(&mut self, seat: Seat, told: &mut Vec<Told<Event>>) {
        let Some(card) = self.deck.pop_if(|_| self.caller != Some(seat)) else {
            return self.score(told);
        };
        (self.turn, self.drawn, self.phase) = (seat, Some(card), Phase::Drawn);
        told.push(Told::only(seat, Event::Draw { seat, card }));
    }

    pub(super) fn end_turn(&mut self, told: &mut Vec<Told<Event>>) {
        self.begin_turn((self.turn + 1) % self.hands.seats(), told);
    }

    pub(super) fn swap(&mut self, position: usize, told: &mut Vec<Told<Event>>) {
        let seat = self.turn;
        let kept = self.drawn.take().map(|card| Held { card, seen_by: Witnesses::only(seat) });
        self.pile = self.hands.put(at(seat, position), kept).map(|old| old.card);
        told.extend(self.pile.map(|card| Told::all(Event::Swap { seat, position, card })));
        self.offer_sticking(told);
    }

    pub(super) fn discard(&mut self, told: &mut Vec<Told<Event>>) {
        self.pile = self.drawn.take();
        told.extend(self.pile.map(|card| Told::all(Event::Discard { seat: self.turn, card })));
        self.offer(self.pile.and_then(|card| card.power()), told);
    }

    pub(super) fn call(&mut self, told: &mut Vec<Told<Event>>) {
        (self.caller, self.drawn) = (Some(self.turn), None);
        let last_turns = self.options.full && !self.deck.is_empty();
        told.push(Told::all(Event::Cambio { seat: self.turn, last_turns }));
        if last_turns { self.end_turn(told) } else { self.score(told) }
    }

    pub(super) fn peek(&mut self, place: Place, told: &mut Vec<Told<Event>>) {
        let Place { seat: owner, position } = place;
        told.push(Told::all(Event::Peek { seat: self.turn, owner, position }));
        told.extend(self.show(self.turn, place, false));
        let is_king = self.phase == Phase::Power { power: Power::PeekAny };
        self.offer(is_king.then_some(Power::Switch), told);
    }

    pub(super) fn switch(&mut self, position: usize, other: Place, told: &mut Vec<Told<Event>>) {
        let (seat, Place { seat: other_seat, position: other_position }) = (self.turn, other);
        self.hands.switch(at(seat, position), other);
        told.push(Told::all(Event::Switch { seat, position, other_seat, other_position }));
        self.offer_sticking(told);
    }

    pub(super) fn show(&mut self, to: Seat, place: Place, first: bool) -> Option<Told<Event>> {
        let (held, Place { seat, position }) = (self.hands.get_mut(place)?, place);
        held.seen_by.add(to);
        Some(Told::only(to, Event::Seen { seat, position, card: held.card, first }))
    }

    pub(super) fn uses_of(&self, power: Power) -> Vec<Move> {
        let (own, others): (Vec<Place>, Vec<Place>) =
            self.within_reach().partition(|place| place.seat == self.turn);
        match power {
            Power::PeekOwn => own.into_iter().map(Move::Peek).collect(),
            Power::PeekOther => others.into_iter().map(Move::Peek).collect(),
            Power::PeekAny => own.into_iter().chain(others).map(Move::Peek).collect(),
            Power::Switch => own
                .iter()
                .flat_map(|own| others.iter().map(|&other| Move::Switch(own.position, other)))
                .collect(),
        }
    }

    /// A power with no card to work on passes without a question.
    fn offer(&mut self, power: Option<Power>, told: &mut Vec<Told<Event>>) {
        match power.filter(|&power| !self.uses_of(power).is_empty()) {
            Some(power) => self.phase = Phase::Power { power },
            None => self.offer_sticking(told),
        }
    }

    fn score(&mut self, told: &mut Vec<Told<Event>>) {
        self.phase = Phase::Over;
        let hands = self.hands.map(|held| Some(held.card)).0;
        told.push(Told::all(Event::Reveal { hands, totals: self.totals(), caller: self.caller }));
    }
}
