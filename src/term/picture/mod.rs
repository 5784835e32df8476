//! Pictures: small SVGs, and the forms in which terminals are sent them.

mod blocks;
mod cache;
mod encoding;
mod kitty;
mod painter;
mod sixel;
mod source;

pub use blocks::Blocks;
pub use encoding::Protocol;
pub use painter::{Graphics, Painter};
pub use source::{Picture, check_svg};
