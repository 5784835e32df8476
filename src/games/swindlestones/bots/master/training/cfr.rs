//! Counterfactual regret minimisation: CFR+ with discounts, after Brown and Sandholm.

use super::grid::{Grid, add_products, add_scaled};
use super::strategy::Strategy;
use super::walk::Walk;
use crate::games::swindlestones::bots::master::graph::Node;

/// The chance that a rival makes a true bid outside its strategy, on the steps when it may.
const SLIPS: f32 = 0.01;
/// Such a rival reaches every node, which makes a step several times as slow, so not all have one.
const SLIPS_EVERY: u32 = 8;

pub struct Learner<'a> {
    nodes: &'a [Node],
    pub strategy: Strategy,
    regrets: Grid,
    /// The weighted sum of all strategies so far. This is what converges.
    pub average: Grid,
}

impl<'a> Learner<'a> {
    pub fn new(dice: u8, nodes: &'a [Node]) -> Self {
        let strategy = Strategy::empty(dice, nodes);
        let (regrets, average) = (strategy.shares.clone(), strategy.shares.clone());
        let mut learner = Self { nodes, strategy, regrets, average };
        nodes.iter().for_each(|node| learner.match_regrets(node));
        learner
    }

    /// Learns against `rivals`, each met as often as its number says. Steps count from 1.
    pub fn learn(&mut self, rivals: &[(&Strategy, f32)], step: u32) {
        let mut walk = Walk::new(&self.strategy, self.nodes);
        let mut slips = (step % SLIPS_EVERY == 1).then_some(SLIPS);
        for &(rival, often) in rivals.iter().filter(|&&(_, often)| often > 0.0) {
            walk.meet(rival, often, slips.take().unwrap_or(0.0));
        }
        let (gains, reach) = walk.finish();

        // Early steps play badly, so their regrets fade and they count for little in the average.
        let age = step as f32;
        let (kept, weight) = (1.0 - 1.0 / (age * age.sqrt() + 1.0), age * age * age);
        for (at, node) in self.nodes.iter().enumerate() {
            let mut expected = vec![0.0; gains.hands];
            for mv in node.moves.clone() {
                add_products(&mut expected, &self.strategy.shares[mv], &gains[mv]);
            }
            // Dividing by the learner's own reach is what makes a regret counterfactual.
            let scale = Vec::from_iter(reach[at].iter().map(|reach| reach.recip()));
            let weights = Vec::from_iter(reach[at].iter().map(|reach| weight * reach));
            for mv in node.moves.clone() {
                let cells = self.regrets[mv].iter_mut().zip(&gains[mv]).zip(&expected).zip(&scale);
                for (((regret, gain), expected), scale) in cells {
                    *regret = (*regret * kept + (gain - expected) * scale).max(0.0);
                }
                add_products(&mut self.average[mv], &self.strategy.shares[mv], &weights);
            }
            self.match_regrets(node);
        }
    }

    /// Plays each move in proportion to the regret of not having played it.
    fn match_regrets(&mut self, node: &Node) {
        let mut totals = vec![0.0; self.regrets.hands];
        node.moves.clone().for_each(|mv| add_scaled(&mut totals, &self.regrets[mv], 1.0));
        let even = 1.0 / node.moves.len() as f32;
        for mv in node.moves.clone() {
            let cells = self.strategy.shares[mv].iter_mut().zip(&self.regrets[mv]).zip(&totals);
            for ((share, regret), &total) in cells {
                *share = if total > 0.0 { regret / total } else { even };
            }
        }
    }
}
