//! Three seats and more, where no equilibrium is known. The bot estimates each hand from its bids,
//! and makes one of the moves that are least likely to cost it a die.

use super::{Analysis, Mix};
use crate::engine::Seat;
use crate::games::swindlestones::dice::{Bid, Metal};
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::{Move, View};

/// How much likelier a bid makes each of the bidder's dice to show its metal.
const NEW_METAL_WEIGHT: f64 = 2.0;
/// The same when that metal was bid before, and the bidder may only be following.
const REPEATED_METAL_WEIGHT: f64 = 1.5;
/// A player is taken to call with the chance that the bid looks false to them, to this power.
const CALL_EXPONENT: i32 = 3;
/// The risk that remains when a bid that looks certain is not called, before it is divided by the
/// number of players. The safer a bid looks, the likelier the bidding is to come round again.
const LATER_RISK: f64 = 0.4;
/// Moves within this of the least risk are mixed in, so that the bids are harder to read.
const TOLERANCE: f64 = 0.02;

pub struct ManyRivals<'a> {
    view: &'a View,
    /// The dice of the next seat, which may call.
    next_dice: u8,
    /// By metal, the chance of each count of it in the next seat's hand.
    next: [Vec<f64>; 4],
    /// The same for all the other hidden dice together.
    rest: [Vec<f64>; 4],
}

impl<'a> ManyRivals<'a> {
    pub fn new(view: &'a View, seat: Seat) -> Self {
        let seats = view.counts.len();
        let mut others = (1..seats).map(|i| (seat + i) % seats).filter(|&s| view.counts[s] > 0);
        let next = others.next().unwrap_or(seat);
        let rest =
            |metal| others.clone().fold(vec![1.0], |sum, s| add(&sum, &held(view, s, metal)));
        Self {
            view,
            next_dice: view.counts[next],
            next: Metal::ALL.map(|metal| held(view, next, metal)),
            rest: Metal::ALL.map(rest),
        }
    }

    /// For each count of the metal in the next hand: its chance, and that of the bid given it.
    fn cases(&self, bid: Bid) -> impl Iterator<Item = (u8, f64, f64)> {
        let needed = bid.count.saturating_sub(self.view.dice.count(bid.metal));
        let rest = &self.rest[bid.metal as usize];
        (0..).zip(&self.next[bid.metal as usize]).map(move |(held, &chance)| {
            (held, chance, rest.iter().skip(needed.saturating_sub(held).into()).sum())
        })
    }
}

impl Analysis for ManyRivals<'_> {
    fn mix(&self) -> Mix {
        let (standing, in_play) = (self.view.standing(), self.view.in_play());
        let highest = standing.map_or(0, |bid| bid.count).max(in_play / 4) + 2;
        let raises = Bid::raises(standing, in_play.min(highest)).map(Move::Bid);
        let moves = raises.chain(standing.map(|_| Move::Call));
        let risks = Vec::from_iter(moves.map(|mv| (mv, self.risk(mv))));
        let worst = risks.iter().map(|&(_, risk)| risk).fold(1.0, f64::min) + TOLERANCE;
        let good = risks.iter().filter(|&&(_, risk)| risk < worst);
        let total: f64 = good.clone().map(|(_, risk)| worst - risk).sum();
        good.map(|&(mv, risk)| (mv, (worst - risk) / total)).collect()
    }

    fn chance(&self, bid: Bid) -> f64 {
        self.cases(bid).map(|(_, chance, truth)| chance * truth).sum::<f64>().min(1.0)
    }

    fn risk(&self, mv: Move) -> f64 {
        let Move::Bid(bid) = mv else {
            return self.view.standing().map_or(1.0, |bid| self.chance(bid));
        };
        let (players, unseen) = (self.view.players(), self.view.in_play() - self.next_dice);
        let risk = |(held, chance, truth): (u8, f64, f64)| {
            let looks = odds::at_least(bid.count.saturating_sub(held), unseen);
            let (called, later) =
                ((1.0 - looks).powi(CALL_EXPONENT), LATER_RISK * looks / players as f64);
            chance * (called * (1.0 - truth) + (1.0 - called) * later)
        };
        self.cases(bid).map(risk).sum::<f64>().clamp(0.0, 1.0)
    }

    /// A seat's share of the dice stands in for its chance.
    fn stakes(&self) -> (f64, f64) {
        let (own, left) = (f64::from(self.view.dice.size()), f64::from(self.view.in_play() - 1));
        ((own - 1.0) / left, own / left)
    }
}

/// The chance of each count of `metal` in the hand of `seat`.
fn held(view: &View, seat: Seat, metal: Metal) -> Vec<f64> {
    let mut weights = [1.0; 4];
    for (place, placed) in view.bids.iter().enumerate().filter(|(_, placed)| placed.seat == seat) {
        let follows = view.bids[..place].iter().any(|before| before.bid.metal == placed.bid.metal);
        weights[placed.bid.metal as usize] *=
            if follows { REPEATED_METAL_WEIGHT } else { NEW_METAL_WEIGHT };
    }
    let die = weights[metal as usize] / weights.iter().sum::<f64>();
    (0..view.counts[seat]).fold(vec![1.0], |sum, _| add(&sum, &[1.0 - die, die]))
}

/// The chances of the sum of two counts.
fn add(these: &[f64], those: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; these.len() + those.len() - 1];
    for (count, this) in these.iter().enumerate() {
        sums[count..].iter_mut().zip(those).for_each(|(sum, that)| *sum += this * that);
    }
    sums
}
