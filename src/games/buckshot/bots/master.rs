//! Plays the move with the best chance of winning the round. A round won is always worth more than
//! a round lost, so that is the best move for the game too.

use super::{arcade, exact, long_table};
use crate::engine::{Knowledge, Rng};
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item;
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::view::View;

/// Chances closer than this differ only by rounding.
const TIE: f64 = 5e-7;

pub fn choose(known: &Knowledge<Buckshot>, _: &mut Rng) -> Move {
    RatedMoves::of(known.view).best().0
}

/// Every legal move, with the chance of winning the round after it.
pub struct RatedMoves(Vec<(Move, f64)>);

impl RatedMoves {
    pub fn of(view: &View) -> Self {
        let mut moves: Vec<Move> = view.moves().collect();
        // Of equally good moves the first is played, so the plainest come first.
        moves.sort_by_key(|&mv| match (mv, mv.item()) {
            // A search sees little of what the phone is worth, but it never hurts to know.
            (Move::Use(Item::Phone), _) if view.known().is_none() => 0,
            (Move::Shoot(_), _) => 1,
            (_, Some(Item::Cigarette)) => 2,
            (_, Some(Item::Glass)) if view.known().is_none() => 3,
            (_, Some(Item::Beer | Item::Cuffs)) => 4,
            (_, Some(Item::Saw)) => 5,
            (Move::ShootSelf, _) => 6,
            _ => 7,
        });
        if view.options.double {
            return Self(long_table::rate(view, &moves));
        }
        let mut search = view.options.arcade.then(|| arcade::Search::of(view));
        let weigh = |mv| match &mut search {
            Some(search) => (mv, search.after(mv).clamp(0.0, 1.0)),
            None => (mv, exact::after(view, mv).clamp(0.0, 1.0)),
        };
        Self(moves.into_iter().map(weigh).collect())
    }

    pub fn best(&self) -> (Move, f64) {
        let better = |best: (Move, f64), next: (Move, f64)| match next.1 > best.1 + TIE {
            true => next,
            false => best,
        };
        self.0.iter().copied().reduce(better).expect("there is always a shot")
    }

    /// How much less the chance is after `made` than after the best move.
    pub fn loss(&self, made: Move) -> f64 {
        let chance = self.0.iter().find(|(mv, _)| *mv == made).map_or(0.0, |&(_, chance)| chance);
        Some(self.best().1 - chance).filter(|&loss| loss > TIE).unwrap_or(0.0)
    }
}
