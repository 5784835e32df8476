//! Scores how well a clue fits a card: by meaning with the language model, or by shared words
//! without it. Neither looks at the card's own clues.

use std::sync::Arc;

use super::super::card::Card;
use super::super::deck::BUILT_IN;
use super::super::ear::{EARS, Fits};
use super::cache::Cache;
use super::embedder::Embedder;
use super::stems::stems;

/// The nearest reading's share of a fit. It was tuned on the cards' own clues.
const READING_WEIGHT: f32 = 3.0 / 7.0;
const NEAREST_TAGS: usize = 3;
const FIT_PER_SHARED_WORD: f32 = 0.05;

pub struct Matcher {
    method: Method,
    deck_fits: Cache<Fits, 4000>,
}

enum Method {
    /// With the stems of each text seen so far.
    Words(Cache<String>),
    Meaning(Embedder),
}

impl Matcher {
    pub fn by_words() -> Self {
        Self { method: Method::Words(Cache::new()), deck_fits: Cache::new() }
    }

    pub(super) fn by_meaning(embedder: Embedder) -> Self {
        Self { method: Method::Meaning(embedder), deck_fits: Cache::new() }
    }

    pub fn knows_meanings(&self) -> bool {
        matches!(self.method, Method::Meaning(_))
    }

    /// From about 0, for nothing in common, to 1.
    pub fn fits(&self, clue: &str, card: &Card) -> Fits {
        if !card.is_described() {
            return Fits::default();
        }
        let similarity = self.similarity_to(clue);
        let even = self.even_fit(card, &similarity);
        EARS.map(|ear| ear.fit(card, even, &similarity))
    }

    fn even_fit(&self, card: &Card, similarity: impl Fn(&str) -> f32) -> f32 {
        let whole = similarity(&format!("{}. {}", card.caption, card.tags.join(", ")));
        if !self.knows_meanings() {
            return whole + similarity(&card.readings.join(" ")) / 2.0;
        }
        let mean_of_nearest = |texts: &[String], count: usize| {
            let mut all: Vec<f32> = texts.iter().map(|text| similarity(text)).collect();
            all.sort_by(|a, b| b.total_cmp(a));
            all.truncate(count);
            (!all.is_empty()).then(|| all.iter().sum::<f32>() / all.len() as f32)
        };
        let literal = (whole + mean_of_nearest(&card.tags, NEAREST_TAGS).unwrap_or(whole)) / 2.0;
        let reading = mean_of_nearest(&card.readings, 1).unwrap_or(literal);
        literal * (1.0 - READING_WEIGHT) + reading * READING_WEIGHT
    }

    /// The fits to each card of the built-in deck.
    pub fn fits_to_deck(&self, clue: &str) -> Arc<[Fits]> {
        let fits = || BUILT_IN.iter().map(|card| self.fits(clue, card)).collect();
        self.deck_fits.get_or_compute(clue, fits)
    }

    /// The card's reading, caption or tag that is nearest to the clue, if any is near at all.
    pub fn nearest_text<'c>(&self, clue: &str, card: &'c Card) -> Option<&'c str> {
        let similarity = self.similarity_to(clue);
        let texts = card.readings.iter().chain([&card.caption]).chain(&card.tags);
        let texts = texts.filter(|text| !text.is_empty());
        let nearest = texts.map(|text| (similarity(text), text)).max_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|(similarity, _)| *similarity > 0.0).map(|(_, text)| text.as_str())
    }

    fn similarity_to(&self, clue: &str) -> Box<dyn Fn(&str) -> f32 + '_> {
        match &self.method {
            Method::Meaning(embedder) => {
                let clue = embedder.embed(clue);
                Box::new(move |text| cosine(&clue, &embedder.embed(text)))
            }
            Method::Words(cache) => {
                let stems_of = |text: &str| cache.get_or_compute(text, || stems(text));
                let clue = stems_of(clue);
                Box::new(move |text| {
                    let shared = stems_of(text).iter().filter(|stem| clue.contains(stem)).count();
                    FIT_PER_SHARED_WORD * shared as f32
                })
            }
        }
    }
}

/// Both vectors have length 1.
fn cosine(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
