//! Dixit: give a clue for a picture, so that some will find it among the decoys and some will not.

mod bots;
mod card;
mod cast;
mod coach;
mod deck;
mod deeds;
mod export;
mod model;
mod options;
mod reveal;
mod rules;
mod screen;
mod script;
mod study;
#[cfg(test)]
mod tests;
mod typed;
mod view;
mod words;

use std::ops::RangeInclusive;

pub use card::parse_card;
use options::Options;
use rules::Dixit;
pub use screen::Table;
pub use script::parse_script;
use view::{Event, Move, View};

use crate::engine::{
    Deed, Illegal, Listing, OptionSpec, Regular, Seat, Settings, Shelf, Sitter, Terms,
};

impl Listing for Dixit {
    const NAME: &'static str = "dixit";
    const TITLE: &'static str = "Dixit";
    const ABOUT: &'static str = "Dream pictures, and clues that only some will follow";
    const SEATS: RangeInclusive<usize> = 3..=8;
    const OPTIONS: &'static [OptionSpec] = options::SPECS;
    const BOTS: &'static [Regular<Self>] = bots::REGULARS;
    const USUAL_BOTS: &'static [&'static str] = &["master"; 3];
    const LESSON: &'static str = include_str!("lesson.toml");
    const DEEDS: &'static [Deed<Self>] = deeds::DEEDS;

    fn options(settings: &Settings, shelf: &Shelf) -> Result<Options, Illegal> {
        match settings.get("script") {
            Some(name) => script::load(name, settings, shelf),
            None => Options::of(settings, shelf),
        }
    }

    fn terms(options: &Options, company: &[Sitter]) -> Result<Terms, Illegal> {
        options.check_seats(company.len())?;
        study::terms(options, company)
    }

    fn prepare(shelf: &Shelf) {
        model::prepare(shelf);
    }

    fn wait_until_prepared() {
        model::wait();
    }

    fn notice() -> Option<String> {
        model::notice()
    }

    fn columns(
        _: &Options,
        seat: Seat,
        view: &View,
        mv: Option<&Move>,
        events: &[Event],
        before: usize,
    ) -> Vec<(&'static str, serde_json::Value)> {
        export::columns(seat, view, mv, events, before)
    }
}
