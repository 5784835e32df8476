//! A rough allowance for the others' play, for a bot that draws no conclusions from their moves.
//!
//! An even deal makes a hand look as bad on the tenth turn as on the first, which would make a bot
//! call far too early. So a card counts less once its holder has seen it and had a turn, whatever
//! was drawn or thrown away in that turn.

use super::memory::Memory;
use crate::games::cambio::hands::at;
use crate::games::cambio::view::Event;

/// The share of its points at which such a card is counted.
pub const KEPT_DISCOUNT: f32 = 0.62;
/// The same, if a holder who had seen it passed it on.
const GIVEN_AWAY_DISCOUNT: f32 = 1.25;
/// A deal of a match is long, and each further turn takes this share again, down to the least.
const EACH_TURN: f32 = 0.9;
const LEAST_DISCOUNT: f32 = 0.35;

/// The discount of a card that its holder has kept for one more turn.
pub fn when_kept(before: f32, is_match: bool) -> f32 {
    match is_match {
        true => (EACH_TURN * before).clamp(LEAST_DISCOUNT, KEPT_DISCOUNT),
        false => KEPT_DISCOUNT,
    }
}

pub fn when_given_away(had_seen: bool) -> f32 {
    if had_seen { GIVEN_AWAY_DISCOUNT } else { 1.0 }
}

pub fn apply(memory: &mut Memory, event: &Event) {
    match *event {
        Event::Take { seat, .. }
        | Event::Swap { seat, .. }
        | Event::Discard { seat, .. }
        | Event::Cambio { seat, .. } => {
            let is_match = memory.is_match;
            let seen = memory.hands.of_mut(seat).filter(|tracked| tracked.seen_by.include(seat));
            seen.for_each(|tracked| tracked.discount = when_kept(tracked.discount, is_match));
            memory.drawn.discount = KEPT_DISCOUNT;
        }
        Event::Switch { seat, position, .. } | Event::Give { seat, position, .. } => {
            if let Some(given) = memory.hands.get_mut(at(seat, position)) {
                given.discount = when_given_away(given.seen_by.include(seat));
            }
        }
        _ => {}
    }
}
