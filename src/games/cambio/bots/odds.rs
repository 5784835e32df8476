//! How likely a hidden card is to count each number of points.

use std::array;
use std::ops::{Add, Index, IndexMut, Mul};

use crate::games::cambio::card::Card;

/// A red king.
const FEWEST_POINTS: i32 = -1;

/// A weight for each number of points, from -1 to 10.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Odds(pub [f32; 12]);

impl Odds {
    pub const EVEN: Self = Self([1.0; 12]);

    pub fn from_fn(of_points: impl Fn(f32) -> f32) -> Self {
        Self(array::from_fn(|index| of_points((FEWEST_POINTS + index as i32) as f32)))
    }

    pub fn sure_of(card: Card) -> Self {
        Self::among([&card])
    }

    pub fn among<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Self {
        let mut counts = Self::default();
        cards.into_iter().for_each(|&card| counts[card] += 1.0);
        counts
    }

    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self(self.0.map(change))
    }

    pub fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self(array::from_fn(|index| join(self.0[index], other.0[index])))
    }

    pub fn sum(self) -> f32 {
        self.0.iter().sum()
    }

    /// Scaled to add up to 1.
    pub fn as_chances(self) -> Self {
        let sum = self.sum().max(f32::MIN_POSITIVE);
        self.map(|weight| weight / sum)
    }

    pub fn mean(self) -> f32 {
        self.expect(|points| points)
    }

    pub fn expect(self, of_points: impl Fn(f32) -> f32) -> f32 {
        (self * Self::from_fn(of_points)).sum() / self.sum().max(f32::MIN_POSITIVE)
    }
}

impl Add for Odds {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl Mul for Odds {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.zip(other, f32::mul)
    }
}

impl Index<Card> for Odds {
    type Output = f32;

    fn index(&self, card: Card) -> &f32 {
        &self.0[(card.points() - FEWEST_POINTS) as usize]
    }
}

impl IndexMut<Card> for Odds {
    fn index_mut(&mut self, card: Card) -> &mut f32 {
        &mut self.0[(card.points() - FEWEST_POINTS) as usize]
    }
}
