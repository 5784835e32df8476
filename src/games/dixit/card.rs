//! A picture, and the words that go with it.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::deck;
use super::typed::{Fault, Typed};
use super::view::check_clue;
use crate::term::text;

const LONGEST_TEXT: u16 = 80;
const LONGEST_LIST: usize = 20;

#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
pub struct Card {
    /// The name of its files.
    pub id: String,
    /// What is in the picture, for those who cannot see it.
    pub caption: String,
    /// Things, moods and ideas, a word or two each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// What the picture might stand for, in plain words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<String>,
    /// What a bot may say of it as teller. No listener matches against these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<String>,
    /// SVG.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub picture: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CardFile {
    caption: Spanned<String>,
    tags: Spanned<Vec<Spanned<String>>>,
    readings: Option<Spanned<Vec<Spanned<String>>>>,
    clues: Spanned<Vec<Spanned<String>>>,
}

/// Reads a card's TOML file, which leaves its id and its picture to be filled in.
pub fn parse_card(text: &str) -> Result<Card, Fault> {
    let typed = Typed::new(text);
    let file: CardFile = typed.parse()?;
    let one = |what: &str, entry: &Spanned<String>| match text::clean(entry.get_ref()) {
        words if (1..=LONGEST_TEXT).contains(&text::width(&words)) => Ok(words),
        _ => Err(typed.fault(entry.span(), format!("A {what} has 1 to {LONGEST_TEXT} letters."))),
    };
    let all = |what: &str, list: &Spanned<Vec<Spanned<String>>>| match list.get_ref() {
        entries if (1..=LONGEST_LIST).contains(&entries.len()) => {
            entries.iter().map(|entry| one(what, entry)).collect::<Result<Vec<_>, _>>()
        }
        _ => Err(typed.fault(list.span(), format!("A card has 1 to {LONGEST_LIST} {what}s."))),
    };
    let clues = all("clue", &file.clues)?;
    for (clue, entry) in clues.iter().zip(file.clues.get_ref()) {
        check_clue(clue).map_err(|why| typed.fault(entry.span(), why))?;
    }
    Ok(Card {
        caption: one("caption", &file.caption)?,
        tags: all("tag", &file.tags)?,
        readings: file.readings.map_or(Ok(Vec::new()), |list| all("reading", &list))?,
        clues,
        ..Card::default()
    })
}

/// A card in a hand or on the table. In JSON a built-in card is an id and a caption. One of the
/// host's own is written whole, since a view is all that a bot or a screen is given.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Card", into = "Card")]
pub struct Face(pub Arc<Card>);

impl Face {
    /// As all may see it. Its clues would give away which card a bot had told.
    pub fn on_the_table(self) -> Self {
        if self.is_built_in() {
            return self;
        }
        Face(Arc::new(Card { clues: Vec::new(), ..Card::clone(&self) }))
    }

    fn is_built_in(&self) -> bool {
        deck::find(&self.id).is_some_and(|ours| Arc::ptr_eq(&ours.0, &self.0))
    }
}

impl From<Face> for Card {
    fn from(face: Face) -> Self {
        if face.is_built_in() {
            Card { id: face.id.clone(), caption: face.caption.clone(), ..Card::default() }
        } else {
            Card::clone(&face)
        }
    }
}

impl From<Card> for Face {
    fn from(card: Card) -> Self {
        let built_in = deck::find(&card.id).filter(|_| card.picture.is_empty());
        built_in.cloned().unwrap_or_else(|| Face(Arc::new(card)))
    }
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Face {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.id.fmt(formatter)
    }
}

impl Deref for Face {
    type Target = Card;

    fn deref(&self) -> &Card {
        &self.0
    }
}
