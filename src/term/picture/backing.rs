//! What to lay under a host's picture, so that it can be seen where it is transparent.

use std::sync::LazyLock;

use parking_lot::Mutex;
use ratatui::style::Color;

use super::cache::Cache;
use super::source::{Picture, render_svg};
use crate::term::palette::PANEL;

const WHITE: Color = Color::Indexed(231);
const GREY: Color = Color::Indexed(250);
/// The pixels across at which a drawing is looked at.
const GLANCE: u32 = 48;

static BACKINGS: LazyLock<Mutex<Cache<Picture, Color>>> =
    LazyLock::new(|| Mutex::new(Cache::new(8 << 20)));

/// White under dark ink, the dark of a table under light ink, and grey under both.
pub fn backing_for(rgba: &[u8]) -> Color {
    let (mut ink, mut dark, mut light) = (0, 0, 0);
    for &[red, green, blue, alpha] in rgba.as_chunks().0 {
        let lightness = (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10;
        ink += u64::from(alpha);
        dark += if lightness < 70 { u64::from(alpha) } else { 0 };
        light += if lightness > 215 { u64::from(alpha) } else { 0 };
    }
    let has_own_background = ink >= (rgba.len() / 4) as u64 * 250;
    match (dark * 50 > ink, light * 50 > ink) {
        _ if has_own_background => PANEL,
        (false, true) => PANEL,
        (true, true) => GREY,
        (_, false) => WHITE,
    }
}

/// A stored photograph has no transparency left.
pub fn backing_of(picture: &Picture) -> Color {
    let Some(svg) = picture.svg() else { return PANEL };
    if let Some(backing) = BACKINGS.lock().get(picture) {
        return backing;
    }
    let backing = render_svg(svg, GLANCE).map_or(PANEL, |image| backing_for(&image));
    BACKINGS.lock().insert(picture.clone(), backing, svg.len());
    backing
}
