//! A picture fitted to cells, once for each size, and shared by all visitors.

use std::collections::HashMap;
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

/// A picture as cells, row by row: a character, its colour and its ground.
#[derive(Clone, Default)]
pub struct Blocks(pub Arc<[(char, Color, Color)]>);

type Fitting = (Picture, Size, Color, Colours);

static FITTED: LazyLock<Mutex<Cache<Fitting, Blocks>>> =
    LazyLock::new(|| Mutex::new(Cache::new(16 << 20)));

impl Blocks {
    /// `picture` over `size`. One that cannot be read has no cells.
    pub fn of(picture: &Picture, size: Size, ground: Color, colours: Colours) -> Self {
        let fitting = (picture.clone(), size, ground, colours);
        if let Some(blocks) = FITTED.lock().get(&fitting) {
            return blocks;
        }
        let blocks = fit(picture, size, ground, colours).unwrap_or_default();
        FITTED.lock().insert(
            fitting,
            blocks.clone(),
            picture.bytes().len() + size_of_val(&*blocks.0),
        );
        blocks
    }
}

fn fit(picture: &Picture, size: Size, ground: Color, colours: Colours) -> Option<Blocks> {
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
            let light = colour::lightness(paint(mean(&samples, u64::MAX).0));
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
    for (rank, &(block, mask)) in BLOCKS.iter().enumerate() {
        let ((ink, ink_error), (ground, ground_error)) =
            (mean(samples, mask), mean(samples, !mask));
        let error = (ink_error + ground_error) * if rank == 0 { 17 } else { 20 };
        if error < best.0 {
            best = (error, (block, ink, ground));
        }
    }
    best.1
}

/// The mean of the samples under `mask`, and their squared distance from it.
fn mean(samples: &[Rgb; 64], mask: u64) -> (Rgb, u32) {
    let (mut sums, mut squares) = ([0u32; 3], 0u32);
    for (_, sample) in samples.iter().enumerate().filter(|(place, _)| mask << place >> 63 == 1) {
        for (sum, &channel) in sums.iter_mut().zip(sample) {
            *sum += u32::from(channel);
            squares += u32::from(channel).pow(2);
        }
    }
    let count = mask.count_ones();
    let explained: u32 = sums.iter().map(|sum| sum * sum / count).sum();
    (sums.map(|sum| ((sum + count / 2) / count) as u8), squares - explained)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(body: &str) -> String {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{body}</svg>"#)
    }

    #[test]
    fn a_cell_takes_the_block_that_matches_its_shape() {
        let corner = svg(r##"<path fill="#ff0000" d="M4 0h4v4H4z"/>"##);
        let blocks = Blocks::of(&Picture::of(&corner), Size::new(1, 1), NIGHT, Colours::Indexed);
        assert_eq!(*blocks.0, [('▝', Color::Indexed(196), Color::Indexed(233))]);
    }
}
