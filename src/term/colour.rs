//! What a terminal can show, and the nearest that it has to a colour.

use std::sync::LazyLock;

use ratatui::style::Color;
use serde::{Deserialize, Serialize};

/// A traveler's display settings.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct DisplayMode {
    pub colours: Colours,
    /// Nothing but ASCII is sent for lines and pictures.
    pub ascii: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, Serialize, Deserialize)]
pub enum Colours {
    #[serde(rename = "true")]
    True,
    #[default]
    #[serde(rename = "256")]
    Indexed,
    #[serde(rename = "16")]
    Basic,
    #[serde(rename = "none")]
    None,
}

pub type Rgb = [u8; 3];

/// The 16 colours as xterm has them by default.
#[rustfmt::skip]
const BASIC: [Rgb; 16] = [
    [0, 0, 0], [205, 0, 0], [0, 205, 0], [205, 205, 0],
    [0, 0, 238], [205, 0, 205], [0, 205, 205], [229, 229, 229],
    [127, 127, 127], [255, 0, 0], [0, 255, 0], [255, 255, 0],
    [92, 92, 255], [255, 0, 255], [0, 255, 255], [255, 255, 255],
];

static OKLAB: LazyLock<[[f32; 3]; 256]> =
    LazyLock::new(|| std::array::from_fn(|index| oklab(indexed_rgb(index as u8))));

/// For each of the 256 colours, the nearest of the 16 with its hue.
static TO_BASIC: LazyLock<[u8; 256]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let [light, a, b] = OKLAB[index];
        // The 16 are either grey or garish. Without a push, every soft colour would turn grey.
        let push = if a.hypot(b) < 0.03 { 0.0 } else { 0.19 / a.hypot(b) };
        if index < 16 { index as u8 } else { nearest([light, a * push, b * push], 0..16) }
    })
});

fn indexed_rgb(index: u8) -> Rgb {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index {
        0..16 => BASIC[usize::from(index)],
        16..232 => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
        232.. => [8 + 10 * (index - 232); 3],
    }
}

fn oklab(rgb: Rgb) -> [f32; 3] {
    let [r, g, b] = rgb.map(|channel| match f32::from(channel) / 255.0 {
        c if c <= 0.04045 => c / 12.92,
        c => ((c + 0.055) / 1.055).powf(2.4),
    });
    let l = (0.412_221_5 * r + 0.536_332_5 * g + 0.051_446 * b).cbrt();
    let m = (0.211_903_5 * r + 0.680_699_5 * g + 0.107_397 * b).cbrt();
    let s = (0.088_302_5 * r + 0.281_718_8 * g + 0.629_978_7 * b).cbrt();
    [
        0.210_454_3 * l + 0.793_617_8 * m - 0.004_072 * s,
        1.977_998_5 * l - 2.428_592_2 * m + 0.450_593_7 * s,
        0.025_904 * l + 0.782_771_8 * m - 0.808_675_8 * s,
    ]
}

fn nearest(wanted: [f32; 3], among: std::ops::Range<usize>) -> u8 {
    let distance =
        |index: usize| -> f32 { (0..3).map(|c| (OKLAB[index][c] - wanted[c]).powi(2)).sum() };
    let distances = among.map(|index| (distance(index), index));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index as u8)
}

/// The nearest of the 240 colours that are the same on every terminal.
pub fn nearest_indexed(rgb: Rgb) -> u8 {
    nearest(oklab(rgb), 16..256)
}

/// A screen draws in `Indexed` or `Rgb`. Any other colour counts as plain text.
pub fn to_indexed(colour: Color) -> u8 {
    match colour {
        Color::Indexed(index) => index,
        Color::Rgb(r, g, b) => nearest_indexed([r, g, b]),
        _ => 252,
    }
}

pub fn to_rgb(colour: Color) -> Rgb {
    match colour {
        Color::Rgb(r, g, b) => [r, g, b],
        other => indexed_rgb(to_indexed(other)),
    }
}

pub fn to_basic(colour: Color) -> u8 {
    TO_BASIC[usize::from(to_indexed(colour))]
}

/// From 0 for black to 1 for white.
pub fn lightness(colour: Color) -> f32 {
    OKLAB[usize::from(to_indexed(colour))][0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::palette;

    #[test]
    fn each_of_the_240_colours_is_its_own_nearest() {
        assert!((16..=255).all(|index| nearest_indexed(indexed_rgb(index)) == index));
    }

    #[test]
    fn sixteen_colours_keep_the_ground_dark_and_the_hues_apart() {
        assert_eq!([palette::NIGHT, palette::PANEL, palette::BAR].map(to_basic), [0; 3]);
        let [good, bad, gold] = [palette::GOOD, palette::BAD, palette::GOLD].map(to_basic);
        assert_eq!([good % 8, bad % 8, gold % 8], [2, 1, 3]);
    }
}
