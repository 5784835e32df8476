//! Plays a move on through the rest of the turn: a discard is worth the best use of its power, and
//! a swap the best card that it lets her stick.

use super::features::Features;
use super::network::Network;
use super::position::Position;
use crate::games::cambio::view::Move;

/// The chance that a player fails to stick a card of its own that it has seen. Owners go first.
const OVERSIGHT: f32 = 0.1;

#[derive(Clone)]
pub struct Prospect {
    pub win: f32,
    /// Those of the position that the best line is likeliest to lead to.
    pub features: Features,
}

pub fn after(network: &Network, position: &Position, mv: Move) -> Prospect {
    let hoped = best(network, &position.after(mv));
    let Move::Stick(place) = mv else { return hoped };
    let piece = position.piece(place);
    let is_contested = place.seat != position.memory.me && piece.seen_by.include(place.seat);
    let right = hoped.or(if is_contested { 1.0 - OVERSIGHT } else { 0.0 }, || {
        best(network, &position.after(Move::Skip))
    });
    right.or(1.0 - position.matches(piece), || best(network, &position.after_missing(place)))
}

fn best(network: &Network, position: &Position) -> Prospect {
    let prospects = position.candidates().into_iter().map(|mv| after(network, position, mv));
    prospects.max_by(|a, b| a.win.total_cmp(&b.win)).unwrap_or_else(|| {
        let features = Features::of(position);
        Prospect { win: network.think(&features).win, features }
    })
}

impl Prospect {
    /// This, or with the given `chance` another.
    fn or(self, chance: f32, other: impl FnOnce() -> Self) -> Self {
        if chance == 0.0 {
            return self;
        }
        let other = other();
        let win = self.win + chance * (other.win - self.win);
        Self { win, ..if chance > 0.5 { other } else { self } }
    }
}
