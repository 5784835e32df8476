//! The bots of Pig. Each answers one question: with this much at risk, hold?

pub mod solver;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rand::RngExt;

use super::cast::{ABBESS, GOOSE_GIRL, MILLER, SMITH};
use super::rules::{Move, Pig};
use crate::engine::{Bot, BotSpec, Knowledge, Occupant, Rng, Seat};

pub const BOTS: &[BotSpec<Pig>] = &[
    BotSpec {
        name: "easy",
        about: "Holds whenever the fancy takes her",
        cast: &[&GOOSE_GIRL],
        knobs: &[],
        make: |_| Arc::new(Policy(one_time_in_four)),
    },
    BotSpec {
        name: "medium",
        about: "Holds at 20, whatever the score",
        cast: &[&MILLER],
        knobs: &[],
        make: |_| Arc::new(Policy(at_twenty)),
    },
    BotSpec {
        name: "hard",
        about: "Keeps pace, then races for the goal",
        cast: &[&SMITH],
        knobs: &[],
        make: |_| Arc::new(Policy(end_race_or_keep_pace)),
    },
    BotSpec {
        name: "master",
        about: "Never makes a mistake, one against one",
        cast: &[&ABBESS],
        knobs: &[],
        make: |_| Arc::new(Policy(optimal)),
    },
    BotSpec {
        name: "timid",
        about: "Holds at 10, as many beginners do",
        cast: &[],
        knobs: &[],
        make: |_| Arc::new(Policy(|race| f64::from(race.turn_total >= 10))),
    },
];

/// A game as a race between whoever has the die and one rival. It counts the points that each has
/// still to bank, so the same race is the same problem at any goal.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    pub needs: u32,
    pub rival_needs: u32,
    pub turn_total: u32,
}

impl Race {
    pub fn against(rival: Seat, game: &Pig) -> Self {
        let needs = |seat| game.goal.saturating_sub(game.score(seat));
        Self { needs: needs(game.turn), rival_needs: needs(rival), turn_total: game.turn_total }
    }

    pub fn against_the_leader(game: &Pig) -> Self {
        Self::against(game.chief_rival(game.turn), game)
    }
}

/// A bot, as the chance that it holds where there is a real choice.
#[derive(Clone, Copy)]
pub struct Policy(fn(Race) -> f64);

impl Policy {
    /// A person is taken to play perfectly, and `random` to toss a coin.
    pub fn of(occupant: &Occupant) -> Self {
        let Occupant::Bot(bot) = occupant else { return Self(optimal) };
        Self(match bot.as_str() {
            "easy" => one_time_in_four,
            "medium" => at_twenty,
            "hard" => end_race_or_keep_pace,
            "random" => |_| 0.5,
            _ => optimal,
        })
    }

    pub fn answer(self, race: Race, rng: &mut Rng) -> Move {
        if rng.random_bool(self.chance_of_holding(race)) { Move::Hold } else { Move::Roll }
    }

    fn chance_of_holding(self, race: Race) -> f64 {
        match race.turn_total {
            0 => 0.0,
            enough if enough >= race.needs => 1.0,
            _ => self.0(race),
        }
    }
}

impl Bot<Pig> for Policy {
    fn choose(&self, known: &Knowledge<Pig>, rng: &mut Rng) -> Move {
        self.answer(Race::against_the_leader(known.view), rng)
    }
}

fn one_time_in_four(_: Race) -> f64 {
    0.25
}

fn at_twenty(race: Race) -> f64 {
    f64::from(race.turn_total >= 20)
}

/// Neller and Presser's rule. Their end race starts at 71 of 100, which is 29 from any goal.
fn end_race_or_keep_pace(race: Race) -> f64 {
    let end_race = race.needs.min(race.rival_needs) <= 29;
    let behind = i64::from(race.needs) - i64::from(race.rival_needs);
    // Adding half of 8 before rounding down rounds to the nearest, halves up.
    let pace = 21 + (behind + 4).div_euclid(8);
    f64::from(!end_race && i64::from(race.turn_total) >= pace)
}

fn optimal(race: Race) -> f64 {
    f64::from(solver::odds(race).best() == Move::Hold)
}
