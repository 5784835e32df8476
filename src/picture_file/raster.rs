//! Reads a JPEG, PNG or WebP, within limits that its header is held to.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

/// The largest phone cameras make 200 million.
const MOST_PIXELS: u64 = 250_000_000;
/// Only a picture with 16 bits to a channel can pass this.
const MOST_DECODED_BYTES: u64 = 4 * MOST_PIXELS;

/// Decodes nothing.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    open(bytes).map(drop)
}

/// The pixels as they are stored, and the turn that stands them upright.
pub fn decode(bytes: &[u8]) -> Result<(DynamicImage, Orientation), String> {
    let mut decoder = open(bytes)?;
    let turn = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder).map_err(damaged)?, turn))
}

fn open(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let format = image::guess_format(bytes).map_err(damaged)?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder = decoder.map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let most = MOST_PIXELS / 1_000_000;
        Err(format!("it has {width}x{height} pixels, over {most} megapixels. Save a smaller copy"))
    } else if decoder.total_bytes() > MOST_DECODED_BYTES {
        Err("its pixels take over 1 GB. Save it with 8 bits to a channel".into())
    } else if is_cut_jpeg(bytes) {
        Err("its end is missing. Copy it again".into())
    } else {
        Ok(decoder)
    }
}

fn damaged(fault: ImageError) -> String {
    let fault = fault.to_string();
    format!("it is damaged, or of a rare kind ({}). Copy or save it again", fault.trim())
}

/// The decoder fills what is missing with grey, and says nothing. The mark of the end is looked
/// for past the header, whose thumbnail has its own, and need not come last: phones append video.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(&[0xff, 0xd8]) else { return false };
    while let &[0xff, 0xc0..=0xd9 | 0xdb..=0xfe, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}
