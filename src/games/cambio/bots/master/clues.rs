//! What a move says about the cards of the player who made it.
//!
//! Each clue makes some numbers of points likelier in a place, by how probable the move would be with
//! that card there. None rules a card out, because people forget, and bluff.

use crate::engine::Seat;
use crate::games::cambio::bots::deal::{AVERAGE, chance};
use crate::games::cambio::bots::discount;
use crate::games::cambio::bots::memory::{Memory, Trace};
use crate::games::cambio::bots::odds::Odds;
use crate::games::cambio::card::{Card, Power};
use crate::games::cambio::hands::{Place, at};
use crate::games::cambio::view::Event;

/// How often a player is taken to move against its own interest.
const SLIP: f32 = 0.04;
/// The least odds of any card, against 1 for the likeliest.
const LEAST: f32 = 0.002;
/// The lead at which a player is taken to be as likely to call as not.
const CALLING_LEAD: f32 = 5.0;

/// The reader's own moves are no clues. They set the discounts, which are how the others are taken
/// to rate the reader's cards.
pub fn read(memory: &mut Memory, event: &Event) {
    if let Event::Draw { .. } | Event::Swap { .. } | Event::Discard { .. } | Event::Cambio { .. } =
        event
        && let Some(unanswered) = memory.landed.filter(|_| memory.full)
    {
        weigh_sticking(memory, unanswered);
    }
    // Under the full rules a good card may be thrown, to stick its pair.
    let blur = if memory.full { 2.0 } else { 0.6 };
    match *event {
        Event::Swap { seat, .. }
        | Event::Discard { seat, .. }
        | Event::Switch { seat, .. }
        | Event::Give { seat, .. }
        | Event::Skip { seat }
        | Event::Cambio { seat, .. }
            if seat == memory.me =>
        {
            discount::apply(memory, event)
        }
        Event::Swap { seat, position, card } => {
            weigh_call(memory, seat, false);
            let place = at(seat, position);
            let knew = memory.hands.get(place).is_some_and(|old| old.seen_by.include(seat));
            let worst = if knew { card.points() as f32 } else { blind_bar(memory.full) };
            let blur = if knew { blur } else { blur + 0.6 };
            // It kept a better card, and had no worse one to lose.
            weigh(&mut memory.drawn, |kept| below(kept, worst - 0.5, blur));
            weigh_seen(memory, seat, |held| below(held, worst + 0.5, blur));
        }
        Event::Discard { seat, card } => {
            weigh_call(memory, seat, false);
            // A switch is worth more than any swap, so discarding one says nothing.
            if !matches!(card.power(), Some(Power::Switch | Power::PeekAny)) {
                let bar = card.points() as f32 + if card.power().is_some() { 1.5 } else { 0.5 };
                weigh_seen(memory, seat, |held| below(held, bar, blur));
            }
        }
        Event::Cambio { seat, .. } => weigh_call(memory, seat, true),
        Event::Switch { seat, position, other_seat, other_position } => {
            weigh_parting(memory, at(seat, position));
            if let Some(taken) = memory.hands.get_mut(at(other_seat, other_position))
                && taken.seen_by.include(seat)
            {
                weigh(taken, |card| below(card, 5.0, 2.5));
            }
        }
        Event::Give { seat, position, .. } => weigh_parting(memory, at(seat, position)),
        Event::Skip { seat } => weigh_seen(memory, seat, |held| below(held, 6.0, 2.5)),
        _ => {}
    }
}

/// A player gives up a card that it has not seen for one that counts less than this. Under the full
/// rules almost any will do, because a card that is known can be stuck.
fn blind_bar(full: bool) -> f32 {
    if full { 12.0 } else { AVERAGE + 1.0 }
}

/// Near 1 if `points` are fewer than `bar`, and near 0 if more, with `blur` points between.
fn below(points: f32, bar: f32, blur: f32) -> f32 {
    chance(bar - points, blur)
}

fn weigh(trace: &mut Trace, likelihood: impl Fn(f32) -> f32) {
    weigh_by(trace, Odds::from_fn(likelihood));
}

fn weigh_by(trace: &mut Trace, likelihoods: Odds) {
    let odds = trace.odds * likelihoods.map(|likelihood| SLIP + likelihood);
    let most = odds.0.into_iter().fold(0.0, f32::max);
    trace.odds = odds.map(|odds| (odds / most).max(LEAST));
}

/// Weighs the cards of `seat` that it has seen.
fn weigh_seen(memory: &mut Memory, seat: Seat, likelihood: impl Fn(f32) -> f32) {
    let likelihoods = Odds::from_fn(likelihood);
    let seen = memory.hands.of_mut(seat).filter(|trace| trace.seen_by.include(seat));
    seen.for_each(|trace| weigh_by(trace, likelihoods));
}

/// A player parts with its worst card.
fn weigh_parting(memory: &mut Memory, place: Place) {
    let Some(mut given) = memory.hands.put(place, None) else { return };
    let worst = if given.seen_by.include(place.seat) {
        let has_unseen =
            memory.hands.of(place.seat).any(|(_, held)| !held.seen_by.include(place.seat));
        weigh(&mut given, |card| 1.0 - below(card, if has_unseen { AVERAGE } else { 4.5 }, 2.0));
        memory.guess(&given) + 1.0
    } else {
        AVERAGE + 1.0
    };
    weigh_seen(memory, place.seat, |held| below(held, worst, 2.0));
    memory.hands.put(place, Some(given));
}

/// Whoever knows of a card that matches the pile sticks it, so those that stay do not match.
fn weigh_sticking(memory: &mut Memory, landed: Card) {
    let sticks = memory.share_that_matches(landed) * Odds::from_fn(|points| points.clamp(0.0, 1.0));
    for seat in 0..memory.hands.seats() {
        let seen = memory.hands.of_mut(seat).filter(|trace| trace.seen_by.include(seat));
        seen.for_each(|trace| weigh_by(trace, sticks.map(|sticks| 1.0 - sticks)));
    }
}

/// A player calls when it believes itself well ahead.
fn weigh_call(memory: &mut Memory, seat: Seat, called: bool) {
    let believed = |trace: &Trace| {
        if trace.seen_by.include(seat) { memory.expects(trace) } else { memory.guess(trace) }
    };
    let total = |of: Seat| memory.hands.of(of).map(|(_, trace)| believed(trace)).sum::<f32>();
    let others = (0..memory.hands.seats()).filter(|&other| other != seat).map(total);
    let spare = others.fold(f32::MAX, f32::min)
        - total(seat)
        - CALLING_LEAD
        - if memory.full { 2.0 } else { 0.0 };
    let seen = memory.hands.of(seat).filter(|(_, trace)| trace.seen_by.include(seat));
    let bars: Vec<(Place, f32)> =
        seen.map(|(place, trace)| (place, believed(trace) + spare)).collect();
    for (place, bar) in bars {
        if let Some(trace) = memory.hands.get_mut(place) {
            let calls = |card| below(card, bar, 4.0);
            weigh(trace, |card| if called { calls(card) } else { 1.0 - 0.8 * calls(card) });
        }
    }
}
