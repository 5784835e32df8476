//! A picture, and the words that go with it.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::clue;
use crate::engine::PhotoRef;
use crate::term::text;
use crate::text_file::{Fault, parse_toml};

/// Letters as a reader sees them, in a caption, a tag, a reading or a clue.
const LONGEST_TEXT: usize = 80;
const LONGEST_LIST: usize = 20;

#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
pub struct Card {
    /// The name of its files.
    pub id: String,
    /// What is in the picture, for those who cannot see it. A host may leave it empty.
    pub caption: String,
    /// Things, moods and ideas, a word or two each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// What the picture might stand for, in plain words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<String>,
    /// The clues that a bot may give for it. A bot that is guessing never looks at these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<String>,
    /// SVG.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub picture: String,
    /// In place of `picture`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub photo: Option<PhotoRef>,
}

impl Card {
    /// Whether a bot has anything to match a clue with.
    pub fn is_described(&self) -> bool {
        !(self.caption.is_empty() && self.tags.is_empty() && self.readings.is_empty())
    }
}

/// A caption, for where a card cannot go without words.
pub fn or_no_caption(caption: &str) -> &str {
    if caption.is_empty() { "A picture with no caption" } else { caption }
}

type List = Spanned<Vec<Spanned<String>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CardFile {
    caption: Option<Spanned<String>>,
    tags: Option<List>,
    readings: Option<List>,
    clues: Option<List>,
}

/// Parses a card's TOML file. The caller fills in the id and the picture.
pub fn parse_card(source: &str) -> Result<Card, Fault> {
    let file: CardFile = parse_toml(source)?;
    let one = |what: &str, least: usize, entry: &Spanned<String>| {
        let words = text::clean(entry.get_ref());
        let fits = (least..=LONGEST_TEXT).contains(&text::length(&words));
        let why = format!("A {what} has 1 to {LONGEST_TEXT} letters.");
        if fits { Ok(words) } else { Err(Fault::at(source, entry.span(), why)) }
    };
    let all = |what: &str, list: &Option<List>| match list {
        None => Ok(Vec::new()),
        Some(list) if list.get_ref().len() > LONGEST_LIST => Err(Fault::at(
            source,
            list.span(),
            format!("A card has at most {LONGEST_LIST} {what}s."),
        )),
        Some(list) => list.get_ref().iter().map(|entry| one(what, 1, entry)).collect(),
    };
    let clues = all("clue", &file.clues)?;
    for (words, entry) in clues.iter().zip(file.clues.iter().flat_map(Spanned::get_ref)) {
        clue::check(words).map_err(|why| Fault::at(source, entry.span(), why))?;
    }
    Ok(Card {
        caption: file.caption.map_or(Ok(String::new()), |caption| one("caption", 0, &caption))?,
        tags: all("tag", &file.tags)?,
        readings: all("reading", &file.readings)?,
        clues,
        ..Card::default()
    })
}
