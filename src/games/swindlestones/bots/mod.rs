//! The bots of Swindlestones.

pub mod classic;
mod easy;
mod habit;
pub mod master;
pub mod model;
pub mod position;
pub mod regard;
mod sparring;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::position::{Position, draw};
use self::sparring::{BEGINNERS_KNOBS, KNOBS, LIARS_KNOBS};
use super::cast;
use super::rules::{self, Move, Swindlestones};
use crate::engine::{BotSpec, Knowledge, Rng};

/// The sparring partner that plays by the function of that name.
macro_rules! partner {
    ($play:ident, $knobs:ident, $about:literal) => {
        BotSpec {
            name: stringify!($play),
            about: $about,
            cast: &[],
            knobs: $knobs,
            make: |knobs| sparring::partner(sparring::$play, $knobs, knobs),
        }
    };
}

pub const BOTS: &[BotSpec<Swindlestones>] = &[
    partner!(least, KNOBS, "Always makes the least raise"),
    partner!(honest, KNOBS, "Never bluffs"),
    partner!(bluffer, KNOBS, "Always bids a metal that it lacks"),
    partner!(caller, KNOBS, "Calls by a threshold, or bids what is safest"),
    partner!(beginner, BEGINNERS_KNOBS, "Bids what it holds, and calls what it doubts"),
    partner!(trickster, LIARS_KNOBS, "Baits with a metal that it lacks, and calls"),
    partner!(reader, LIARS_KNOBS, "Believes your bids, and lies in its own"),
    partner!(jumper, KNOBS, "Bids at once all that it expects"),
    partner!(echo, KNOBS, "Says one more of your metal"),
    partner!(moody, KNOBS, "Lies after losing a die"),
    partner!(gambler, KNOBS, "Bids and calls on a whim"),
    partner!(turncoat, KNOBS, "Is honest for three rounds, and then lies"),
    BotSpec {
        name: "easy",
        about: "Trusts his own dice, and is far too eager",
        cast: &[&cast::POT_BOY],
        knobs: &[],
        make: |_| Arc::new(easy::choose),
    },
    BotSpec {
        name: rules::OLD_MAN,
        about: "Weighs your bids, and remembers your lies",
        cast: &[&cast::OLD_MAN],
        knobs: &[],
        make: |_| Arc::new(classic::choose),
    },
    BotSpec {
        name: "master",
        about: "Gives nothing away, and learns your habits",
        cast: &[&cast::WIDOW],
        knobs: &[],
        make: |_| Arc::new(choose_as_master),
    },
];

fn choose_as_master(known: &Knowledge<Swindlestones>, rng: &mut Rng) -> Move {
    draw(&master::analyse(Position::of(known), model::lean_on_rival(known)).mix(), rng)
}
