//! Finds a clue that some will follow and some will not, by trying each on sampled opponents.

use std::collections::HashSet;

use rand::seq::IndexedRandom;

use super::super::card::Card;
use super::super::clue::first_words;
use super::super::deck::BUILT_IN;
use super::super::ear::{EVEN, Fits};
use super::super::model::matcher::Matcher;
use super::super::rules::Dixit;
use super::super::view::{Event, Move};
use super::guessing::{best, with_noise};
use crate::engine::{Knowledge, Rng, Seat};

const DEALS: usize = 120;
/// A card that fits better by this much is e times as likely to draw a vote.
const TEMPERATURE: f32 = 0.04;

/// For a card that has no words. Each could be said of nearly any picture.
const STOCK_CLUES: [&str; 24] = [
    "once upon a time",
    "a long way from home",
    "just before it happened",
    "wish you were here",
    "the calm before the storm",
    "a secret",
    "nobody saw it coming",
    "the best day",
    "what comes next",
    "lost and found",
    "a quiet moment",
    "almost there",
    "not what it seems",
    "out of place",
    "the morning after",
    "worth the wait",
    "if only",
    "time stands still",
    "a fresh start",
    "look closer",
    "an old story",
    "against the odds",
    "left behind",
    "at last",
];

/// Ways in which the others' hands might have been dealt. They come from the built-in deck even in
/// a game with a host's deck, because a seat is not told what that holds.
pub struct SampledHands {
    deals: Vec<Vec<Opponent>>,
}

struct Opponent {
    seat: Seat,
    /// Indices into the built-in deck.
    hand: Vec<usize>,
    /// The noise that they add to the fit of the teller's card, and to that of the best decoy.
    noise: [f32; 2],
}

impl SampledHands {
    pub fn new(known: &Knowledge<Dixit>, rng: &mut Rng) -> Self {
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
            let opponent = |(seat, hand): (Seat, &[usize])| Opponent {
                seat,
                hand: hand.to_vec(),
                noise: [0.0; 2].map(|fit| with_noise(fit, rng)),
            };
            let others = (0..view.scores.len()).filter(|&seat| seat != known.seat);
            others.zip(cards.chunks(view.hand.len())).map(opponent).collect()
        };
        Self { deals: (0..DEALS).map(deal).collect() }
    }

    /// The share of deals in which the teller scores with `clue` for `card`.
    pub fn chance_to_score(&self, clue: &str, card: &Card, matcher: &Matcher) -> f32 {
        let (told, fits) = (matcher.fits(clue, card), matcher.fits_to_deck(clue));
        let mut decoys: Vec<&Fits> = Vec::new();
        let mut splits = |deal: &&Vec<Opponent>| {
            decoys.clear();
            decoys.extend(deal.iter().map(|opponent| opponent.decoy(&fits)));
            let finds = |&(voter, opponent): &(usize, &Opponent)| {
                let others = decoys.iter().enumerate().filter(|(owner, _)| *owner != voter);
                let rival =
                    others.fold(f32::MIN, |best, (_, decoy)| best.max(decoy[opponent.seat]));
                told[opponent.seat] + opponent.noise[0] > rival + opponent.noise[1]
            };
            (1..deal.len()).contains(&deal.iter().enumerate().filter(finds).count())
        };
        self.deals.iter().filter(|deal| splits(deal)).count() as f32 / DEALS as f32
    }

    /// The votes that a decoy with this `fit` can expect, if the teller's card fits like the best
    /// of one more hand.
    pub fn expected_votes(&self, clue: &str, fit: f32, matcher: &Matcher) -> f32 {
        let fits = matcher.fits_to_deck(clue);
        let votes = |deal: &Vec<Opponent>| {
            let rivals = deal.iter().map(|opponent| opponent.decoy(&fits)[EVEN]);
            let rivals = rivals.map(|rival| ((rival - fit) / TEMPERATURE).exp());
            (deal.len() - 1) as f32 / (1.0 + rivals.sum::<f32>())
        };
        self.deals.iter().map(votes).sum::<f32>() / DEALS as f32
    }
}

impl Opponent {
    /// The fits of the card that they would offer.
    fn decoy<'f>(&self, fits: &'f [Fits]) -> &'f Fits {
        best(self.hand.iter().map(|&card| (&fits[card], fits[card][self.seat]))).0
    }
}

/// Each card with each of its clues that this game has not heard, and the chance that it scores.
pub fn clue_options(
    known: &Knowledge<Dixit>,
    matcher: &Matcher,
    hands: &SampledHands,
) -> Vec<(Move, f32)> {
    let is_fresh = |clue: &&String| {
        let is_same =
            |event: &Event| event.reveal().is_some_and(|r| r.clue.eq_ignore_ascii_case(clue));
        !known.events.iter().any(is_same)
    };
    let options = known.moves.iter().map(Move::position).flat_map(|position| {
        let card = known.view.card(position);
        let fresh = |texts: &[String]| {
            texts.iter().filter(is_fresh).map(|text| first_words(text)).collect()
        };
        // A host's deck may have so few clues that they run out.
        let banks: [Vec<String>; 2] = [fresh(&card.clues), fresh(&card.tags)];
        let clues = banks.into_iter().find(|bank| !bank.is_empty());
        let clues = clues.unwrap_or_else(|| vec![last_resort(card, known.view.round)]);
        clues.into_iter().map(move |clue| {
            let chance = hands.chance_to_score(&clue, card, matcher);
            (Move::Tell(position, clue), chance)
        })
    });
    options.collect()
}

fn last_resort(card: &Card, round: usize) -> String {
    let own = [&card.caption].into_iter().chain(&card.readings).find(|text| !text.is_empty());
    let any = card.id.bytes().map(usize::from).sum::<usize>() + 7 * round;
    first_words(own.map_or(STOCK_CLUES[any % STOCK_CLUES.len()], String::as_str))
}
