//! A picture, and the words that go with it.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::clue;
use crate::term::text;
use crate::text_file::{Fault, parse_toml};

/// Letters as a reader sees them, in a caption, a tag, a reading or a clue.
const LONGEST_TEXT: usize = 80;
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
    /// The clues that a bot may give for it. A bot that is guessing never looks at these.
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

/// Parses a card's TOML file. The caller fills in the id and the picture.
pub fn parse_card(source: &str) -> Result<Card, Fault> {
    let file: CardFile = parse_toml(source)?;
    let one = |what: &str, entry: &Spanned<String>| match text::clean(entry.get_ref()) {
        words if (1..=LONGEST_TEXT).contains(&text::length(&words)) => Ok(words),
        _ => Err(Fault::at(
            source,
            entry.span(),
            format!("A {what} has 1 to {LONGEST_TEXT} letters."),
        )),
    };
    let all = |what: &str, list: &Spanned<Vec<Spanned<String>>>| match list.get_ref() {
        entries if (1..=LONGEST_LIST).contains(&entries.len()) => {
            entries.iter().map(|entry| one(what, entry)).collect::<Result<Vec<_>, _>>()
        }
        _ => {
            Err(Fault::at(source, list.span(), format!("A card has 1 to {LONGEST_LIST} {what}s.")))
        }
    };
    let clues = all("clue", &file.clues)?;
    for (words, entry) in clues.iter().zip(file.clues.get_ref()) {
        clue::check(words).map_err(|why| Fault::at(source, entry.span(), why))?;
    }
    Ok(Card {
        caption: one("caption", &file.caption)?,
        tags: all("tag", &file.tags)?,
        readings: file.readings.map_or(Ok(Vec::new()), |list| all("reading", &list))?,
        clues,
        ..Card::default()
    })
}
