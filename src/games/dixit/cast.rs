//! The characters who play Dixit, and when they speak.
//!
//! Besides the table's own moments, each has lines for a clue being given (`tell`, `listen`), for
//! the end of their own round (`told_well`, `too_plain`, `too_dark`) and for the end of another's
//! (`found`, `missed`, `fooled`).

use super::reveal::Found;
use super::view::Event;
use crate::engine::{Character, Cue, Mood, Seat};
use crate::faces;

pub static DREAMER: Character = Character {
    name: "Dreamer",
    faces: faces!("dreamer"),
    lines: include_str!("lines/dreamer.toml"),
};

pub static PAINTER: Character = Character {
    name: "Painter",
    faces: faces!("painter"),
    lines: include_str!("lines/painter.toml"),
};

pub static POET: Character =
    Character { name: "Poet", faces: faces!("poet"), lines: include_str!("lines/poet.toml") };

pub static PARROT: Character =
    Character { name: "Parrot", faces: faces!("parrot"), lines: include_str!("lines/parrot.toml") };

pub static ASTRONOMER: Character = Character {
    name: "Astronomer",
    faces: faces!("astronomer"),
    lines: include_str!("lines/astronomer.toml"),
};

pub static FIDDLER: Character = Character {
    name: "Fiddler",
    faces: faces!("fiddler"),
    lines: include_str!("lines/fiddler.toml"),
};

pub static GARDENER: Character = Character {
    name: "Gardener",
    faces: faces!("gardener"),
    lines: include_str!("lines/gardener.toml"),
};

pub static MAGICIAN: Character = Character {
    name: "Magician",
    faces: faces!("magician"),
    lines: include_str!("lines/magician.toml"),
};

/// Enough for a full table of any one bot.
pub const EXTRAS: &[&Character] =
    &[&ASTRONOMER, &FIDDLER, &GARDENER, &MAGICIAN, &POET, &PAINTER, &DREAMER];

/// In a study the bots keep quiet during play, since a remark might sway the subject.
pub fn cue(event: &Event, speaker: Seat) -> Option<Cue> {
    let (moment, mood, often) = match event {
        Event::Clue { seat, study: false, .. } if *seat == speaker => ("tell", Mood::Calm, 0.6),
        Event::Clue { study: false, .. } => ("listen", Mood::Calm, 0.15),
        Event::Reveal(reveal) if !reveal.study => match reveal.found() {
            Found::Some if speaker == reveal.teller => ("told_well", Mood::Gleeful, 0.6),
            Found::All if speaker == reveal.teller => ("too_plain", Mood::Sulking, 0.8),
            Found::Nobody if speaker == reveal.teller => ("too_dark", Mood::Sulking, 0.8),
            _ if reveal.fooled(speaker) > 0 => ("fooled", Mood::Gleeful, 0.4),
            _ if reveal.is_finder(speaker) => ("found", Mood::Gleeful, 0.25),
            _ => ("missed", Mood::Sulking, 0.25),
        },
        _ => return None,
    };
    Some(Cue::new(moment, mood).sometimes(often))
}
