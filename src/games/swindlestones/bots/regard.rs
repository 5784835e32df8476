//! What the `classic` bot thinks of a player, from the bids that the reveals have shown up.

use crate::engine::Seat;
use crate::games::swindlestones::rules::{Event, reveals};

/// The share of lies that is expected of a stranger. It weighs as much as one bid.
const EXPECTED_LIES: f64 = 0.2;
/// What is left of a bid's weight after each later one, so that a name can be lost and mended.
const FADING: f64 = 0.9;
/// The shares of lies from which a player is doubted, and from which taken for a liar.
const DOUBTED_FROM: f64 = 0.25;
const LIAR_FROM: f64 = 0.55;

/// What a bid is taken to say of its maker's hand.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Trust {
    /// It has plenty of that metal.
    Believed,
    /// Nothing.
    Doubted,
    /// It is short of that metal.
    Liar,
}

/// A player's first bid of a round is judged apart, because a lie is cheap while the count is low.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Regard {
    pub first_bid: Trust,
    pub later_bids: Trust,
    /// No hand has been shown yet.
    pub is_stranger: bool,
}

impl Regard {
    pub const STRANGER: Self =
        Self { first_bid: Trust::Believed, later_bids: Trust::Believed, is_stranger: true };

    pub fn of(seat: Seat, events: &[Event]) -> Self {
        let [mut first, mut later] = [Record { lies: EXPECTED_LIES, bids: 1.0 }; 2];
        for reveal in reveals(events) {
            let own = reveal.bids.iter().filter(|placed| placed.seat == seat);
            for (place, placed) in own.enumerate() {
                let record = if place == 0 { &mut first } else { &mut later };
                record.note(reveal.hands[seat].is_short_of(placed.bid.metal));
            }
        }
        let is_stranger = reveals(events).next().is_none();
        Self { first_bid: first.trust(), later_bids: later.trust(), is_stranger }
    }
}

#[derive(Clone, Copy)]
struct Record {
    lies: f64,
    bids: f64,
}

impl Record {
    fn note(&mut self, lied: bool) {
        self.lies = self.lies * FADING + f64::from(lied);
        self.bids = self.bids * FADING + 1.0;
    }

    fn trust(self) -> Trust {
        match self.lies / self.bids {
            share if share < DOUBTED_FROM => Trust::Believed,
            share if share < LIAR_FROM => Trust::Doubted,
            _ => Trust::Liar,
        }
    }
}
