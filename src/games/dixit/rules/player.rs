//! What one seat keeps from round to round: its cards and its score.

use super::super::dealt_card::DealtCard;
use crate::engine::Chance;

#[derive(Clone, PartialEq, Debug, Default)]
pub struct Player {
    pub is_bot: bool,
    pub hand: Vec<DealtCard>,
    /// What a script has this seat draw, the next card last.
    pub scripted_draws: Vec<DealtCard>,
    pub score: u32,
    /// The rounds in which this bot offers its worst card, under `stupid=N`.
    pub stupid_rounds: Vec<usize>,
}

impl Player {
    pub fn fill_hand(&mut self, size: usize, deck: &mut Vec<DealtCard>, chance: &mut Chance) {
        while self.hand.len() < size {
            let from_deck = || deck.remove(chance.below(deck.len()));
            self.hand.push(self.scripted_draws.pop().unwrap_or_else(from_deck));
        }
    }

    /// Takes the cards at `positions` out of the hand, the last one first.
    pub fn take(&mut self, mut positions: Vec<usize>) -> Vec<DealtCard> {
        positions.sort();
        positions.iter().rev().map(|position| self.hand.remove(position - 1)).collect()
    }
}
