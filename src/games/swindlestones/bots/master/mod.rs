//! The `master` bot. It plays by trained tables against one rival, and by the odds against more.
//!
//! Which tables depends on the [`lean`], which the caller takes from what the rival has shown.
//!
//! Read [`graph`] and [`strategy_table`] first. [`training`] makes the tables, and
//! [`exploitability`] measures them.

mod bidding;
pub mod exploitability;
mod graph;
pub mod hands;
pub mod lean;
mod many_rivals;
mod one_rival;
mod range;
mod strategy_table;
#[cfg(test)]
mod tests;
pub mod training;
mod win_chances;

use self::lean::Lean;
use super::position::{Mix, Position};
use crate::games::swindlestones::rules::Move;

/// One decision, analysed. The bot plays by the mix; the rest is for the coach.
pub trait Analysis {
    fn mix(&self) -> Mix;

    /// The chance of losing a die in this round after `mv`.
    fn risk(&self, mv: Move) -> f64;

    /// The chance of winning the game after losing a die in this round, and after keeping all.
    fn stakes(&self) -> (f64, f64);
}

/// `lean` counts only against one rival.
pub fn analyse<'a>(at: Position<'a>, lean: Option<Lean>) -> Box<dyn Analysis + 'a> {
    match at.rivals().count() {
        1 => Box::new(one_rival::OneRival::new(at, lean)),
        _ => Box::new(many_rivals::ManyRivals::new(at)),
    }
}
