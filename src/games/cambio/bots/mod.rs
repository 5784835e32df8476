//! The bots. Each rebuilds its `memory` of the cards from its seat's events, so any can take over
//! in mid-game.
//!
//! For `classic`, the `sampler` fills in the unseen cards at random. That makes a `deal`, which
//! `playout` plays on with the moves that the `heuristics` suggest. `master` keeps `odds` on each
//! card instead.

mod classic;
mod deal;
mod discount;
mod habits;
mod heuristics;
pub mod master;
mod memory;
mod odds;
mod playout;
mod sampler;
mod strategy;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use self::habits::Habits;
use self::strategy::StrategyBot;
use super::cast::{CAPTAIN, COUNTESS, PARROT};
use super::rules::Cambio;
use crate::engine::BotSpec;

pub const BOTS: &[BotSpec<Cambio>] = &[
    BotSpec {
        name: "easy",
        about: "Plays by rules of thumb, and forgets cards",
        cast: &[&PARROT],
        knobs: &[],
        make: |_| Arc::new(StrategyBot(Habits::EASY)),
    },
    BotSpec {
        name: "classic",
        about: "Remembers every card, and searches ahead",
        cast: &[&CAPTAIN],
        knobs: classic::KNOBS,
        make: |knobs| Arc::new(StrategyBot(classic::Classic::new(knobs))),
    },
    BotSpec {
        name: "master",
        about: "Reads your hand from what you keep and throw",
        cast: &[&COUNTESS],
        knobs: &[],
        make: |_| Arc::new(StrategyBot(master::Master)),
    },
    BotSpec {
        name: "novice",
        about: "Soon forgets, never switches, calls at 13",
        cast: &[],
        knobs: &[],
        make: |_| Arc::new(StrategyBot(Habits::NOVICE)),
    },
];
