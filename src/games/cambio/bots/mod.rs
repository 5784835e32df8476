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
mod margin;
pub mod master;
pub mod memory;
mod odds;
mod playout;
mod sampler;
mod strategy;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use self::habits::{Calls, Habits};
use self::strategy::StrategyBot;
use super::cast::{CAPTAIN, COUNTESS, PARROT};
use super::rules::Cambio;
use crate::engine::{Bot, BotSpec, OptionKind, OptionSpec, Settings};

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
    BotSpec {
        name: "hoarder",
        about: "Takes any lower card, and never switches",
        cast: &[],
        knobs: &[],
        make: |_| Arc::new(StrategyBot(Habits::HOARDER)),
    },
    BotSpec {
        name: "counter",
        about: "Calls when it believes its total is low",
        cast: &[],
        knobs: &[AT],
        make: |knobs| calling(Calls::AtTotal, knobs),
    },
    BotSpec {
        name: "careful",
        about: "Calls when it knows its total is low",
        cast: &[],
        knobs: &[AT],
        make: |knobs| calling(Calls::WhenSure, knobs),
    },
    BotSpec {
        name: "leader",
        about: "Calls when it believes it is well ahead",
        cast: &[],
        knobs: &[AT],
        make: |knobs| calling(Calls::AtLead, knobs),
    },
    BotSpec {
        name: "hasty",
        about: "Calls after a set number of turns",
        cast: &[],
        knobs: &[AT],
        make: |knobs| calling(Calls::AfterTurns, knobs),
    },
];

const USUALLY_AT: u32 = 8;
const AT: OptionSpec = OptionSpec {
    key: "at",
    label: "Calls at",
    kind: OptionKind::Number { min: 0, max: 30, default: USUALLY_AT, step: 1 },
    about: "The total, the lead or the turns at which it calls",
};

fn calling(calls: fn(u32) -> Calls, knobs: &Settings) -> Arc<dyn Bot<Cambio>> {
    Arc::new(StrategyBot(Habits::sound(calls(knobs.number("at").unwrap_or(USUALLY_AT)))))
}
