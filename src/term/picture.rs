//! Small SVGs fitted to cells. Each is fitted once for a size, and shared by all visitors.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use parking_lot::RwLock;
use ratatui::style::Color;
use resvg::{tiny_skia, usvg};

use super::colour::{self, Colours, DisplayMode, Rgb};

/// Samples along each side of a cell.
const SAMPLES: usize = 8;
/// The cache starts afresh past this many cells, so odd window sizes cannot fill the memory.
const CACHED_CELLS: usize = 1_000_000;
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
pub struct Picture(pub Vec<(char, Color, Color)>);

type Size = (u16, u16, DisplayMode);

#[derive(Default)]
struct Cache {
    /// Ordered, since comparing two SVGs is far quicker than hashing one.
    pictures: BTreeMap<Box<str>, HashMap<Size, Arc<Picture>>>,
    cells: usize,
}

static CACHE: LazyLock<RwLock<Cache>> = LazyLock::new(RwLock::default);

impl Picture {
    /// `svg` stretched over `width` by `height` cells. One that does not parse is blank.
    pub fn fitted(svg: &str, width: u16, height: u16, mode: DisplayMode) -> Arc<Picture> {
        let size = (width, height, mode);
        if let Some(picture) = CACHE.read().pictures.get(svg).and_then(|sizes| sizes.get(&size)) {
            return picture.clone();
        }
        let picture = Arc::new(fit(svg, width.into(), height.into(), mode).unwrap_or(Self(vec![])));
        let mut cache = CACHE.write();
        if cache.cells > CACHED_CELLS {
            *cache = Cache::default();
        }
        cache.cells += picture.0.len();
        cache.pictures.entry(svg.into()).or_default().insert(size, picture.clone());
        picture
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

fn fit(svg: &str, width: usize, height: usize, mode: DisplayMode) -> Option<Picture> {
    let tree = parse(svg).ok()?;
    let (across, down) = (width * SAMPLES, height * SAMPLES);
    let mut pixmap = tiny_skia::Pixmap::new(across as u32, down as u32)?;
    pixmap.fill(tiny_skia::Color::from_rgba8(18, 18, 18, 255));
    let scale = tiny_skia::Transform::from_scale(
        across as f32 / tree.size().width(),
        down as f32 / tree.size().height(),
    );
    resvg::render(&tree, scale, &mut pixmap.as_mut());

    let mut nearest: HashMap<Rgb, u8> = HashMap::new();
    let mut paint = |rgb: Rgb| match mode.colours {
        Colours::True => Color::Rgb(rgb[0], rgb[1], rgb[2]),
        _ => Color::Indexed(*nearest.entry(rgb).or_insert_with(|| colour::nearest_indexed(rgb))),
    };
    let cells = (0..width * height).map(|cell| {
        let corner = (cell / width * across + cell % width) * SAMPLES;
        let samples: [Rgb; 64] = std::array::from_fn(|sample| {
            let pixel = pixmap.pixels()[corner + sample / SAMPLES * across + sample % SAMPLES];
            [pixel.red(), pixel.green(), pixel.blue()]
        });
        if mode.colours == Colours::None {
            let light = colour::lightness(paint(mean(&samples, u64::MAX).0));
            let shade = ((light - 0.2).max(0.0) * 10.0) as usize;
            return (
                SHADES[shade.min(SHADES.len() - 1)],
                super::palette::TEXT,
                super::palette::NIGHT,
            );
        }
        let (block, ink, ground) = best_block(&samples);
        let (ink, ground) = (paint(ink), paint(ground));
        (if ink == ground { ' ' } else { block }, ink, ground)
    });
    Some(Picture(cells.collect()))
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
        let picture = Picture::fitted(&corner, 1, 1, DisplayMode::default());
        assert_eq!(picture.0, [('▝', Color::Indexed(196), Color::Indexed(233))]);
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
