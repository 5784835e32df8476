//! The bots of Dixit. They play alike, and differ only in how they match a clue to a card.

mod audience;
pub mod guessing;
pub mod telling;

use std::sync::Arc;

use rand::seq::IteratorRandom;

use self::audience::audience;
use self::guessing::{best, fits, with_noise};
use self::telling::{SampledHands, clue_options};
use super::cast::{DREAMER, PAINTER, PARROT, POET};
use super::ear::EVEN;
use super::model::matcher::Matcher;
use super::rules::Dixit;
use super::view::{Move, Phase};
use crate::engine::{BotSpec, Knowledge, Occupant, Rng};

pub const EASY: &str = "easy";
pub const MASTER: &str = "master";

/// A teller may give any clue whose chance to score is this near the best. Were it always the best,
/// a few clues would be heard again and again.
const VARIETY: f32 = 0.25;

pub const BOTS: &[BotSpec<Dixit>] = &[
    BotSpec {
        name: EASY,
        about: "Matches the words of a clue",
        cast: &[&PARROT],
        knobs: &[],
        make: |_| Arc::new(easy),
    },
    BotSpec {
        name: MASTER,
        about: "Understands what a clue means",
        cast: &[&DREAMER, &PAINTER, &POET],
        knobs: &[],
        make: |_| Arc::new(master),
    },
];

/// Whether this is a bot that pays heed to a clue.
pub fn listens(occupant: &Occupant) -> bool {
    matches!(occupant, Occupant::Bot(name) if BOTS.iter().any(|bot| bot.name == name))
}

pub fn easy(known: &Knowledge<Dixit>, rng: &mut Rng) -> Move {
    choose(known, known.resources.model.word_matcher(), rng)
}

pub fn master(known: &Knowledge<Dixit>, rng: &mut Rng) -> Move {
    choose(known, known.resources.model.best_matcher(), rng)
}

fn choose(known: &Knowledge<Dixit>, matcher: &Matcher, rng: &mut Rng) -> Move {
    if let [only] = known.moves {
        return only.clone();
    }
    let has_no_words = known.moves.iter().all(|mv| !known.view.card(mv.position()).is_described());
    match known.view.phase {
        Phase::Offer if has_no_words => {
            best(known.moves.iter().map(|mv| (mv.clone(), with_noise(0.0, rng)))).0
        }
        Phase::Tell => tell(known, audience(known, matcher), rng),
        Phase::Offer if known.view.stupid => {
            best(fits(known, matcher, EVEN).into_iter().map(|(mv, fit)| (mv, -fit))).0
        }
        Phase::Offer => best(fits(known, audience(known, matcher), known.seat)).0,
        _ => {
            let fits = fits(known, matcher, known.seat).into_iter();
            best(fits.map(|(mv, fit)| (mv, with_noise(fit, rng)))).0
        }
    }
}

fn tell(known: &Knowledge<Dixit>, matcher: &Matcher, rng: &mut Rng) -> Move {
    let options = clue_options(known, matcher, &SampledHands::new(known, rng));
    let (surest, most) = best(options.clone());
    let good = options.into_iter().filter(|(_, chance)| *chance > most - VARIETY);
    good.choose(rng).map_or(surest, |(mv, _)| mv)
}
