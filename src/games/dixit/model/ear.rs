//! How well a clue fits a card: by meaning with the model, and by words without it. Neither looks
//! at the card's own clues.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use super::super::card::Card;
use super::super::deck::BUILT_IN;
use super::embedder::Embedder;
use super::memo::Memo;

/// The best reading's share of a fit. Like [`DOUBT`], it was fitted on the cards' own clues.
const READING: f32 = 3.0 / 7.0;
const BEST_TAGS: usize = 3;
/// A card that fits better by this much is e times as likely to be the teller's.
const DOUBT: f32 = 0.04;
/// What a word in common adds to a fit.
const WORD: f32 = 0.05;
const EMPTY_WORDS: &str = "a an and are as at be but by for from has have i in into is it its me \
    my no not of on or our so that the their this to too up was what who with you your";

pub struct Ear {
    model: Option<Embedder>,
    deck_fits: Memo,
}

impl Ear {
    pub fn for_words() -> &'static Self {
        static EAR: LazyLock<Ear> =
            LazyLock::new(|| Ear { model: None, deck_fits: Memo::default() });
        &EAR
    }

    pub(super) fn for_meaning(model: Embedder) -> Self {
        Self { model: Some(model), deck_fits: Memo::default() }
    }

    /// From about 0 for nothing in common to 1.
    pub fn fit(&self, clue: &str, card: &Card) -> f32 {
        let description = format!("{}. {}", card.caption, card.tags.join(", "));
        let likeness = self.likeness_to(clue);
        let whole = likeness(&description);
        if self.model.is_none() {
            return whole + likeness(&card.readings.join(" ")) / 2.0;
        }
        let mean_of_best = |texts: &[String], count: usize| {
            let mut all: Vec<f32> = texts.iter().map(|text| likeness(text)).collect();
            all.sort_by(|a, b| b.total_cmp(a));
            all.truncate(count);
            (!all.is_empty()).then(|| all.iter().sum::<f32>() / all.len() as f32)
        };
        let plain = (whole + mean_of_best(&card.tags, BEST_TAGS).unwrap_or(whole)) / 2.0;
        let reading = mean_of_best(&card.readings, 1).unwrap_or(plain);
        plain * (1.0 - READING) + reading * READING
    }

    /// The fit to each card of the built-in deck.
    pub fn fits_to_deck(&self, clue: &str) -> Arc<[f32]> {
        self.deck_fits.recall(clue, || BUILT_IN.iter().map(|card| self.fit(clue, card)).collect())
    }

    /// Odds in proportion to the chance that a card with this fit is taken for the teller's.
    pub fn appeal(fit: f32) -> f32 {
        (fit / DOUBT).exp()
    }

    /// What on the card is nearest to the clue, if anything is near at all.
    pub fn link<'c>(&self, clue: &str, card: &'c Card) -> Option<&'c str> {
        let likeness = self.likeness_to(clue);
        let texts = card.readings.iter().chain([&card.caption]).chain(&card.tags);
        let nearest = texts.map(|text| (likeness(text), text)).max_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|(likeness, _)| *likeness > 0.0).map(|(_, text)| text.as_str())
    }

    fn likeness_to(&self, clue: &str) -> Box<dyn Fn(&str) -> f32 + '_> {
        match &self.model {
            Some(model) => {
                let clue = model.embed(clue);
                Box::new(move |text| cosine(&clue, &model.embed(text)))
            }
            None => {
                let mut clue = stems(clue);
                clue.retain(|stem| !EMPTY_STEMS.contains(stem));
                Box::new(move |text| WORD * stems(text).intersection(&clue).count() as f32)
            }
        }
    }
}

static EMPTY_STEMS: LazyLock<HashSet<String>> = LazyLock::new(|| stems(EMPTY_WORDS));

/// Words without their commonest endings, so that `sails` meets `sailing`.
fn stems(text: &str) -> HashSet<String> {
    let stem = |word: &str| {
        let cuts = ["ing", "ed", "es", "s", "e"].iter().filter_map(|end| word.strip_suffix(end));
        cuts.chain([word]).find(|stem| stem.len() >= 3).unwrap_or(word).to_owned()
    };
    let text = text.to_lowercase();
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1).map(stem).collect()
}

/// Of two vectors of length 1.
fn cosine(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
