//! A picture fitted to cells, once for each size, and shared by all visitors.

use std::collections::HashMap;
use std::ops::{Add, Range};
use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;
use ratatui::layout::Size;
use ratatui::style::Color;

use super::cache::Cache;
use super::source::Picture;
use crate::term::colour::{self, Colours, Rgb};
use crate::term::palette::{NIGHT, TEXT};

/// Samples along each side of a cell.
const SAMPLES: usize = 8;
/// From dark to light, for terminals without colour.
const SHADES: [char; 8] = [' ', '.', ':', '-', '+', '*', '#', '@'];

/// A block character and the samples it covers: a byte a row, top row and left column highest.
/// The half block comes first, since it wins near ties: it is the one that every font gets right.
const BLOCKS: [(char, u64); 19] = [
    ('▄', 0x0000_0000_ffff_ffff),
    ('▁', 0x0000_0000_0000_00ff),
    ('▂', 0x0000_0000_0000_ffff),
    ('▃', 0x0000_0000_00ff_ffff),
    ('▅', 0x0000_00ff_ffff_ffff),
    ('▆', 0x0000_ffff_ffff_ffff),
    ('▇', 0x00ff_ffff_ffff_ffff),
    ('▏', 0x8080_8080_8080_8080),
    ('▎', 0xc0c0_c0c0_c0c0_c0c0),
    ('▍', 0xe0e0_e0e0_e0e0_e0e0),
    ('▌', 0xf0f0_f0f0_f0f0_f0f0),
    ('▋', 0xf8f8_f8f8_f8f8_f8f8),
    ('▊', 0xfcfc_fcfc_fcfc_fcfc),
    ('▉', 0xfefe_fefe_fefe_fefe),
    ('▘', 0xf0f0_f0f0_0000_0000),
    ('▝', 0x0f0f_0f0f_0000_0000),
    ('▖', 0x0000_0000_f0f0_f0f0),
    ('▗', 0x0000_0000_0f0f_0f0f),
    ('▚', 0xf0f0_f0f0_0f0f_0f0f),
];

/// The samples of each row, each column and each quadrant of a cell.
const PARTS: [u64; 20] = {
    let (mut parts, mut index) = ([0; 20], 0);
    while index < 8 {
        parts[index] = 0xff00_0000_0000_0000 >> (8 * index);
        parts[8 + index] = 0x8080_8080_8080_8080 >> index;
        parts[16 + index % 4] = BLOCKS[14 + index % 4].1;
        index += 1;
    }
    parts
};

/// A picture as cells, row by row: a character, its colour and its ground.
#[derive(Clone, Default)]
pub struct Blocks(pub Arc<[(char, Color, Color)]>);

/// All that a picture's blocks depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fitting {
    pub picture: Picture,
    pub size: Size,
    pub ground: Color,
    pub colours: Colours,
}

static FITTED: LazyLock<Mutex<Cache<Fitting, Blocks>>> =
    LazyLock::new(|| Mutex::new(Cache::new(16 << 20)));

impl Blocks {
    /// A picture that cannot be read has no cells.
    pub fn of(fitting: &Fitting) -> Self {
        Self::ready(fitting).unwrap_or_else(|| {
            let blocks = fit(fitting).unwrap_or_default();
            let bytes = fitting.picture.weight() + size_of_val(&*blocks.0);
            FITTED.lock().insert(fitting.clone(), blocks.clone(), bytes);
            blocks
        })
    }

    /// `None` if it has yet to be fitted, which takes milliseconds.
    pub fn ready(fitting: &Fitting) -> Option<Self> {
        FITTED.lock().get(fitting)
    }
}

fn fit(&Fitting { ref picture, size, ground, colours }: &Fitting) -> Option<Blocks> {
    let (width, height) = (usize::from(size.width), usize::from(size.height));
    let (across, down) = (width * SAMPLES, height * SAMPLES);
    let pixmap = picture.samples((across as u32, down as u32), 2.0, colour::to_rgb(ground))?;

    let mut nearest: HashMap<Rgb, u8> = HashMap::new();
    let mut paint = |rgb: Rgb| match colours {
        Colours::True => Color::Rgb(rgb[0], rgb[1], rgb[2]),
        _ => Color::Indexed(*nearest.entry(rgb).or_insert_with(|| colour::nearest_indexed(rgb))),
    };
    let cells = (0..width * height).map(|cell| {
        let corner = (cell / width * across + cell % width) * SAMPLES;
        let samples: [Rgb; 64] = std::array::from_fn(|sample| {
            let pixel = pixmap.pixels()[corner + sample / SAMPLES * across + sample % SAMPLES];
            [pixel.red(), pixel.green(), pixel.blue()]
        });
        if colours == Colours::None {
            let light = colour::lightness(paint(
                samples.map(Sum::of).into_iter().fold(Sum::default(), Sum::add).mean(),
            ));
            let shade = ((light - 0.2).max(0.0) * 10.0) as usize;
            return (SHADES[shade.min(SHADES.len() - 1)], TEXT, NIGHT);
        }
        let (block, ink, ground) = best_block(&samples);
        let (ink, ground) = (paint(ink), paint(ground));
        (if ink == ground { ' ' } else { block }, ink, ground)
    });
    Some(Blocks(cells.collect()))
}

/// The block whose two colours leave the least error.
fn best_block(samples: &[Rgb; 64]) -> (char, Rgb, Rgb) {
    let mut best = (u32::MAX, (' ', samples[0], samples[0]));
    if samples.iter().all(|sample| *sample == samples[0]) {
        return best.1;
    }
    // Every block is whole rows, whole columns or whole quadrants, so those are added up once.
    let mut parts = [Sum::default(); PARTS.len()];
    for (place, sample) in samples.iter().enumerate() {
        let (row, column) = (place / SAMPLES, place % SAMPLES);
        for part in [row, 8 + column, 16 + row / 4 * 2 + column / 4] {
            parts[part] = parts[part] + Sum::of(*sample);
        }
    }
    let squares: u32 = samples.as_flattened().iter().map(|&it| u32::from(it).pow(2)).sum();
    let sum_within = |mask: u64, kind: Range<usize>| {
        let within = kind.filter(|&part| PARTS[part] & !mask == 0);
        within.fold(Sum::default(), |sum, part| sum + parts[part])
    };
    for (rank, &(block, mask)) in BLOCKS.iter().enumerate() {
        let kind = [0..8, 8..16, 16..20][rank / 7].clone();
        let (ink, ground) = (sum_within(mask, kind.clone()), sum_within(!mask, kind));
        let error =
            (squares - ink.explained() - ground.explained()) * if rank == 0 { 17 } else { 20 };
        if error < best.0 {
            best = (error, (block, ink.mean(), ground.mean()));
        }
    }
    best.1
}

/// The sum of each channel of some samples, and how many they are.
#[derive(Clone, Copy, Default)]
struct Sum([u32; 3], u32);

impl Sum {
    fn of(sample: Rgb) -> Self {
        Self(sample.map(u32::from), 1)
    }

    fn mean(self) -> Rgb {
        self.0.map(|sum| ((sum + self.1 / 2) / self.1) as u8)
    }

    /// The part of the samples' squares that their mean accounts for.
    fn explained(self) -> u32 {
        self.0.iter().map(|sum| sum * sum / self.1).sum()
    }
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] + other.0[channel]), self.1 + other.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(body: &str) -> String {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{body}</svg>"#)
    }

    #[test]
    fn each_block_is_found_from_its_own_samples() {
        let (ink, ground) = ([200, 30, 0], [0, 10, 90]);
        for (block, mask) in BLOCKS {
            let samples =
                std::array::from_fn(|at| if mask << at >> 63 == 1 { ink } else { ground });
            assert_eq!(best_block(&samples), (block, ink, ground));
        }
    }

    #[test]
    fn a_cell_takes_the_block_that_matches_its_shape() {
        let corner = svg(r##"<path fill="#ff0000" d="M4 0h4v4H4z"/>"##);
        let (picture, size) = (Picture::of(&corner), Size::new(1, 1));
        let blocks =
            Blocks::of(&Fitting { picture, size, ground: NIGHT, colours: Colours::Indexed });
        assert_eq!(*blocks.0, [('▝', Color::Indexed(196), Color::Indexed(233))]);
    }
}
