//! The rules' only source of randomness. Every answer is recorded, so a stored game replays whatever
//! `rand` does in later versions.

use std::collections::VecDeque;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// The generator of bots and of table talk. It never decides a roll.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

pub struct Chance {
    source: StdRng,
    script: VecDeque<u32>,
    drawn: Vec<u32>,
}

impl Chance {
    /// A cryptographic generator seeded by the operating system, for live tables.
    pub fn unpredictable() -> Self {
        Self::from_source(rand::make_rng())
    }

    pub fn seeded(seed: u64) -> Self {
        Self::from_source(StdRng::seed_from_u64(seed))
    }

    /// Gives `answers` in order, then goes on from seed 0.
    pub fn scripted(answers: impl IntoIterator<Item = u32>) -> Self {
        Self { script: answers.into_iter().collect(), ..Self::seeded(0) }
    }

    fn from_source(source: StdRng) -> Self {
        Self { source, script: VecDeque::new(), drawn: Vec::new() }
    }

    /// A number below `n`, each as likely. `n` is at least 1.
    pub fn below(&mut self, n: usize) -> usize {
        let n = n as u32;
        let answer = match self.script.pop_front() {
            Some(scripted) => scripted % n,
            None => self.source.random_range(0..n),
        };
        self.drawn.push(answer);
        answer as usize
    }

    /// Fisher and Yates's shuffle from the front: a script of zeros keeps the order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in 0..items.len().saturating_sub(1) {
            items.swap(place, place + self.below(items.len() - place));
        }
    }

    /// The answers given since the last call.
    pub fn take_drawn(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.drawn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recorded_answers_repeat_a_shuffle() {
        let (mut first, mut second) = ([1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 8]);
        let mut live = Chance::seeded(7);
        live.shuffle(&mut first);
        Chance::scripted(live.take_drawn()).shuffle(&mut second);
        assert_eq!(first, second);
        assert_ne!(first, [1, 2, 3, 4, 5, 6, 7, 8]);
    }
}
