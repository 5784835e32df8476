//! What a seat may do, and what the rules tell of it.

use serde::{Deserialize, Serialize};

use super::items::{Hand, Item};
use crate::engine::Seat;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Move {
    ShootOther,
    ShootSelf,
    Use(Item),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A round begins, with `lives` each, or with `favour` one less for seat 1.
    Round {
        round: u8,
        lives: u8,
        first: Seat,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        favour: bool,
    },
    /// All that each seat holds for the coming load.
    Deal { items: [Hand; 2] },
    /// The gun is loaded.
    Load { live: u8, blank: u8 },
    /// An item is spent.
    Use { seat: Seat, item: Item },
    /// What the glass showed.
    Seen { live: bool },
    /// What the beer threw out.
    Eject { seat: Seat, live: bool },
    /// The target lost `damage` lives, and has `left`.
    Shot { seat: Seat, target: Seat, live: bool, damage: u8, left: u8 },
    /// A seat in cuffs misses its turn.
    Skip { seat: Seat },
    /// A seat wins the round, and with the `last` one the game.
    Won { seat: Seat, wins: [u8; 2], last: bool },
}
