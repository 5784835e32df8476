//! Pictures that a host brings. Each error is a reason that follows "FILE cannot be shown:".

mod kind;
mod raster;
mod scaling;
mod svg;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use image::DynamicImage;
pub use kind::{Kind, is_named_like_a_picture};
pub use svg::clean_svg;

use crate::engine::Illegal;
use crate::term::{Photo, render_svg, text};
use crate::text_file;

const MB: u64 = 1_000_000;
const LARGEST_RASTER: u64 = 200 * MB;
const LARGEST_SVG: u64 = 20 * MB;

/// A file within the limits on bytes and pixels, which has not been decoded yet.
pub struct PictureFile {
    kind: Kind,
    pub bytes: Vec<u8>,
}

impl PictureFile {
    pub fn read(path: &Path) -> Result<Self, String> {
        let (kind, mut bytes) = (Kind::of(path)?, Vec::new());
        let most = if kind == Kind::Svg { LARGEST_SVG } else { LARGEST_RASTER };
        let unreadable = |fault: std::io::Error| fault.kind().to_string();
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > most {
            return Err(format!("it is larger than {} MB. Save a smaller copy", most / MB));
        }
        file.take(most).read_to_end(&mut bytes).map_err(unreadable)?;
        if kind == Kind::Raster {
            raster::check(&bytes)?;
        }
        Ok(Self { kind, bytes })
    }

    /// Finds the faults that only decoding shows.
    pub fn check(&self) -> Result<(), String> {
        self.decode().map(drop)
    }

    /// Slow, and takes up to 4 bytes of memory for each pixel.
    pub fn to_photo(&self) -> Result<Photo, String> {
        let (image, turn) = self.decode()?;
        scaling::to_photo(image, turn).map_err(|fault| fault.to_string())
    }

    fn decode(&self) -> Result<(DynamicImage, image::metadata::Orientation), String> {
        if self.kind == Kind::Raster {
            return raster::decode(&self.bytes);
        }
        let svg = clean_svg(&text_file::decode(&self.bytes).map_err(|why| why.to_string())?)?;
        let image = render_svg(&svg, Photo::LARGE).ok_or("it draws nothing")?;
        Ok((image.into(), image::metadata::Orientation::NoTransforms))
    }
}

/// `name` is the file's path within the home.
pub fn cannot_be_shown(name: &str, why: &str) -> Illegal {
    let why = text::shorten(&text::clean(why), 400);
    Illegal(format!("{} cannot be shown: {}.", text::clean(name), why.trim_end_matches('.')))
}
