//! Bots against bots, on all cores, with the same result for the same seed.

mod matchup;
mod report;

pub use matchup::{BotResult, Matchup, play};
pub use report::{Play, run};
