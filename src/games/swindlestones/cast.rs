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
