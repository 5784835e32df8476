//! Reads `clues` in the others' moves, which give a `position`: the odds on every card. `lookahead`
//! plays each move on until the bot would learn something new, and there a `network` turns the
//! position's `features` into a chance of winning. `training` makes the networks.

mod clues;
mod episode;
mod features;
mod lookahead;
mod network;
mod optimiser;
mod position;
#[cfg(test)]
mod tests;
pub mod training;

use std::sync::LazyLock;

use self::network::{NARROW, Network, WIDE};
use self::position::Position;
use super::deal::with_edge;
use super::margin;
use super::memory::Memory;
use super::strategy::{Strategy, unrated};
use crate::engine::{Knowledge, Rng};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Rating};

/// A full table has about a hundred switches, too many to show as thoughts.
const MOST_RATED: usize = 10;
/// See [`with_edge`]. The networks were trained against good players, and most are weaker.
const EDGE: f32 = 0.03;
const MATCH_EDGE: f32 = 0.01;
/// Under the full rules the network hopes too much from waiting, since its rivals in training call
/// badly. Against a patient one, sticking brings every hand to about 0 and a lead is gone.
const FULL_MATCH_EDGE: f32 = -0.05;
/// Two low hands can wait on each other for ever, which is dull. So after this many turns of a
/// match's deal under the basic rules, each turn takes a little from the edge.
const LONG_DEAL: u32 = 10;
const IMPATIENCE: f32 = 0.008;

pub struct Master;

impl Master {
    /// The candidate moves and `also`, each with its chance of winning, the best first.
    pub fn rate_moves(known: &Knowledge<Cambio>, also: Option<Move>) -> Vec<(Move, f32)> {
        let memory = Self.recall(known);
        let position = Position::new(known.view, &memory);
        let mut moves = playable(&position);
        moves.extend(also.filter(|also| !moves.contains(also)));
        ranked(&position, &moves)
    }
}

impl Strategy for Master {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory {
        Memory::inferring(known, clues::read)
    }

    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, _: &mut Rng) -> Vec<Rating> {
        let position = Position::new(known.view, memory);
        match playable(&position)[..] {
            [only] => unrated(only),
            ref moves => {
                let ranked = ranked(&position, moves).into_iter();
                ranked.take(MOST_RATED).map(|(mv, win)| Rating { mv, win: Some(win) }).collect()
            }
        }
    }
}

/// Leaves out sticking one's own red king: it costs just one point, which a network may miss.
fn playable(position: &Position) -> Vec<Move> {
    let mut moves = position.candidates();
    moves.retain(|&mv| match mv {
        Move::Stick(at) if at.seat == position.memory.me => position.believed(at).mean >= 0.0,
        _ => true,
    });
    moves
}

macro_rules! shipped {
    ($name:literal, $units:ident) => {{
        static NETWORK: LazyLock<Network<$units>> = LazyLock::new(|| {
            let bytes =
                include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/cambio/", $name));
            Network::from_bytes(bytes)
        });
        &*NETWORK
    }};
}

/// Each move with its chance of winning the game, the best first.
fn ranked(position: &Position, moves: &[Move]) -> Vec<(Move, f32)> {
    let view = position.view;
    let Some(tally) = &view.tally else {
        let network = match (view.full, view.hands.len()) {
            (false, 2) => shipped!("basic-duel.bin", WIDE),
            (false, _) => shipped!("basic-crowd.bin", WIDE),
            (true, 2) => shipped!("full-duel.bin", WIDE),
            (true, _) => shipped!("full-crowd.bin", WIDE),
        };
        return ranked_by(network, EDGE, position, moves);
    };
    let late_turns = position.memory.turns.saturating_sub(LONG_DEAL) as f32;
    let (network, edge) = match view.full {
        false => (shipped!("basic-match.bin", NARROW), MATCH_EDGE - IMPATIENCE * late_turns),
        true => (shipped!("full-match.bin", NARROW), FULL_MATCH_EDGE),
    };
    let chance = |(mv, merit)| (mv, margin::chance_of_match(tally, position.memory.me, merit));
    ranked_by(network, edge, position, moves).into_iter().map(chance).collect()
}

fn ranked_by<const N: usize>(
    network: &Network<N>,
    edge: f32,
    position: &Position,
    moves: &[Move],
) -> Vec<(Move, f32)> {
    let rate = |&mv| {
        let win = lookahead::after(network, position, mv).win;
        (mv, if mv == Move::Cambio { win } else { with_edge(win, edge) })
    };
    let mut rated: Vec<(Move, f32)> = moves.iter().map(rate).collect();
    rated.sort_by(|a, b| b.1.total_cmp(&a.1));
    rated
}
