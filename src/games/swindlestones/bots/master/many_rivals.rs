//! Three seats and more, where no equilibrium is known. The bot estimates each hand from its bids,
//! and makes one of the moves that are least likely to cost it a die.

use super::{Analysis, Mix};
use crate::engine::Seat;
use crate::games::swindlestones::bots::position::Position;
use crate::games::swindlestones::dice::{Bid, Metal};
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::Move;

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
    at: Position<'a>,
    /// The dice of the next seat, which may call.
    next_dice: u8,
    /// By metal, the chance of each count of it in the next seat's hand.
    next: [Vec<f64>; 4],
    /// The same for all the other hidden dice together.
    rest: [Vec<f64>; 4],
}

impl<'a> ManyRivals<'a> {
    pub fn new(at: Position<'a>) -> Self {
        let mut others = at.rivals();
        let next = others.next().unwrap_or(at.seat);
        let rest =
            |metal| others.clone().fold(vec![1.0], |sum, s| odds::sum(&sum, &held(at, s, metal)));
        Self {
            at,
            next_dice: at.counts[next],
            next: Metal::ALL.map(|metal| held(at, next, metal)),
            rest: Metal::ALL.map(rest),
        }
    }

    fn chance(&self, bid: Bid) -> f64 {
        self.cases(bid).map(|(_, chance, truth)| chance * truth).sum::<f64>().min(1.0)
    }

    /// For each count of the metal in the next hand: its chance, and that of the bid given it.
    fn cases(&self, bid: Bid) -> impl Iterator<Item = (u8, f64, f64)> {
        let needed = bid.count.saturating_sub(self.at.hand.count(bid.metal));
        let rest = &self.rest[bid.metal as usize];
        (0..).zip(&self.next[bid.metal as usize]).map(move |(held, &chance)| {
            (held, chance, rest.iter().skip(needed.saturating_sub(held).into()).sum())
        })
    }
}

impl Analysis for ManyRivals<'_> {
    fn mix(&self) -> Mix {
        let (standing, in_play) = (self.at.standing(), self.at.in_play());
        let highest = standing.map_or(0, |bid| bid.count).max(in_play / 4) + 2;
        let raises = Bid::raises(standing, in_play.min(highest)).map(Move::Bid);
        let moves = raises.chain(standing.map(|_| Move::Call));
        let risks = Vec::from_iter(moves.map(|mv| (mv, self.risk(mv))));
        let worst = risks.iter().map(|&(_, risk)| risk).fold(1.0, f64::min) + TOLERANCE;
        let good = risks.iter().filter(|&&(_, risk)| risk < worst);
        let total: f64 = good.clone().map(|(_, risk)| worst - risk).sum();
        good.map(|&(mv, risk)| (mv, (worst - risk) / total)).collect()
    }

    fn risk(&self, mv: Move) -> f64 {
        let Move::Bid(bid) = mv else {
            return self.at.standing().map_or(1.0, |bid| self.chance(bid));
        };
        let (players, unseen) = (1 + self.at.rivals().count(), self.at.in_play() - self.next_dice);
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
        let (own, left) = (f64::from(self.at.hand.size()), f64::from(self.at.in_play() - 1));
        ((own - 1.0) / left, own / left)
    }
}

/// The chance of each count of `metal` in the hand of `seat`.
fn held(at: Position, seat: Seat, metal: Metal) -> Vec<f64> {
    let mut weights = [1.0; 4];
    for (place, placed) in at.bids.iter().enumerate().filter(|(_, placed)| placed.seat == seat) {
        let follows = at.bids[..place].iter().any(|before| before.bid.metal == placed.bid.metal);
        weights[placed.bid.metal as usize] *=
            if follows { REPEATED_METAL_WEIGHT } else { NEW_METAL_WEIGHT };
    }
    let die = weights[metal as usize] / weights.iter().sum::<f64>();
    (0..at.counts[seat]).fold(vec![1.0], |sum, _| odds::sum(&sum, &[1.0 - die, die]))
}
