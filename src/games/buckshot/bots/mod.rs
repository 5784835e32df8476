//! The bots. Each needs only the view, so any of them can take over a seat in mid-game.

mod arcade;
mod classic;
mod easy;
mod estimate;
pub mod exact;
mod long_table;
pub mod master;
mod solver;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::cast::{APPRENTICE, DEALER, UNDERTAKER};
use super::rules::Buckshot;
use crate::engine::BotSpec;

pub const BOTS: &[BotSpec<Buckshot>] = &[
    BotSpec {
        name: "easy",
        about: "Fumbles with items, and shoots by the odds",
        cast: &[&APPRENTICE],
        knobs: &[],
        make: |_| Arc::new(easy::choose),
    },
    BotSpec {
        name: "classic",
        about: "Does the obvious, or looks a few moves ahead",
        cast: &[&DEALER],
        knobs: classic::KNOBS,
        make: |knobs| Arc::new(classic::Classic::new(knobs)),
    },
    BotSpec {
        name: "master",
        about: "Has solved the game, and makes no mistakes",
        cast: &[&UNDERTAKER],
        knobs: &[],
        make: |_| Arc::new(master::choose),
    },
];
