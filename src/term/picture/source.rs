//! What a picture is made of, the hash by which it is known, and its pixels.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use image::RgbaImage;
use parking_lot::Mutex;
use resvg::{tiny_skia, usvg};
use sha2::{Digest, Sha256};

use super::cache::Cache;
use super::photo::Photo;
use crate::term::colour::Rgb;
use crate::term::fingerprint::fingerprint;

/// By the fingerprint of their text, which takes a hundredth of the time of their hash.
static SVGS: LazyLock<Mutex<Cache<u64, Picture>>> =
    LazyLock::new(|| Mutex::new(Cache::new(4 << 20)));

/// An SVG or a photograph, cheap to copy and to compare.
#[derive(Clone)]
pub struct Picture {
    hash: u128,
    content: Content,
}

#[derive(Clone)]
enum Content {
    /// Stretched over its area.
    Svg(Arc<str>),
    /// This and a photograph keep their proportions.
    Drawing(Arc<str>),
    Photo(Arc<Photo>),
    /// A photograph whose bytes are those of its small copy.
    Thumbnail(Arc<Photo>),
}

impl Picture {
    pub fn of(svg: &str) -> Self {
        let key = fingerprint(svg);
        if let Some(known) = SVGS.lock().get(&key) {
            return known;
        }
        let picture = Self { hash: hash_of(svg.as_bytes()), content: Content::Svg(svg.into()) };
        SVGS.lock().insert(key, picture.clone(), svg.len());
        picture
    }

    pub fn drawing(svg: &str) -> Self {
        Self { hash: !hash_of(svg.as_bytes()), content: Content::Drawing(svg.into()) }
    }

    pub fn photo(photo: Arc<Photo>) -> Self {
        Self { hash: hash_of(photo.id.as_bytes()), content: Content::Photo(photo) }
    }

    /// The same picture in fewer bytes, for a small place.
    pub fn thumbnail(&self) -> Self {
        match &self.content {
            Content::Photo(photo) => {
                Self { hash: !self.hash, content: Content::Thumbnail(photo.clone()) }
            }
            _ => self.clone(),
        }
    }

    /// The hash of its content, as 32 hexadecimal digits.
    pub fn id(&self) -> String {
        format!("{:032x}", self.hash)
    }

    /// `None` for a photograph.
    pub fn svg(&self) -> Option<&str> {
        match &self.content {
            Content::Svg(svg) | Content::Drawing(svg) => Some(svg),
            Content::Photo(_) | Content::Thumbnail(_) => None,
        }
    }

    /// An SVG or a JPEG.
    pub fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::Svg(svg) | Content::Drawing(svg) => svg.as_bytes(),
            Content::Photo(photo) => &photo.large,
            Content::Thumbnail(photo) => &photo.small,
        }
    }

    /// What a cache counts for keeping it alive. Many entries share one photograph.
    pub fn weight(&self) -> usize {
        self.bytes().len() / if self.is_photo() { 8 } else { 1 }
    }

    pub fn is_photo(&self) -> bool {
        self.svg().is_none()
    }

    /// A host's picture keeps its proportions, and is for the eyes of those at its table alone.
    pub fn is_hosts(&self) -> bool {
        !matches!(self.content, Content::Svg(_))
    }

    /// The picture at this size over `ground`. `None` if it cannot be read.
    pub fn pixels(&self, width: u32, height: u32, ground: Rgb) -> Option<tiny_skia::Pixmap> {
        self.samples((width, height), 1.0, ground)
    }

    /// The same, for a grid whose every sample is `tall` times as high as it is wide.
    pub fn samples(&self, size: (u32, u32), tall: f32, ground: Rgb) -> Option<tiny_skia::Pixmap> {
        let plain = |(width, height)| {
            let mut pixmap = tiny_skia::Pixmap::new(width, height)?;
            pixmap.fill(tiny_skia::Color::from_rgba8(ground[0], ground[1], ground[2], 255));
            Some(pixmap)
        };
        let inner = match &self.content {
            Content::Svg(svg) => return Some(draw(&parse(svg).ok()?, plain(size)?)),
            Content::Drawing(svg) => {
                let tree = parse(svg).ok()?;
                draw(&tree, plain(fit(tree.size().width() * tall, tree.size().height(), size))?)
            }
            Content::Photo(photo) | Content::Thumbnail(photo) => {
                let (width, height) = fit(photo.size.0 as f32 * tall, photo.size.1 as f32, size);
                let (image, mut pixmap) = (photo.resized(width, height)?, plain((width, height))?);
                for (to, from) in pixmap.data_mut().chunks_mut(4).zip(image.chunks(3)) {
                    to[..3].copy_from_slice(from);
                }
                pixmap
            }
        };
        let mut whole = plain(size)?;
        let (left, top) = ((size.0 - inner.width()) / 2, (size.1 - inner.height()) / 2);
        let rows = whole.data_mut().chunks_mut(4 * size.0 as usize).skip(top as usize);
        for (to, from) in rows.zip(inner.data().chunks(4 * inner.width() as usize)) {
            to[4 * left as usize..][..from.len()].copy_from_slice(from);
        }
        Some(whole)
    }
}

pub fn hash_of(bytes: &[u8]) -> u128 {
    let digest = Sha256::digest(bytes);
    u128::from_be_bytes(std::array::from_fn(|byte| digest[byte]))
}

/// The largest size of these proportions within `room`.
fn fit(width: f32, height: f32, room: (u32, u32)) -> (u32, u32) {
    let scale = (room.0 as f32 / width).min(room.1 as f32 / height);
    let side = |length: f32, most: u32| ((length * scale).round() as u32).max(1).min(most);
    (side(width, room.0), side(height, room.1))
}

fn draw(tree: &usvg::Tree, mut pixmap: tiny_skia::Pixmap) -> tiny_skia::Pixmap {
    let scale = tiny_skia::Transform::from_scale(
        pixmap.width() as f32 / tree.size().width(),
        pixmap.height() as f32 / tree.size().height(),
    );
    resvg::render(tree, scale, &mut pixmap.as_mut());
    pixmap
}

/// `svg` in its own proportions, on no background, with a longer side of `longest`.
pub fn render_svg(svg: &str, longest: u32) -> Option<RgbaImage> {
    let tree = parse(svg).ok()?;
    let (width, height) = fit(tree.size().width(), tree.size().height(), (longest, longest));
    let pixmap = draw(&tree, tiny_skia::Pixmap::new(width, height)?);
    RgbaImage::from_raw(width, height, pixmap.take_demultiplied())
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.id())
    }
}

/// Says why `svg` cannot be drawn, if it cannot.
pub fn check_svg(svg: &str) -> Result<(), String> {
    match parse(svg) {
        Ok(tree) if tree.root().has_children() => Ok(()),
        Ok(_) => Err("it draws nothing".into()),
        Err(fault) => Err(fault.to_string()),
    }
}

/// A picture can load no file and no address: every reference resolves to nothing.
fn parse(svg: &str) -> Result<usvg::Tree, usvg::Error> {
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers { image_href })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(body: &str) -> String {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{body}</svg>"#)
    }

    #[test]
    fn a_picture_loads_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let inner = folder.path().join("inner.svg");
        std::fs::write(&inner, svg(r#"<path fill="red" d="M0 0h8v8H0z"/>"#)).unwrap();
        let outer = svg(&format!(r#"<image width="8" height="8" href="{}"/>"#, inner.display()));
        assert_eq!(check_svg(&outer), Err("it draws nothing".into()));
    }
}
