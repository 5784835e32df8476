//! Who tells in which round.

use crate::engine::Seat;

/// The first bot tells first, or seat 0 if there is none. The turn then goes round the table.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Tellers {
    first: Seat,
    seats: usize,
}

impl Tellers {
    /// `is_bot` has an entry for each seat.
    pub fn new(mut is_bot: impl ExactSizeIterator<Item = bool>) -> Self {
        let seats = is_bot.len();
        Self { first: is_bot.position(|is_bot| is_bot).unwrap_or(0), seats }
    }

    /// Rounds count from 1.
    pub fn of_round(self, round: usize) -> Seat {
        (self.first + round - 1) % self.seats
    }
}
