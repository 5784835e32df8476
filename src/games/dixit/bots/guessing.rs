//! Rates the cards against another's clue, for an offer or a vote.

use rand::RngExt;

use super::super::model::matcher::Matcher;
use super::super::rules::Dixit;
use super::super::view::Move;
use crate::engine::{Knowledge, Rng, Seat};

/// Added to or taken from a fit at random. Without it a tie would go to the same card for all.
pub const VOTE_NOISE: f32 = 0.01;

pub fn with_noise(fit: f32, rng: &mut Rng) -> f32 {
    fit + rng.random_range(-VOTE_NOISE..VOTE_NOISE)
}

/// The offers or votes worth making, each with its card's fit to the clue as `hearer` hears
/// it. A card that is marked as a bot's offer cannot be the teller's, and is left out.
pub fn fits(known: &Knowledge<Dixit>, matcher: &Matcher, hearer: Seat) -> Vec<(Move, f32)> {
    let (view, clue) = (known.view, known.view.clue.as_deref().unwrap_or_default());
    let unmarked = known.moves.iter().filter(|mv| view.owner(mv.position()).is_none());
    unmarked.map(|mv| (mv.clone(), matcher.fits(clue, view.card(mv.position()))[hearer])).collect()
}

pub fn best<T>(choices: impl IntoIterator<Item = (T, f32)>) -> (T, f32) {
    choices.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("a seat that is asked has a move")
}
