//! What a seat may do, and what the rules tell of it.

use serde::{Deserialize, Serialize};

use super::by_seat::BySeat;
use super::items::{Hand, Item};
use crate::engine::Seat;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Move {
    /// At another seat.
    Shoot(Seat),
    ShootSelf,
    /// Any item but the cuffs and the adrenaline, which have moves of their own.
    Use(Item),
    Cuff(Seat),
    /// Spends an adrenaline to use that seat's item. Stolen cuffs go on their owner.
    Steal(Seat, Item),
}

impl Move {
    /// Using `item`, on `rival` if it is the cuffs.
    pub fn using(item: Item, rival: Seat) -> Self {
        if item == Item::Cuffs { Move::Cuff(rival) } else { Move::Use(item) }
    }

    /// The item that takes effect.
    pub fn item(self) -> Option<Item> {
        match self {
            Move::Shoot(_) | Move::ShootSelf => None,
            Move::Cuff(_) => Some(Item::Cuffs),
            Move::Use(item) | Move::Steal(_, item) => Some(item),
        }
    }

    /// The other seat that it is aimed at.
    pub fn rival(self) -> Option<Seat> {
        match self {
            Move::Shoot(seat) | Move::Cuff(seat) | Move::Steal(seat, _) => Some(seat),
            Move::ShootSelf | Move::Use(_) => None,
        }
    }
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
    Deal { items: BySeat<Hand> },
    /// The gun is loaded.
    Load { live: u8, blank: u8 },
    /// An adrenaline is spent, and an item changes hands. Its `Use` follows.
    Steal { seat: Seat, from: Seat, item: Item },
    /// An item is spent. At the long table, cuffs name their `target`.
    Use {
        seat: Seat,
        item: Item,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Seat>,
    },
    /// What the phone told.
    Heard { position: u8, live: bool },
    /// Whether the medicine worked, and the lives that its taker has `left`.
    Dose { seat: Seat, cured: bool, left: u8 },
    /// What the glass showed.
    Seen { live: bool },
    /// What the beer threw out.
    Eject { seat: Seat, live: bool },
    /// The target lost `damage` lives, and has `left`.
    Shot { seat: Seat, target: Seat, live: bool, damage: u8, left: u8 },
    /// A seat has no lives left, and the round goes on without it.
    Out { seat: Seat },
    /// A seat in cuffs misses its turn.
    Skip { seat: Seat },
    /// A seat wins the round, and with the `last` one the game.
    Won { seat: Seat, wins: BySeat<u8>, last: bool },
}
