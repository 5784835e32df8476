//! The exact chance of winning a race of two, by value iteration.
//!
//! Only the chance at the start of a turn is kept; those within a turn follow from it in one sweep.
//! A race counts points to go, so every goal shares one table, of 320 kB when full. It is solved
//! from the finish backward, one row for each number of points that the trailer needs, as far as
//! anyone has asked. A game waits only for rows that it needs, and reads a solved row with no lock.

use std::sync::OnceLock;

use super::super::rules::{HIGHEST_GOAL, Move};
use super::Race;

const FURTHEST: usize = HIGHEST_GOAL as usize;
/// Iteration stops when a chance moves by less than this.
const SETTLED: f64 = 1e-12;

static SHARED: Solver = Solver::new();

/// The chance of winning after each move, with best play on both sides from then on.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Odds {
    pub roll: f64,
    /// 0 at the start of a turn, when holding is no move.
    pub hold: f64,
}

impl Odds {
    pub fn best(self) -> Move {
        if self.hold >= self.roll { Move::Hold } else { Move::Roll }
    }

    pub fn after(self, mv: Move) -> f64 {
        match mv {
            Move::Roll => self.roll,
            Move::Hold => self.hold,
        }
    }

    pub fn win(self) -> f64 {
        self.roll.max(self.hold)
    }
}

/// Blocks while it solves what nobody has asked for yet.
pub fn odds(race: Race) -> Odds {
    SHARED.odds(race)
}

/// For one pair of scores, each player's chance of winning if the turn that starts is theirs.
#[derive(Clone, Copy)]
struct Pair {
    trailer: f64,
    leader: f64,
}

struct Solver {
    /// `rows[far - 1][near - 1]` is the pair whose trailer needs `far` and whose leader `near`.
    rows: [OnceLock<Vec<Pair>>; FURTHEST],
}

impl Solver {
    const fn new() -> Self {
        Self { rows: [const { OnceLock::new() }; FURTHEST] }
    }

    fn odds(&self, race: Race) -> Odds {
        let [needs, rival_needs] =
            [race.needs, race.rival_needs].map(|points| (points as usize).clamp(1, FURTHEST));
        let mut rows = Vec::with_capacity(needs.max(rival_needs));
        for row in &self.rows[..needs.max(rival_needs)] {
            rows.push(row.get_or_init(|| solve_row(&rows)).as_slice());
        }
        let passing: Vec<f64> =
            (0..needs).map(|banked| 1.0 - opening(&rows, rival_needs, needs - banked)).collect();
        sweep(&passing, race.turn_total as usize)
    }
}

/// The chance of winning for the player whose turn starts.
fn opening(rows: &[&[Pair]], needs: usize, rival_needs: usize) -> f64 {
    if needs >= rival_needs {
        rows[needs - 1][rival_needs - 1].trailer
    } else {
        rows[rival_needs - 1][needs - 1].leader
    }
}

/// The row after `inner`. Holding always leads to a pair that is already solved, so the only
/// loop is that of the two players passing a 1 back and forth, and each pair converges alone.
fn solve_row(inner: &[&[Pair]]) -> Vec<Pair> {
    let far = inner.len() + 1;
    let mut row: Vec<Pair> = Vec::with_capacity(far);
    for near in 1..=far {
        let rows = [inner, &[&row]].concat();
        let passing = |needs: usize, rival_needs| -> Vec<f64> {
            let held = (1..needs).map(|banked| 1.0 - opening(&rows, rival_needs, needs - banked));
            // What a 1 leaves is the unknown. Each iteration fills it in.
            std::iter::once(0.0).chain(held).collect()
        };
        let (mut trailers, mut leaders) = (passing(far, near), passing(near, far));
        let mut pair = row.last().copied().unwrap_or(Pair { trailer: 0.5, leader: 0.5 });
        loop {
            trailers[0] = 1.0 - pair.leader;
            let trailer = sweep(&trailers, 0).roll;
            leaders[0] = 1.0 - trailer;
            let leader = sweep(&leaders, 0).roll;
            let moved = (leader - pair.leader).abs();
            pair = Pair { trailer, leader };
            if moved < SETTLED {
                break;
            }
        }
        row.push(pair);
    }
    row
}

/// Works back through one turn, from a total that wins down to `turn_total`. `passing[n]` is the
/// chance of winning after passing the die with `n` points banked; a total past its end wins.
fn sweep(passing: &[f64], turn_total: usize) -> Odds {
    const SIXTH: f64 = 1.0 / 6.0;
    let after_a_one = passing[0];
    let mut odds = Odds { roll: (after_a_one + 5.0) * SIXTH, hold: 1.0 };
    // The chances at the six totals above the one in hand.
    let mut above = [1.0; 6];
    for (total, &held) in passing.iter().enumerate().skip(turn_total).rev() {
        let [one, two, three, four, five, six] = above;
        let roll = (after_a_one + six + five + four + three + two) * SIXTH;
        odds = Odds { roll, hold: if total == 0 { 0.0 } else { held } };
        above = [odds.win(), one, two, three, four, five];
    }
    odds
}

#[cfg(test)]
mod tests {
    use super::super::super::rules::Pig;
    use super::*;

    fn at(own: u32, other: u32, turn_total: u32) -> Odds {
        odds(Race::against_the_leader(&Pig::at(&[own, other], turn_total)))
    }

    #[test]
    fn the_first_player_wins_a_little_over_53_percent() {
        assert_eq!(format!("{:.6}", at(0, 0, 0).win()), "0.530593");
    }

    #[test]
    fn the_closest_decisions_come_out_to_six_places() {
        let row = |odds: Odds| format!("{:.6} {:.6} {:?}", odds.roll, odds.hold, odds.best());
        assert_eq!(row(at(0, 0, 20)), "0.619878 0.619257 Roll");
        assert_eq!(row(at(0, 0, 21)), "0.626246 0.626939 Hold");
        assert_eq!(row(at(41, 49, 22)), "0.601274 0.602305 Hold");
        assert_eq!(row(at(41, 49, 27)), "0.655582 0.655365 Roll");
    }

    #[test]
    fn when_any_scoring_roll_wins_the_opener_wins_six_in_seven() {
        assert!((at(98, 99, 0).win() - 6.0 / 7.0).abs() < 1e-11);
        assert_eq!(at(98, 99, 40).hold, 1.0);
    }

    #[test]
    fn the_highest_goal_is_solved_too() {
        let first = odds(Race { needs: HIGHEST_GOAL, rival_needs: HIGHEST_GOAL, turn_total: 0 });
        assert!(0.5 < first.win() && first.win() < at(0, 0, 0).win(), "{first:?}");
    }

    #[test]
    fn a_lower_goal_is_answered_while_a_higher_one_is_being_solved() {
        let solver = Solver::new();
        let race = Race { needs: 20, rival_needs: 20, turn_total: 5 };
        solver.rows[20].get_or_init(|| {
            assert_eq!(solver.odds(race), odds(race));
            Vec::new()
        });
        assert!(solver.rows[21..].iter().all(|row| row.get().is_none()));
    }
}
