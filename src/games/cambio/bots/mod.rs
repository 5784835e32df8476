//! The bots. Each rebuilds its memory from its seat's events, so any can take over in mid-game.
//!
//! `memory` follows the cards. For `classic`, `dealer` fills in what is unknown at random, which
//! makes a `deal` that can be played on, by `thumb` or by search. `master` keeps `odds` instead.

mod classic;
mod deal;
mod dealer;
mod discount;
mod easy;
pub mod master;
mod memory;
mod odds;
#[cfg(test)]
mod tests;
mod thumb;
mod weights;

use std::sync::Arc;

use self::memory::{Memory, Trace};
use super::cast::{CAPTAIN, COUNTESS, PARROT};
use super::rules::Cambio;
use super::view::{Belief, Event, Move, Phase, Rating, Thoughts};
use crate::engine::{Bot, BotSpec, Choice, Knowledge, Rng};

pub const BOTS: &[BotSpec<Cambio>] = &[
    BotSpec {
        name: "easy",
        about: "Plays by rules of thumb, and forgets cards",
        cast: &[&PARROT],
        knobs: &[],
        make: |_| Arc::new(Minded(easy::Parrot)),
    },
    BotSpec {
        name: "classic",
        about: "Remembers every card, and searches ahead",
        cast: &[&CAPTAIN],
        knobs: classic::KNOBS,
        make: |knobs| Arc::new(Minded(classic::Captain::new(knobs))),
    },
    BotSpec {
        name: "master",
        about: "Reads your hand from what you keep and throw",
        cast: &[&COUNTESS],
        knobs: &[],
        make: |_| Arc::new(Minded(master::Countess)),
    },
];

/// A way of thinking. It is one and the same whether or not anyone looks inside.
trait Mind: Send + Sync {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory;

    /// The moves that it considers, the best first.
    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, rng: &mut Rng) -> Vec<Rating>;
}

struct Minded<M>(M);

impl<M: Mind> Bot<Cambio> for Minded<M> {
    fn choose(&self, known: &Knowledge<Cambio>, rng: &mut Rng) -> Move {
        self.0.rate(known, &self.0.recall(known), rng)[0].mv
    }

    fn choose_aloud(&self, known: &Knowledge<Cambio>, rng: &mut Rng) -> Choice<Cambio> {
        let memory = self.0.recall(known);
        let ratings = self.0.rate(known, &memory, rng);
        let mv = ratings[0].mv;
        let belief =
            |trace: &Trace| Some(Belief { card: trace.card, points: memory.expects(trace) });
        let beliefs = memory.hands.map(belief).0;
        let thoughts = Thoughts { seat: known.seat, drawn: known.view.drawn, beliefs, ratings };
        // Three seconds are too few to read in.
        let thoughts = (known.view.phase != Phase::Stick).then_some(Event::Thoughts(thoughts));
        Choice { mv, thoughts }
    }
}

fn by_thumb(mv: Move) -> Vec<Rating> {
    vec![Rating { mv, win: None }]
}
