//! The judge of a bot at two seats: an exact best response, which knows the bot's strategy but not
//! its dice, forgets no bid, and tries every legal move.

use super::Mix;
use super::bidding::Bidding;
use super::hands::Hands;
use super::range::Range;
use super::table::Table;
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::Claim;

/// A bot's moves, given its dice, the other's dice, the number of its hand and the bidding.
pub type Policy = fn(u8, u8, usize, Bidding) -> Mix;

pub const EXAMINEES: [(&str, Policy); 2] = [("master", master), ("classic", classic)];

pub fn master(own: u8, rival: u8, hand: usize, bidding: Bidding) -> Mix {
    Table::of(own, rival).mix(hand, bidding)
}

pub fn classic(own: u8, rival: u8, hand: usize, bidding: Bidding) -> Mix {
    let seats = (1..=bidding.length() as usize).rev().map(|bids_ago| bids_ago % 2);
    let claims = Vec::from_iter(seats.zip(bidding.bids()).map(|(seat, bid)| Claim { seat, bid }));
    super::super::classic::policy(&Hands::of(own).all[hand], &[own, rival], 0, &claims)
}

/// The opener's chance of winning a round. Its value under best play lies between the two.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// When the bot opens against a best response.
    pub low: f64,
    /// When a best response opens against the bot.
    pub high: f64,
}

impl Bounds {
    pub fn of(policy: impl Fn(u8, u8, usize, Bidding) -> Mix, opener: u8, answerer: u8) -> Self {
        let response = |own, rival, opens| {
            best_response(own, rival, opens, |hand, bidding| policy(rival, own, hand, bidding))
        };
        Self {
            low: 1.0 - response(answerer, opener, false),
            high: response(opener, answerer, true),
        }
    }

    /// What a best response gains over the round's value, as the mean of the two seats. The value
    /// itself cancels out, so this is exact where the value is unknown.
    pub fn gain(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// The chance that a best response with `own` dice wins a round against `strategy`.
fn best_response(own: u8, rival: u8, opens: bool, strategy: impl Fn(usize, Bidding) -> Mix) -> f64 {
    let round = Round { own: Hands::of(own), in_play: own + rival, strategy };
    let (start, range) = (Bidding::default(), Range::rolled(Hands::of(rival)));
    let wins = if opens { round.own_turn(start, &range) } else { round.rivals_turn(start, &range) };
    wins.iter().zip(&round.own.chances).map(|(win, chance)| win * chance).sum()
}

/// Each method gives, for each of the responder's hands, how much of the rival's range it beats.
struct Round<S> {
    own: &'static Hands,
    in_play: u8,
    strategy: S,
}

impl<S: Fn(usize, Bidding) -> Mix> Round<S> {
    fn own_turn(&self, bidding: Bidding, range: &Range) -> Vec<f64> {
        let all = range.weight();
        let mut best = self.showdown(bidding, |bid, held| all - range.making(bid, held));
        for bid in Bid::raises(bidding.standing(), self.in_play) {
            let wins = self.rivals_turn(bidding.then(bid), range);
            best.iter_mut().zip(wins).for_each(|(best, win)| *best = best.max(win));
        }
        best
    }

    fn rivals_turn(&self, bidding: Bidding, range: &Range) -> Vec<f64> {
        let (callers, raisers) = range.split(|hand| (self.strategy)(hand, bidding));
        let mut total = self.showdown(bidding, |bid, held| callers.making(bid, held));
        for (bid, range) in raisers {
            let wins = self.own_turn(bidding.then(bid), &range);
            total.iter_mut().zip(wins).for_each(|(total, win)| *total += win);
        }
        total
    }

    /// The standing bid is called. What a hand `wins` hangs only on how many of the metal it holds.
    fn showdown(&self, bidding: Bidding, wins: impl Fn(Bid, u8) -> f64) -> Vec<f64> {
        let Some(bid) = bidding.standing() else { return vec![0.0; self.own.all.len()] };
        let by_held = Vec::from_iter((0..=self.own.all[0].size()).map(|held| wins(bid, held)));
        self.own.held(bid.metal).iter().map(|&held| by_held[usize::from(held)]).collect()
    }
}
