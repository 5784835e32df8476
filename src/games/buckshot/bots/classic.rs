//! Takes the first obvious move, and otherwise searches: minimax with chance nodes,
//! and alpha-beta pruning at both kinds of node.

use crate::engine::{Bot, Knowledge, OptionKind, OptionSpec, Rng, Seat, Settings};
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item;
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::shells::Shell;
use crate::games::buckshot::view::View;

/// The score of a round won. No other score is as far from 0, which lets chance nodes prune.
const WIN: f64 = 10.0;
const DEPTH: u32 = 4;

pub const KNOBS: &[OptionSpec] = &[OptionSpec {
    key: "depth",
    label: "Search depth",
    kind: OptionKind::Number { min: 1, max: 8, default: DEPTH, step: 1 },
    about: "Moves searched ahead",
}];

pub struct Classic {
    depth: u32,
}

impl Classic {
    pub fn new(knobs: &Settings) -> Self {
        Self { depth: knobs.number("depth").unwrap_or(DEPTH) }
    }
}

impl Bot<Buckshot> for Classic {
    fn choose(&self, known: &Knowledge<Buckshot>, _: &mut Rng) -> Move {
        obvious(known.view)
            .unwrap_or_else(|| Search::new(known.seat).best(known.view, self.depth).0)
    }
}

pub fn obvious(view: &View) -> Option<Move> {
    let can_use = |item| view.allows(Move::Use(item));
    // He finishes off whom he can, and otherwise goes for the strongest.
    let doomed = view.rivals().find(|&seat| view.lives[seat] <= view.damage());
    match view.known() {
        Some(Shell::Live)
            if can_use(Item::Saw) && view.rivals().any(|seat| view.lives[seat] == 2) =>
        {
            Some(Move::Use(Item::Saw))
        }
        Some(Shell::Live) if !can_use(Item::Saw) => {
            Some(Move::Shoot(doomed.unwrap_or(view.strongest_rival())))
        }
        Some(Shell::Blank) if can_use(Item::Inverter) => Some(Move::Use(Item::Inverter)),
        Some(Shell::Blank) => Some(Move::ShootSelf),
        None if can_use(Item::Glass) => Some(Move::Use(Item::Glass)),
        _ if can_use(Item::Cigarette) => Some(Move::Use(Item::Cigarette)),
        None if can_use(Item::Phone) => Some(Move::Use(Item::Phone)),
        _ => None,
    }
}

/// The lead in lives, and the odds of a live shell in favour of whoever has the gun. Against several,
/// the lead is taken over a rival halfway between the average and the strongest.
pub fn score(view: &View, me: Seat) -> f64 {
    let mine = |seat| if seat == me { 1.0 } else { -1.0 };
    let others = || view.seats_after(me).map(|seat| f64::from(view.lives[seat]));
    let average = others().sum::<f64>() / others().count() as f64;
    let lead = f64::from(view.lives[me]) - (average + others().fold(0.0, f64::max)) / 2.0;
    match view.round_winner() {
        _ if view.lives[me] == 0 => -WIN,
        Some(winner) => mine(winner) * WIN,
        None => lead + mine(view.turn) * view.odds(),
    }
}

/// Values are scores for `me`, whom all the others are taken to be against.
/// One between `alpha` and `beta` is exact; any other is a bound.
pub struct Search {
    me: Seat,
    pub visited: u64,
}

impl Search {
    pub fn new(me: Seat) -> Self {
        Self { me, visited: 0 }
    }

    /// The first of the best moves, and its value. `depth` is at least 1.
    pub fn best(&mut self, view: &View, depth: u32) -> (Move, f64) {
        view.moves().fold((Move::Shoot(view.strongest_rival()), -WIN), |(best, alpha), mv| {
            // A rounding error must not pass for a better move.
            match self.chance(view, mv, depth, alpha, WIN) {
                value if value > alpha + 1e-9 => (mv, value),
                _ => (best, alpha),
            }
        })
    }

    fn decision(&mut self, view: &View, depth: u32, mut alpha: f64, mut beta: f64) -> f64 {
        self.visited += 1;
        let is_decided = view.round_winner().is_some() || view.lives[self.me] == 0;
        if depth == 0 || view.shells() == 0 || is_decided {
            return score(view, self.me);
        }
        let maximising = view.turn == self.me;
        for mv in view.moves() {
            let value = self.chance(view, mv, depth, alpha, beta);
            if maximising {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta {
                break;
            }
        }
        if maximising { alpha } else { beta }
    }

    /// Ballard's Star1: stops once the outcomes still to come could not bring the mean between
    /// `alpha` and `beta`, even as outright wins or losses.
    fn chance(&mut self, view: &View, mv: Move, depth: u32, alpha: f64, beta: f64) -> f64 {
        let (mut mean, mut to_come) = (0.0, 1.0);
        for (chance, next) in view.outcomes(mv) {
            to_come -= chance;
            let low = (alpha - mean - to_come * WIN) / chance;
            let high = (beta - mean + to_come * WIN) / chance;
            match self.decision(&next, depth - 1, low.max(-WIN), high.min(WIN)) {
                value if value <= low => return alpha,
                value if value >= high => return beta,
                value => mean += chance * value,
            }
        }
        mean
    }
}
