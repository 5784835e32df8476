//! Dixit: give a clue for a picture, so that some will find it among the decoys and some will not.

mod bots;
mod captions;
mod card;
mod cast;
mod clue;
mod coach;
mod dealt_card;
mod deck;
mod deeds;
mod ear;
mod export;
mod host_files;
mod inspection;
mod model;
mod options;
mod remarks;
mod resources;
mod reveal;
mod rules;
mod screen;
mod script;
mod study;
mod tellers;
#[cfg(test)]
mod tests;
mod view;
mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use bots::{EASY, MASTER};
pub use card::parse_card;
use options::Options;
use resources::DixitResources;
use rules::Dixit;
pub use screen::DixitScreen;
pub use script::load::parse_script;
use script::load::{decks_of_blind_scripts, load_script};
use view::{Event, Move, View};

use crate::engine::{
    BotSpec, Character, Deed, Finding, Illegal, Listing, Occupant, OptionSpec, PhotoRef, Seat,
    Settings, ShortForm, Study, Terms, option_name,
};

impl Listing for Dixit {
    const NAME: &'static str = "dixit";
    const TITLE: &'static str = "Dixit";
    const ABOUT: &'static str = "Dream pictures, and clues that only some will follow";
    const SEATS: RangeInclusive<usize> = options::SEATS;
    const OPTIONS: &'static [OptionSpec] = options::SPECS;
    const BOTS: &'static [BotSpec<Self>] = bots::BOTS;
    const USUAL_BOTS: &'static [&'static str] = &[MASTER; 3];
    const EXTRAS: &'static [&'static Character] = cast::EXTRAS;
    const LESSON: &'static str = include_str!("lesson.toml");
    const DEEDS: &'static [Deed<Self>] = deeds::DEEDS;
    const SHORT_FORM: Option<ShortForm> = Some(ShortForm {
        options: &["goal=10"],
        rivals: [&[EASY, EASY], &[EASY, MASTER], &[MASTER, MASTER]],
        favour: "a start of 3 points",
        beginner: EASY,
    });
    const LAST_COLUMNS: &'static [&'static str] = &[export::RATING];

    type Memory = ();

    fn options(settings: &Settings, resources: &DixitResources) -> Result<Options, Illegal> {
        match settings.get("script") {
            Some(name) => load_script(name, settings, &resources.files),
            None => Options::without_script(settings, &resources.files),
        }
    }

    /// A subject may wander through the tavern before a blind study, so its deck is not on offer.
    fn offered(key: &str, DixitResources { files, .. }: &DixitResources) -> Vec<String> {
        let mut decks = if key == "deck" { deck::names(files) } else { Vec::new() };
        if !decks.is_empty() {
            let hidden = decks_of_blind_scripts(files);
            decks.retain(|name| !hidden.contains(&option_name(name)));
        }
        decks
    }

    fn photos(options: &mut Options) -> Vec<&mut PhotoRef> {
        let cards = options.deck.iter_mut().flatten();
        cards.filter_map(|card| Arc::make_mut(card).photo.as_mut()).collect()
    }

    fn inspect(resources: &DixitResources) -> Vec<Finding> {
        inspection::everything(resources)
    }

    fn inspect_deck(name: &str, resources: &DixitResources) -> Option<Vec<Finding>> {
        Some(inspection::deck(name, &resources.files))
    }

    fn terms(options: &Options, occupants: &[Occupant]) -> Result<Terms, Illegal> {
        let mut terms = study::terms(options, occupants)?;
        let with_bots = occupants.iter().any(bots::listens);
        let cards = Vec::from_iter(options.deck.iter().flatten().map(Arc::as_ref));
        terms.notes.extend(captions::shortage(&cards, with_bots));
        if with_bots && !captions::are_mostly_wordless(&cards) {
            terms.notes.push("The bots understand only English.".into());
        } else if with_bots && !terms.practice {
            terms.practice = true;
            terms.notes.push("So this game is for no coins or rating.".into());
        }
        Ok(terms)
    }

    fn study(options: &Options) -> Option<Study> {
        study::of(options)
    }

    fn prepare(resources: &Arc<DixitResources>) {
        resources.model.start_loading();
    }

    fn wait_until_prepared(resources: &DixitResources) {
        resources.model.wait();
    }

    fn is_ready(bot: &str, resources: &DixitResources) -> bool {
        bot != MASTER || !resources.model.is_loading()
    }

    fn notice(resources: &DixitResources) -> Option<String> {
        resources.model.notice()
    }

    /// Without the model a master matches words, exactly as an easy bot does.
    fn rated_as<'a>(bot: &'a str, resources: &DixitResources) -> &'a str {
        if bot == MASTER && !resources.model.is_ready() { EASY } else { bot }
    }

    fn columns(
        options: &Options,
        seat: Seat,
        view: &View,
        mv: Option<&Move>,
        events: &[Event],
        before: usize,
    ) -> Vec<(&'static str, serde_json::Value)> {
        export::columns(options, seat, view, mv, events, before)
    }
}
