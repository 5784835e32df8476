//! Trains a network on examples, by Adam with weight decay.

use super::features::Features;
use super::network::Network;

/// The examples that make one step.
const BATCH: u32 = 256;
/// Adam's β1 and β2: the decay of the running means of the gradient and of its square.
const BETAS: (f32, f32) = (0.9, 0.999);
const WEIGHT_DECAY: f32 = 0.01;

pub struct Adam<const N: usize> {
    pub network: Network<N>,
    gradient: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    examples: u32,
    /// β2 to the power of the steps taken, which corrects `squares` for having started at 0.
    beta2_power: f32,
}

impl<const N: usize> Adam<N> {
    pub fn new(network: Network<N>) -> Self {
        let weights = network.0.len();
        let zeros = || vec![0.0; weights];
        Self {
            network,
            gradient: zeros(),
            means: zeros(),
            squares: zeros(),
            examples: 0,
            beta2_power: 1.0,
        }
    }

    pub fn learn(&mut self, features: &Features, win: f32, rate: f32) {
        self.network.add_gradient(features, win, &mut self.gradient);
        self.examples += 1;
        if self.examples == BATCH {
            self.examples = 0;
            self.step(rate);
        }
    }

    fn step(&mut self, rate: f32) {
        self.beta2_power *= BETAS.1;
        let stride = rate * (1.0 - self.beta2_power).sqrt();
        let weights = self.network.0.iter_mut().zip(&mut self.gradient);
        for ((weight, derivative), (mean, square)) in
            weights.zip(self.means.iter_mut().zip(&mut self.squares))
        {
            // Never quite 0, so that no mean sinks among the subnormal numbers, which are slow.
            let derivative = std::mem::take(derivative) + 1e-12;
            *mean = BETAS.0 * *mean + (1.0 - BETAS.0) * derivative;
            *square = BETAS.1 * *square + (1.0 - BETAS.1) * derivative * derivative;
            *weight -= stride * (*mean / (square.sqrt() + 1e-3) + WEIGHT_DECAY * *weight);
        }
    }
}
