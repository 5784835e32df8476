//! Dixit's own columns of an export.

use serde_json::{Value, json};

use super::options::Options;
use super::view::{Event, Move, Phase, View};
use crate::engine::Seat;

/// Only a game with a question has this column.
pub const RATING: &str = "rating";

/// `card` is the one told, offered, voted for or rated, and `stupid` is said of that card.
pub fn columns(
    options: &Options,
    seat: Seat,
    view: &View,
    mv: Option<&Move>,
    events: &[Event],
    before: usize,
) -> Vec<(&'static str, Value)> {
    let later = events.get(before..).unwrap_or_default();
    let cards: Vec<&str> = match mv {
        _ if view.phase.is_question() => view.card.iter().map(|card| card.id.as_str()).collect(),
        Some(mv) => vec![&view.card(mv.position()).id],
        None if view.phase == Phase::Offer => offered_at_random(seat, later),
        None => Vec::new(),
    };
    let is_stupid = |event: &Event| matches!(event, Event::Offer { card, stupid: true, .. } if cards.contains(&card.as_str()));
    let round = if view.phase == Phase::Consent { 0 } else { view.round };
    let reveal = events.iter().filter_map(Event::reveal).find(|reveal| reveal.round == round);
    let points = reveal.map(|reveal| reveal.points[seat]);
    let clue = if let Some(Move::Tell(_, clue)) = mv { Some(clue) } else { view.clue.as_ref() };
    let hand: Vec<&str> = view.hand.iter().map(|card| card.id.as_str()).collect();
    let card = match cards[..] {
        [] => None,
        [only] => Some(only.to_owned()),
        _ => Some(joined(&cards)),
    };
    let mut columns = vec![
        ("round", json!(round)),
        ("phase", json!(view.phase)),
        ("clue", json!(clue)),
        ("hand", json!(joined(&hand))),
        ("card", json!(card)),
        ("vote", json!(mv.filter(|_| view.phase == Phase::Vote).map(Move::position))),
        ("points", json!(points)),
        ("stupid", json!(events.iter().any(is_stupid))),
    ];
    if options.script.as_ref().is_some_and(|script| script.question.is_some()) {
        let rating = if let Some(Move::Rate(rating)) = mv { Some(rating) } else { None };
        columns.push((RATING, json!(rating)));
    }
    columns
}

/// Ids with spaces between them. One that has a space of its own is put in quotes.
fn joined(ids: &[&str]) -> String {
    let quoted = |id: &&str| if id.contains(' ') { format!("\"{id}\"") } else { id.to_string() };
    Vec::from_iter(ids.iter().map(quoted)).join(" ")
}

fn offered_at_random(me: Seat, later: &[Event]) -> Vec<&str> {
    let offers = later.iter().take_while(|event| !matches!(event, Event::Laid { .. }));
    let mine = offers.filter_map(|event| match event {
        Event::Offer { seat, card, timed_out: true, .. } if *seat == me => Some(card.as_str()),
        _ => None,
    });
    mine.collect()
}
