//! The `master` bot. It plays by trained tables against one rival, and by the odds against more.
//!
//! Read [`graph`] and [`strategy_table`] first. [`training`] makes the tables, and
//! [`exploitability`] measures them.

mod bidding;
pub mod exploitability;
mod graph;
mod hands;
mod many_rivals;
mod one_rival;
mod range;
mod strategy_table;
#[cfg(test)]
mod tests;
pub mod training;
mod win_chances;

use rand::seq::IndexedRandom;

use crate::engine::{Knowledge, Rng};
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::{Move, Swindlestones};

/// A mixed strategy: moves, each with a chance above 0 of being made. The chances add up to 1.
pub type Mix = Vec<(Move, f64)>;

/// One decision, analysed. The bot plays by the mix; the rest is for the coach.
pub trait Analysis {
    fn mix(&self) -> Mix;

    /// The chance that `bid` is true, given the others' bids.
    fn chance(&self, bid: Bid) -> f64;

    /// The chance of losing a die in this round after `mv`.
    fn risk(&self, mv: Move) -> f64;

    /// The chance of winning the game after losing a die in this round, and after keeping all.
    fn stakes(&self) -> (f64, f64);
}

pub fn analyse<'a>(known: &Knowledge<'a, Swindlestones>) -> Box<dyn Analysis + 'a> {
    match known.view.players() {
        2 => Box::new(one_rival::OneRival::new(known.view)),
        _ => Box::new(many_rivals::ManyRivals::new(known.view, known.seat)),
    }
}

pub fn choose(known: &Knowledge<Swindlestones>, rng: &mut Rng) -> Move {
    let mix = analyse(known).mix();
    mix.choose_weighted(rng, |(_, share)| *share).expect("the shares add up to 1").0
}
