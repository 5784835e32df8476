//! Phrases that events, questions, hints and the screen share.

use crate::engine::{Names, Seat};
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
