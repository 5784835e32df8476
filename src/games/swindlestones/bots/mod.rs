//! The bots of Swindlestones.

pub mod classic;
mod easy;
pub mod master;
mod sparring;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::cast;
use super::rules::{self, Swindlestones};
use crate::engine::BotSpec;

pub const BOTS: &[BotSpec<Swindlestones>] = &[
    BotSpec {
        name: "least",
        about: "Always makes the least raise",
        cast: &[],
        knobs: sparring::KNOBS,
        make: |knobs| sparring::partner(sparring::least, knobs),
    },
    BotSpec {
        name: "honest",
        about: "Never bluffs",
        cast: &[],
        knobs: sparring::KNOBS,
        make: |knobs| sparring::partner(sparring::honest, knobs),
    },
    BotSpec {
        name: "bluffer",
        about: "Always bids a metal that it lacks",
        cast: &[],
        knobs: sparring::KNOBS,
        make: |knobs| sparring::partner(sparring::lacking, knobs),
    },
    BotSpec {
        name: "caller",
        about: "Calls by a threshold, or bids what is safest",
        cast: &[],
        knobs: sparring::KNOBS,
        make: |knobs| sparring::partner(sparring::likeliest, knobs),
    },
    BotSpec {
        name: "easy",
        about: "Trusts his own dice, and seldom bluffs",
        cast: &[&cast::POT_BOY],
        knobs: &[],
        make: |_| Arc::new(easy::choose),
    },
    BotSpec {
        name: rules::OLD_MAN,
        about: "Weighs your bids, and bluffs now and then",
        cast: &[&cast::OLD_MAN],
        knobs: &[],
        make: |_| Arc::new(classic::choose),
    },
    BotSpec {
        name: "master",
        about: "Knows the odds, and gives nothing away",
        cast: &[&cast::WIDOW],
        knobs: &[],
        make: |_| Arc::new(master::choose),
    },
];
