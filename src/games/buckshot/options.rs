//! The options, which items they deal, and how many rounds they make a seat win.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::items::Item;
use crate::engine::Seat;

pub const ROUNDS: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, Serialize, Deserialize)]
pub struct Options {
    pub survive: bool,
    /// Also true with `double`, which builds on the arcade rules.
    pub arcade: bool,
    /// The long table: four more items, and up to four seats.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub double: bool,
    /// Only the last round is played, and it decides the game.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub quick: bool,
    /// Seat 1 starts each round with a life less.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub favour: bool,
}

impl Options {
    /// The kinds of item that are dealt.
    pub fn items(self) -> &'static [Item] {
        match (self.double, self.arcade) {
            (true, _) => &Item::ALL,
            (false, true) => &Item::ARCADE,
            (false, false) => &Item::BASIC,
        }
    }

    /// The rounds that `seat` must win.
    pub fn goal(self, seat: Seat) -> u8 {
        match (self.survive, seat) {
            _ if self.quick => 1,
            (false, _) => 2,
            (true, 0) => ROUNDS,
            (true, _) => 1,
        }
    }

    pub fn winner(self, wins: &[u8]) -> Option<Seat> {
        (0..wins.len()).find(|&seat| wins[seat] >= self.goal(seat))
    }
}
