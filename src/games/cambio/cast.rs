//! Who plays Cambio at the tavern, and which events they remark on. A line may hold `{name}`, the
//! player whom the moment is about.

use super::view::Event;
use crate::engine::Mood::{Calm, Gleeful, Sulking};
use crate::engine::{Character, Cue, Names, Seat};
use crate::faces;

pub static PARROT: Character =
    Character { name: "Parrot", faces: faces!("parrot"), lines: include_str!("lines/parrot.toml") };

pub static CAPTAIN: Character = Character {
    name: "Captain",
    faces: faces!("captain"),
    lines: include_str!("lines/captain.toml"),
};

pub static COUNTESS: Character = Character {
    name: "Countess",
    faces: faces!("countess"),
    lines: include_str!("lines/countess.toml"),
};

static BOSUN: Character =
    Character { name: "Bosun", faces: faces!("bosun"), lines: include_str!("lines/bosun.toml") };

static COOK: Character =
    Character { name: "Cook", faces: faces!("cook"), lines: include_str!("lines/cook.toml") };

static MERMAID: Character = Character {
    name: "Mermaid",
    faces: faces!("mermaid"),
    lines: include_str!("lines/mermaid.toml"),
};

static STOWAWAY: Character = Character {
    name: "Stowaway",
    faces: faces!("stowaway"),
    lines: include_str!("lines/stowaway.toml"),
};

/// The Captain's crew, who take the seats of second and later copies of a bot.
pub const EXTRAS: &[&Character] = &[&BOSUN, &COOK, &MERMAID, &STOWAWAY];

pub fn cue(event: &Event, me: Seat, names: &Names) -> Option<Cue> {
    let (about, moment, mood, often) = match *event {
        Event::Swap { seat, card, .. } | Event::Take { seat, left: card, .. } => {
            match (seat == me, card.points()) {
                (true, ..=2) => (seat, "blunder", Sulking, 0.9),
                (true, 9..) => (seat, "relief", Gleeful, 0.4),
                (false, ..=2) => (seat, "their_blunder", Gleeful, 0.9),
                (false, 9..) => (seat, "their_relief", Calm, 0.3),
                _ => return None,
            }
        }
        Event::Discard { seat, card } if seat != me && card.points() <= 4 => {
            (seat, "their_waste", Calm, 0.6)
        }
        Event::Peek { seat, .. } if seat == me => (seat, "peek", Calm, 0.4),
        Event::Peek { seat, owner, .. } if owner == me => (seat, "spied_on", Sulking, 0.6),
        Event::Switch { seat, other_seat, .. } if seat == me => {
            (other_seat, "switch", Gleeful, 0.7)
        }
        Event::Switch { seat, other_seat, .. } | Event::Give { seat, other_seat, .. }
            if other_seat == me =>
        {
            (seat, "robbed", Sulking, 0.8)
        }
        Event::Cambio { seat, .. } if seat == me => (seat, "call", Gleeful, 1.0),
        Event::Cambio { seat, .. } => (seat, "their_call", Calm, 0.8),
        Event::Stick { seat, .. } if seat == me => (seat, "stick", Gleeful, 0.6),
        Event::Miss { seat, .. } if seat != me => (seat, "their_miss", Gleeful, 0.6),
        _ => return None,
    };
    Some(Cue::new(moment, mood).sometimes(often).with("name", names.name(about)))
}
