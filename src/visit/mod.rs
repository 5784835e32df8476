//! One connection: a model, and a front end over it.
//!
//! A front end turns input into [`command`]s, and the [`model`] answers them with [`news`], which the
//! front end turns into bytes. Neither sees the other.

pub mod browser;
pub mod command;
mod front;
mod keepsakes;
pub mod lines;
mod model;
mod news;
mod pages;
mod request;
pub mod screen;
mod stay;
mod story;
#[cfg(test)]
mod tests;
mod way_up;

pub use front::{Front, Input, Order};
pub use model::Opening;
pub use news::News;
pub use request::{Arrival, visit};
pub use stay::{Parting, stay};

pub use crate::lobby::{Farewell, Why};
