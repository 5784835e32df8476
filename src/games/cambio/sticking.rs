//! Sticking, under the full rules. Attempts are sealed until the window closes, so the order in
//! which they arrive decides nothing.

use super::hands::{Place, Witnesses, at};
use super::rules::{Cambio, Held};
use super::view::{Event, Phase};
use crate::engine::{Seat, Told};

impl Cambio {
    pub(super) fn offer_sticking(&mut self, told: &mut Vec<Told<Event>>) {
        self.phase = Phase::Stick;
        if !self.options.full || self.yet_to_answer().is_empty() {
            self.end_turn(told);
        }
    }

    /// The caller and a seat without cards are left out: neither has a card to stick or to give.
    pub(super) fn yet_to_answer(&self) -> Vec<Seat> {
        let has_answered = |seat: Seat| self.answers.iter().any(|answer| answer.0 == seat);
        let mut seats: Vec<Seat> = self.within_reach().map(|place| place.seat).collect();
        seats.dedup();
        seats.retain(|&seat| !has_answered(seat));
        seats
    }

    pub(super) fn answer(&mut self, seat: Seat, card: Option<Place>, told: &mut Vec<Told<Event>>) {
        self.answers.push((seat, card));
        if let Some(Place { seat: owner, position }) = card {
            told.push(Told::only(seat, Event::Attempt { owner, position }));
        }
        if self.yet_to_answer().is_empty() {
            self.unseal(told);
        }
    }

    pub(super) fn unseal(&mut self, told: &mut Vec<Told<Event>>) {
        let answers = std::mem::take(&mut self.answers).into_iter();
        let mut attempts: Vec<(Seat, Place)> =
            answers.filter_map(|(seat, place)| Some((seat, place?))).collect();
        let seats = self.hands.seats();
        attempts
            .sort_by_key(|&(seat, place)| (seat != place.seat, (seat + seats - self.turn) % seats));
        let rank = self.pile.map(|card| card.rank());
        let (right, wrong): (Vec<_>, Vec<_>) = attempts
            .into_iter()
            .partition(|&(_, place)| self.hands.get(place).map(|held| held.card.rank()) == rank);

        // Penalties come first, so that none falls into the gap that a gift must fill.
        for (seat, place) in wrong {
            self.punish(seat, place, told);
        }
        let Some((&(seat, place), late)) = right.split_first() else { return self.end_turn(told) };
        let Place { seat: owner, position } = place;
        self.pile = self.hands.put(place, None).map(|held| held.card);
        told.extend(self.pile.map(|card| Told::all(Event::Stick { seat, owner, position, card })));
        for &(seat, Place { seat: owner, position }) in late {
            told.push(Told::only(seat, Event::Late { owner, position }));
        }
        if owner == seat {
            self.end_turn(told);
        } else {
            self.phase = Phase::Give { seat, gap: place };
        }
    }

    pub(super) fn give(&mut self, position: usize, told: &mut Vec<Told<Event>>) {
        let Phase::Give { seat, gap } = self.phase else { return };
        self.hands.switch(at(seat, position), gap);
        let Place { seat: other_seat, position: other_position } = gap;
        told.push(Told::all(Event::Give { seat, position, other_seat, other_position }));
        self.end_turn(told);
    }

    fn punish(&mut self, seat: Seat, place: Place, told: &mut Vec<Told<Event>>) {
        if let Some(held) = self.hands.get_mut(place) {
            held.seen_by = Witnesses::ALL;
            let Place { seat: owner, position } = place;
            told.push(Told::all(Event::Miss { seat, owner, position, card: held.card }));
        }
        if let Some(card) = self.deck.pop() {
            let vacancy = self.hands.vacancy(seat);
            self.hands.put(vacancy, Some(Held::unseen(card)));
            told.push(Told::all(Event::Penalty { seat, position: vacancy.position }));
        }
    }
}
