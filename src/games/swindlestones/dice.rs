//! The things on the table: metals, hands, and bids about them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Chance, list};

/// A face of a die, lowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metal {
    Copper,
    Silver,
    Gold,
    Diamond,
}

impl Metal {
    pub const ALL: [Metal; 4] = [Metal::Copper, Metal::Silver, Metal::Gold, Metal::Diamond];

    pub fn name(self) -> &'static str {
        ["copper", "silver", "gold", "diamond"][self as usize]
    }
}

impl fmt::Display for Metal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One seat's dice, lowest first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default, Serialize, Deserialize)]
pub struct Hand(Vec<Metal>);

impl Hand {
    pub fn roll(dice: u8, chance: &mut Chance) -> Self {
        (0..dice).map(|_| Metal::ALL[chance.below(Metal::ALL.len())]).collect()
    }

    pub fn dice(&self) -> &[Metal] {
        &self.0
    }

    pub fn size(&self) -> u8 {
        self.0.len() as u8
    }

    pub fn count(&self, metal: Metal) -> u8 {
        self.0.iter().filter(|&&die| die == metal).count() as u8
    }

    /// Whether under a quarter of the dice show `metal`.
    pub fn is_short_of(&self, metal: Metal) -> bool {
        4 * self.count(metal) < self.size()
    }

    /// Whether `bid` would mislead about this hand: it has none of the metal, or too little for the
    /// bid and far more of another.
    pub fn belies(&self, bid: Bid) -> bool {
        let held = self.count(bid.metal);
        let has_better = Metal::ALL.iter().any(|&metal| self.count(metal) >= held + 2);
        held == 0 || (held < bid.count && self.is_short_of(bid.metal) && has_better)
    }
}

impl FromIterator<Metal> for Hand {
    fn from_iter<I: IntoIterator<Item = Metal>>(dice: I) -> Self {
        let mut dice = Vec::from_iter(dice);
        dice.sort();
        Self(dice)
    }
}

/// `1 copper, 2 gold and 1 diamond`.
impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.0.chunk_by(Metal::eq).map(|run| format!("{} {}", run.len(), run[0]));
        f.write_str(&list(runs, "and"))
    }
}

/// A claim about all the dice on the table. Field order is rank order: count first, then metal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
pub struct Bid {
    pub count: u8,
    pub metal: Metal,
}

impl Bid {
    /// How many bids are lower.
    pub fn rank(self) -> usize {
        usize::from(self.count - 1) * Metal::ALL.len() + self.metal as usize
    }

    pub fn ranked(rank: usize) -> Self {
        let metals = Metal::ALL.len();
        Self { count: (rank / metals) as u8 + 1, metal: Metal::ALL[rank % metals] }
    }

    /// Every bid that beats `standing` with so many dice in play, lowest first.
    pub fn raises(standing: Option<Bid>, in_play: u8) -> impl Iterator<Item = Bid> {
        let all = (1..=in_play).flat_map(|count| Metal::ALL.map(|metal| Bid { count, metal }));
        all.filter(move |&bid| Some(bid) > standing)
    }

    /// The lowest bid in each metal that has one left, lowest first.
    pub fn least_raises(standing: Option<Bid>, in_play: u8) -> impl Iterator<Item = Bid> {
        Self::raises(standing, in_play).take(Metal::ALL.len())
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.count, self.metal)
    }
}
