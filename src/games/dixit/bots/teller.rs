//! Finds a clue that some will follow and some will not, by trying each on imagined listeners.

use std::collections::HashSet;

use rand::seq::IndexedRandom;

use super::super::deck::BUILT_IN;
use super::super::model::Ear;
use super::super::rules::Dixit;
use super::super::view::{Event, MOST_WORDS, Move};
use super::fancied;
use crate::engine::{Knowledge, Rng};

const DEALS: usize = 120;

/// Ways in which the others' hands might have been dealt. They are dealt from the built-in deck,
/// which stands in for a host's own: a seat is not told what is in that.
pub struct Listeners {
    deals: Vec<Vec<Listener>>,
}

struct Listener {
    /// Places in the built-in deck.
    hand: Vec<usize>,
    /// What their fancy adds to the fit of the teller's card, and of the best decoy.
    whims: [f32; 2],
}

impl Listeners {
    pub fn imagine(known: &Knowledge<Dixit>, rng: &mut Rng) -> Self {
        let view = known.view;
        let played = known.events.iter().filter_map(Event::reveal).flat_map(|round| &round.cards);
        let seen: HashSet<&String> = played.chain(view.hand.iter().map(|card| &card.id)).collect();
        let held = (view.scores.len() - 1) * view.hand.len();
        let mut unseen: Vec<usize> = (0..BUILT_IN.len()).collect();
        if seen.len() + held <= BUILT_IN.len() {
            unseen.retain(|&card| !seen.contains(&BUILT_IN[card].id));
        }
        let deal = |_| {
            let cards: Vec<usize> = unseen.sample(rng, held).copied().collect();
            let listener = |hand: &[usize]| Listener {
                hand: hand.to_vec(),
                whims: [0.0; 2].map(|fit| fancied(fit, rng)),
            };
            cards.chunks(view.hand.len()).map(listener).collect()
        };
        Self { deals: (0..DEALS).map(deal).collect() }
    }

    /// The share of deals in which the teller scores with `clue`, given its `fit` to their card.
    pub fn split_by(&self, clue: &str, fit: f32, ear: &Ear) -> f32 {
        let fits = ear.fits_to_deck(clue);
        let mut decoys = Vec::new();
        let mut splits = |deal: &&Vec<Listener>| {
            decoys.clear();
            decoys.extend(deal.iter().map(|listener| listener.best_fit(&fits)));
            let finds = |&(place, listener): &(usize, &Listener)| {
                let others = decoys.iter().enumerate().filter(|(owner, _)| *owner != place);
                let rival = others.fold(f32::MIN, |best, (_, &decoy)| best.max(decoy));
                fit + listener.whims[0] > rival + listener.whims[1]
            };
            (1..deal.len()).contains(&deal.iter().enumerate().filter(finds).count())
        };
        self.deals.iter().filter(|deal| splits(deal)).count() as f32 / DEALS as f32
    }

    /// The votes that a decoy with this `fit` can expect, if the teller's card fits like the best
    /// of one more hand.
    pub fn fooled_by(&self, clue: &str, fit: f32, ear: &Ear) -> f32 {
        let fits = ear.fits_to_deck(clue);
        let votes = |deal: &Vec<Listener>| {
            let rivals = deal.iter().map(|listener| Ear::appeal(listener.best_fit(&fits) - fit));
            (deal.len() - 1) as f32 / (1.0 + rivals.sum::<f32>())
        };
        self.deals.iter().map(votes).sum::<f32>() / DEALS as f32
    }
}

impl Listener {
    fn best_fit(&self, fits: &[f32]) -> f32 {
        self.hand.iter().fold(f32::MIN, |best, &card| best.max(fits[card]))
    }
}

/// Each card with each of its clues that this game has not heard, and the chance that it scores.
pub fn tales(known: &Knowledge<Dixit>, ear: &Ear, listeners: &Listeners) -> Vec<(Move, f32)> {
    let is_fresh = |clue: &&String| {
        let is_it =
            |event: &Event| event.reveal().is_some_and(|r| r.clue.eq_ignore_ascii_case(clue));
        !known.events.iter().any(is_it)
    };
    let tales = known.moves.iter().map(Move::position).flat_map(|position| {
        let card = known.view.card(position);
        let fresh =
            |texts: &[String]| texts.iter().filter(is_fresh).map(|text| opening(text)).collect();
        // A host's deck may have so few clues that they run out.
        let banks: [Vec<String>; 2] = [fresh(&card.clues), fresh(&card.tags)];
        let clues = banks.into_iter().find(|bank| !bank.is_empty());
        clues.unwrap_or_else(|| vec![opening(&card.caption)]).into_iter().map(move |clue| {
            let chance = listeners.split_by(&clue, ear.fit(&clue, card), ear);
            (Move::Tell(position, clue), chance)
        })
    });
    tales.collect()
}

fn opening(text: &str) -> String {
    text.split(' ').take(MOST_WORDS).collect::<Vec<_>>().join(" ")
}
