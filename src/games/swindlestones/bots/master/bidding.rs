//! The bids of a round between two seats, packed into 64 bits.

use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::PlacedBid;

/// Bids only rise, so the set of those made, one bit a rank, gives their order too. Sixteen dice
/// have 64 bids.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Bidding(u64);

impl Bidding {
    pub fn then(self, bid: Bid) -> Self {
        Self(self.0 | 1 << bid.rank())
    }

    pub fn standing(self) -> Option<Bid> {
        self.least_raise().checked_sub(1).map(Bid::ranked)
    }

    pub fn least_raise(self) -> usize {
        (u64::BITS - self.0.leading_zeros()) as usize
    }

    pub fn length(self) -> u32 {
        self.0.count_ones()
    }

    /// Oldest first.
    pub fn bids(self) -> impl Iterator<Item = Bid> {
        (0..self.least_raise()).filter(move |rank| self.0 >> rank & 1 == 1).map(Bid::ranked)
    }

    /// Oldest first, with the player who is to move in seat 0.
    pub fn placed(self) -> Vec<PlacedBid> {
        let seats = (1..=self.length() as usize).rev().map(|bids_ago| bids_ago % 2);
        seats.zip(self.bids()).map(|(seat, bid)| PlacedBid { seat, bid }).collect()
    }

    /// Only so many of the latest bids.
    pub fn last(mut self, bids: u32) -> Self {
        while self.length() > bids {
            self.0 &= self.0 - 1;
        }
        self
    }
}

impl FromIterator<Bid> for Bidding {
    fn from_iter<I: IntoIterator<Item = Bid>>(bids: I) -> Self {
        bids.into_iter().fold(Self::default(), Self::then)
    }
}
