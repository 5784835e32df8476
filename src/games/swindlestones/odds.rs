//! The chances of hidden dice, each of which shows a given metal one time in four.

use std::sync::LazyLock;

use super::dice::{Bid, Hand};
use super::{MOST_DICE, MOST_SEATS};

/// The chance that exactly `count` of so many `dice` show a given metal.
fn exactly(count: u8, dice: u8) -> f64 {
    let ways: f64 = (0..count).map(|i| f64::from(dice - i) / f64::from(i + 1)).product();
    ways * 0.25_f64.powi(count.into()) * 0.75_f64.powi((dice - count).into())
}

/// The chance that `count` or more of so many `dice` show a given metal.
pub fn at_least(count: u8, dice: u8) -> f64 {
    // The bots ask this hundreds of times a move.
    static BY_DICE: LazyLock<Vec<Vec<f64>>> = LazyLock::new(|| {
        let tail = |count, dice| (count..=dice).map(|n| exactly(n, dice)).sum::<f64>().min(1.0);
        let row = |dice| [1.0].into_iter().chain((1..=dice).map(|n| tail(n, dice))).collect();
        (0..=MOST_DICE as u8 * MOST_SEATS as u8).map(row).collect()
    });
    BY_DICE[usize::from(dice)].get(usize::from(count)).copied().unwrap_or(0.0)
}

/// The chance that `bid` is true, for someone who sees `hand` and ignores the bids.
pub fn of_bid(bid: Bid, hand: &Hand, hidden: u8) -> f64 {
    at_least(bid.count.saturating_sub(hand.count(bid.metal)), hidden)
}

/// The chances of the sum of two counts.
pub fn sum(these: &[f64], those: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; these.len() + those.len() - 1];
    for (count, this) in these.iter().enumerate() {
        sums[count..].iter_mut().zip(those).for_each(|(sum, that)| *sum += this * that);
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odds_are_binomial() {
        assert_eq!(exactly(2, 4), 54.0 / 256.0);
        assert_eq!(at_least(1, 5), 781.0 / 1024.0);
        assert_eq!((at_least(0, 0), at_least(5, 4)), (1.0, 0.0));
        assert!((exactly(0, 48) + at_least(1, 48) - 1.0).abs() < 1e-12);
    }
}
