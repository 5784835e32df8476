//! The Widow. Against one rival she plays from trained tables, and against more from the odds.
//!
//! Read [`graph`] and [`table`] first. [`training`] makes the tables, and [`exam`] judges them.

mod bidding;
mod crowd;
mod duel;
pub mod exam;
mod graph;
mod hands;
mod outlook;
mod range;
mod table;
#[cfg(test)]
mod tests;
pub mod training;

use rand::seq::IndexedRandom;

use crate::engine::{Knowledge, Rng};
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::{Move, Swindlestones};

/// Moves, each with its chance of being made. The chances are above 0 and add up to 1.
pub type Mix = Vec<(Move, f64)>;

/// What she makes of a decision. She plays by the mix; the rest is for the coach.
pub trait Reckoning {
    fn mix(&self) -> Mix;

    /// The chance that `bid` is true, given the others' bids.
    fn chance(&self, bid: Bid) -> f64;

    /// The chance of losing a die in this round after `mv`.
    fn risk(&self, mv: Move) -> f64;

    /// The chance of winning the game after losing a die in this round, and after keeping all.
    fn stakes(&self) -> (f64, f64);
}

pub fn reckon<'a>(known: &Knowledge<'a, Swindlestones>) -> Box<dyn Reckoning + 'a> {
    match known.view.players() {
        2 => Box::new(duel::Duel::new(known.view)),
        _ => Box::new(crowd::Crowd::new(known.view, known.seat)),
    }
}

pub fn choose(known: &Knowledge<Swindlestones>, rng: &mut Rng) -> Move {
    let mix = reckon(known).mix();
    mix.choose_weighted(rng, |(_, share)| *share).expect("the shares add up to 1").0
}
