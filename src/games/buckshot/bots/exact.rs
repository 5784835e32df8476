//! The exact chance of winning a round under the default rules, with best play on both sides.

use std::sync::{LazyLock, Once};

use super::solver::Round;
use crate::games::buckshot::events::Move;
use crate::games::buckshot::options::ROUNDS;
use crate::games::buckshot::view::{View, lives_in};

/// Under 10 MB in all.
static SOLVED: LazyLock<Vec<Round>> = LazyLock::new(|| (1..=ROUNDS).map(Round::solve).collect());

pub fn begin_solving() {
    static BEGUN: Once = Once::new();
    // If no thread can be started, the first caller who needs the solution computes it.
    BEGUN.call_once(|| drop(std::thread::Builder::new().spawn(finish_solving)));
}

pub fn finish_solving() {
    LazyLock::force(&SOLVED);
}

/// The chance that whoever starts `round` wins it.
pub fn opening(round: u8) -> f64 {
    let lives = [lives_in(round); 2].into();
    value(&View { round, lives, ..View::default() })
}

/// The chance that the seat with the gun wins the round after making `mv`.
pub fn after(view: &View, mv: Move) -> f64 {
    let worth = |next: View| if next.turn == view.turn { value(&next) } else { 1.0 - value(&next) };
    view.outcomes(mv).map(|(chance, next)| chance * worth(next)).sum()
}

/// The chance that the seat with the gun wins the round.
pub fn value(view: &View) -> f64 {
    if let Some(winner) = view.round_winner() {
        return f64::from(winner == view.turn);
    }
    // Only the start of a turn is stored. After a saw or a glass, the rest of the turn is searched.
    if view.shells() > 0 && (view.sawed || view.chamber.is_some()) {
        return view.moves().map(|mv| after(view, mv)).fold(0.0, f64::max);
    }
    SOLVED[usize::from(view.round) - 1].look_up(view)
}
