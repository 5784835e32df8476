//! Pictures: small SVGs, and the forms in which terminals are sent them.

mod blocks;
mod cache;
mod source;

pub use blocks::Blocks;
pub use source::{Picture, check_svg};
