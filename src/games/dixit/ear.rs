//! Each seat's own way of hearing a clue, so that the bots do not vote as one.
//!
//! All weigh a clue against the whole of a card. But each also dwells on one side of it, and is
//! drawn to a card whose side suits the clue. So they agree on a plain clue, which suits every
//! side, and part on an oblique one.

use super::card::Card;
use crate::engine::Seat;

/// How far a fit moves towards that of the side which is dwelt on.
const PULL: f32 = 0.6;
/// The most that a fit falls by it, so that no bot is deaf to a plain clue.
const MOST_DOUBT: f32 = 0.06;
const TAGS_DWELT_ON: usize = 3;

#[derive(Clone, Copy)]
pub enum Ear {
    /// Dwells on nothing.
    Even,
    /// One of the things that the picture might stand for.
    Reading(usize),
    /// The first tags, which name what is drawn.
    Things,
    /// The last tags, which name moods and ideas.
    Moods,
    Caption,
}

/// By seat. The first three bots, who are the usual table, differ the most.
pub const EARS: [Ear; 8] = [
    Ear::Even,
    Ear::Reading(0),
    Ear::Things,
    Ear::Moods,
    Ear::Reading(1),
    Ear::Reading(2),
    Ear::Caption,
    Ear::Reading(3),
];

/// The seat whose ear is [`Ear::Even`].
pub const EVEN: Seat = 0;

/// How well a clue fits a card, as each seat hears it.
pub type Fits = [f32; EARS.len()];

impl Ear {
    /// The texts that make up its side of `card`. A host's card may have none.
    pub fn dwells_on(self, card: &Card) -> &[String] {
        let tags = TAGS_DWELT_ON.min(card.tags.len());
        match self {
            Ear::Even => &[],
            Ear::Reading(which) => card.readings.get(which..=which).unwrap_or_default(),
            Ear::Things => &card.tags[..tags],
            Ear::Moods => &card.tags[card.tags.len() - tags..],
            Ear::Caption if card.caption.is_empty() => &[],
            Ear::Caption => std::slice::from_ref(&card.caption),
        }
    }

    /// A clue's fit to `card`, from its `even` fit and its `similarity` to any one text.
    pub fn fit(self, card: &Card, even: f32, similarity: impl Fn(&str) -> f32) -> f32 {
        let nearest = self.dwells_on(card).iter().map(|text| similarity(text)).reduce(f32::max);
        even + nearest.map_or(0.0, |own| (PULL * (own - even)).max(-MOST_DOUBT))
    }
}
