//! Pixels to sixel, in few bytes for pictures of flat fills.
//!
//! Sixel draws a band of six rows once for each colour. Here the commonest colour goes first and
//! paints over the places of those that follow, which makes its runs long. `icy_sixel` does not do
//! that, and took too many bytes for a large screen.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use super::shades;
use crate::term::colour::Rgb;

const MOST_COLOURS: usize = 64;
/// The squared distance at which a colour gets its own place in the palette, however rare it is.
const DISTINCT: usize = 56 * 56;
/// In a picture of this many pixels, smooth edges are hardly seen, and would take a third of the bytes.
const LARGE: usize = 200 * 200;

/// For a photograph, the colours and the slack of [`shades::quantise`], from fine to coarse.
const QUALITIES: [(usize, u32); 5] = [(128, 30), (64, 100), (48, 300), (32, 700), (16, 2000)];
/// The bytes that a photograph may take for each pixel of its side, were it square. So a large one
/// gets fewer for each pixel, and can spare them.
const BYTES_PER_SIDE: usize = 160;

pub fn encode(pixels: &[Rgb], width: usize) -> String {
    sequence(quantise(pixels, width), width)
}

/// At the best quality that is within its budget, or else at the coarsest.
pub fn encode_photo(pixels: &[Rgb], width: usize) -> String {
    let mut out = String::new();
    for (colours, slack) in QUALITIES {
        out = sequence(shades::quantise(pixels, width, colours, slack), width);
        if out.len() <= BYTES_PER_SIDE * pixels.len().isqrt() {
            break;
        }
    }
    out
}

/// A whole sequence, which ends on the picture's last band so that it scrolls nothing.
fn sequence((palette, indices): (Vec<Rgb>, Vec<u8>), width: usize) -> String {
    let mut out = format!("\x1bP0;1q\"1;1;{width};{}", indices.len() / width);
    for (index, colour) in palette.iter().enumerate() {
        let [r, g, b] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        let _ = write!(out, "#{index};2;{r};{g};{b}");
    }
    for rows in indices.chunks(6 * width) {
        band(rows, width, palette.len(), &mut out);
    }
    out.pop();
    out + "\x1b\\"
}

/// A palette, and each pixel's place in it. A fill keeps its exact colour. A colour that is rare,
/// as those along a smoothed edge are, is kept only if it is far from all that are commoner. In a
/// large picture, one that fills no square of four pixels must be about twice as far.
fn quantise(pixels: &[Rgb], width: usize) -> (Vec<Rgb>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));

    let is_flat = |at: &usize| {
        [1, width, width + 1].iter().all(|step| pixels.get(at + step) == Some(&pixels[*at]))
    };
    let mut fills = Vec::from_iter((0..pixels.len()).filter(is_flat).map(|at| pixels[at]));
    fills.dedup();
    let fills = HashSet::<Rgb>::from_iter(fills);

    let mut palette = Vec::new();
    for &(colour, count) in &counts {
        let (distance, _) = nearest(&palette, colour);
        let (far, common) =
            if pixels.len() >= LARGE && !fills.contains(&colour) { (4, 8) } else { (1, 1) };
        let matters = distance >= far * DISTINCT || distance * count >= common * pixels.len();
        if matters && palette.len() < MOST_COLOURS {
            palette.push(colour);
        }
    }
    let index = |run: &[Rgb]| std::iter::repeat_n(nearest(&palette, run[0]).1, run.len());
    let indices = runs().flat_map(index).collect();
    (palette, indices)
}

/// The squared distance to the nearest colour of the palette, and its index.
fn nearest(palette: &[Rgb], colour: Rgb) -> (usize, u8) {
    let distance =
        |other: &Rgb| (0..3).map(|c| usize::from(other[c].abs_diff(colour[c])).pow(2)).sum();
    palette.iter().map(distance).zip(0..).min().unwrap_or((usize::MAX, 0))
}

/// Up to six rows, ending with the `-` that goes on to the next band.
fn band(rows: &[u8], width: usize, colours: usize, out: &mut String) {
    // For each colour and column, a bit for each row that has it.
    let mut layers = vec![vec![0u8; width]; colours];
    for (place, &index) in rows.iter().enumerate() {
        layers[usize::from(index)][place % width] |= 1 << (place / width);
    }
    let columns = |layer: &Vec<u8>| layer.iter().filter(|&&bits| bits != 0).count();
    let mut layers = Vec::from_iter(layers.iter().enumerate().filter(|(_, it)| columns(it) > 0));
    layers.sort_by_cached_key(|(_, layer)| std::cmp::Reverse(columns(layer)));

    let mut unfinished = vec![(1u8 << (rows.len() / width)) - 1; width];
    for (index, layer) in layers {
        let _ = write!(out, "#{index}");
        let end = layer.iter().rposition(|&bits| bits != 0).map_or(0, |last| last + 1);
        runs(&layer[..end], &unfinished, out);
        out.push('$');
        unfinished.iter_mut().zip(layer).for_each(|(rows, done)| *rows &= !done);
    }
    out.pop();
    out.push('-');
}

/// Paints in each column all the rows that it `must` and none but those that it `may`.
fn runs(must: &[u8], may: &[u8], out: &mut String) {
    let mut columns = must.iter().zip(may).peekable();
    while let Some((&(mut bits), &(mut allowed))) = columns.next() {
        let mut length = 1;
        while let Some((must, may)) =
            columns.next_if(|&(must, may)| (bits | must) & !(allowed & may) == 0)
        {
            (bits, allowed, length) = (bits | must, allowed & may, length + 1);
        }
        let sixel = char::from(b'?' + bits);
        match length {
            1..=3 => out.extend(std::iter::repeat_n(sixel, length)),
            _ => _ = write!(out, "!{length}{sixel}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Each channel is a whole percentage, as sixel's are.
    const FILLS: [Rgb; 4] = [[0, 0, 0], [255, 51, 0], [0, 102, 255], [255, 255, 204]];

    fn decoded(pixels: &[Rgb], width: usize) -> Vec<Rgb> {
        let image = icy_sixel::SixelImage::decode(encode(pixels, width).as_bytes()).unwrap();
        assert_eq!(image.width, width);
        image.pixels.chunks(4).map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn flat_fills_come_back_exactly_from_another_decoder(
            runs in prop::collection::vec((prop::sample::select(FILLS.to_vec()), 1..30usize), 1..40),
            width in 1..24usize,
        ) {
            let pixels = runs.into_iter().flat_map(|(fill, length)| std::iter::repeat_n(fill, length));
            let pixels = Vec::from_iter(pixels.cycle().take(12 * width));
            prop_assert_eq!(decoded(&pixels, width), pixels);
        }
    }

    #[test]
    fn a_gradient_keeps_enough_shades() {
        let pixels = Vec::from_iter((0..=255).cycle().take(6 * 256).map(|grey| [grey; 3]));
        let sent = decoded(&pixels, 256);
        assert!(sent.iter().zip(&pixels).all(|(sent, meant)| sent[0].abs_diff(meant[0]) <= 10));
    }
}
