//! Pictures: small SVGs and photographs, and the forms in which terminals are sent them.

mod backing;
mod blocks;
mod cache;
mod encoding;
mod fitter;
mod kitty;
mod painter;
mod photo;
mod shades;
mod sixel;
mod source;

pub use backing::{backing_for, backing_of};
pub use blocks::{Blocks, Fitting};
pub use cache::Cache;
pub use encoding::Protocol;
pub use fitter::FittingJob;
pub use painter::{Graphics, Painter};
pub use photo::{Album, Photo};
pub use source::{Picture, check_svg, hash_of, render_svg};
