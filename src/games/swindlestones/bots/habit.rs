//! Simple ways of playing, as people have them. Sparring partners play by these, and a rival's
//! reveals are matched against them.

use std::cmp::Reverse;

use super::position::Position;
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::Move;

/// Which of the four least raises to make.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Raise {
    Lowest,
    /// The likeliest in a metal that the hand holds, and of equals the lowest.
    Truthful,
    /// The likeliest, and of equals the highest.
    Bold,
    /// In the metal of which the hand has most.
    Commonest,
    /// In the metal of which it has fewest.
    Rarest,
}

impl Raise {
    pub fn at(self, at: Position) -> Option<Bid> {
        let mut raises = at.least_raises();
        let held = |bid: &Bid| at.hand.count(bid.metal);
        let needed = |bid: &Bid| bid.count.saturating_sub(held(bid));
        match self {
            Self::Lowest => raises.next(),
            Self::Truthful => raises.filter(|bid| held(bid) > 0).min_by_key(needed),
            Self::Bold => raises.max_by_key(|bid| Reverse(needed(bid))),
            Self::Commonest => raises.min_by_key(|bid| Reverse(held(bid))),
            Self::Rarest => raises.min_by_key(held),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Habit {
    pub raise: Raise,
    /// A bid that the player's own dice make less likely than this is called.
    pub calls_below: f64,
}

impl Habit {
    pub fn answer(self, at: Position) -> Move {
        match at.standing() {
            Some(bid) if at.odds(bid) < self.calls_below => Move::Call,
            _ => self.raise.at(at).map_or(Move::Call, Move::Bid),
        }
    }
}
