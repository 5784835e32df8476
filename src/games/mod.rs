//! One folder a game. Only the catalog names them.

pub mod buckshot;
pub mod cambio;
pub mod dixit;
pub mod pig;
pub mod swindlestones;
