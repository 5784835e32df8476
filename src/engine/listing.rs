//! What the tavern offers of a game: its name, seats, options, bots, lesson and deeds.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{
    BotSpec, Character, Coach, Finding, Game, GameMemory, Illegal, Occupant, OptionSpec, PhotoRef,
    Seat, Settings, Study, Words,
};

pub trait Listing: Words + Coach {
    /// What `play` takes, and the key under which games are stored.
    const NAME: &'static str;
    const TITLE: &'static str;
    /// What kind of game it is, in at most 60 columns.
    const ABOUT: &'static str;
    const SEATS: RangeInclusive<usize>;
    const OPTIONS: &'static [OptionSpec];
    /// Weakest first. One is named `master`.
    const BOTS: &'static [BotSpec<Self>];
    /// The bots of a `play` that names none. The first also stands in for an absent traveler.
    const USUAL_BOTS: &'static [&'static str];
    /// Characters who play any bot whose own cast is seated, enough that no two seats share one.
    const EXTRAS: &'static [&'static Character] = &[];
    /// A [`Lesson`](super::Lesson) in TOML.
    const LESSON: &'static str;
    const FEATURED: Option<Featured> = None;
    const DEEDS: &'static [Deed<Self>] = &[];
    /// Without one, the game has no part in the night.
    const SHORT_FORM: Option<super::ShortForm> = None;
    /// Those of its [columns](Listing::columns) that go after the tavern's own, so that no column
    /// of an earlier release moves.
    const LAST_COLUMNS: &'static [&'static str] = &[];

    type Memory: GameMemory;

    /// Turns checked settings into options. This is where a game may read the host's files.
    fn options(settings: &Settings, resources: &Self::Resources) -> Result<Self::Options, Illegal>;

    /// What the host has for an option that takes a name, and would offer to visitors.
    fn offered(_key: &str, _resources: &Self::Resources) -> Vec<String> {
        Vec::new()
    }

    /// Every photograph that a game with these options may show.
    fn photos(_options: &mut Self::Options) -> Vec<&mut PhotoRef> {
        Vec::new()
    }

    /// Checks all the files that the host keeps for this game. Changes and fetches nothing.
    fn inspect(_resources: &Self::Resources) -> Vec<Finding> {
        Vec::new()
    }

    /// The same for one deck, or `None` if this game takes no decks.
    fn inspect_deck(_name: &str, _resources: &Self::Resources) -> Option<Vec<Finding>> {
        None
    }

    /// For a game in which only some rules seat as many as [`Listing::SEATS`]. A table lets the rest
    /// sit out, and [`Listing::terms`] must refuse them.
    fn most_seats(_settings: &Settings) -> usize {
        *Self::SEATS.end()
    }

    /// Whether `occupants` may play with these options, and on what terms.
    fn terms(_options: &Self::Options, _occupants: &[Occupant]) -> Result<Terms, Illegal> {
        Ok(Terms::default())
    }

    /// `Some` if a game with these options is a study.
    fn study(_options: &Self::Options) -> Option<Study> {
        None
    }

    /// Gets ready what the bots need, when the game is wanted. Returns at once, however often called.
    fn prepare(_resources: &Arc<Self::Resources>) {}

    /// Blocks until what [`Listing::prepare`] began has ended, well or not. For the arena.
    fn wait_until_prepared(_resources: &Self::Resources) {}

    /// False while `bot` would only wait for what [`Listing::prepare`] is loading. A table holds
    /// such a bot back, so that it does not take up a thread that other tables' bots need.
    fn is_ready(_bot: &str, _resources: &Self::Resources) -> bool {
        true
    }

    /// What everyone at a table should know of the bots just now, such as a download's progress.
    fn notice(_resources: &Self::Resources) -> Option<String> {
        None
    }

    /// The bot at whose strength `bot` is rated just now: a weaker one, if it lacks a resource.
    fn rated_as<'a>(bot: &'a str, _resources: &Self::Resources) -> &'a str {
        bot
    }

    /// The game's own columns in `export --csv`, for one decision. `view` is what the seat saw, and
    /// `mv` is `None` if its time ran out. `events` is every event of the game, private ones too,
    /// of which the first `before` came before the decision. The same columns for a whole game.
    fn columns(
        _options: &Self::Options,
        _seat: Seat,
        _view: &Self::View,
        _mv: Option<&Self::Move>,
        _events: &[Self::Event],
        _before: usize,
    ) -> Vec<(&'static str, serde_json::Value)> {
        Vec::new()
    }
}

/// An option that a screen's menu starts with, though `play` and `host` do not.
#[derive(Clone, Copy, Debug)]
pub struct Featured {
    /// It is given bare.
    pub key: &'static str,
    /// What `learn GAME KEY` plays in place of [`Listing::LESSON`].
    pub lesson: &'static str,
}

/// How the table must run a game with these options and occupants.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Terms {
    /// Played for no coins, rating or deeds.
    pub practice: bool,
    /// Some window has a clock, so bots wait for the screens to catch up before they move.
    pub timed: bool,
    /// Some window is a [`Moment`](super::Window::Moment), so the game cannot be played over days.
    pub has_race: bool,
    /// The traveler is shown the bots' thoughts.
    pub shows_thoughts: bool,
    /// The seats rearranged: for each new seat, its index among the occupants as given.
    /// Whoever is left out looks on.
    pub order: Option<Vec<usize>>,
    /// House rules to announce to everyone at the start.
    pub notes: Vec<String>,
}

/// An achievement, which a traveler earns once.
pub struct Deed<G: Game> {
    /// Stored, so never changed.
    pub id: &'static str,
    pub title: &'static str,
    /// How to earn it, in at most 50 columns.
    pub about: &'static str,
    pub earned: fn(&Finished<G>) -> bool,
}

/// A game that was played to its end, as one seat knew it.
pub struct Finished<'a, G: Game> {
    pub seat: Seat,
    pub won: bool,
    pub occupants: &'a [Occupant],
    pub view: &'a G::View,
    pub events: &'a [G::Event],
}

impl<G: Game> Finished<'_, G> {
    /// Whether the seat won at a table where `bot` sat.
    pub fn beat(&self, bot: &str) -> bool {
        self.won
            && self
                .occupants
                .iter()
                .any(|occupant| matches!(occupant, Occupant::Bot(b) if b == bot))
    }
}

/// Whether so many may play `G`.
pub fn check_seats<G: Listing>(seats: usize) -> Result<(), Illegal> {
    match (*G::SEATS.start(), *G::SEATS.end()) {
        _ if G::SEATS.contains(&seats) => Ok(()),
        (min, max) if min == max => Err(Illegal(format!("{} seats {min}, not {seats}.", G::TITLE))),
        (min, max) => Err(Illegal(format!("{} seats {min} to {max}, not {seats}.", G::TITLE))),
    }
}

impl<G: Listing> BotSpec<G> {
    /// The game's own bots, and `random`.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        G::BOTS.iter().chain([const { &Self::RANDOM }])
    }

    pub fn named(name: &str) -> Result<&'static Self, Illegal> {
        Self::all().find(|spec| spec.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = super::list(Self::all().map(|spec| spec.name), "and");
            Illegal(format!("{} has no bot called {name}. It has {known}.", G::TITLE))
        })
    }
}
