//! Swindlestones: liar's dice with four metals.
//!
//! Read [`dice`] and [`rules`] first, then [`words`] and [`screen`]. This file lists the game.

mod bots;
mod cast;
mod coach;
mod counts;
mod cues;
mod dice;
mod fooled;
mod ladder;
mod odds;
mod reading;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod words;

use std::ops::RangeInclusive;

pub use bots::master::{exploitability, training};
use rules::{OLD_MAN, Options, Reveal, Swindlestones, reveals};
pub use screen::SwindlestonesScreen;

use crate::engine::{
    BotSpec, Character, Deed, FAVOUR, Finished, Illegal, Listing, OptionKind, OptionSpec, Settings,
    ShortForm,
};

const USUAL_DICE: u32 = 5;
pub const MOST_DICE: u32 = 8;
const MOST_SEATS: usize = 6;

impl Listing for Swindlestones {
    const NAME: &'static str = "swindlestones";
    const TITLE: &'static str = "Swindlestones";
    const ABOUT: &'static str = "Bid on dice that you cannot see, and call the liar";
    const SEATS: RangeInclusive<usize> = 2..=MOST_SEATS;
    const OPTIONS: &'static [OptionSpec] = &[OptionSpec {
        key: "dice",
        label: "Dice each",
        kind: OptionKind::Number { min: 1, max: MOST_DICE, default: USUAL_DICE, step: 1 },
        about: "How many dice each player starts with",
    }];
    const BOTS: &'static [BotSpec<Self>] = bots::BOTS;
    const EXTRAS: &'static [&'static Character] = cast::EXTRAS;
    const USUAL_BOTS: &'static [&'static str] = &[OLD_MAN];
    const LESSON: &'static str = include_str!("lesson.toml");
    const DEEDS: &'static [Deed<Self>] = &[
        Deed {
            id: "clean-sweep",
            title: "Clean Sweep",
            about: "Win with 3 dice or more, and lose none",
            earned: |game| game.won && dice_lost(game) == 0 && game.view.dice.size() >= 3,
        },
        Deed {
            id: "last-stone",
            title: "Last Stone Standing",
            about: "Win after being down to 1 die against 3 or more",
            earned: |game| game.won && reveals(game.events).any(|reveal| is_cornered(game, reveal)),
        },
        Deed {
            id: "top-of-the-ladder",
            title: "Top of the Ladder",
            about: "Beat the Old Man at 8 dice each",
            earned: |game| {
                game.beat(OLD_MAN)
                    && u32::from(game.view.dice.size()) + dice_lost(game) == MOST_DICE
            },
        },
        Deed {
            id: "widows-mite",
            title: "The Widow's Mite",
            about: "Beat the Widow",
            earned: |game| game.beat("master"),
        },
    ];

    const SHORT_FORM: Option<ShortForm> = Some(ShortForm {
        options: &["dice=3"],
        rivals: [&["easy"], &[OLD_MAN], &["master"]],
        favour: "a die more",
        beginner: "beginner",
    });

    type Memory = ladder::Ladder;

    fn options(settings: &Settings, _: &()) -> Result<Options, Illegal> {
        let dice = settings.number("dice").unwrap_or(USUAL_DICE) as u8;
        Ok(Options { dice, extra_dice: settings.number(FAVOUR).map(|_| 1) })
    }
}

fn dice_lost(game: &Finished<Swindlestones>) -> u32 {
    reveals(game.events).filter(|reveal| reveal.loser == game.seat).count() as u32
}

/// Whether the seat had one die in this round, against a hand of three or more.
fn is_cornered(game: &Finished<Swindlestones>, reveal: &Reveal) -> bool {
    reveal.hands[game.seat].size() == 1 && reveal.hands.iter().any(|hand| hand.size() >= 3)
}
