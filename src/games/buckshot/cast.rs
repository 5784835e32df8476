//! Who plays Buckshot Roulette at the tavern, and which events they remark on.

use super::events::Event;
use super::items::Item;
use crate::engine::Mood::{Calm, Gleeful, Sulking};
use crate::engine::{Character, Cue, Names, Seat};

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

/// These play any bot whose own character is already seated, so their lines name no way of playing.
pub const EXTRAS: &[&Character] = &[&WIDOW, &BOSUN];

static WIDOW: Character = Character {
    name: "Widow",
    faces: crate::faces!("widow"),
    lines: include_str!("lines/widow.toml"),
};

static BOSUN: Character = Character {
    name: "Bosun",
    faces: crate::faces!("bosun"),
    lines: include_str!("lines/bosun.toml"),
};

/// Whom a remark on `event` is for: whoever else had a part in it, or else the first person.
pub fn addressee(event: &Event, speaker: Seat, names: &Names) -> Seat {
    let parties = match *event {
        Event::Shot { seat, target, .. } | Event::Steal { seat, from: target, .. } => {
            vec![seat, target]
        }
        Event::Use { seat, target, .. } => vec![seat, target.unwrap_or(seat)],
        Event::Won { seat, .. } | Event::Out { seat } => vec![seat],
        _ => Vec::new(),
    };
    let people = names.seats().filter(|&seat| !names.is_bot(seat));
    let mut all = parties.into_iter().chain(people).chain(names.seats());
    all.find(|&seat| seat != speaker).unwrap_or(speaker)
}

pub fn cue(event: &Event, speaker: Seat) -> Option<Cue> {
    let (moment, mood, often) = match *event {
        Event::Load { .. } => ("load", Calm, 0.3),
        // A last life gets no remark, since the `Out` or `Won` that follows has one.
        Event::Shot { left: 0, .. } | Event::Dose { left: 0, .. } => return None,
        Event::Shot { seat, target, live, .. }
            if seat != target && ![seat, target].contains(&speaker) =>
        {
            live.then_some(("crossfire", Calm, 0.15))?
        }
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
        Event::Use { seat, item, .. } if seat == speaker => (item.name(), Calm, 0.3),
        Event::Use { item: Item::Saw, .. } => ("threatened", Sulking, 0.4),
        Event::Steal { seat, .. } if seat == speaker => ("adrenaline", Gleeful, 0.5),
        Event::Steal { from, .. } if from == speaker => ("robbed", Sulking, 0.7),
        Event::Dose { seat, cured: true, .. } if seat == speaker => ("cured", Gleeful, 0.5),
        Event::Dose { seat, .. } if seat == speaker => ("poisoned", Sulking, 0.7),
        Event::Out { seat } if seat == speaker => ("out", Sulking, 1.0),
        Event::Won { seat, last: false, .. } if seat == speaker => ("round_won", Gleeful, 1.0),
        Event::Won { last: false, .. } => ("round_lost", Sulking, 1.0),
        _ => return None,
    };
    Some(Cue::new(moment, mood).sometimes(often))
}
