//! Uses items at random, and shoots by the odds.

use rand::seq::IteratorRandom;

use crate::engine::{Knowledge, Rng};
use crate::games::buckshot::events::Move;
use crate::games::buckshot::rules::Buckshot;

pub fn choose(known: &Knowledge<Buckshot>, rng: &mut Rng) -> Move {
    let shot = if known.view.odds() < 0.5 { Move::ShootSelf } else { Move::ShootOther };
    let items = known.moves.iter().copied().filter(|mv| matches!(mv, Move::Use(_)));
    items.chain([shot]).choose(rng).unwrap_or(shot)
}
