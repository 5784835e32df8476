//! Dixit's own columns of an export.

use serde_json::{Value, json};

use super::view::{Event, Move, Phase, View};
use crate::engine::Seat;

/// `card` is the one told, offered or voted for, and `stupid` is said of that card.
pub fn columns(
    seat: Seat,
    view: &View,
    mv: Option<&Move>,
    events: &[Event],
    before: usize,
) -> Vec<(&'static str, Value)> {
    let later = events.get(before..).unwrap_or_default();
    let cards: Vec<&str> = match mv {
        Some(mv) => vec![&view.card(mv.position()).id],
        None if view.phase == Phase::Offer => offered_at_random(seat, later),
        None => Vec::new(),
    };
    let is_stupid = |event: &Event| matches!(event, Event::Offer { card, stupid: true, .. } if cards.contains(&card.as_str()));
    let points = later.iter().find_map(Event::reveal).map(|reveal| reveal.points[seat]);
    let clue = if let Some(Move::Tell(_, clue)) = mv { Some(clue) } else { view.clue.as_ref() };
    let hand: Vec<&str> = view.hand.iter().map(|card| card.id.as_str()).collect();
    vec![
        ("round", json!(view.round)),
        ("phase", json!(view.phase)),
        ("clue", json!(clue)),
        ("hand", json!(hand.join(" "))),
        ("card", json!((!cards.is_empty()).then(|| cards.join(" ")))),
        ("vote", json!(mv.filter(|_| view.phase == Phase::Vote).map(Move::position))),
        ("points", json!(points)),
        ("stupid", json!(events.iter().any(is_stupid))),
    ]
}

fn offered_at_random(me: Seat, later: &[Event]) -> Vec<&str> {
    let offers = later.iter().take_while(|event| !matches!(event, Event::Laid { .. }));
    let mine = offers.filter_map(|event| match event {
        Event::Offer { seat, card, timed_out: true, .. } if *seat == me => Some(card.as_str()),
        _ => None,
    });
    mine.collect()
}
