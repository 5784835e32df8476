//! One folder a game. Only the catalog names them.

pub mod swindlestones;
