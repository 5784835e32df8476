//! A photograph as the tavern keeps it, and those of one game.

use std::collections::HashMap;
use std::sync::Arc;

use image::imageops::FilterType;
use image::{ImageFormat, RgbImage};

/// Two JPEGs of one picture, upright and with no metadata.
#[derive(Clone, PartialEq, Debug)]
pub struct Photo {
    /// The hash of `large`, as 32 hexadecimal digits.
    pub id: String,
    pub large: Vec<u8>,
    /// Quick to decode, and enough for most pictures in cells.
    pub small: Vec<u8>,
    /// Of `large`.
    pub size: (u32, u32),
}

impl Photo {
    /// The longer side of each JPEG, at most.
    pub const LARGE: u32 = 1024;
    pub const SMALL: u32 = 360;

    pub(super) fn resized(&self, width: u32, height: u32) -> Option<RgbImage> {
        let jpeg = if width.max(height) <= Self::SMALL { &self.small } else { &self.large };
        let image = image::load_from_memory_with_format(jpeg, ImageFormat::Jpeg).ok()?;
        Some(image.resize_exact(width, height, FilterType::CatmullRom).into_rgb8())
    }
}

/// The photographs that a game may show, by their ids. Cheap to copy.
#[derive(Clone, Default)]
pub struct Album(Option<Arc<HashMap<String, Arc<Photo>>>>);

impl Album {
    pub fn of(photos: Vec<Arc<Photo>>) -> Self {
        let by_id = photos.into_iter().map(|photo| (photo.id.clone(), photo));
        Self(Some(Arc::new(by_id.collect())))
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Photo>> {
        self.0.as_ref()?.get(id)
    }
}
