//! Plays a move on through the rest of the turn: a discard is worth the best use of its power, and
//! a swap the best card that it lets the bot stick.

use super::features::Features;
use super::network::Network;
use super::position::Position;
use crate::games::cambio::view::Move;

/// The chance that a player fails to stick a card of its own that it has seen. Owners go first.
const OWNER_MISSES: f32 = 0.1;

#[derive(Clone)]
pub struct Evaluation {
    /// The chance of winning a single deal, or the merit of the margin in a deal of a match.
    pub win: f32,
    /// The features of the position that the best line most likely leads to.
    pub features: Features,
}

pub fn after<const N: usize>(network: &Network<N>, position: &Position, mv: Move) -> Evaluation {
    let hoped = best(network, &position.after(mv));
    let Move::Stick(slot) = mv else { return hoped };
    let believed = position.believed(slot);
    let is_contested = slot.seat != position.memory.me && believed.seen_by.include(slot.seat);
    let right = hoped.blend(if is_contested { 1.0 - OWNER_MISSES } else { 0.0 }, || {
        best(network, &position.after(Move::Skip))
    });
    right.blend(1.0 - position.matches(believed), || best(network, &position.after_missing(slot)))
}

fn best<const N: usize>(network: &Network<N>, position: &Position) -> Evaluation {
    let evaluations = position.candidates().into_iter().map(|mv| after(network, position, mv));
    evaluations.max_by(|a, b| a.win.total_cmp(&b.win)).unwrap_or_else(|| {
        let features = Features::of(position);
        Evaluation { win: network.forward(&features).win, features }
    })
}

impl Evaluation {
    /// The mean of this and of `other`, which comes about with the given `chance`.
    fn blend(self, chance: f32, other: impl FnOnce() -> Self) -> Self {
        if chance == 0.0 {
            return self;
        }
        let other = other();
        let win = self.win + chance * (other.win - self.win);
        Self { win, ..if chance > 0.5 { other } else { self } }
    }
}
