//! The end of a round, and how it is scored.

use serde::{Deserialize, Serialize};

use crate::engine::Seat;

/// For the teller and each finder, when some find the card and some do not.
pub const FINDING: u32 = 3;
/// For all but the teller, when all find it or none does.
pub const CONSOLATION: u32 = 2;

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Reveal {
    pub round: usize,
    pub teller: Seat,
    pub clue: String,
    /// Ids as laid out, and for each its caption and its owner.
    pub cards: Vec<String>,
    pub captions: Vec<String>,
    pub owners: Vec<Seat>,
    /// By seat: the position voted for, the points of this round, and the score with them.
    pub votes: Vec<Option<usize>>,
    pub points: Vec<u32>,
    pub scores: Vec<u32>,
    pub study: bool,
}

/// Who found the teller's card.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Found {
    Nobody,
    Some,
    All,
}

impl Reveal {
    /// Fills in the points, and adds them to the scores.
    pub fn scored(mut self) -> Self {
        self.points =
            self.seats().map(|seat| self.points_for_clue(seat) + self.fooled(seat)).collect();
        self.scores.iter_mut().zip(&self.points).for_each(|(score, points)| *score += points);
        self
    }

    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.votes.len()
    }

    /// The position of the teller's card.
    pub fn answer(&self) -> usize {
        1 + self.owners.iter().take_while(|&&owner| owner != self.teller).count()
    }

    pub fn voters(&self, position: usize) -> impl Iterator<Item = Seat> {
        self.seats().filter(move |&seat| self.votes[seat] == Some(position))
    }

    /// The owner of the card that `seat` voted for.
    pub fn voted_for(&self, seat: Seat) -> Option<Seat> {
        self.votes[seat].map(|position| self.owners[position - 1])
    }

    pub fn is_finder(&self, seat: Seat) -> bool {
        self.voted_for(seat) == Some(self.teller)
    }

    pub fn found(&self) -> Found {
        match self.voters(self.answer()).count() {
            0 => Found::Nobody,
            finders if finders == self.votes.len() - 1 => Found::All,
            _ => Found::Some,
        }
    }

    /// The points of `seat`, apart from those for its decoys.
    pub fn points_for_clue(&self, seat: Seat) -> u32 {
        match self.found() {
            Found::Some if seat == self.teller || self.is_finder(seat) => FINDING,
            Found::Nobody | Found::All if seat != self.teller => CONSOLATION,
            _ => 0,
        }
    }

    /// The votes for the decoys of `seat`, which are worth a point each.
    pub fn fooled(&self, seat: Seat) -> u32 {
        let is_fooled = |&voter: &Seat| seat != self.teller && self.voted_for(voter) == Some(seat);
        self.seats().filter(is_fooled).count() as u32
    }
}
