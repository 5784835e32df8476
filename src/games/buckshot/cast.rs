//! Who plays Buckshot Roulette at the tavern, and which events they remark on.

use super::events::Event;
use super::items::Item;
use crate::engine::Mood::{Calm, Gleeful, Sulking};
use crate::engine::{Character, Cue, Seat};

pub static APPRENTICE: Character = Character {
    name: "Apprentice",
    faces: crate::faces!("apprentice"),
    lines: include_str!("lines/apprentice.toml"),
};

pub static DEALER: Character = Character {
    name: "Dealer",
    faces: crate::faces!("dealer"),
    lines: include_str!("lines/dealer.toml"),
};

pub static UNDERTAKER: Character = Character {
    name: "Undertaker",
    faces: crate::faces!("undertaker"),
    lines: include_str!("lines/undertaker.toml"),
};

pub fn cue(event: &Event, speaker: Seat) -> Option<Cue> {
    let (moment, mood, often) = match *event {
        Event::Load { .. } => ("load", Calm, 0.3),
        // The shot that ends a round gets no remark, since the `Won` that follows has one.
        Event::Shot { left: 0, .. } => return None,
        Event::Shot { seat, target, live, .. } => {
            match (seat == speaker, target == speaker, live) {
                (true, false, true) => ("hit", Gleeful, 0.4),
                (true, false, false) => ("missed", Sulking, 0.3),
                (false, true, true) => ("hurt", Sulking, 0.4),
                (false, true, false) => ("spared", Gleeful, 0.3),
                (true, true, true) => ("backfire", Sulking, 0.7),
                (false, false, true) => ("folly", Gleeful, 0.8),
                (true, true, false) => ("relief", Calm, 0.3),
                (false, false, false) => ("nerve", Calm, 0.4),
            }
        }
        Event::Use { seat, item } if seat == speaker => (item.name(), Calm, 0.3),
        Event::Use { item: Item::Saw, .. } => ("threatened", Sulking, 0.4),
        Event::Won { seat, last: false, .. } if seat == speaker => ("round_won", Gleeful, 1.0),
        Event::Won { last: false, .. } => ("round_lost", Sulking, 1.0),
        _ => return None,
    };
    Some(Cue::new(moment, mood).sometimes(often))
}
