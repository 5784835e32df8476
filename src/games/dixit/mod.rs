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
pub use screen::DixitScreen;
pub use script::parse_script;
use view::{Event, Move, View};

use crate::engine::{
    BotSpec, Deed, GameDirs, Illegal, Listing, Occupant, OptionSpec, Seat, Settings, Terms,
};

impl Listing for Dixit {
    const NAME: &'static str = "dixit";
    const TITLE: &'static str = "Dixit";
    const ABOUT: &'static str = "Dream pictures, and clues that only some will follow";
    const SEATS: RangeInclusive<usize> = 3..=8;
    const OPTIONS: &'static [OptionSpec] = options::SPECS;
    const BOTS: &'static [BotSpec<Self>] = bots::BOTS;
    const USUAL_BOTS: &'static [&'static str] = &["master"; 3];
    const LESSON: &'static str = include_str!("lesson.toml");
    const DEEDS: &'static [Deed<Self>] = deeds::DEEDS;

    type Memory = ();

    fn options(settings: &Settings, dirs: &GameDirs) -> Result<Options, Illegal> {
        match settings.get("script") {
            Some(name) => script::load(name, settings, dirs),
            None => Options::of(settings, dirs),
        }
    }

    fn terms(options: &Options, occupants: &[Occupant]) -> Result<Terms, Illegal> {
        options.check_seats(occupants.len())?;
        study::terms(options, occupants)
    }

    fn prepare(dirs: &std::sync::Arc<GameDirs>) {
        model::prepare(dirs);
    }

    fn wait_until_prepared(_: &GameDirs) {
        model::wait();
    }

    fn notice(_: &GameDirs) -> Option<String> {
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
