//! A script as it is typed. Every value keeps its place in the file, so that a fault has a line.

use serde::Deserialize;
use toml::Spanned;

use super::super::options::{Options, SPECS};
use super::super::typed::{Fault, Typed};
use super::Role;
use crate::engine::{GameDirs, Settings};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct File {
    pub rounds: Spanned<usize>,
    pub seats: Spanned<Vec<Role>>,
    #[serde(default)]
    pub options: Vec<Spanned<String>>,
    #[serde(default)]
    pub stupid_rounds: Vec<Spanned<usize>>,
    #[serde(default)]
    pub share: Vec<Share>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Share {
    pub cards: Spanned<Vec<Spanned<Named>>>,
    #[serde(default)]
    pub tells: Vec<Tell>,
    #[serde(default)]
    pub stupid: Vec<Spanned<Named>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tell {
    pub card: Spanned<Named>,
    pub topic: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a card's number, or its id in quotes")]
pub enum Named {
    Number(usize),
    Id(String),
}

impl File {
    /// `given` are the options typed at the table, which may add to the script's but not differ.
    pub fn options(
        &self,
        typed: Typed,
        given: &Settings,
        dirs: &GameDirs,
    ) -> Result<Options, Fault> {
        let mut settings = given.clone();
        for word in &self.options {
            let fault = |why: String| typed.fault(word.span(), why);
            settings.set(word.get_ref(), SPECS).map_err(|why| fault(why.0))?;
            if settings.get("script") != given.get("script") {
                return Err(fault("A script cannot name another.".into()));
            }
            if let Some(lost) = given.words().iter().find(|given| !settings.words().contains(given))
            {
                return Err(fault(format!("The script fixes {word}. Leave out {lost}.")));
            }
        }
        let deck = self.options.iter().find(|word| word.get_ref().starts_with("deck"));
        Options::of(&settings, dirs)
            .map_err(|why| typed.fault(deck.map_or(0..0, Spanned::span), why))
    }
}
