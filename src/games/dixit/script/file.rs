//! A script as a host writes it. Every value keeps its span in the file, so that a fault has a line.

use serde::Deserialize;
use toml::Spanned;

use super::super::host_files::HostFiles;
use super::super::options::{Options, SPECS};
use super::Role;
use super::numbering::Order;
use crate::engine::Settings;
use crate::text_file::{Fault, whole_number};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ScriptFile {
    #[serde(deserialize_with = "whole_number")]
    pub rounds: Spanned<usize>,
    pub seats: Spanned<Vec<Role>>,
    #[serde(default)]
    pub options: Vec<Spanned<String>>,
    #[serde(default)]
    pub stupid_rounds: Vec<Spanned<RoundNumber>>,
    pub order: Option<Order>,
    pub consent: Option<Spanned<String>>,
    #[serde(default)]
    pub blind: bool,
    pub question: Option<Spanned<String>>,
    #[serde(default)]
    pub share: Vec<Share>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Share {
    pub cards: Spanned<Vec<Spanned<CardName>>>,
    #[serde(default)]
    pub tells: Vec<Tell>,
    #[serde(default)]
    pub stupid: Vec<Spanned<CardName>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tell {
    pub card: Spanned<CardName>,
    pub topic: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub struct RoundNumber(#[serde(deserialize_with = "whole_number")] pub usize);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a card's number, or its id in quotes")]
pub enum CardName {
    Number(usize),
    Id(String),
}

impl ScriptFile {
    /// Each number by which it names a card, those of the cards that are told first.
    pub fn numbers(&self) -> Vec<usize> {
        let told = self.share.iter().flat_map(|share| &share.tells).map(|tell| &tell.card);
        let dealt = self.share.iter().flat_map(|share| share.cards.get_ref());
        let number = |name: &Spanned<CardName>| match name.get_ref() {
            CardName::Number(number) => Some(*number),
            CardName::Id(_) => None,
        };
        told.chain(dealt).filter_map(number).collect()
    }

    /// Its own options. [`ScriptFile::options`] reports any that is at fault.
    pub fn settings(&self) -> Settings {
        let words = self.options.iter().map(|word| word.get_ref().as_str());
        Settings::parse(words, SPECS).unwrap_or_default()
    }

    /// `given` are the options given at the table, which may add to the script's but not differ.
    pub fn options(
        &self,
        source: &str,
        given: &Settings,
        files: &HostFiles,
    ) -> Result<Options, Fault> {
        let mut settings = given.clone();
        for word in &self.options {
            let fault = |why: String| Fault::at(source, word.span(), why);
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
        Options::without_script(&settings, files)
            .map_err(|why| Fault::at(source, deck.map_or(0..0, Spanned::span), why))
    }
}
