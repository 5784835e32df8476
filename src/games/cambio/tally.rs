//! The scores of a match, which is deal after deal until a score reaches the limit.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::engine::{Outcome, Seat};

/// What a failed call adds. With less it pays to call on the first few turns.
pub const PENALTY: i32 = 30;

/// A stored match keeps the penalty that it was dealt with.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct MatchRules {
    pub limit: i32,
    pub penalty: i32,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Tally {
    #[serde(flatten)]
    pub rules: MatchRules,
    /// By seat.
    pub scores: Vec<i32>,
    /// From 1.
    pub deal: usize,
}

impl Tally {
    pub fn new(rules: MatchRules, seats: usize) -> Self {
        Self { rules, scores: vec![0; seats], deal: 1 }
    }

    pub fn first_seat(&self) -> Seat {
        (self.deal - 1) % self.scores.len()
    }

    /// Scores a deal, and returns what each seat added.
    pub fn add(&mut self, totals: &[i32], caller: Option<Seat>) -> Vec<i32> {
        let mut added = totals.to_vec();
        if let Some(caller) = caller {
            added[caller] =
                if is_lowest(totals, caller) { 0 } else { totals[caller] + self.rules.penalty };
        }
        self.scores.iter_mut().zip(&added).for_each(|(score, added)| *score += added);
        added
    }

    pub fn is_over(&self) -> bool {
        self.scores.iter().any(|&score| score >= self.rules.limit)
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::ranked(self.scores.iter().map(Reverse))
    }
}

/// Whether `seat` holds less than every other.
pub fn is_lowest(totals: &[i32], seat: Seat) -> bool {
    totals.iter().filter(|&&total| total <= totals[seat]).count() == 1
}
