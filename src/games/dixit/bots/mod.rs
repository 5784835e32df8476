//! The bots of Dixit. They play alike, and differ in how they hear a clue.

pub mod teller;

use std::sync::Arc;

use rand::RngExt;

use super::cast::{DREAMER, PAINTER, PARROT, POET};
use super::model::{self, Ear};
use super::rules::Dixit;
use super::view::{Move, Phase};
use crate::engine::{Bot, BotSpec, Knowledge, Rng};

/// How far a voter's fancy moves a fit either way. It parts the bots on a near tie, where they
/// would otherwise vote as one and leave the teller nothing.
const WHIM: f32 = 0.01;

pub const BOTS: &[BotSpec<Dixit>] = &[
    BotSpec {
        name: "easy",
        about: "Matches the words of a clue",
        cast: &[&PARROT],
        knobs: &[],
        make: |_| Arc::new(Player(Ear::for_words)),
    },
    BotSpec {
        name: "master",
        about: "Understands what a clue means",
        cast: &[&DREAMER, &PAINTER, &POET],
        knobs: &[],
        make: |_| Arc::new(Player(model::best_ear)),
    },
];

/// The ear is asked for at each move, since the model may arrive in the middle of a game.
pub struct Player(pub fn() -> &'static Ear);

impl Bot<Dixit> for Player {
    fn choose(&self, known: &Knowledge<Dixit>, rng: &mut Rng) -> Move {
        if let [only] = known.moves {
            return only.clone();
        }
        let (view, ear) = (known.view, self.0());
        let choices = match view.phase {
            Phase::Tell => teller::tales(known, ear, &teller::Listeners::imagine(known, rng)),
            _ => fits(known, ear),
        };
        let worth = |fit: f32| match view.phase {
            Phase::Offer if view.stupid => -fit,
            Phase::Vote => fancied(fit, rng),
            _ => fit,
        };
        let (moves, fits): (Vec<Move>, Vec<f32>) = choices.into_iter().unzip();
        best(moves.into_iter().zip(fits.into_iter().map(worth))).0
    }
}

pub fn fancied(fit: f32, rng: &mut Rng) -> f32 {
    fit + rng.random_range(-WHIM..WHIM)
}

/// The offers or votes worth making, each with its card's fit to the clue. A card that is marked
/// as a bot's offer cannot be the teller's.
pub fn fits(known: &Knowledge<Dixit>, ear: &Ear) -> Vec<(Move, f32)> {
    let (view, clue) = (known.view, known.view.clue.as_deref().unwrap_or_default());
    let open = known.moves.iter().filter(|mv| view.owner(mv.position()).is_none());
    open.map(|mv| (mv.clone(), ear.fit(clue, view.card(mv.position())))).collect()
}

pub fn best<T>(choices: impl IntoIterator<Item = (T, f32)>) -> (T, f32) {
    choices.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("a seat that is asked has a move")
}
