//! The characters who play Dixit.

use crate::engine::Character;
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
