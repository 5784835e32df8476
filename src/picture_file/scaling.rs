//! From a picture of any size to the two JPEGs that are kept. Only pixels get through.
//!
//! This keeps to the methods of `DynamicImage`, which `image` has compiled already. Its generic
//! functions would be compiled again here, for every type of pixel.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageResult};

use crate::term::{Photo, backing_for, hash_of, to_rgb};

const QUALITY: u8 = 85;

pub fn to_photo(image: DynamicImage, turn: Orientation) -> ImageResult<Photo> {
    let mut large = shrink(flatten(image), Photo::LARGE);
    large.apply_orientation(turn);
    let size = (large.width(), large.height());
    let (small, large) = (jpeg(shrink(large.clone(), Photo::SMALL))?, jpeg(large)?);
    Ok(Photo { id: format!("{:032x}", hash_of(&large)), large, small, size })
}

/// Before scaling, which would let the colour of transparent pixels bleed into the others.
fn flatten(image: DynamicImage) -> DynamicImage {
    if !image.color().has_alpha() {
        return image;
    }
    let mut image = image.into_rgba8();
    let backing = to_rgb(backing_for(&image));
    for [rgb @ .., alpha] in image.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255)
    {
        let over = u16::from(std::mem::replace(alpha, 255));
        for (ink, under) in rgb.iter_mut().zip(backing) {
            *ink = ((u16::from(*ink) * over + u16::from(under) * (255 - over)) / 255) as u8;
        }
    }
    image.into()
}

fn shrink(image: DynamicImage, side: u32) -> DynamicImage {
    match image.width().max(image.height()) {
        longest if longest <= side => image,
        // Plain means of boxes are several times quicker, and as good once the boxes are large.
        longest if longest >= 3 * side => image.thumbnail(side, side),
        _ => image.resize(side, side, FilterType::CatmullRom),
    }
}

fn jpeg(image: DynamicImage) -> ImageResult<Vec<u8>> {
    let (image, mut bytes) = (image.into_rgb8(), Vec::new());
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, QUALITY);
    encoder.encode(&image, image.width(), image.height(), ExtendedColorType::Rgb8)?;
    Ok(bytes)
}
