//! Cambio: four cards face down, of which you have seen two. The lowest total wins.

mod board;
mod bots;
mod card;
mod cast;
mod coach;
mod deeds;
pub mod exam;
mod hands;
mod options;
mod refusal;
mod rules;
mod screen;
mod sticking;
mod tally;
#[cfg(test)]
mod tests;
mod view;
mod words;

use std::ops::RangeInclusive;

pub use bots::master::training;
use hands::MOST_SEATS;
use options::{Options, USUAL_SECONDS};
use rules::Cambio;
pub use screen::CambioScreen;
use tally::{MatchRules, PENALTY};

use crate::engine::{
    BotSpec, Character, Deed, FAVOUR, Featured, Illegal, Listing, Occupant, OptionKind, OptionSpec,
    Settings, ShortForm, Terms,
};

impl Listing for Cambio {
    const NAME: &'static str = "cambio";
    const TITLE: &'static str = "Cambio";
    const ABOUT: &'static str = "Four cards face down. Remember them; the lowest total wins";
    const SEATS: RangeInclusive<usize> = 2..=MOST_SEATS;
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec {
            key: "match",
            label: "A match, up to",
            kind: OptionKind::OffOrNumber { min: 30, max: 200, usual: 100, step: 10 },
            about: "Deal after deal, until a score reaches this",
        },
        OptionSpec {
            key: "rules",
            label: "Rules",
            kind: OptionKind::Choice(&["basic", "full"]),
            about: "Full: jokers, sticking, and a last turn",
        },
        OptionSpec {
            key: "seconds",
            label: "Seconds to stick",
            kind: OptionKind::Number { min: 2, max: 10, default: USUAL_SECONDS, step: 1 },
            about: "How long a card may be stuck, under the full rules",
        },
        OptionSpec {
            key: "remember",
            label: "Keep seen cards up",
            kind: OptionKind::Flag,
            about: "Cards that you have seen stay face up",
        },
        OptionSpec {
            key: "reveal",
            label: "Show every card",
            kind: OptionKind::Flag,
            about: "See every card (alone, for practice)",
        },
        OptionSpec {
            key: "agentv",
            label: "Show bots' thoughts",
            kind: OptionKind::Flag,
            about: "See what the bots think (alone, for practice)",
        },
    ];
    const BOTS: &'static [BotSpec<Self>] = bots::BOTS;
    const USUAL_BOTS: &'static [&'static str] = &["classic"];
    const EXTRAS: &'static [&'static Character] = cast::EXTRAS;
    const LESSON: &'static str = include_str!("lesson.toml");
    const FEATURED: Option<Featured> =
        Some(Featured { key: "match", lesson: include_str!("match_lesson.toml") });
    const DEEDS: &'static [Deed<Self>] = deeds::DEEDS;
    const SHORT_FORM: Option<ShortForm> = Some(ShortForm {
        options: &["rules=full", "seconds=5"],
        rivals: [&["easy"], &["classic"], &["master", "easy"]],
        favour: "4 points off your total",
        beginner: "novice",
    });

    type Memory = ();

    fn options(settings: &Settings, _: &()) -> Result<Options, Illegal> {
        Ok(Options {
            full: settings.get("rules") == Some("full"),
            remember: settings.flag("remember"),
            reveal: settings.flag("reveal"),
            agentv: settings.flag("agentv"),
            match_rules: settings
                .number("match")
                .map(|limit| MatchRules { limit: limit as i32, penalty: PENALTY }),
            seconds: settings.number("seconds").unwrap_or(USUAL_SECONDS),
            points_off: settings.number(FAVOUR).map_or(0, |_| 4),
        })
    }

    fn terms(options: &Options, occupants: &[Occupant]) -> Result<Terms, Illegal> {
        let practice = options.reveal || options.agentv;
        if practice && occupants.iter().filter(|occupant| !occupant.is_bot()).count() != 1 {
            return Err(Illegal::new(
                "The options reveal and agentv are for one traveler alone against bots.",
            ));
        }
        let of_match = options.match_rules.map(|MatchRules { limit, penalty }| {
            format!("A match to {limit}. A call scores 0 if it is lowest, and else {penalty} more.")
        });
        let notes = [
            (options.full, "Full rules: jokers, sticking, and a last turn after the call."),
            (options.remember, "Cards that you have seen stay face up for you."),
            (options.reveal, "You see every card, and the bots do not."),
            (options.agentv, "You see what each bot thinks before it moves."),
        ];
        let notes = notes.iter().filter(|(on, _)| *on).map(|(_, note)| note.to_string());
        Ok(Terms {
            practice,
            timed: options.full,
            has_race: options.full,
            shows_thoughts: options.agentv,
            notes: of_match.into_iter().chain(notes).collect(),
            ..Terms::default()
        })
    }
}
