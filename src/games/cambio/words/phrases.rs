//! Phrases that events, questions, hints and the screen share.

use crate::engine::{Names, Seat, list};
use crate::games::cambio::card::Power;
use crate::games::cambio::hands::Slot;

/// What a power lets one do, worded to follow "to" or "you may".
pub fn does(power: Power) -> &'static str {
    match power {
        Power::PeekOwn => "peek at your own card",
        Power::PeekOther => "peek at another's card",
        Power::PeekAny => "peek at any card, then switch",
        Power::Switch => "switch a card with another's",
    }
}

/// `your card 3`, `the Captain's card 1`.
pub fn card_at(slot: Slot, names: &Names) -> String {
    format!("{} card {}", names.whose(slot.seat), slot.position)
}

pub fn possessive(seat: Seat, names: &Names) -> &'static str {
    if names.me == Some(seat) { "your" } else { "their" }
}

/// `you 12 and the Captain 7`.
pub fn by_seat(points: &[i32], names: &Names) -> String {
    list(names.seats().map(|seat| format!("{} {}", names.who(seat), points[seat])), "and")
}
