//! Every hand of a size, numbered, with the chance of rolling it.

use std::sync::LazyLock;

use crate::games::swindlestones::MOST_DICE;
use crate::games::swindlestones::dice::{Hand, Metal};

pub struct HandList {
    /// In rising order.
    pub all: Vec<Hand>,
    pub chances: Vec<f64>,
    /// For each metal, how many of it each hand holds.
    held: [Vec<u8>; 4],
}

impl HandList {
    pub fn of(dice: u8) -> &'static Self {
        static BY_SIZE: LazyLock<Vec<HandList>> =
            LazyLock::new(|| (0..=MOST_DICE as u8).map(HandList::list).collect());
        &BY_SIZE[usize::from(dice)]
    }

    pub fn number(hand: &Hand) -> usize {
        Self::of(hand.size()).all.partition_point(|listed| listed < hand)
    }

    pub fn held(&self, metal: Metal) -> &[u8] {
        &self.held[metal as usize]
    }

    fn list(dice: u8) -> Self {
        let with_one_more = |hand: &Hand| {
            let higher = Metal::ALL.into_iter().filter(|metal| hand.dice().last() <= Some(metal));
            Vec::from_iter(higher.map(|metal| hand.dice().iter().copied().chain([metal]).collect()))
        };
        let all = (0..dice)
            .fold(vec![Hand::default()], |hands, _| hands.iter().flat_map(with_one_more).collect());
        let orders = |dice: u8| (1..=dice).map(f64::from).product::<f64>();
        let chance = |hand: &Hand| {
            let alike: f64 = Metal::ALL.iter().map(|&metal| orders(hand.count(metal))).product();
            orders(dice) / alike / 4_f64.powi(dice.into())
        };
        Self {
            chances: all.iter().map(chance).collect(),
            held: Metal::ALL.map(|metal| all.iter().map(|hand| hand.count(metal)).collect()),
            all,
        }
    }
}
