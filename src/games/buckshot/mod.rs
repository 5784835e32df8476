//! Buckshot Roulette: two players, one shotgun, and shells in an order that neither knows.

mod bots;
mod cast;
mod coach;
mod deeds;
mod events;
mod items;
mod options;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod view;
mod words;

use std::ops::RangeInclusive;

use options::Options;
use rules::Buckshot;
pub use screen::BuckshotScreen;

use crate::engine::{
    BotSpec, Deed, FAVOUR, Illegal, Listing, Occupant, OptionKind, OptionSpec, Settings, ShortForm,
    Terms,
};

impl Listing for Buckshot {
    const NAME: &'static str = "buckshot";
    const TITLE: &'static str = "Buckshot Roulette";
    const ABOUT: &'static str = "One shotgun, live shells and blanks. Count, and keep calm";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec {
            key: "survive",
            label: "Survive all rounds",
            kind: OptionKind::Flag,
            about: "The first seat must win all three rounds",
        },
        OptionSpec {
            key: "quick",
            label: "One round",
            kind: OptionKind::Flag,
            about: "One round of six lives decides the game",
        },
        OptionSpec {
            key: "rules",
            label: "Rules",
            kind: OptionKind::Choice(&["basic", "arcade"]),
            about: "Arcade: cuffs, kept items, and extra turns",
        },
    ];
    const BOTS: &'static [BotSpec<Self>] = bots::BOTS;
    const USUAL_BOTS: &'static [&'static str] = &["classic"];
    const LESSON: &'static str = include_str!("lesson.toml");
    const DEEDS: &'static [Deed<Self>] = deeds::DEEDS;
    const SHORT_FORM: Option<ShortForm> = Some(ShortForm {
        options: &["quick"],
        rivals: [&["easy"], &["classic"], &["master"]],
        favour: "a rival who starts a life down",
        beginner: "easy",
    });

    type Memory = ();

    fn options(settings: &Settings, _: &()) -> Result<Options, Illegal> {
        let arcade = settings.get("rules") == Some("arcade");
        let (survive, quick) = (settings.flag("survive"), settings.flag("quick"));
        if survive && quick {
            return Err(Illegal::new("The option survive needs three rounds, so leave out quick."));
        }
        Ok(Options { survive, arcade, quick, favour: settings.number(FAVOUR) == Some(1) })
    }

    fn terms(options: &Options, _: &[Occupant]) -> Result<Terms, Illegal> {
        let survive = options.survive.then_some("The first seat must win all three rounds.");
        let quick = options.quick.then_some("One round decides the game.");
        let arcade = options
            .arcade
            .then_some("Arcade rules: a blank at yourself keeps the turn, and items are kept.");
        let notes = survive.into_iter().chain(quick).chain(arcade).map(String::from).collect();
        Ok(Terms { notes, ..Terms::default() })
    }

    fn prepare(_: &std::sync::Arc<()>) {
        bots::exact::begin_solving();
    }

    fn wait_until_prepared(_: &()) {
        bots::exact::finish_solving();
    }
}
