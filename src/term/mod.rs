//! What screens draw with, and the visitor's terminal.
//!
//! A screen draws on a [`Canvas`], which gives a [`Frame`] to whichever door is looking. For a
//! terminal, a [`Decoder`] turns bytes into keys, and a [`Display`] turns frames into bytes.

mod bindings;
mod canvas;
mod cell;
mod colour;
mod decoder;
mod desktop;
mod display;
mod drawing;
mod encoder;
mod field;
mod fingerprint;
mod frame;
mod key;
mod keyboard;
pub mod layout;
mod pace;
pub mod palette;
mod parts;
mod picture;
mod screen;
#[cfg(test)]
pub mod snapshot;
mod target;
mod terminal;
pub mod text;
pub mod widgets;

pub use bindings::{Binding, Bindings};
pub use canvas::{Canvas, centred};
pub use cell::{Cell, Symbol};
pub use colour::{Colours, DisplayMode, to_rgb};
pub use decoder::{Answers, Decoder, ESCAPE_WAIT};
pub use desktop::Desktop;
pub use display::Display;
pub use drawing::Drawing;
pub use encoder::Encoder;
pub use field::Field;
pub use frame::{Frame, OpenField, Placement};
pub use key::Key;
pub use pace::{Pace, Room};
pub use picture::{Album, FittingJob, Photo, Picture, backing_for, check_svg, hash_of, render_svg};
pub use screen::{Beat, Context, Intent, Player, Screen, Showing, Speech};
pub use target::{AnyAction, Shape, Tapped, Taps, Target};
pub use terminal::{Abilities, Environment, Terminal, Window};
