//! Uses items at random, and shoots by the odds.

use rand::seq::IteratorRandom;

use crate::engine::{Knowledge, Rng};
use crate::games::buckshot::events::Move;
use crate::games::buckshot::rules::Buckshot;

pub fn choose(known: &Knowledge<Buckshot>, rng: &mut Rng) -> Move {
    let shot = if known.view.odds() < 0.5 {
        Move::ShootSelf
    } else {
        Move::Shoot(known.view.strongest_rival())
    };
    let items = known.moves.iter().copied().filter(|mv| mv.item().is_some());
    items.chain([shot]).choose(rng).unwrap_or(shot)
}
