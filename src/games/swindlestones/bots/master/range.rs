//! The hands that a player may hold, each weighted by how likely it is.

use std::collections::BTreeMap;

use super::Mix;
use super::hands::HandList;
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::Move;

pub struct HandRange {
    pub hands: &'static HandList,
    /// Numbers of hands, each with the chance that it was rolled and then bid as the player has.
    pub weights: Vec<(usize, f64)>,
}

impl HandRange {
    pub fn rolled(hands: &'static HandList) -> Self {
        Self { hands, weights: hands.chances.iter().copied().enumerate().collect() }
    }

    pub fn weight(&self) -> f64 {
        self.weights.iter().map(|(_, weight)| weight).sum()
    }

    /// The weight of the hands that make `bid` true, with so many of its metal `elsewhere`.
    pub fn weight_making_true(&self, bid: Bid, elsewhere: u8) -> f64 {
        let held = self.hands.held(bid.metal);
        let enough = self.weights.iter().filter(|&&(hand, _)| held[hand] + elsewhere >= bid.count);
        enough.map(|(_, weight)| weight).sum()
    }

    /// The part that calls, and the part that makes each raise, when each hand moves by its `mix`.
    pub fn split(&self, mix: impl Fn(usize) -> Mix) -> (Self, BTreeMap<Bid, Self>) {
        let empty = || Self { hands: self.hands, weights: Vec::new() };
        let (mut callers, mut raisers) = (empty(), BTreeMap::new());
        for &(hand, weight) in &self.weights {
            for (mv, share) in mix(hand) {
                let part = match mv {
                    Move::Call => &mut callers,
                    Move::Bid(bid) => raisers.entry(bid).or_insert_with(empty),
                };
                part.weights.push((hand, weight * share));
            }
        }
        (callers, raisers)
    }
}
