//! Finds, in the public events of a game, a bluff that a character fell for.

use super::dice::Metal;
use super::rules::Event;
use crate::engine::Seat;

/// The last metal that `rival` bid with none in hand, and that `victim` then bid higher and lost by.
pub fn believed_metal(events: &[Event], victim: Seat, rival: Seat) -> Option<Metal> {
    events.split_inclusive(|event| matches!(event, Event::Reveal(_))).rev().find_map(|round| {
        let Some(Event::Reveal(reveal)) = round.last() else { return None };
        let metal = reveal.called.bid.metal;
        let is_bait = |event: &Event| {
            matches!(event, Event::Bid(placed) if placed.seat == rival && placed.bid.metal == metal)
        };
        let lost_own_bid = reveal.called.seat == victim && reveal.loser == victim;
        (lost_own_bid && reveal.hands[rival].count(metal) == 0 && round.iter().any(is_bait)).then_some(metal)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::swindlestones::tests::dealt;

    fn believed(hands: [&str; 2], moves: [&str; 3]) -> Option<Metal> {
        let (mut game, mut events) = (dealt(hands), Vec::new());
        for words in moves {
            events.extend(game.play([words]).told.iter().map(|told| told.event.clone()));
        }
        believed_metal(&events, 1, 0)
    }

    #[test]
    fn a_bluff_is_believed_only_if_the_metal_was_lacking_and_was_raised_on() {
        assert_eq!(believed(["C", "G"], ["1 gold", "2 gold", "call"]), Some(Metal::Gold));
        assert_eq!(believed(["G", "C"], ["1 gold", "2 gold", "call"]), None);
        assert_eq!(believed(["C", "G"], ["1 silver", "2 gold", "call"]), None);
    }
}
