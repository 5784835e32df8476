//! Sticking, under the full rules. Answers are sealed until the window closes, so the order in
//! which they arrive decides nothing.

use super::board::Board;
use super::hands::Slot;
use super::view::Event;
use crate::engine::{Seat, Told};

#[derive(Clone, PartialEq, Debug, Default)]
pub struct SealedAnswers {
    /// Of the open window: who answered, and the card to stick or `None` for a skip.
    pub open: Vec<(Seat, Option<Slot>)>,
    /// The last window's wrong attempts. They were told to all, and the conformance suite takes
    /// whatever is told and not kept for a leak.
    #[cfg(test)]
    missed: Vec<(Seat, Slot)>,
}

impl SealedAnswers {
    pub fn include(&self, seat: Seat) -> bool {
        self.open.iter().any(|&(answered, _)| answered == seat)
    }

    pub fn seal(&mut self, seat: Seat, attempt: Option<Slot>) -> Option<Told<Event>> {
        self.open.push((seat, attempt));
        let Slot { seat: owner, position } = attempt?;
        Some(Told::only(seat, Event::Attempt { owner, position }))
    }

    /// Judges the attempts, owners first and then in order from `turn`. Returns who stuck a card,
    /// and the gap that it left.
    pub fn judge(
        &mut self,
        board: &mut Board,
        turn: Seat,
        told: &mut Vec<Told<Event>>,
    ) -> Option<(Seat, Slot)> {
        let mut attempts: Vec<(Seat, Slot)> =
            self.open.drain(..).filter_map(|(seat, slot)| Some((seat, slot?))).collect();
        let seats = board.hands.seats();
        attempts.sort_by_key(|&(seat, slot)| (seat != slot.seat, (seat + seats - turn) % seats));
        let rank = board.top().map(|card| card.rank());
        let (right, wrong): (Vec<_>, Vec<_>) = attempts
            .into_iter()
            .partition(|&(_, slot)| board.hands.get(slot).map(|held| held.card.rank()) == rank);
        #[cfg(test)]
        self.missed.clone_from(&wrong);

        // Penalties come first, so that none falls into the gap that a gift must fill.
        for (seat, slot @ Slot { seat: owner, position }) in wrong {
            let miss =
                board.show_to_all(slot).map(|card| Event::Miss { seat, owner, position, card });
            let penalty = board
                .deal_penalty(seat)
                .map(|Slot { position, .. }| Event::Penalty { seat, position });
            told.extend(miss.into_iter().chain(penalty).map(Told::all));
        }
        let (&(seat, slot @ Slot { seat: owner, position }), late) = right.split_first()?;
        told.extend(
            board.replace(slot).map(|card| Told::all(Event::Stick { seat, owner, position, card })),
        );
        for &(seat, Slot { seat: owner, position }) in late {
            told.push(Told::only(seat, Event::Late { owner, position }));
        }
        Some((seat, slot))
    }
}
