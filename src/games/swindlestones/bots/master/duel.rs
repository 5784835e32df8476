//! What one of two seats can work out from the tables: what the other holds, and how each move fares.

use super::bidding::Bidding;
use super::hands::Hands;
use super::range::Range;
use super::table::Table;
use super::{Mix, Reckoning, outlook};
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::{Move, View};

/// A rival may be no Widow, so any hand is taken to stray into any bid: this often, if it makes
/// the bid true.
const STRAYS: f64 = 0.02;
/// For the coach, a line of play that is less likely than this ends in a call.
const NEGLIGIBLE: f64 = 1e-5;

type Player<'a> = (&'a Table, &'a Range);

pub struct Duel {
    own: u8,
    rival: u8,
    hand: usize,
    bidding: Bidding,
}

impl Duel {
    /// For the seat that is to move, when two have dice.
    pub fn new(view: &View) -> Self {
        let bidding = view.bids.iter().map(|claim| claim.bid).collect();
        let (own, rival) = (view.dice.size(), view.hidden());
        Self { own, rival, hand: Hands::number(&view.dice), bidding }
    }

    /// The rival's hands, each as likely as the rival's bids make it.
    fn rivals_range(&self) -> Range {
        let table = Table::of(self.rival, self.own);
        let (mut range, mut before) = (Range::rolled(table.own), Bidding::default());
        for bid in self.bidding.bids() {
            let by_rival = (self.bidding.length() - before.length()) % 2 == 1;
            for (hand, weight) in range.weights.iter_mut().filter(|_| by_rival) {
                let made = table.mix(*hand, before).into_iter().find(|m| m.0 == Move::Bid(bid));
                let likely = odds::of_bid(bid, &table.own.all[*hand], self.own).max(STRAYS);
                *weight *= made.map_or(0.0, |(_, share)| share) + STRAYS * likely;
            }
            before = before.then(bid);
        }
        let total = range.weight();
        range.weights.iter_mut().for_each(|(_, weight)| *weight /= total);
        range
    }
}

impl Reckoning for Duel {
    fn mix(&self) -> Mix {
        Table::of(self.own, self.rival).mix(self.hand, self.bidding)
    }

    fn chance(&self, bid: Bid) -> f64 {
        let held = Hands::of(self.own).held(bid.metal)[self.hand];
        self.rivals_range().making(bid, held).clamp(0.0, 1.0)
    }

    fn risk(&self, mv: Move) -> f64 {
        let Move::Bid(bid) = mv else {
            return self.bidding.standing().map_or(1.0, |bid| self.chance(bid));
        };
        let mine = Range { hands: Hands::of(self.own), weights: vec![(self.hand, 1.0)] };
        let me = (Table::of(self.own, self.rival), &mine);
        let rival = (Table::of(self.rival, self.own), &self.rivals_range());
        wins(self.bidding.then(bid), rival, me, NEGLIGIBLE).clamp(0.0, 1.0)
    }

    fn stakes(&self) -> (f64, f64) {
        outlook::stakes(self.own, self.rival)
    }
}

/// The chance that the opener wins a round in which both play by their tables.
pub fn opener_wins(opener: &Table, answerer: &Table) -> f64 {
    let [first, second] = [opener.own, answerer.own].map(Range::rolled);
    wins(Bidding::default(), (opener, &first), (answerer, &second), 0.0)
}

/// The chance that these ranges meet and that the first player, who is to move, wins the round.
fn wins(bidding: Bidding, (table, range): Player, other: Player, negligible: f64) -> f64 {
    let others = other.1.weight();
    let by_calling = |callers: &Range| {
        let Some(bid) = bidding.standing() else { return 0.0 };
        let fails = |hand: usize| other.1.making(bid, callers.hands.held(bid.metal)[hand]);
        callers.weights.iter().map(|&(hand, weight)| weight * (others - fails(hand))).sum()
    };
    if range.weight() * others < negligible {
        return by_calling(range);
    }
    let (callers, raisers) = range.split(|hand| table.mix(hand, bidding));
    let by_raising = |(bid, range): (Bid, Range)| {
        range.weight() * others - wins(bidding.then(bid), other, (table, &range), negligible)
    };
    by_calling(&callers) + raisers.into_iter().map(by_raising).sum::<f64>()
}
