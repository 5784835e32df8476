//! Solves one round of the default rules.
//!
//! Within a load the shells only dwindle, so every turn can be valued from the last shell up. But
//! a load can end with the lives that it began with, so the worth of an empty gun depends on
//! itself. Value iteration finds it: guess, solve a load from the guess, and repeat.

use crate::games::buckshot::items::{Hand, Item};
use crate::games::buckshot::options::ROUNDS;
use crate::games::buckshot::shells::LOAD;
use crate::games::buckshot::view::{View, lives_in, other};

const MOST_LIVES: usize = lives_in(ROUNDS) as usize;
/// Iteration stops when no chance moves by more: about the precision of an `f32`.
const CONVERGED: f32 = 1e-7;
/// Far more than it takes. Rounding alone could keep the last digit moving for ever.
const MOST_SWEEPS: usize = 100;

/// A chance for each number of one's own lives and of the other's, from 1. Solving all of them
/// side by side makes the work plain arithmetic on short arrays.
type Grid = [[f32; MOST_LIVES]; MOST_LIVES];
const LOST: Grid = [[0.0; MOST_LIVES]; MOST_LIVES];

/// Live and blank shells in the gun.
type Shells = (u8, u8);

/// What can sensibly be done with a shell. Shooting oneself never beats shooting the other, and a
/// saw can wait until just before the shot.
#[derive(Clone, Copy)]
enum Plan {
    Shoot,
    SawAndShoot,
    Eject,
}

const PLANS: [Plan; 3] = [Plan::Shoot, Plan::SawAndShoot, Plan::Eject];

/// The chance of winning from the start of every turn of one round.
pub struct Round {
    lives: usize,
    /// Every hand that can be held, smallest first, with the chance of being dealt it. Everywhere
    /// else a hand is its index in this list.
    hands: Vec<(Hand, f64)>,
    /// For each hand and item, the hand that is left after using it.
    rest: Vec<[Option<usize>; Item::BASIC.len()]>,
    /// By shells, own hand and the other's hand.
    grids: Vec<Grid>,
}

impl Round {
    pub fn solve(round: u8) -> Self {
        let hands = hands(round);
        let less = |hand: Hand, item| hands.iter().position(|(rest, _)| rest.with(item) == hand);
        let rest =
            hands.iter().map(|&(hand, _)| Item::BASIC.map(|item| less(hand, item))).collect();
        let grids = vec![LOST; (gun_index((*LOAD.end(), 0)) + 1) * hands.len().pow(2)];
        let mut solved = Self { lives: lives_in(round).into(), hands, rest, grids };
        let mut empty_gun = [[0.5; MOST_LIVES]; MOST_LIVES];
        for _ in 0..MOST_SWEEPS {
            let guess = empty_gun;
            empty_gun = solved.sweep(guess);
            let mut pairs = guess.as_flattened().iter().zip(empty_gun.as_flattened());
            if pairs.all(|(old, new)| (old - new).abs() < CONVERGED) {
                break;
            }
        }
        solved
    }

    /// For a view of this round in which both are alive, and the gun is unsawed and unseen.
    pub fn look_up(&self, view: &View) -> f64 {
        let seats = [view.turn, other(view.turn)];
        let [mine, theirs] = seats.map(|seat| self.index_of(view.items[seat]));
        let [own, other] = seats.map(|seat| usize::from(view.lives[seat]) - 1);
        self.grid((view.live, view.blank), mine, theirs)[own][other].into()
    }

    /// Values every turn from a guess at the worth of an empty gun, and returns a better guess.
    fn sweep(&mut self, empty_gun: Grid) -> Grid {
        let hands = self.hands.len();
        self.grids[..hands * hands].fill(empty_gun);
        let mut mean = [[0.0; MOST_LIVES]; MOST_LIVES];
        for shells in
            (1..=*LOAD.end()).flat_map(|all| (0..=all).map(move |live| (live, all - live)))
        {
            for pair in 0..hands * hands {
                let (mine, theirs) = (pair / hands, pair % hands);
                let grid = self.turn(shells, mine, theirs);
                self.grids[gun_index(shells) * hands * hands + pair] = grid;
                let dealt = load_chance(shells) * self.hands[mine].1 * self.hands[theirs].1;
                if dealt > 0.0 {
                    self.each(|own, other| mean[own][other] += dealt * f64::from(grid[own][other]));
                }
            }
        }
        mean.map(|row| row.map(|chance| chance as f32))
    }

    /// The best of acting at once, using a glass first, and smoking first.
    fn turn(&self, shells: Shells, mine: usize, theirs: usize) -> Grid {
        let mut best = LOST;
        for plan in PLANS {
            let blind = self.expect(shells, |live, left| self.play(plan, live, left, mine, theirs));
            self.improve(&mut best, blind);
        }
        if let Some(rest) = self.rest[mine][Item::Glass as usize] {
            let looked = self.expect(shells, |live, left| {
                let mut best = LOST;
                for plan in PLANS {
                    self.improve(&mut best, self.play(plan, live, left, rest, theirs));
                }
                Some(best)
            });
            self.improve(&mut best, looked);
        }
        if let Some(rest) = self.rest[mine][Item::Cigarette as usize] {
            let mut smoked = LOST;
            smoked[..self.lives - 1]
                .copy_from_slice(&self.grid(shells, rest, theirs)[1..self.lives]);
            self.improve(&mut best, Some(smoked));
        }
        best
    }

    /// What a plan is worth with this shell chambered, unless it needs an item that is not held.
    fn play(
        &self,
        plan: Plan,
        live: bool,
        left: Shells,
        mine: usize,
        theirs: usize,
    ) -> Option<Grid> {
        let (mine, damage) = match plan {
            Plan::Shoot => (mine, 1),
            Plan::SawAndShoot => (self.rest[mine][Item::Saw as usize]?, 2),
            Plan::Eject => {
                return Some(*self.grid(left, self.rest[mine][Item::Beer as usize]?, theirs));
            }
        };
        let (passed, damage) = (self.grid(left, theirs, mine), if live { damage } else { 0 });
        let mut grid = LOST;
        self.each(|own, other| {
            grid[own][other] = if other < damage { 1.0 } else { 1.0 - passed[other - damage][own] };
        });
        Some(grid)
    }

    /// The mean of `worth` over the chambered shell, which is given with the shells behind it.
    fn expect(
        &self,
        (live, blank): Shells,
        worth: impl Fn(bool, Shells) -> Option<Grid>,
    ) -> Option<Grid> {
        let if_live = if live > 0 { worth(true, (live - 1, blank))? } else { LOST };
        let mut mean = if blank > 0 { worth(false, (live, blank - 1))? } else { LOST };
        let odds = f32::from(live) / f32::from(live + blank);
        self.each(|own, other| mean[own][other] += odds * (if_live[own][other] - mean[own][other]));
        Some(mean)
    }

    fn improve(&self, best: &mut Grid, choice: Option<Grid>) {
        if let Some(choice) = choice {
            self.each(|own, other| best[own][other] = best[own][other].max(choice[own][other]));
        }
    }

    fn each(&self, mut visit: impl FnMut(usize, usize)) {
        for own in 0..self.lives {
            for other in 0..self.lives {
                visit(own, other);
            }
        }
    }

    fn grid(&self, shells: Shells, mine: usize, theirs: usize) -> &Grid {
        &self.grids[(gun_index(shells) * self.hands.len() + mine) * self.hands.len() + theirs]
    }

    fn index_of(&self, hand: Hand) -> usize {
        let place = self.hands.iter().position(|&(listed, _)| listed == hand);
        place.expect("the default rules deal only listed hands")
    }
}

/// Numbers the contents of a gun from 0, fewest shells first.
fn gun_index((live, blank): Shells) -> usize {
    let all = usize::from(live + blank);
    all * (all + 1) / 2 + usize::from(live)
}

fn load_chance((live, blank): Shells) -> f64 {
    if live == 0 || blank == 0 {
        0.0
    } else {
        1.0 / LOAD.len() as f64 / f64::from(live + blank - 1)
    }
}

/// Deals item after item, moving each hand's chance on to the hands that it can grow into.
fn hands(dealt: u8) -> Vec<(Hand, f64)> {
    let mut hands = vec![(Hand::default(), 1.0)];
    let mut next = 0;
    while hands[next].0.size() < dealt {
        let (hand, share) =
            (hands[next].0, std::mem::take(&mut hands[next].1) / Item::BASIC.len() as f64);
        for grown in Item::BASIC.map(|item| hand.with(item)) {
            match hands.iter_mut().find(|(listed, _)| *listed == grown) {
                Some((_, chance)) => *chance += share,
                None => hands.push((grown, share)),
            }
        }
        next += 1;
    }
    hands
}
