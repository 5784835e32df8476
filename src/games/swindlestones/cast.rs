//! The characters who play. Their lines are in `lines/`.

use crate::engine::Character;
use crate::faces;

pub static POT_BOY: Character = Character {
    name: "Pot Boy",
    faces: faces!("pot-boy"),
    lines: include_str!("lines/pot-boy.toml"),
};

pub static OLD_MAN: Character = Character {
    name: "Old Man",
    faces: faces!("old-man"),
    lines: include_str!("lines/old-man.toml"),
};

pub static WIDOW: Character =
    Character { name: "Widow", faces: faces!("widow"), lines: include_str!("lines/widow.toml") };

/// These play any bot whose own character is already seated, so their lines name no way of playing.
pub const EXTRAS: &[&Character] = &[&CAPTAIN, &COUNTESS, &UNDERTAKER, &POET];

static CAPTAIN: Character = Character {
    name: "Captain",
    faces: faces!("captain"),
    lines: include_str!("lines/captain.toml"),
};

static COUNTESS: Character = Character {
    name: "Countess",
    faces: faces!("countess"),
    lines: include_str!("lines/countess.toml"),
};

static UNDERTAKER: Character = Character {
    name: "Undertaker",
    faces: faces!("undertaker"),
    lines: include_str!("lines/undertaker.toml"),
};

static POET: Character =
    Character { name: "Poet", faces: faces!("poet"), lines: include_str!("lines/poet.toml") };
