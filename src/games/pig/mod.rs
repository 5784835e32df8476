//! Pig: roll one die for as long as you dare, and bank the total before a 1 takes it.

mod bots;
mod cast;
mod coach;
mod deeds;
mod forecast;
mod rules;
mod screen;
mod words;

use std::ops::RangeInclusive;

use rules::{HIGHEST_GOAL, Options, Pig, USUAL_GOAL};
pub use screen::PigScreen;

use crate::engine::{
    BotSpec, Character, Deed, FAVOUR, Illegal, Listing, OptionKind, OptionSpec, Settings, ShortForm,
};

impl Listing for Pig {
    const NAME: &'static str = "pig";
    const TITLE: &'static str = "Pig";
    const ABOUT: &'static str = "One die. Roll as long as you dare; a 1 takes it all";
    const SEATS: RangeInclusive<usize> = 2..=6;
    const OPTIONS: &'static [OptionSpec] = &[OptionSpec {
        key: "goal",
        label: "Points to win",
        kind: OptionKind::Number { min: 10, max: HIGHEST_GOAL, default: USUAL_GOAL, step: 10 },
        about: "Points to bank for the win",
    }];
    const BOTS: &'static [BotSpec<Self>] = bots::BOTS;
    const EXTRAS: &'static [&'static Character] = cast::EXTRAS;
    const USUAL_BOTS: &'static [&'static str] = &["medium"];
    const LESSON: &'static str = include_str!("lesson.toml");
    const DEEDS: &'static [Deed<Self>] = deeds::DEEDS;
    const SHORT_FORM: Option<ShortForm> = Some(ShortForm {
        options: &["goal=60"],
        rivals: [&["medium"], &["master"], &["hard", "master"]],
        favour: "a start of 15 points",
        beginner: "timid",
    });

    type Memory = ();

    fn options(settings: &Settings, _: &()) -> Result<Options, Illegal> {
        let head_start = settings.number(FAVOUR).map(|_| 15);
        Ok(Options { goal: settings.number("goal").unwrap_or(USUAL_GOAL), head_start })
    }
}

/// A game in which the die falls as `faces` says.
#[cfg(test)]
fn rolling(options: &str, seats: usize, faces: &[u32]) -> crate::engine::scene::Scene<Pig> {
    let chance = crate::engine::Chance::scripted(faces.iter().map(|face| face - 1));
    crate::engine::scene::Scene::new(options, seats, chance)
}
