//! Buckshot Roulette: one shotgun, and shells in an order that nobody knows.

mod bots;
mod by_seat;
mod cast;
mod coach;
mod deeds;
mod events;
mod items;
mod moves;
mod options;
mod refusal;
mod rules;
mod screen;
mod shells;
#[cfg(test)]
mod tests;
mod view;
mod words;

use std::ops::RangeInclusive;

use by_seat::MOST_SEATS;
use options::Options;
use rules::Buckshot;
pub use screen::BuckshotScreen;

use crate::engine::{
    BotSpec, Character, Deed, FAVOUR, Illegal, Listing, Occupant, OptionKind, OptionSpec, Settings,
    ShortForm, Terms,
};

impl Listing for Buckshot {
    const NAME: &'static str = "buckshot";
    const TITLE: &'static str = "Buckshot Roulette";
    const ABOUT: &'static str = "One shotgun, live shells and blanks. Count, and keep calm";
    const SEATS: RangeInclusive<usize> = 2..=MOST_SEATS;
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
            kind: OptionKind::Choice(&["basic", "arcade", "double"]),
            about: "Arcade: cuffs and extra turns. Double: 4 seats, 9 items",
        },
    ];
    const BOTS: &'static [BotSpec<Self>] = bots::BOTS;
    const USUAL_BOTS: &'static [&'static str] = &["classic"];
    const EXTRAS: &'static [&'static Character] = cast::EXTRAS;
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
        let double = settings.get("rules") == Some("double");
        let arcade = double || settings.get("rules") == Some("arcade");
        let (survive, quick) = (settings.flag("survive"), settings.flag("quick"));
        if survive && quick {
            return Err(Illegal::new("The option survive needs three rounds, so leave out quick."));
        }
        Ok(Options { survive, arcade, double, quick, favour: settings.number(FAVOUR) == Some(1) })
    }

    fn most_seats(settings: &Settings) -> usize {
        if settings.get("rules") == Some("double") { MOST_SEATS } else { 2 }
    }

    fn terms(options: &Options, occupants: &[Occupant]) -> Result<Terms, Illegal> {
        if occupants.len() > 2 && !options.double {
            let (title, seats) = (Self::TITLE, occupants.len());
            return Err(Illegal(format!(
                "{title} seats 2, not {seats}. With rules=double it seats up to {MOST_SEATS}."
            )));
        }
        let double = options
            .double
            .then_some("The long table adds the phone, the inverter, adrenaline and medicine.");
        let survive = options.survive.then_some("The first seat must win all three rounds.");
        let quick = options.quick.then_some("One round decides the game.");
        let arcade = options
            .arcade
            .then_some("Arcade rules: a blank at yourself keeps the turn, and items are kept.");
        let notes = survive
            .into_iter()
            .chain(quick)
            .chain(arcade)
            .chain(double)
            .map(String::from)
            .collect();
        Ok(Terms { notes, ..Terms::default() })
    }

    fn prepare(_: &std::sync::Arc<()>) {
        bots::exact::begin_solving();
    }

    fn wait_until_prepared(_: &()) {
        bots::exact::finish_solving();
    }
}
