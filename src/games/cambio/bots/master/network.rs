//! A small neural network: the inputs, two layers of rectified units, and a chance of winning.
//!
//! Sums are taken in a fixed order, so the same weights give the same answer on any processor.

use rand::RngExt;

use super::features::Features;
use crate::engine::Rng;

/// The first layer of a network for single deals, and of one for matches.
pub const WIDE: usize = 128;
pub const NARROW: usize = 32;
const SECOND_UNITS: usize = 32;

/// The layers end to end. Each has a row for every unit of the layer before. No unit needs a bias,
/// because the first input is always 1.
#[derive(Clone, PartialEq)]
pub struct Network<const FIRST_UNITS: usize>(pub Vec<f32>);

pub struct Activations<const FIRST_UNITS: usize> {
    first_units: [f32; FIRST_UNITS],
    second_units: [f32; SECOND_UNITS],
    pub win: f32,
}

impl<const FIRST_UNITS: usize> Network<FIRST_UNITS> {
    const LATER_WEIGHTS: usize = FIRST_UNITS * SECOND_UNITS + SECOND_UNITS;

    pub fn random(inputs: usize, rng: &mut Rng) -> Self {
        let weights = inputs * FIRST_UNITS + Self::LATER_WEIGHTS;
        Self((0..weights).map(|_| rng.random_range(-0.1..0.1)).collect())
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub fn forward(&self, features: &Features) -> Activations<FIRST_UNITS> {
        let (first, second, last) = self.layers();
        let first_units =
            layer(features.inputs.iter().map(|&(at, value)| (&first[at as usize], value)));
        let second_units = layer(second.iter().zip(first_units));
        Activations {
            first_units,
            second_units,
            win: 1.0 / (1.0 + (-dot(last, &second_units)).exp()),
        }
    }

    /// Backpropagation: adds the gradient of the cross-entropy against `win` to `gradient`.
    pub fn add_gradient(&self, features: &Features, win: f32, gradient: &mut [f32]) {
        let (activations, (_, second, last)) = (self.forward(features), self.layers());
        let (of_first, rest) = gradient.split_at_mut(self.0.len() - Self::LATER_WEIGHTS);
        let (of_second, of_last) = rest.split_at_mut(FIRST_UNITS * SECOND_UNITS);

        let error = activations.win - win;
        add(of_last, &activations.second_units, error);
        let second_units: [f32; SECOND_UNITS] =
            back_through_relu(&activations.second_units, |unit| error * last[unit]);
        for (row, value) in
            of_second.as_chunks_mut::<SECOND_UNITS>().0.iter_mut().zip(activations.first_units)
        {
            add(row, &second_units, value);
        }
        let first_units: [f32; FIRST_UNITS] =
            back_through_relu(&activations.first_units, |unit| dot(&second[unit], &second_units));
        for &(at, value) in &features.inputs {
            add(&mut of_first.as_chunks_mut::<FIRST_UNITS>().0[at as usize], &first_units, value);
        }
    }

    fn layers(&self) -> (&[[f32; FIRST_UNITS]], &[[f32; SECOND_UNITS]], &[f32; SECOND_UNITS]) {
        let (first, rest) = self.0.split_at(self.0.len() - Self::LATER_WEIGHTS);
        let (second, last) = rest.as_chunks().0.split_at(FIRST_UNITS);
        (first.as_chunks().0, second, &last[0])
    }
}

fn layer<'a, const N: usize>(rows: impl Iterator<Item = (&'a [f32; N], f32)>) -> [f32; N] {
    let mut sums = [0.0; N];
    rows.for_each(|(row, value)| add(&mut sums, row, value));
    sums.map(|sum| sum.max(0.0))
}

/// An error passes back only through the units that fired.
fn back_through_relu<const N: usize>(units: &[f32; N], error: impl Fn(usize) -> f32) -> [f32; N] {
    std::array::from_fn(|unit| if units[unit] > 0.0 { error(unit) } else { 0.0 })
}

fn add(sums: &mut [f32], row: &[f32], times: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += times * weight);
}

fn dot(one: &[f32; SECOND_UNITS], other: &[f32; SECOND_UNITS]) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| lanes[lane] += one[lane] * other[lane]);
    }
    lanes.iter().sum()
}
