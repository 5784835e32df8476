//! The situations of a round between two seats that the bot tells apart.
//!
//! Eight dice each can be bid in 2^64 ways. Like Neller and Hnath's player of Dudo, it remembers
//! only the latest bids, and it leaves far-fetched raises out. That folds the tree into a graph of
//! a few thousand situations. The shipped tables follow this graph, so a change here needs new ones.

use std::collections::BTreeSet;
use std::ops::Range;

use super::bidding::Bidding;
use crate::games::swindlestones::dice::{Bid, Metal};
use crate::games::swindlestones::odds;

/// How many bids are remembered.
const MEMORY: u32 = 3;
/// How many raises are considered: the two lowest in each metal.
const RAISES: usize = 2 * Metal::ALL.len();
/// A count that the dice reach less often than this is far-fetched.
const FAR_FETCHED: f64 = 0.002;

/// What is remembered of a bidding. A raise always leads to a greater situation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Situation {
    pub latest: Bidding,
    /// Whether there were bids before those.
    forgot: bool,
}

impl Situation {
    fn of(bidding: Bidding) -> Self {
        Self { latest: bidding.last(MEMORY), forgot: bidding.length() > MEMORY }
    }

    fn after(self, rank: usize) -> Self {
        Self::of(self.latest.then(Bid::ranked(rank)))
    }
}

pub struct Graph {
    /// In rising order, so the opening is the first.
    pub situations: Vec<Situation>,
    /// How many bids are not far-fetched.
    bids: usize,
}

impl Graph {
    pub fn new(in_play: u8) -> Self {
        let counts = (1..=in_play).filter(|&count| odds::at_least(count, in_play) >= FAR_FETCHED);
        let mut graph = Self { situations: Vec::new(), bids: counts.count() * Metal::ALL.len() };
        let mut ahead = BTreeSet::from([Situation::default()]);
        while let Some(situation) = ahead.pop_first() {
            ahead.extend(graph.raises(situation).map(|rank| situation.after(rank)));
            graph.situations.push(situation);
        }
        graph
    }

    /// The numbers of the situations that could stand for `bidding`, the most faithful first. The
    /// later ones take it that the round began with its last bids. A far-fetched bid has none.
    pub fn closest_situations(&self, bidding: Bidding) -> impl Iterator<Item = usize> {
        let shorter = (1..bidding.length().min(MEMORY + 1)).rev().map(move |n| bidding.last(n));
        let biddings =
            (bidding.least_raise() <= self.bids).then(|| [bidding].into_iter().chain(shorter));
        let situations = biddings.into_iter().flatten().map(Situation::of);
        situations.filter_map(|situation| self.situations.binary_search(&situation).ok())
    }

    /// The situations with their moves, for training.
    pub fn nodes(&self) -> Vec<Node> {
        let number = |wanted| self.situations.partition_point(|&listed| listed < wanted);
        let mut end = 0;
        let node = |&situation: &Situation| {
            let next = Vec::from_iter(self.raises(situation).map(|r| number(situation.after(r))));
            let start = end;
            end += next.len() + usize::from(situation.latest.length() > 0);
            Node { latest: situation.latest, moves: start..end, next }
        };
        self.situations.iter().map(node).collect()
    }

    /// The ranks of the bids that are considered.
    fn raises(&self, situation: Situation) -> Range<usize> {
        match situation.latest.least_raise() {
            0 => 0..self.bids,
            least_raise => least_raise..self.bids.min(least_raise + RAISES),
        }
    }
}

/// A situation, with its moves numbered among those of the whole graph.
pub struct Node {
    pub latest: Bidding,
    /// The raises, lowest first, and then the call if there is a bid to call.
    pub moves: Range<usize>,
    /// The node that each raise leads to.
    pub next: Vec<usize>,
}

impl Node {
    /// Each raise's number, and the node that it leads to.
    pub fn raises(&self) -> impl Iterator<Item = (usize, usize)> {
        self.moves.clone().zip(self.next.iter().copied())
    }

    /// The call's number, and the bid that it calls.
    pub fn call(&self) -> Option<(usize, Bid)> {
        self.latest.standing().map(|bid| (self.moves.end - 1, bid))
    }

    /// The rank of the bid that the raise `mv` makes.
    pub fn rank(&self, mv: usize) -> usize {
        self.latest.least_raise() + mv - self.moves.start
    }
}
