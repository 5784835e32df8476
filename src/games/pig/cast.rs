//! The characters who play Pig.
//!
//! Beside the table's own moments, each has lines for `stumble` and `bust` (a 1 that takes little,
//! or much), `hold` and `near` (the goal), and for another's turn `their_bust`, `their_streak`,
//! `their_crumbs`, `their_haul` and `their_near`. These may hold `{name}` and `{points}`.

use crate::engine::Character;
use crate::faces;

pub static GOOSE_GIRL: Character = Character {
    name: "Goose Girl",
    faces: faces!("goose-girl"),
    lines: include_str!("lines/goose-girl.toml"),
};

pub static MILLER: Character =
    Character { name: "Miller", faces: faces!("miller"), lines: include_str!("lines/miller.toml") };

pub static SMITH: Character =
    Character { name: "Smith", faces: faces!("smith"), lines: include_str!("lines/smith.toml") };

pub static ABBESS: Character =
    Character { name: "Abbess", faces: faces!("abbess"), lines: include_str!("lines/abbess.toml") };

/// These play any bot whose own character is already seated, so their lines name no way of playing.
pub const EXTRAS: &[&Character] = &[&PAINTER, &DREAMER, &APPRENTICE, &PARROT];

static PAINTER: Character = Character {
    name: "Painter",
    faces: faces!("painter"),
    lines: include_str!("lines/painter.toml"),
};

static DREAMER: Character = Character {
    name: "Dreamer",
    faces: faces!("dreamer"),
    lines: include_str!("lines/dreamer.toml"),
};

static APPRENTICE: Character = Character {
    name: "Apprentice",
    faces: faces!("apprentice"),
    lines: include_str!("lines/apprentice.toml"),
};

static PARROT: Character =
    Character { name: "Parrot", faces: faces!("parrot"), lines: include_str!("lines/parrot.toml") };
