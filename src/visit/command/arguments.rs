//! The types of the commands' arguments, and how each is read from text.

use crate::catalog;
use crate::engine::{OptionKind, OptionSpec, Refusal, Settings};
use crate::erased::GameEntry;
use crate::store::{GameId, Setup, TravelerId};
use crate::table;
use crate::visit::keepsakes::Keepsake;

pub type Game = &'static GameEntry;

pub const DISPLAY_OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        key: "colours",
        label: "Colours",
        kind: OptionKind::Choice(&["auto", "true", "256", "16", "none"]),
        about: "How many colours your terminal has",
    },
    OptionSpec {
        key: "pictures",
        label: "Pictures",
        kind: OptionKind::Choice(&["auto", "sixel", "kitty", "cells"]),
        about: "How your terminal is sent pictures",
    },
    OptionSpec {
        key: "ascii",
        label: "ASCII only",
        kind: OptionKind::Flag,
        about: "No lines or blocks beyond ASCII",
    },
    OptionSpec {
        key: "bell",
        label: "Bell on your turn",
        kind: OptionKind::Choice(&["on", "off"]),
        about: "Rings and notifies on your turn among people",
    },
    OptionSpec {
        key: "mouse",
        label: "Mouse",
        kind: OptionKind::Flag,
        about: "Click rows and hints, and scroll",
    },
    OptionSpec {
        key: "speed",
        label: "Speed",
        kind: OptionKind::Choice(&["usual", "quick", "quickest"]),
        about: "Cuts a game's pauses to a half, or a quarter",
    },
];

/// What follows a command's word.
pub trait Argument: Sized {
    /// `text` has single spaces. `games` are those that are open.
    fn parse(text: &str, games: &[Game]) -> Result<Self, Refusal>;
}

impl<T: Argument> Argument for Option<T> {
    fn parse(text: &str, games: &[Game]) -> Result<Self, Refusal> {
        (!text.is_empty()).then(|| T::parse(text, games)).transpose()
    }
}

impl Argument for String {
    fn parse(text: &str, _: &[Game]) -> Result<Self, Refusal> {
        Ok(text.into())
    }
}

/// `KEY=VALUE` pairs, which the table checks against the game that it has by then.
impl Argument for Vec<String> {
    fn parse(text: &str, _: &[Game]) -> Result<Self, Refusal> {
        Ok(text.split_whitespace().map(String::from).collect())
    }
}

impl Argument for bool {
    fn parse(text: &str, _: &[Game]) -> Result<Self, Refusal> {
        match text.to_lowercase().as_str() {
            "on" => Ok(true),
            "off" => Ok(false),
            _ => Err(Refusal::illegal("That takes on or off.")),
        }
    }
}

impl Argument for Game {
    fn parse(text: &str, games: &[Game]) -> Result<Self, Refusal> {
        catalog::find(text, games.iter().copied())
    }
}

impl Argument for &'static Keepsake {
    fn parse(text: &str, _: &[Game]) -> Result<Self, Refusal> {
        Keepsake::named(text)
    }
}

#[derive(Clone, Copy)]
pub enum Erasing {
    Preview,
    Now,
}

impl Argument for Erasing {
    fn parse(text: &str, _: &[Game]) -> Result<Self, Refusal> {
        match text.to_lowercase().as_str() {
            "me" => Ok(Self::Preview),
            "me now" => Ok(Self::Now),
            _ => {
                Err(Refusal::illegal("You can erase only yourself. To see what would go: erase me"))
            }
        }
    }
}

/// Which leaderboard.
#[derive(Clone, Copy)]
pub enum Board {
    Game(Game),
    Night,
}

impl Argument for Board {
    fn parse(text: &str, games: &[Game]) -> Result<Self, Refusal> {
        match text.eq_ignore_ascii_case("night") {
            true => Ok(Self::Night),
            false => Game::parse(text, games).map(Self::Game),
        }
    }
}

/// Changes to the [`DISPLAY_OPTIONS`].
impl Argument for Settings {
    fn parse(text: &str, _: &[Game]) -> Result<Self, Refusal> {
        let text = text.to_lowercase().replace("colors", "colours");
        Ok(Settings::parse(text.split_whitespace(), DISPLAY_OPTIONS)?)
    }
}

/// A game with its options, and the options of its table.
#[derive(Clone)]
pub struct GameChoice {
    pub entry: Game,
    pub settings: Settings,
    pub house: Settings,
}

impl GameChoice {
    pub fn of(entry: Game) -> Self {
        Self { entry, settings: Settings::default(), house: Settings::default() }
    }

    /// A table for it. One with no `owner` is played against bots, and is not kept.
    pub fn setup(self, owner: Option<TravelerId>) -> Setup {
        Setup { settings: self.settings, house: self.house, ..Setup::new(self.entry.name, owner) }
    }

    /// Takes one `KEY=VALUE`, of the game or of the table.
    fn set(&mut self, word: &str, is_hosted: bool) -> Result<(), Refusal> {
        // Only whether there is an owner matters to the options, not who it is.
        let mut setup = self.clone().setup(is_hosted.then_some(0));
        table::set_option(&mut setup, word, self.entry)?;
        (self.settings, self.house) = (setup.settings, setup.house);
        Ok(())
    }
}

impl Argument for GameChoice {
    fn parse(text: &str, games: &[Game]) -> Result<Self, Refusal> {
        let mut words = text.split(' ');
        let mut choice = Self::of(Game::parse(words.next().unwrap_or(""), games)?);
        words.try_for_each(|word| choice.set(word, true))?;
        Ok(choice)
    }
}

/// Whom to challenge, and to what.
#[derive(Clone)]
pub struct Challenging {
    pub name: String,
    pub game: GameChoice,
}

impl Argument for Challenging {
    /// A name may have spaces, and a game's name in it, so the game is the last word that is one.
    fn parse(text: &str, games: &[Game]) -> Result<Self, Refusal> {
        let words = Vec::from_iter(text.split(' '));
        if words.len() < 2 {
            return Err(Refusal::illegal(
                "Name the traveler, and then the game: challenge NAME GAME",
            ));
        }
        let at = (1..words.len()).rfind(|&at| Game::parse(words[at], games).is_ok());
        let (name, game) = words.split_at(at.unwrap_or(1));
        Ok(Self { name: name.join(" "), game: GameChoice::parse(&game.join(" "), games)? })
    }
}

/// A game with its own options, for a table that has its options already.
#[derive(Clone)]
pub struct NextGame {
    pub entry: Game,
    pub settings: Settings,
}

impl Argument for NextGame {
    fn parse(text: &str, games: &[Game]) -> Result<Self, Refusal> {
        let mut words = text.split(' ');
        let entry = Game::parse(words.next().unwrap_or(""), games)?;
        Ok(Self { entry, settings: Settings::parse(words, entry.options)? })
    }
}

/// A game against bots.
#[derive(Clone)]
pub struct Lineup {
    pub game: GameChoice,
    /// If there are none, the game's usual bots play.
    pub bots: Vec<&'static str>,
}

impl Lineup {
    pub fn usual(entry: Game) -> Self {
        Self { game: GameChoice::of(entry), bots: Vec::new() }
    }

    /// Whether nothing but the game was chosen.
    pub fn is_usual(&self) -> bool {
        let unset = |settings: &Settings| *settings == Settings::default();
        self.bots.is_empty() && unset(&self.game.settings) && unset(&self.game.house)
    }
}

impl Argument for Lineup {
    fn parse(text: &str, games: &[Game]) -> Result<Self, Refusal> {
        let mut words = text.split(' ');
        let mut lineup = Self::usual(Game::parse(words.next().unwrap_or(""), games)?);
        for word in words {
            match lineup.game.set(word, false) {
                Err(_) if !word.contains('=') => {
                    lineup.bots.push(lineup.game.entry.bot(word)?.name)
                }
                set => set?,
            }
        }
        Ok(lineup)
    }
}

/// Which finished game to go through, and which page of a very long one.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Past {
    /// `None` for the latest.
    pub number: Option<GameId>,
    /// From 0.
    pub page: usize,
}

impl Past {
    pub fn numbered(number: GameId) -> Self {
        Self { number: Some(number), page: 0 }
    }

    pub fn not_in_history() -> Refusal {
        Refusal::unknown("That is not the number of a game in your history.")
    }
}

impl Argument for Past {
    fn parse(text: &str, _: &[Game]) -> Result<Self, Refusal> {
        if text.is_empty() {
            return Ok(Self::default());
        }
        let (number, page) = text.split_once(' ').unwrap_or((text, "1"));
        let number = number.trim_start_matches('#').parse().map_err(|_| Self::not_in_history())?;
        let page = page.parse::<u16>().ok().and_then(|page| page.checked_sub(1));
        let page = page.ok_or_else(|| Refusal::illegal("A page is a number from 1."))?;
        Ok(Self { number: Some(number), page: page.into() })
    }
}
