//! The pictures of the gun, the shells and the items.

use ratatui::layout::Rect;

use crate::games::buckshot::items::Item;
use crate::games::buckshot::shells::Shell;
use crate::term::centred;

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/buckshot/", $name, ".svg"))
    };
}

pub const AIM: &str = asset!("aim");
pub const BACK: &str = asset!("back");
pub const GRAVE: &str = asset!("grave");
pub const LIFE: &str = asset!("life");
pub const LOST_LIFE: &str = asset!("lost-life");
pub const UNKNOWN_SHELL: &str = asset!("unknown");

/// The columns that each kind of picture takes for one row.
pub const SQUARE: u16 = 2;
pub const SHELL: u16 = 1;
pub const GUN: u16 = 11;

/// The largest box with `columns` to a row in the middle of `area`.
pub fn fit(area: Rect, columns: u16) -> Rect {
    let rows = area.height.min(area.width / columns);
    centred(area, rows * columns, rows)
}

pub fn item(item: Item) -> &'static str {
    match item {
        Item::Cigarette => asset!("cigarette"),
        Item::Beer => asset!("beer"),
        Item::Saw => asset!("saw"),
        Item::Glass => asset!("glass"),
        Item::Cuffs => asset!("cuffs"),
        Item::Phone => asset!("phone"),
        Item::Inverter => asset!("inverter"),
        Item::Adrenaline => asset!("adrenaline"),
        Item::Medicine => asset!("medicine"),
    }
}

/// A blank is hollow, so that colour is not the only signal.
pub fn shell(shell: Shell) -> &'static str {
    match shell {
        Shell::Live => asset!("live"),
        Shell::Blank => asset!("blank"),
    }
}

/// What is coming out of the barrel.
#[derive(Clone, Copy, Hash)]
pub enum Muzzle {
    Nothing,
    Flash,
    Smoke,
}

/// All of the gun but its barrel, pointing left. At four rows a unit is half a cell, so the edges
/// stay sharp in blocks.
const STOCK: &str = concat!(
    r##"<path fill="#585858" d="M11 3h13v1H11z"/>"##,
    r##"<path fill="#af5f00" d="M13 3h8v2h-8zM29 2h2l2 1h6v4.5L31 5h-2z"/>"##,
    r##"<path fill="#875f00" d="M14 4h1v1h-1zM16 4h1v1h-1zM18 4h1v1h-1z"/>"##,
    r##"<path fill="#8a8a8a" d="M23 1h5l1 .5V4h-6z"/>"##,
    r##"<path fill="#444444" d="M24 2h3v1h-3zM39 3h1v5l-1-.5z"/>"##,
    r##"<path fill="#767676" d="M25 4h.5v1q0 .5 .5 .5h2q.5 0 .5-.5V4h.5v1q0 1-1 1h-2q-1 0-1-1z"/>"##,
    r##"<path fill="#ffd75f" d="M27 4h1l-.5 1H27z"/>"##,
);
/// Both start from a muzzle at the origin.
const FLASH: &str = concat!(
    r##"<path fill="#ff8700" d="M0 0-1.5-2-2-.8-4-1.7-3.4-.4-5 .2-3.4.8-4.2 2.4-2 1.1-1.4 2.7z"/>"##,
    r##"<path fill="#ffffaf" d="M0 0-1.4-.8-3.4.2-1.4 1z"/>"##,
);
const SMOKE: &str = r##"<g fill="#6c6c6c"><circle cx="-1" r=".6"/><circle cx="-2.4" cy="-.5" r=".8"/><circle cx="-3.8" cy="-1" r="1"/></g>"##;

/// With room for the flash at both ends, so that it stays put when it is turned.
pub fn gun(points_left: bool, sawed: bool, muzzle: Muzzle) -> String {
    let turn = if points_left { "" } else { r#" transform="matrix(-1 0 0 1 44 0)""# };
    let (tip, bead) = match sawed {
        true => (10, ""),
        false => (5, r##"<path fill="#ffd75f" d="M6 .4h1V1H6z"/>"##),
    };
    let puff = match muzzle {
        Muzzle::Nothing => "",
        Muzzle::Flash => FLASH,
        Muzzle::Smoke => SMOKE,
    };
    let barrel = format!(
        r##"<path fill="#bcbcbc" d="M{tip} 1H23v1H{tip}z"/><path fill="#767676" d="M{tip} 2H23v1H{tip}z"/>"##
    );
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 44 8"><g{turn}>{barrel}{bead}{STOCK}<g transform="translate({tip} 2)">{puff}</g></g></svg>"#
    )
}
