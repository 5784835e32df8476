//! The visitor's terminal: bytes to keys, frames to bytes, and what screens draw with.

mod bindings;
mod canvas;
mod colour;
mod decoder;
mod encoder;
mod field;
mod key;
pub mod palette;
mod picture;
mod screen;
#[cfg(test)]
pub mod snapshot;
pub mod text;
pub mod widgets;

pub use bindings::Bindings;
pub use canvas::{Canvas, centred};
pub use colour::{Colours, DisplayMode};
pub use decoder::{Decoder, ESCAPE_WAIT};
pub use encoder::Encoder;
pub use field::Field;
pub use key::Key;
pub use picture::{Picture, check_svg};
pub use screen::{Beat, Context, Intent, Player, Screen, Showing, Speech};
