//! Bots against bots, on all cores, with the same result for the same seed.

mod bout;
mod report;

pub use bout::{Bout, Standing, play};
pub use report::{Play, run};
