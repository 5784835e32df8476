//! The page's styles, scripts and icons, which are compiled in.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

pub const SVG: &str = "image/svg+xml";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! assets {
    ($($folder:literal / $name:literal: $kind:expr,)*) => {
        &[$(($name, $kind, include_bytes!(concat!("../../assets/", $folder, "/", $name)))),*]
    };
}

/// Each file's name, media type and content.
const ASSETS: &[(&str, &str, &[u8])] = assets! {
    "web" / "dom.js": SCRIPT,
    "web" / "door.js": SCRIPT,
    "web" / "glyphs.js": SCRIPT,
    "web" / "grid.js": SCRIPT,
    "web" / "line.js": SCRIPT,
    "web" / "plain.js": SCRIPT,
    "web" / "screen.js": SCRIPT,
    "web" / "turn.js": SCRIPT,
    "web" / "tavern.css": "text/css; charset=utf-8",
    "web" / "icon.png": "image/png",
    "web" / "preview.png": "image/png",
    "web" / "icon.svg": SVG,
    "scenes" / "road.svg": SVG,
};

/// Changes with any of them, so that a page left open through an upgrade knows to load again.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    ASSETS.hash(&mut hasher);
    format!("{:x}", hasher.finish())
});

/// The media type and the content.
pub fn find(wanted: &str) -> Option<(&'static str, &'static [u8])> {
    ASSETS.iter().find(|(name, ..)| *name == wanted).map(|&(_, kind, content)| (kind, content))
}
