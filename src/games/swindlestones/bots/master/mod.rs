//! The Widow makes whichever move the plain odds favour.

use crate::engine::{Knowledge, Rng};
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::{Move, Swindlestones, View};

pub fn choose(known: &Knowledge<Swindlestones>, _rng: &mut Rng) -> Move {
    let safety = |mv: &Move| safety(known.view, *mv);
    let moves = known.moves.iter().copied();
    moves.max_by(|a, b| safety(a).total_cmp(&safety(b))).unwrap_or(Move::Call)
}

/// The chance of keeping one's die if the hands were shown right after `mv`.
pub fn safety(view: &View, mv: Move) -> f64 {
    let chance = |bid| odds::of_bid(bid, &view.dice, view.hidden());
    match mv {
        Move::Bid(bid) => chance(bid),
        Move::Call => 1.0 - view.standing().map_or(1.0, chance),
    }
}
