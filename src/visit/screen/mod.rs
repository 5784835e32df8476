//! The screen that every door shows: keys and news go in, and orders and frames come out. A door
//! wraps a [`Screen`] to carry them in its own way, as [`TerminalFront`] does.
//!
//! The `router` turns each key or tap into an `Action`, and the `scene` carries it out. The visitor
//! is in one of the `places`, with any `panels` open over it. Each is a `Layer`, which draws itself
//! from what is `Known` and says which keys and taps work on it.

mod action;
mod bars;
mod input;
mod keys;
mod known;
mod layer;
mod link;
mod list;
mod log;
mod orders;
mod panels;
mod places;
mod qr;
mod request;
mod router;
mod scene;
mod stack;
mod status;
mod terminal;
mod toast;
mod typing;
mod viewport;

pub use router::Screen;
pub use status::Status;
pub use terminal::TerminalFront;
pub use viewport::Controls;
