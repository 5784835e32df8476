//! Moves a network toward the chances that it is shown, by Adam with weight decay.

use super::features::Features;
use super::network::{Network, WEIGHTS};

/// The lessons that make one step.
const BATCH: u32 = 256;
/// How much of the running means of the slopes, and of their squares, each step keeps.
const KEEPS: (f32, f32) = (0.9, 0.999);
const DECAY: f32 = 0.01;

pub struct Learner {
    pub network: Network,
    slopes: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    lessons: u32,
    /// The part of `squares` that is still their start at 0.
    unfilled: f32,
}

impl Learner {
    pub fn new(network: Network) -> Self {
        let zeros = || vec![0.0; WEIGHTS];
        Self {
            network,
            slopes: zeros(),
            means: zeros(),
            squares: zeros(),
            lessons: 0,
            unfilled: 1.0,
        }
    }

    pub fn learn(&mut self, features: &Features, win: f32, rate: f32) {
        self.network.blame(features, win, &mut self.slopes);
        self.lessons += 1;
        if self.lessons == BATCH {
            self.lessons = 0;
            self.step(rate);
        }
    }

    fn step(&mut self, rate: f32) {
        self.unfilled *= KEEPS.1;
        let stride = rate * (1.0 - self.unfilled).sqrt();
        let weights = self.network.0.iter_mut().zip(&mut self.slopes);
        for ((weight, slope), (mean, square)) in
            weights.zip(self.means.iter_mut().zip(&mut self.squares))
        {
            // Never quite 0, so that no mean sinks among the subnormal numbers, which are slow.
            let slope = std::mem::take(slope) + 1e-12;
            *mean = KEEPS.0 * *mean + (1.0 - KEEPS.0) * slope;
            *square = KEEPS.1 * *square + (1.0 - KEEPS.1) * slope * slope;
            *weight -= stride * (*mean / (square.sqrt() + 1e-3) + DECAY * *weight);
        }
    }
}
