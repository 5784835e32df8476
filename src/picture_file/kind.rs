//! What a file holds. Its first bytes decide, since apps put JPEGs in `.png` and HEIC in `.jpg`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use image::ImageFormat;

const SHOWN: [&str; 7] = ["jpg", "jpeg", "jpe", "jfif", "png", "webp", "svg"];
/// A host who puts these in a deck should hear why they are not cards.
const NOT_SHOWN: [&str; 18] = [
    "heic", "heif", "hif", "avif", "tif", "tiff", "gif", "bmp", "jxl", "svgz", "dng", "cr2", "cr3",
    "nef", "arw", "raf", "orf", "rw2",
];

const HEIC: &str = "it is HEIC. Convert it to JPEG. On a Mac: sips -s format jpeg FILE.heic --out \
    FILE.jpg; on Linux: heif-convert FILE.heic FILE.jpg; on Windows: Save as, in Photos";

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    /// JPEG, PNG or WebP.
    Raster,
    Svg,
}

pub fn is_named_like_a_picture(extension: &str) -> bool {
    SHOWN.iter().chain(&NOT_SHOWN).any(|known| known.eq_ignore_ascii_case(extension))
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self, String> {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(32).read_to_end(&mut start));
        read.map_err(|fault| fault.kind().to_string())?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let brand = start.get(4..12).and_then(|bytes| bytes.strip_prefix(b"ftyp"));
        let convert = |name: &str| format!("it is {}. Save it as JPEG or PNG", name.to_uppercase());
        match (image::guess_format(&start), brand) {
            (Ok(ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP), _) => Ok(Self::Raster),
            (_, Some([b'h', b'e', ..] | b"mif1" | b"msf1")) => Err(HEIC.into()),
            _ if start.is_empty() => Err("it is empty. Copy it again".into()),
            _ if extension == "svg"
                || start.starts_with(b"<svg")
                || start.starts_with(b"<?xml") =>
            {
                Ok(Self::Svg)
            }
            _ if extension.starts_with("hei") => Err(HEIC.into()),
            _ if NOT_SHOWN.contains(&extension.as_str()) => Err(convert(&extension)),
            (Ok(other), _) => Err(convert(&format!("{other:?}"))),
            _ => Err("it is not a JPEG, PNG, WebP or SVG, whatever its name says".into()),
        }
    }
}
