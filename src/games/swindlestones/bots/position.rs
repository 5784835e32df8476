//! What a seat has before it when it moves. A bot's policy is a function of this, so it can also be
//! asked what a rival would have done with any hand.

use rand::seq::IndexedRandom;

use crate::engine::{Knowledge, Rng, Seat};
use crate::games::swindlestones::dice::{Bid, Hand};
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::{Move, PlacedBid, Swindlestones};

/// A mixed strategy: moves, each with a chance above 0 of being made. The chances add up to 1.
pub type Mix = Vec<(Move, f64)>;

pub fn draw(mix: &Mix, rng: &mut Rng) -> Move {
    mix.choose_weighted(rng, |(_, share)| *share).expect("the shares add up to 1").0
}

/// Adds up the shares of a move that comes more than once, and drops those that have none.
pub fn merged(shares: impl IntoIterator<Item = (Move, f64)>) -> Mix {
    let mut mix = Mix::new();
    for (mv, share) in shares {
        match mix.iter_mut().find(|(listed, _)| *listed == mv) {
            Some((_, sum)) => *sum += share,
            None => mix.push((mv, share)),
        }
    }
    mix.retain(|&(_, share)| share > 0.0);
    mix
}

#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub seat: Seat,
    pub hand: &'a Hand,
    /// Dice by seat.
    pub counts: &'a [u8],
    /// This round's, oldest first.
    pub bids: &'a [PlacedBid],
}

impl<'a> Position<'a> {
    pub fn of(known: &Knowledge<'a, Swindlestones>) -> Self {
        let view = known.view;
        Self { seat: known.seat, hand: &view.dice, counts: &view.counts, bids: &view.bids }
    }

    pub fn standing(self) -> Option<Bid> {
        self.bids.last().map(|placed| placed.bid)
    }

    pub fn in_play(self) -> u8 {
        self.counts.iter().sum()
    }

    pub fn hidden(self) -> u8 {
        self.in_play() - self.hand.size()
    }

    /// The other seats that have dice, in the order in which they follow this one.
    pub fn rivals(self) -> impl Iterator<Item = Seat> + Clone {
        let seats = self.counts.len();
        let others = (1..seats).map(move |step| (self.seat + step) % seats);
        others.filter(move |&seat| self.counts[seat] > 0)
    }

    pub fn least_raises(self) -> impl Iterator<Item = Bid> {
        Bid::least_raises(self.standing(), self.in_play())
    }

    /// The chance that `bid` is true, going by the seat's own dice alone.
    pub fn odds(self, bid: Bid) -> f64 {
        odds::of_bid(bid, self.hand, self.hidden())
    }
}
