//! What the bots have in common: each recalls the game so far, and rates its moves.

use super::memory::{Memory, TrackedCard};
use crate::engine::{Bot, Choice, Knowledge, Rng};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Belief, Event, Move, Phase, Rating, Thoughts};

/// Only a call ends a deal of a match, so every bot calls after this many turns of its own.
const PATIENCE: u32 = 30;

/// The move and the thoughts that `agentv` shows come from the same calls, so they always agree.
pub trait Strategy: Send + Sync {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory;

    /// The moves that it considers, the best first.
    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, rng: &mut Rng) -> Vec<Rating>;
}

pub struct StrategyBot<S>(pub S);

impl<S: Strategy> StrategyBot<S> {
    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, rng: &mut Rng) -> Vec<Rating> {
        match is_out_of_patience(known, memory) {
            true => unrated(Move::Cambio),
            false => self.0.rate(known, memory, rng),
        }
    }
}

impl<S: Strategy> Bot<Cambio> for StrategyBot<S> {
    fn choose(&self, known: &Knowledge<Cambio>, rng: &mut Rng) -> Move {
        self.rate(known, &self.0.recall(known), rng)[0].mv
    }

    fn choose_aloud(&self, known: &Knowledge<Cambio>, rng: &mut Rng) -> Choice<Cambio> {
        let memory = self.0.recall(known);
        let ratings = self.rate(known, &memory, rng);
        let mv = ratings[0].mv;
        let belief = |tracked: &TrackedCard| {
            Some(Belief { card: tracked.card, points: memory.expects(tracked) })
        };
        let beliefs = memory.hands.map(belief).0;
        let thoughts = Thoughts { seat: known.seat, drawn: known.view.drawn, beliefs, ratings };
        // A sticking window is too short to read thoughts in.
        let thoughts = (known.view.phase != Phase::Stick).then_some(Event::Thoughts(thoughts));
        Choice { mv, thoughts }
    }
}

pub fn is_out_of_patience(known: &Knowledge<Cambio>, memory: &Memory) -> bool {
    memory.turns >= PATIENCE && known.moves.contains(&Move::Cambio)
}

/// A move that was chosen by a rule, with no estimate of its chance.
pub fn unrated(mv: Move) -> Vec<Rating> {
    vec![Rating { mv, win: None }]
}
