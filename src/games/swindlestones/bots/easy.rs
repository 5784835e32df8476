//! The `easy` bot. It looks at its own hand only, seldom bluffs, and is too eager both to raise and
//! to call.

use super::position::{Mix, Position, draw, merged};
use crate::engine::{Knowledge, Rng};
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::{Move, Swindlestones};

/// The share of its bids whose metal is picked at random.
const BLUFFS: f64 = 0.05;
/// The share of the others that are one count higher than they need be.
const OVERBIDS: f64 = 0.5;
/// How often it calls a fair bid that its own dice do not prove.
const HASTY_CALLS: f64 = 0.2;

pub fn choose(known: &Knowledge<Swindlestones>, rng: &mut Rng) -> Move {
    draw(&policy(Position::of(known)), rng)
}

pub fn policy(at: Position) -> Mix {
    let held = |bid: &Bid| at.hand.count(bid.metal);
    let Some(least) = at.least_raises().max_by_key(held) else { return vec![(Move::Call, 1.0)] };
    let call = match at.standing().map_or(0, |bid| bid.count.saturating_sub(held(&bid))) {
        0 => 0.0,
        needed if needed > at.hidden().div_ceil(4) => 1.0,
        _ => HASTY_CALLS,
    };
    let over = Bid { count: at.in_play().min(least.count + 1), ..least };
    let honest = [(least, 1.0 - OVERBIDS), (over, OVERBIDS)];
    let each = BLUFFS / at.least_raises().count() as f64;
    let bluffs = at.least_raises().map(|bid| (bid, each));
    let raises = bluffs.chain(honest.map(|(bid, share)| (bid, share * (1.0 - BLUFFS))));
    let raises = raises.map(|(bid, share)| (Move::Bid(bid), share * (1.0 - call)));
    merged(raises.chain([(Move::Call, call)]))
}
