//! A card in a hand or on the table, and how it is written in JSON.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::deck;
use crate::engine::Illustration;

/// In JSON a built-in card is only an id and a caption. A host's card is written whole, since a
/// view is all that a bot or a screen is given.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Card", into = "Card")]
pub struct DealtCard(pub Arc<Card>);

impl DealtCard {
    /// The card as it is laid out. With its clues in the view, anyone could look up a bot's clue.
    pub fn without_clues(self) -> Self {
        if self.is_built_in() {
            return self;
        }
        DealtCard(Arc::new(Card { clues: Vec::new(), ..Card::clone(&self) }))
    }

    pub fn illustration(&self) -> Illustration {
        match &self.photo {
            Some(photo) => Illustration::Photo(photo.clone()),
            None if self.is_built_in() => Illustration::Square(self.picture.clone()),
            None => Illustration::Drawing(self.picture.clone()),
        }
    }

    fn is_built_in(&self) -> bool {
        deck::find_built_in(&self.id).is_some_and(|built_in| Arc::ptr_eq(built_in, &self.0))
    }
}

impl From<DealtCard> for Card {
    fn from(card: DealtCard) -> Self {
        if card.is_built_in() {
            Card { id: card.id.clone(), caption: card.caption.clone(), ..Card::default() }
        } else {
            Card::clone(&card)
        }
    }
}

impl From<Card> for DealtCard {
    fn from(card: Card) -> Self {
        let is_bare = card.picture.is_empty() && card.photo.is_none();
        let built_in = deck::find_built_in(&card.id).filter(|_| is_bare);
        DealtCard(built_in.cloned().unwrap_or_else(|| Arc::new(card)))
    }
}

impl PartialEq for DealtCard {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for DealtCard {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.id.fmt(formatter)
    }
}

impl Deref for DealtCard {
    type Target = Card;

    fn deref(&self) -> &Card {
        &self.0
    }
}
