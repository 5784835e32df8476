//! What a game can do to its players' ratings: the rules for hints, and the bots' strengths.

use super::game::Match;
use super::options::{HINTS, PRACTICE};
use super::update::HintCost;
use crate::engine::Seat;
use crate::erased::GameEntry;
use crate::store::{Rated, Setup};

/// A game's weakest and strongest bots, with the rest evenly between. A newcomer starts at 25.
const WEAKEST: f64 = 19.0;
const STRONGEST: f64 = 33.0;
const RANDOM: f64 = 10.0;

pub struct Stakes {
    /// The host has set `hints` or `practice`.
    hints_among_people: bool,
    /// The game counts toward the night, and not for coins or rating.
    pub is_night: bool,
    /// By seat: the least strength at which its bot has moved.
    weakest: Vec<Option<f64>>,
}

impl Stakes {
    pub fn new(game: &Match, setup: &Setup) -> Self {
        let hints_among_people = setup.house.flag(HINTS.key) || setup.house.flag(PRACTICE.key);
        Self {
            hints_among_people,
            is_night: setup.night().is_some(),
            weakest: vec![None; game.record.seats.len()],
        }
    }

    /// `None` if the table plays without hints.
    pub fn hint_cost(&self, game: &Match, seat: Seat) -> Option<HintCost> {
        let cost = match rated(game, seat) {
            Rated::No | Rated::OnlyDown => HintCost::Free,
            Rated::Fully if game.has_moved(seat) => HintCost::NoGain,
            Rated::Fully => HintCost::Unrates,
        };
        let is_blind = game.study.as_ref().is_some_and(|study| study.blind);
        let is_barred = self.is_night || game.record.wager > 0 || is_blind;
        (!is_barred && (self.hints_among_people || !game.is_among_people())).then_some(cost)
    }

    /// A bot may lack a resource for part of a game, and then counts as a weaker one.
    pub fn note_bot_move(&mut self, game: &Match, seat: Seat) {
        let now = strength_now(game, seat);
        self.weakest[seat] = Some(self.weakest[seat].map_or(now, |before| before.min(now)));
    }

    /// By seat. That of a person means nothing.
    pub fn strengths(&self, game: &Match) -> Vec<f64> {
        let strength = |seat: Seat| self.weakest[seat].unwrap_or_else(|| strength_now(game, seat));
        game.names.seats().map(strength).collect()
    }
}

pub fn rated(game: &Match, seat: Seat) -> Rated {
    let own = &game.record.seats[seat];
    if game.terms.practice || game.record.hinted || own.rated {
        Rated::No
    } else if own.hinted {
        Rated::OnlyDown
    } else {
        Rated::Fully
    }
}

/// Whether the game still counts for the rating of anybody who plays it.
pub fn is_rated(game: &Match) -> bool {
    game.players().any(|(seat, _)| rated(game, seat) != Rated::No)
}

fn strength_now(game: &Match, seat: Seat) -> f64 {
    let bot = game.record.seats[seat].bot.as_deref();
    bot.map_or(RANDOM, |bot| strength_of(game.entry, game.entry.rules.rated_as(bot)))
}

fn strength_of(entry: &GameEntry, bot: &str) -> f64 {
    let ranked = entry.ranked_bots();
    ranked.iter().rev().position(|ranked| ranked.name == bot).map_or(RANDOM, |below_the_best| {
        let share = below_the_best as f64 / (ranked.len() - 1).max(1) as f64;
        STRONGEST - (STRONGEST - WEAKEST) * share
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_bots_span_the_strengths_and_random_is_below_them() {
        for entry in crate::catalog::GAMES.iter() {
            let strengths = ["random", "easy", "master"].map(|bot| strength_of(entry, bot));
            assert_eq!(strengths, [RANDOM, WEAKEST, STRONGEST], "{}", entry.name);
        }
    }
}
