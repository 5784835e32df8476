//! The `easy` bot, which looks at its own hand only, and seldom bluffs.

use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::engine::{Knowledge, Rng};
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::{Move, Swindlestones};

/// The share of its bids whose metal is picked at random.
const BLUFFS: f64 = 0.05;

pub fn choose(known: &Knowledge<Swindlestones>, rng: &mut Rng) -> Move {
    let view = known.view;
    let held = |bid: &Bid| view.dice.count(bid.metal);
    let too_many = |bid: Bid| bid.count > held(&bid) + view.hidden().div_ceil(4);
    if view.standing().is_some_and(too_many) {
        return Move::Call;
    }
    let raises = Bid::least_raises(view.standing(), view.in_play());
    let raise = if rng.random_bool(BLUFFS) { raises.choose(rng) } else { raises.max_by_key(held) };
    raise.map_or(Move::Call, Move::Bid)
}
