//! One folder a game. Only the catalog names them.

pub mod buckshot;
pub mod cambio;
pub mod dixit;
#[cfg(test)]
pub mod matches;
pub mod pig;
pub mod swindlestones;
