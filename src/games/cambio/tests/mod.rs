//! Scenes of Cambio, among Ann, Bob, Cy and so on.

mod coach;
mod matches;
mod secrets;
mod sticking;
mod turns;
mod words;

use super::card::Card;
use super::rules::Cambio;
use super::view::Event;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Occupant, Words};

/// A game with these hands, in which the cards of `deck` are drawn first.
pub fn dealt(options: &str, hands: &[&str], deck: &str) -> Scene<Cambio> {
    dealt_among(options, &vec![Occupant::Person; hands.len()], hands, deck)
}

pub fn dealt_among(
    options: &str,
    occupants: &[Occupant],
    hands: &[&str],
    deck: &str,
) -> Scene<Cambio> {
    let mut pack = Card::pack(options.contains("rules=full"));
    let wanted = hands.iter().chain([&deck]).flat_map(|cards| cards.split_whitespace());
    let shuffle = wanted.enumerate().map(|(index, card)| {
        let ahead = pack[index..].iter().position(|next| next.to_string() == card).expect(card);
        pack.swap(index, index + ahead);
        ahead as u32
    });
    Scene::among(options, occupants, Chance::scripted(shuffle))
}

/// Each hand as it truly lies, with `-` for a gap.
fn hands(game: &Cambio) -> Vec<String> {
    let cards = game.board.hands.map(|held| Some(held.card.to_string())).0.into_iter();
    let hand = |hand: Vec<Option<String>>| {
        hand.into_iter().map(|card| card.unwrap_or("-".into())).collect::<Vec<String>>().join(" ")
    };
    cards.map(hand).collect()
}

/// What `seat` was told by the last step.
fn told(game: &Scene<Cambio>, seat: usize) -> Vec<String> {
    let heard = game.told.iter().filter(|told| told.audience.includes(Some(seat).into()));
    let heard = heard.filter(|told| !matches!(told.event, Event::Draw { .. }));
    heard.map(|told| Cambio::tell(&told.event, &game.names.seen_from(Some(seat)))).collect()
}

fn refusal(game: &mut Scene<Cambio>, seat: usize, words: &str) -> String {
    game.attempt(seat, words).unwrap_err().0
}
