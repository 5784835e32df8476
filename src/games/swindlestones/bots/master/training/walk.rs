//! What each of a learner's moves wins against a rival.
//!
//! The graph is walked once for each hand that the rival may hold, with a vector over the learner's
//! hands. Nothing is sampled, and a walk is short, because one hand makes few of the bids. Each walk
//! starts from both openings, so one strategy serves as opener and as answerer.

use super::grid::{Grid, add_products, add_scaled};
use super::strategy::Strategy;
use crate::games::swindlestones::bots::master::graph::Node;
use crate::games::swindlestones::bots::master::hands::HandList;
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::odds;

/// How often the learner is taken to try each bid, so that it knows what would follow.
const EXPLORATION: f32 = 0.001;

pub struct Walk<'a> {
    learner: &'a Strategy,
    nodes: &'a [Node],
    mine: Turns,
    theirs: Turns,
    /// By move, the chance of coming to it and then winning the round by it.
    pub gains: Grid,
}

/// The nodes, with one of the two players to move.
struct Turns {
    met: Vec<bool>,
    /// The chance of coming here.
    reach: Grid,
    /// The learner's chance of winning the round from here.
    value: Grid,
}

impl Turns {
    fn arrive(&mut self, at: usize) -> &mut [f32] {
        if !std::mem::replace(&mut self.met[at], true) {
            self.reach[at].fill(0.0);
        }
        &mut self.reach[at]
    }
}

impl<'a> Walk<'a> {
    pub fn new(learner: &'a Strategy, nodes: &'a [Node]) -> Self {
        let grid = |rows| Grid::new(rows, learner.shares.hands);
        let turns = || Turns {
            met: vec![false; nodes.len()],
            reach: grid(nodes.len()),
            value: grid(nodes.len()),
        };
        Self { learner, nodes, mine: turns(), theirs: turns(), gains: grid(learner.shares.rows()) }
    }

    /// Adds the gains against a `rival` who is met so `often`. With `slips` above 0 the rival also
    /// strays into every bid, the more the likelier it is to be true, so that the learner has a
    /// sensible answer to bids that no good player makes.
    pub fn meet(&mut self, rival: &Strategy, often: f32, slips: f32) {
        let hands = HandList::of(rival.dice);
        for (number, hand) in hands.all.iter().enumerate() {
            let bids = Bid::raises(None, self.learner.dice + rival.dice);
            let likely = bids.map(|bid| odds::of_bid(bid, hand, self.learner.dice) as f32);
            let slips = Vec::from_iter(likely.map(|chance| slips * chance));
            let shares =
                Vec::from_iter((0..rival.shares.rows()).map(|mv| rival.shares[mv][number]));
            let chance = often * hands.chances[number] as f32;
            self.forward(chance, |node, mv| shares[mv] + slips[node.rank(mv)]);
            self.backward(&shares, |bid| hands.held(bid.metal)[number]);
        }
    }

    /// The gains, and by node how much the learner's own moves lead there.
    pub fn finish(mut self) -> (Grid, Grid) {
        self.forward(1.0, |_, _| 1.0);
        (self.gains, self.mine.reach)
    }

    fn forward(&mut self, chance: f32, rival_raises: impl Fn(&Node, usize) -> f32) {
        for turns in [&mut self.mine, &mut self.theirs] {
            turns.met.fill(false);
            turns.arrive(0).fill(chance);
        }
        for (at, node) in self.nodes.iter().enumerate() {
            if self.mine.met[at] {
                for (mv, next) in node.raises() {
                    let cells = self.theirs.arrive(next).iter_mut().zip(&self.mine.reach[at]);
                    for ((sum, reach), share) in cells.zip(&self.learner.shares[mv]) {
                        *sum += reach * (share + EXPLORATION);
                    }
                }
            }
            if self.theirs.met[at] {
                for (mv, next) in node.raises() {
                    let share = rival_raises(node, mv);
                    if share > 0.0 {
                        add_scaled(self.mine.arrive(next), &self.theirs.reach[at], share);
                    }
                }
            }
        }
    }

    /// `shares` are the rival's, by move, and `held` is how many it holds of a bid's metal.
    fn backward(&mut self, shares: &[f32], held: impl Fn(Bid) -> u8) {
        let own = HandList::of(self.learner.dice);
        let showdown = |bid: Bid, wins_if: bool| -> Vec<f32> {
            let wins = |&mine: &u8| f32::from((mine + held(bid) >= bid.count) == wins_if);
            own.held(bid.metal).iter().map(wins).collect()
        };
        let bids = || (0..self.nodes[0].next.len()).map(Bid::ranked);
        let [calling, called] =
            [false, true].map(|truth| Vec::from_iter(bids().map(|bid| showdown(bid, truth))));
        for (at, node) in self.nodes.iter().enumerate().rev() {
            if self.mine.met[at] {
                let value = &mut self.mine.value[at];
                value.fill(0.0);
                let raises = node.raises().map(|(mv, next)| (mv, &self.theirs.value[next]));
                let call = node.call().map(|(mv, bid)| (mv, &calling[bid.rank()][..]));
                raises.chain(call).for_each(|(mv, wins)| {
                    add_products(value, &self.learner.shares[mv], wins);
                    add_products(&mut self.gains[mv], &self.mine.reach[at], wins);
                });
            }
            if self.theirs.met[at] {
                let value = &mut self.theirs.value[at];
                value.fill(0.0);
                for (mv, next) in node.raises().filter(|&(mv, _)| shares[mv] > 0.0) {
                    add_scaled(value, &self.mine.value[next], shares[mv]);
                }
                if let Some((mv, bid)) = node.call() {
                    add_scaled(value, &called[bid.rank()], shares[mv]);
                }
            }
        }
    }
}
