//! The master's search at the long table. It follows his own turn to its end, through every order
//! of his items and every fall of the shells, and estimates the round from there.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::estimate::estimate;
use crate::engine::Seat;
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item;
use crate::games::buckshot::shells::Shell;
use crate::games::buckshot::view::View;

/// A search that met more positions than this is not repeated with a further item.
const BUDGET: usize = 400;

/// Each of `moves`, with the estimated chance that the seat with the gun wins the round after it.
pub fn rate(view: &View, moves: &[Move]) -> Vec<(Move, f64)> {
    let mut items = 1;
    loop {
        let mut search = Search { me: view.turn, solved: HashMap::default(), cut_short: false };
        let rated = moves.iter().map(|&mv| (mv, search.expect(view, mv, items).clamp(0.0, 1.0)));
        let rated = rated.collect();
        if !search.cut_short || search.solved.len() > BUDGET {
            return rated;
        }
        items += 1;
    }
}

/// Throughout, `items` is how many more may be used.
struct Search {
    me: Seat,
    solved: HashMap<(View, u8), f64, FixedState>,
    /// Whether some line had a use for more items than it was allowed.
    cut_short: bool,
}

impl Search {
    fn expect(&mut self, view: &View, mv: Move, items: u8) -> f64 {
        view.outcomes(mv).map(|(chance, next)| chance * self.value(&next, items)).sum()
    }

    fn value(&mut self, view: &View, items: u8) -> f64 {
        if view.turn != self.me || view.shells() == 0 || view.round_winner().is_some() {
            return estimate(view, self.me);
        }
        if let Some(&value) = self.solved.get(&(*view, items)) {
            return value;
        }
        let mut best: f64 = 0.0;
        for mv in view.moves().filter(|&mv| is_sensible(view, mv)) {
            match items.checked_sub(mv.item().is_some().into()) {
                Some(left) => best = best.max(self.expect(view, mv, left)),
                None => self.cut_short = true,
            }
        }
        self.solved.insert((*view, items), best);
        best
    }
}

fn is_sensible(view: &View, mv: Move) -> bool {
    match (mv, mv.item()) {
        (Move::ShootSelf, _) => view.known() != Some(Shell::Live),
        (_, Some(Item::Glass)) => view.known().is_none(),
        (_, Some(Item::Phone)) => view.known().is_none() && view.shells() == 2,
        (_, Some(Item::Medicine)) => view.lives[view.turn] < view.max_lives,
        _ => true,
    }
}
