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
    pub tags: Vec<String>,
    /// What the picture might stand for, in plain words.
    pub readings: Vec<String>,
    /// What a bot may say of it as teller. No listener matches against these.
    pub clues: Vec<String>,
    /// SVG.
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

/// A card in a hand or on the table. In JSON it is an id and a caption, and for a card of the
/// host's own also the picture, so that the history can draw it when its file is gone.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "FaceJson", into = "FaceJson")]
pub struct Face(pub Arc<Card>);

#[derive(Serialize, Deserialize)]
struct FaceJson {
    id: String,
    caption: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

impl From<Face> for FaceJson {
    fn from(face: Face) -> Self {
        let is_built_in = deck::find(&face.id).is_some_and(|ours| Arc::ptr_eq(&ours.0, &face.0));
        let picture = (!is_built_in).then(|| face.picture.clone());
        Self { id: face.id.clone(), caption: face.caption.clone(), picture }
    }
}

impl From<FaceJson> for Face {
    fn from(FaceJson { id, caption, picture }: FaceJson) -> Self {
        deck::find(&id).filter(|_| picture.is_none()).cloned().unwrap_or_else(|| {
            let picture = picture.unwrap_or_default();
            Face(Arc::new(Card { id, caption, picture, ..Card::default() }))
        })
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
