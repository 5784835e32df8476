//! Pictures for decks, made here.

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::Tavern;

/// In the metadata of every JPEG.
pub const LOCATION: &str = "48.8584N 2.2945E";
/// Top left, top right, bottom left, bottom right.
pub const CORNERS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]];

pub fn pixels((width, height): (u32, u32), at: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    (0..width * height).flat_map(|pixel| at(pixel % width, pixel / width)).collect()
}

pub fn quarters(size: (u32, u32)) -> Vec<u8> {
    pixels(size, |x, y| CORNERS[(2 * x / size.0 + 2 * (2 * y / size.1)) as usize])
}

/// `turn` is the orientation in its EXIF, of which 1 is upright.
pub fn jpeg(rgb: &[u8], (width, height): (u32, u32), turn: u8) -> Vec<u8> {
    let tag = [0x12, 0x01, 3, 0, 1, 0, 0, 0, turn, 0, 0, 0];
    let exif = [&b"II*\0\x08\0\0\0\x01\0"[..], &tag, &[0; 4], LOCATION.as_bytes()].concat();
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 90);
    encoder.set_exif_metadata(exif).unwrap();
    encoder.encode(rgb, width, height, ExtendedColorType::Rgb8).unwrap();
    bytes
}

impl Tavern {
    /// `decks/FOLDER`, with JPEGs twice as wide as high from `1.jpg` up, each of its own colour.
    pub fn write_photos(&self, folder: &str, count: u8) {
        for number in 1..=count {
            let rgb = pixels((64, 32), |_, _| [250, 8 * number, 0]);
            self.write(&format!("decks/{folder}/{number}.jpg"), jpeg(&rgb, (64, 32), 1));
        }
    }
}
