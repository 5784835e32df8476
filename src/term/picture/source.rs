//! A picture's SVG, the hash by which it is known, and its pixels.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use resvg::{tiny_skia, usvg};
use sha2::{Digest, Sha256};

use crate::term::colour::Rgb;

/// An SVG, cheap to copy and to compare.
#[derive(Clone)]
pub struct Picture {
    hash: u128,
    svg: Arc<str>,
}

impl Picture {
    pub fn of(svg: &str) -> Self {
        let digest = Sha256::digest(svg);
        let hash = u128::from_be_bytes(std::array::from_fn(|byte| digest[byte]));
        Self { hash, svg: svg.into() }
    }

    /// The hash of its content, as 32 hexadecimal digits.
    pub fn id(&self) -> String {
        format!("{:032x}", self.hash)
    }

    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The picture stretched to this size over `ground`. `None` if it does not parse.
    pub fn pixels(&self, width: u32, height: u32, ground: Rgb) -> Option<tiny_skia::Pixmap> {
        let tree = parse(&self.svg).ok()?;
        let mut pixmap = tiny_skia::Pixmap::new(width, height)?;
        pixmap.fill(tiny_skia::Color::from_rgba8(ground[0], ground[1], ground[2], 255));
        let scale = tiny_skia::Transform::from_scale(
            width as f32 / tree.size().width(),
            height as f32 / tree.size().height(),
        );
        resvg::render(&tree, scale, &mut pixmap.as_mut());
        Some(pixmap)
    }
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
