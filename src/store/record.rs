//! What is stored of travelers and games. Those that are kept as JSON may gain a field with a
//! default, but never lose or rename one.

use serde::{Deserialize, Serialize};

use crate::engine::{Json, Names, Occupant, Seat, Settings, Told};

/// Random, so that a guest has one before they have a row.
pub type TravelerId = i64;
/// Counts up from 1.
pub type GameId = i64;

/// What the tavern remembers for a traveler, beside their games.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub story_seen: bool,
    pub display: Settings,
    /// With the name that each had at the time.
    pub muted: Vec<(TravelerId, String)>,
    /// The games that they have sat down to, or been taught.
    pub met: Vec<String>,
    /// The last day, counted from 1970, on which they answered the puzzle.
    pub puzzle_day: i64,
    pub streak: u32,
    pub best_streak: u32,
}

impl Profile {
    pub fn has_muted(&self, traveler: TravelerId) -> bool {
        self.muted.iter().any(|(muted, _)| *muted == traveler)
    }

    /// The days running on which the puzzle was solved, unless one has been missed before `day`.
    pub fn streak_on(&self, day: i64) -> u32 {
        if self.puzzle_day >= day - 1 { self.streak } else { 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    pub id: GameId,
    pub code: String,
    pub game: String,
    pub settings: Settings,
    pub options: Json,
    /// The game's memory of the traveler in seat 0, if it filled in any of the settings.
    pub memory: Option<Json>,
    /// A study is never cleared for being called off or forgotten. Also set for games of format 1.
    pub study: bool,
    /// Not rated: it is `practice`, or somebody took a hint before their first move.
    pub hinted: bool,
    /// A higher stake, which left the purse of its one person at the deal. 0 for the usual stake.
    pub wager: i64,
    pub started: i64,
    pub ended: Option<i64>,
    pub seats: Vec<SeatRecord>,
    pub steps: Vec<Step>,
}

impl Record {
    pub fn names(&self) -> Names {
        let occupant = |seat: &SeatRecord| seat.bot.clone().map_or(Occupant::Person, Occupant::Bot);
        Names::new(self.seats.iter().map(|seat| (seat.name.clone(), occupant(seat))))
    }

    pub fn seat_of(&self, traveler: TravelerId) -> Option<Seat> {
        self.seats.iter().position(|seat| seat.traveler == Some(traveler))
    }

    /// Who answered one of a step's questions.
    pub fn decided_by(&self, step: &Step, asked: &Asked) -> By {
        match asked.by {
            Some(by) => by,
            None if step.words.is_none() => By::Clock,
            None if self.seats[asked.seat].bot.is_some() => By::Bot,
            None => By::Person,
        }
    }

    pub fn winners(&self) -> Vec<Seat> {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].won).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct SeatRecord {
    pub name: String,
    pub traveler: Option<TravelerId>,
    pub bot: Option<String>,
    /// A visitor's own program had the seat.
    pub program: bool,
    pub resigned: bool,
    pub won: bool,
    /// Gained or lost.
    pub coins: i64,
    /// The game has moved this seat's rating. It can, before it has ended, by counting as lost.
    pub rated: bool,
    /// They took a hint after their first move, so the game cannot raise their rating.
    pub hinted: bool,
    /// The step that holds the first secret which the game shows once, and they have not seen.
    pub unseen: Option<usize>,
}

/// The deal, a move, or a clock running out. It holds all that the history, a review and an export
/// need, so a finished game is never run again.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    /// The move of the one seat in `asked`. `None` for the deal and for a clock.
    pub words: Option<String>,
    /// Who made the move, or who let the clock run out.
    pub asked: Vec<Asked>,
    pub chance: Vec<u32>,
    pub told: Vec<Told<Json>>,
    /// Every hand face up, after the step.
    #[serde(rename = "bare")]
    pub hands: Vec<String>,
    /// Among people, the seats that are to move next, so that `turns` need not replay the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<Seat>,
}

/// A question as one seat had it.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Asked {
    pub seat: Seat,
    pub view: Json,
    /// Kept only where a person chose, since nobody reviews a bot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<String>,
    /// How long the answer took, from when the question was shown.
    pub millis: u64,
    /// Set where a bot made a person's move for them. [`Record::decided_by`] gives the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<By>,
}

/// Who made a decision.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum By {
    Person,
    Bot,
    /// A bot, for a person who was away or had resigned.
    StandIn,
    /// The time ran out, and the rules or a bot chose.
    Clock,
}
