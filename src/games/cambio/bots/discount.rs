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

pub fn when_given_away(had_seen: bool) -> f32 {
    if had_seen { GIVEN_AWAY_DISCOUNT } else { 1.0 }
}

pub fn apply(memory: &mut Memory, event: &Event) {
    match *event {
        Event::Swap { seat, .. } | Event::Discard { seat, .. } | Event::Cambio { seat, .. } => {
            let seen = memory.hands.of_mut(seat).filter(|tracked| tracked.seen_by.include(seat));
            seen.for_each(|tracked| tracked.discount = KEPT_DISCOUNT);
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
