//! What a move says about the cards of the player who made it.
//!
//! Each clue makes some numbers of points likelier in a slot, by how probable the move would be with
//! that card there. None rules a card out, because people forget, and bluff.

use crate::engine::Seat;
use crate::games::cambio::bots::deal::{AVERAGE, chance};
use crate::games::cambio::bots::discount;
use crate::games::cambio::bots::memory::{Memory, TrackedCard};
use crate::games::cambio::bots::odds::Odds;
use crate::games::cambio::card::{Card, Power};
use crate::games::cambio::hands::{Slot, at};
use crate::games::cambio::view::Event;

/// How often a player is taken to move against its own interest.
const MISTAKE_RATE: f32 = 0.04;
/// The least odds of any card, against 1 for the likeliest.
const LEAST_ODDS: f32 = 0.002;
/// The lead at which a player is taken to be as likely to call as not.
const CALLING_LEAD: f32 = 5.0;
/// The same in a match, where a failed call costs more.
const MATCH_CALLING_LEAD: f32 = 8.0;
/// A player who leaves a higher card than this on the pile may still hold worse.
const WORTH_TAKING: i32 = 4;

/// Updates the odds on the mover's cards. The bot's own moves tell it nothing; they set the
/// discounts, which model how the others rate its cards.
pub fn read(memory: &mut Memory, event: &Event) {
    if let Event::Draw { .. }
    | Event::Take { .. }
    | Event::Swap { .. }
    | Event::Discard { .. }
    | Event::Cambio { .. } = event
        && let Some(unanswered) = memory.landed.filter(|_| memory.full)
    {
        weigh_sticking(memory, unanswered);
    }
    // Under the full rules a good card may be thrown, to stick its pair.
    let softness = if memory.full { 2.0 } else { 0.6 };
    if let Event::Swap { seat, .. } | Event::Discard { seat, .. } = *event
        && let Some(left) = memory.top.filter(|top| top.points() <= WORTH_TAKING)
        && memory.is_match
        && seat != memory.me
    {
        weigh_seen(memory, seat, |held| below(held, left.points() as f32 + 1.5, softness + 0.6));
    }
    match *event {
        Event::Take { seat, .. }
        | Event::Swap { seat, .. }
        | Event::Discard { seat, .. }
        | Event::Switch { seat, .. }
        | Event::Give { seat, .. }
        | Event::Skip { seat }
        | Event::Cambio { seat, .. }
            if seat == memory.me =>
        {
            discount::apply(memory, event)
        }
        Event::Swap { seat, position, card } | Event::Take { seat, position, left: card, .. } => {
            weigh_call(memory, seat, false);
            let slot = at(seat, position);
            let knew = memory.hands.get(slot).is_some_and(|old| old.seen_by.include(seat));
            let worst = if knew { card.points() as f32 } else { blind_swap_limit(memory.full) };
            let softness = if knew { softness } else { softness + 0.6 };
            // It kept a better card, and had no worse one to lose.
            weigh(&mut memory.drawn, |kept| below(kept, worst - 0.5, softness));
            weigh_seen(memory, seat, |held| below(held, worst + 0.5, softness));
        }
        Event::Discard { seat, card } => {
            weigh_call(memory, seat, false);
            // A switch is worth more than any swap, so discarding one says nothing.
            if !matches!(card.power(), Some(Power::Switch | Power::PeekAny)) {
                let bar = card.points() as f32 + if card.power().is_some() { 1.5 } else { 0.5 };
                weigh_seen(memory, seat, |held| below(held, bar, softness));
            }
        }
        Event::Cambio { seat, .. } => weigh_call(memory, seat, true),
        Event::Switch { seat, position, other_seat, other_position } => {
            weigh_giving(memory, at(seat, position));
            if let Some(taken) = memory.hands.get_mut(at(other_seat, other_position))
                && taken.seen_by.include(seat)
            {
                weigh(taken, |card| below(card, 5.0, 2.5));
            }
        }
        Event::Give { seat, position, .. } => weigh_giving(memory, at(seat, position)),
        Event::Skip { seat } => weigh_seen(memory, seat, |held| below(held, 6.0, 2.5)),
        _ => {}
    }
}

/// A player gives up a card that it has not seen for one that counts less than this. Under the full
/// rules almost any will do, because a card that is known can be stuck.
fn blind_swap_limit(full: bool) -> f32 {
    if full { 12.0 } else { AVERAGE + 1.0 }
}

/// Near 1 if `points` are fewer than `bar`, and near 0 if more, with `softness` points between.
fn below(points: f32, bar: f32, softness: f32) -> f32 {
    chance(bar - points, softness)
}

fn weigh(tracked: &mut TrackedCard, likelihood: impl Fn(f32) -> f32) {
    weigh_by(tracked, Odds::from_fn(likelihood));
}

fn weigh_by(tracked: &mut TrackedCard, likelihoods: Odds) {
    let odds = tracked.odds * likelihoods.map(|likelihood| MISTAKE_RATE + likelihood);
    let most = odds.0.into_iter().fold(0.0, f32::max);
    tracked.odds = odds.map(|odds| (odds / most).max(LEAST_ODDS));
}

/// Weighs the cards of `seat` that it has seen.
fn weigh_seen(memory: &mut Memory, seat: Seat, likelihood: impl Fn(f32) -> f32) {
    let likelihoods = Odds::from_fn(likelihood);
    let seen = memory.hands.of_mut(seat).filter(|tracked| tracked.seen_by.include(seat));
    seen.for_each(|tracked| weigh_by(tracked, likelihoods));
}

/// A player parts with its worst card.
fn weigh_giving(memory: &mut Memory, slot: Slot) {
    let Some(mut given) = memory.hands.put(slot, None) else { return };
    let worst = if given.seen_by.include(slot.seat) {
        let has_unseen =
            memory.hands.of(slot.seat).any(|(_, held)| !held.seen_by.include(slot.seat));
        weigh(&mut given, |card| 1.0 - below(card, if has_unseen { AVERAGE } else { 4.5 }, 2.0));
        memory.guess(&given) + 1.0
    } else {
        AVERAGE + 1.0
    };
    weigh_seen(memory, slot.seat, |held| below(held, worst, 2.0));
    memory.hands.put(slot, Some(given));
}

/// Whoever knows of a card that matches the pile sticks it, so those that stay do not match.
fn weigh_sticking(memory: &mut Memory, landed: Card) {
    let sticks = memory.share_that_matches(landed) * Odds::from_fn(|points| points.clamp(0.0, 1.0));
    for seat in 0..memory.hands.seats() {
        let seen = memory.hands.of_mut(seat).filter(|tracked| tracked.seen_by.include(seat));
        seen.for_each(|tracked| weigh_by(tracked, sticks.map(|sticks| 1.0 - sticks)));
    }
}

/// A player calls when it believes itself well ahead.
fn weigh_call(memory: &mut Memory, seat: Seat, called: bool) {
    let believed = |tracked: &TrackedCard| {
        if tracked.seen_by.include(seat) { memory.expects(tracked) } else { memory.guess(tracked) }
    };
    let total = |of: Seat| memory.hands.of(of).map(|(_, tracked)| believed(tracked)).sum::<f32>();
    let others = (0..memory.hands.seats()).filter(|&other| other != seat).map(total);
    let spare = others.fold(f32::MAX, f32::min)
        - total(seat)
        - if memory.is_match { MATCH_CALLING_LEAD } else { CALLING_LEAD }
        - if memory.full { 2.0 } else { 0.0 };
    let seen = memory.hands.of(seat).filter(|(_, tracked)| tracked.seen_by.include(seat));
    let bars: Vec<(Slot, f32)> =
        seen.map(|(slot, tracked)| (slot, believed(tracked) + spare)).collect();
    for (slot, bar) in bars {
        if let Some(tracked) = memory.hands.get_mut(slot) {
            let calls = |card| below(card, bar, 4.0);
            weigh(tracked, |card| if called { calls(card) } else { 1.0 - 0.8 * calls(card) });
        }
    }
}
