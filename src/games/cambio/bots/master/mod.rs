//! The Countess reads `clues` in the others' moves, which give her a `position`: the odds on every
//! card. With `foresight` she plays each move on until she would learn something new, and there a
//! `network` turns the position's `features` into her chance of winning. It comes from `training`.

mod clues;
mod features;
mod foresight;
mod learning;
mod network;
mod position;
mod practice;
#[cfg(test)]
mod tests;
pub mod training;

use std::sync::LazyLock;

use self::network::Network;
use self::position::Position;
use super::deal::with_edge;
use super::memory::Memory;
use super::{Mind, by_thumb};
use crate::engine::{Knowledge, Rng};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Rating, View};

/// The moves whose ratings she gives. There are a hundred switches at a full table.
const RATED: usize = 10;
/// See [`with_edge`]. She practised against good players, and most are easier to outplay.
const EDGE: f32 = 0.03;

pub struct Countess;

impl Countess {
    /// Her candidates and `also`, each with its chance of winning, the best first.
    pub fn weigh(known: &Knowledge<Cambio>, also: Option<Move>) -> Vec<(Move, f32)> {
        let memory = Self.recall(known);
        let position = Position::new(known.view, &memory);
        let mut moves = playable(&position);
        moves.extend(also.filter(|also| !moves.contains(also)));
        ranked(network_for(known.view), &position, &moves)
    }
}

impl Mind for Countess {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory {
        Memory::reading(known, clues::read)
    }

    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, _: &mut Rng) -> Vec<Rating> {
        let position = Position::new(known.view, memory);
        match playable(&position)[..] {
            [only] => by_thumb(only),
            ref moves => {
                let ranked = ranked(network_for(known.view), &position, moves).into_iter();
                ranked.take(RATED).map(|(mv, win)| Rating { mv, win: Some(win) }).collect()
            }
        }
    }
}

/// Sticking her own red king costs just one point, which a network may get wrong.
fn playable(position: &Position) -> Vec<Move> {
    let mut moves = position.candidates();
    moves.retain(|&mv| match mv {
        Move::Stick(at) if at.seat == position.memory.me => position.piece(at).mean >= 0.0,
        _ => true,
    });
    moves
}

fn ranked(network: &Network, position: &Position, moves: &[Move]) -> Vec<(Move, f32)> {
    let rate = |&mv| {
        let win = foresight::after(network, position, mv).win;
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
