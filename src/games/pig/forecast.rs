//! The chance of winning at the table as it is seated, where the solver's figure does not hold:
//! against a bot that plays badly, and at three seats or more.

use rand::SeedableRng;

use super::bots::{Policy, Race};
use super::rules::Pig;
use crate::engine::{Chance, Game, Occupant, Rng};

/// Enough for a figure within 4 points, 19 times in 20.
const PLAYOUTS: u64 = 600;

/// The share of games that whoever has the die wins from here by best play. Each bot plays as it
/// does, and each person as well as can be. The seeds are fixed, so asking twice gets one answer.
pub fn chance_of_winning(game: &Pig, occupants: &[Occupant]) -> f64 {
    let mut policies = Vec::from_iter(occupants.iter().map(Policy::of));
    policies[game.turn] = Policy::of(&Occupant::Person);
    let (mut chance, mut rng) = (Chance::seeded(0), Rng::seed_from_u64(1));
    let wins = |_: &u64| {
        let mut playout = game.clone();
        while playout.winner().is_none() {
            let seat = playout.turn;
            let mv = policies[seat].answer(Race::against_the_leader(&playout), &mut rng);
            playout.apply(seat, mv, &mut chance).expect("a policy holds only with a total");
        }
        chance.take_drawn();
        playout.winner() == Some(game.turn)
    };
    (0..PLAYOUTS).filter(wins).count() as f64 / PLAYOUTS as f64
}
