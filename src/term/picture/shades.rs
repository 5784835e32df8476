//! A photograph in a palette of few colours, and in long runs of each.

use crate::term::colour::Rgb;

/// The pixels from which the palette is chosen, at most.
const SAMPLE: usize = 16_000;

/// A palette of up to `colours`, and each pixel's place in it. Nothing is dithered: on the
/// contrary, a pixel takes its neighbour's colour if that is worse by at most `slack`, a squared
/// distance. Grain is what makes a photograph dear to send.
pub fn quantise(pixels: &[Rgb], width: usize, colours: usize, slack: u32) -> (Vec<Rgb>, Vec<u8>) {
    let palette = median_cut(pixels, colours);
    let (mut nearest, mut indices) = (vec![None; 1 << 18], Vec::<u8>::with_capacity(pixels.len()));
    for (at, &pixel) in pixels.iter().enumerate() {
        let error = |index: &u8| distance(palette[usize::from(*index)], pixel);
        let alike = pixel.iter().fold(0, |key, channel| key << 6 | usize::from(channel >> 2));
        let all = (0..=u8::MAX).take(palette.len());
        let best = *nearest[alike].get_or_insert_with(|| all.min_by_key(error).unwrap_or(0));
        let neighbours = [1, width].into_iter().filter_map(|back| at.checked_sub(back));
        let near = neighbours.map(|at| indices[at]).min_by_key(error);
        indices.push(near.filter(|near| error(near) <= error(&best) + slack).unwrap_or(best));
    }
    (palette, indices)
}

/// Splits the colours that vary most, at their mean, until there are enough groups.
fn median_cut(pixels: &[Rgb], colours: usize) -> Vec<Rgb> {
    let sample = pixels.iter().copied().step_by(pixels.len().div_ceil(SAMPLE) | 1);
    let mut groups = vec![Group::of(sample.collect())];
    while groups.len() < colours {
        groups.sort_by_key(|group| group.spread);
        let Some(widest) = groups.pop_if(|group| group.spread > 0) else { break };
        let is_low = |pixel: &Rgb| pixel[widest.channel] <= widest.mean[widest.channel];
        let (low, high) = widest.pixels.into_iter().partition(is_low);
        groups.extend([low, high].map(Group::of));
    }
    groups.iter().map(|group| group.mean).collect()
}

struct Group {
    pixels: Vec<Rgb>,
    /// Rounded down, so that where a channel varies at all, some pixel is above it.
    mean: Rgb,
    /// The channel that varies most, and its squared distances from the mean.
    channel: usize,
    spread: usize,
}

impl Group {
    fn of(pixels: Vec<Rgb>) -> Self {
        let values = |channel: usize| pixels.iter().map(move |pixel| usize::from(pixel[channel]));
        let mean = [0, 1, 2].map(|channel| values(channel).sum::<usize>() / pixels.len().max(1));
        let spread = |c: usize| values(c).map(|value| value.abs_diff(mean[c]).pow(2)).sum();
        let (spread, channel) = (0..3).map(|c| (spread(c), c)).max().unwrap_or_default();
        Self { mean: mean.map(|mean| mean as u8), channel, spread, pixels }
    }
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    (0..3).map(|channel| u32::from(one[channel].abs_diff(other[channel])).pow(2)).sum()
}
