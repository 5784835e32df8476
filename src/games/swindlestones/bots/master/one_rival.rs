//! A decision between two seats, from the tables: what the rival may hold, and each move's risk.

use super::bidding::Bidding;
use super::hands::HandList;
use super::lean::Lean;
use super::range::HandRange;
use super::strategy_table::StrategyTable;
use super::{Analysis, Mix, win_chances};
use crate::games::swindlestones::bots::position::Position;
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::Move;

/// A rival need not follow the tables, so any hand is given this chance of making any bid, scaled
/// by how likely that hand makes the bid.
const OFF_TABLE: f64 = 0.02;
/// For the coach, a line of play that is less likely than this ends in a call.
const NEGLIGIBLE: f64 = 1e-5;

type Player<'a> = (&'a StrategyTable, &'a HandRange);

pub struct OneRival {
    own: u8,
    rival: u8,
    hand: usize,
    bidding: Bidding,
    lean: Option<Lean>,
}

impl OneRival {
    /// When two seats have dice.
    pub fn new(at: Position, lean: Option<Lean>) -> Self {
        let bidding = at.bids.iter().map(|placed| placed.bid).collect();
        let (own, rival) = (at.hand.size(), at.hidden());
        Self { own, rival, hand: HandList::number(at.hand), bidding, lean }
    }

    /// The chance that `bid` is true, if the rival bids by the tables.
    fn chance(&self, bid: Bid) -> f64 {
        let held = HandList::of(self.own).held(bid.metal)[self.hand];
        self.rivals_range().weight_making_true(bid, held).clamp(0.0, 1.0)
    }

    /// The rival's hands, each as likely as the rival's bids make it.
    fn rivals_range(&self) -> HandRange {
        let table = StrategyTable::of(self.rival, self.own);
        let (mut range, mut before) = (HandRange::rolled(table.own), Bidding::default());
        for bid in self.bidding.bids() {
            let by_rival = (self.bidding.length() - before.length()) % 2 == 1;
            for (hand, weight) in range.weights.iter_mut().filter(|_| by_rival) {
                let made = table.mix(*hand, before).into_iter().find(|m| m.0 == Move::Bid(bid));
                let likely = odds::of_bid(bid, &table.own.all[*hand], self.own).max(OFF_TABLE);
                *weight *= made.map_or(0.0, |(_, share)| share) + OFF_TABLE * likely;
            }
            before = before.then(bid);
        }
        let total = range.weight();
        range.weights.iter_mut().for_each(|(_, weight)| *weight /= total);
        range
    }
}

impl Analysis for OneRival {
    fn mix(&self) -> Mix {
        StrategyTable::leaning(self.lean, self.own, self.rival).mix(self.hand, self.bidding)
    }

    fn risk(&self, mv: Move) -> f64 {
        let Move::Bid(bid) = mv else {
            return self.bidding.standing().map_or(1.0, |bid| self.chance(bid));
        };
        let mine = HandRange { hands: HandList::of(self.own), weights: vec![(self.hand, 1.0)] };
        let me = (StrategyTable::of(self.own, self.rival), &mine);
        let rival = (StrategyTable::of(self.rival, self.own), &self.rivals_range());
        wins(self.bidding.then(bid), rival, me, NEGLIGIBLE).clamp(0.0, 1.0)
    }

    fn stakes(&self) -> (f64, f64) {
        win_chances::stakes(self.own, self.rival)
    }
}

/// The chance that the opener wins a round in which both play by their tables.
pub fn opener_wins(opener: &StrategyTable, answerer: &StrategyTable) -> f64 {
    let [first, second] = [opener.own, answerer.own].map(HandRange::rolled);
    wins(Bidding::default(), (opener, &first), (answerer, &second), 0.0)
}

/// The chance that the players hold hands of these ranges, and that the first, who is to move,
/// wins the round.
fn wins(bidding: Bidding, (table, range): Player, other: Player, negligible: f64) -> f64 {
    let others = other.1.weight();
    let by_calling = |callers: &HandRange| {
        let Some(bid) = bidding.standing() else { return 0.0 };
        let fails =
            |hand: usize| other.1.weight_making_true(bid, callers.hands.held(bid.metal)[hand]);
        callers.weights.iter().map(|&(hand, weight)| weight * (others - fails(hand))).sum()
    };
    if range.weight() * others < negligible {
        return by_calling(range);
    }
    let (callers, raisers) = range.split(|hand| table.mix(hand, bidding));
    let by_raising = |(bid, range): (Bid, HandRange)| {
        range.weight() * others - wins(bidding.then(bid), other, (table, &range), negligible)
    };
    by_calling(&callers) + raisers.into_iter().map(by_raising).sum::<f64>()
}
