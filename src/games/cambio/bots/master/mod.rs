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

use self::network::Network;
use self::position::Position;
use super::deal::with_edge;
use super::memory::Memory;
use super::strategy::{Strategy, unrated};
use crate::engine::{Knowledge, Rng};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Rating, View};

/// A full table has about a hundred switches, too many to show as thoughts.
const MOST_RATED: usize = 10;
/// See [`with_edge`]. The networks were trained against good players, and most are weaker.
const EDGE: f32 = 0.03;

pub struct Master;

impl Master {
    /// The candidate moves and `also`, each with its chance of winning, the best first.
    pub fn rate_moves(known: &Knowledge<Cambio>, also: Option<Move>) -> Vec<(Move, f32)> {
        let memory = Self.recall(known);
        let position = Position::new(known.view, &memory);
        let mut moves = playable(&position);
        moves.extend(also.filter(|also| !moves.contains(also)));
        ranked(network_for(known.view), &position, &moves)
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
                let ranked = ranked(network_for(known.view), &position, moves).into_iter();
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

fn ranked(network: &Network, position: &Position, moves: &[Move]) -> Vec<(Move, f32)> {
    let rate = |&mv| {
        let win = lookahead::after(network, position, mv).win;
        (mv, if mv == Move::Cambio { win } else { with_edge(win, EDGE) })
    };
    let mut rated: Vec<(Move, f32)> = moves.iter().map(rate).collect();
    rated.sort_by(|a, b| b.1.total_cmp(&a.1));
    rated
}

fn network_for(view: &View) -> &'static Network {
    macro_rules! shipped {
        ($name:literal) => {{
            static NETWORK: LazyLock<Network> = LazyLock::new(|| {
                Network::from_bytes(include_bytes!(concat!(
                    env!("CARGO_MANIFEST_DIR"),
                    "/assets/cambio/",
                    $name
                )))
            });
            &NETWORK
        }};
    }
    match (view.full, view.hands.len()) {
        (false, 2) => shipped!("basic-duel.bin"),
        (false, _) => shipped!("basic-crowd.bin"),
        (true, 2) => shipped!("full-duel.bin"),
        (true, _) => shipped!("full-crowd.bin"),
    }
}
