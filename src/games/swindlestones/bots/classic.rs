//! The `classic` bot. It draws its move from [`policy`], a pure function, so that a best response
//! to it can be worked out exactly.

use rand::seq::IndexedRandom;

use crate::engine::{Knowledge, Rng, Seat};
use crate::games::swindlestones::dice::{Bid, Hand, Metal};
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::{Move, PlacedBid, Swindlestones};

/// A bid less likely than this is never believed, always called, and never made as a bluff.
const UNLIKELY: f64 = 0.2;
/// How likely a high bid must still be.
const SAFE: f64 = 0.9;
/// How often it takes as evidence every bid, all but the latest, and none.
const USES_ALL_BIDS: f64 = 0.7;
const SKIPS_LATEST_BID: f64 = 0.2;
const USES_NO_BIDS: f64 = 0.1;
/// While calling and raising look within this of each other, it does some of each.
const CLOSE_CALL: f64 = 0.15;
/// The shares of its raises that are low, high and bluffs.
const LOW: f64 = 0.25;
const HIGH: f64 = 0.6;
const BLUFF: f64 = 0.15;

pub fn choose(known: &Knowledge<Swindlestones>, rng: &mut Rng) -> Move {
    let view = known.view;
    let policy = policy(&view.dice, &view.counts, known.seat, &view.bids);
    policy.choose_weighted(rng, |(_, share)| *share).expect("the shares add up to 1").0
}

/// Each move that it may make from `seat`, once, with its chance. `counts` is dice by seat.
pub fn policy(hand: &Hand, counts: &[u8], seat: Seat, bids: &[PlacedBid]) -> Vec<(Move, f64)> {
    let standing = bids.last().map(|placed| placed.bid);
    let least: Vec<Bid> = Bid::least_raises(standing, counts.iter().sum()).collect();
    let earlier = &bids[..bids.len().saturating_sub(1)];
    let mut policy: Vec<(Move, f64)> = Vec::new();
    for (evidence, often) in
        [(bids, USES_ALL_BIDS), (earlier, SKIPS_LATEST_BID), (&[], USES_NO_BIDS)]
    {
        for (mv, share) in plan(&Belief::after(evidence, hand, counts, seat), standing, &least) {
            match policy.iter_mut().find(|(listed, _)| *listed == mv) {
                Some((_, sum)) => *sum += often * share,
                None => policy.push((mv, often * share)),
            }
        }
    }
    policy.retain(|&(_, share)| share > 0.0);
    policy
}

/// The moves that follow from one belief. `least` is the least raise in each metal.
fn plan(belief: &Belief, standing: Option<Bid>, least: &[Bid]) -> Vec<(Move, f64)> {
    let Some(best) = belief.likeliest(least) else { return vec![(Move::Call, 1.0)] };
    let higher = (best.count + 1..).map(|count| Bid { count, ..best });
    let high = higher.take_while(|&bid| belief.chance(bid) >= SAFE).last().unwrap_or(best);
    // A low bid is any short of the high one, so that it says little about the hand.
    let counts_below = best.count..high.count.max(best.count + 1);
    let each = LOW / counts_below.len() as f64;
    let lows = counts_below.map(|count| (Bid { count, ..best }, each));
    let bluffs = least.iter().copied().filter(|&bid| belief.chance(bid) >= UNLIKELY);
    let bluff = bluffs.min_by_key(|bid| belief.hand.count(bid.metal)).unwrap_or(best);

    let call =
        standing.map_or(0.0, |bid| chance_of_calling(belief.chance(bid), belief.chance(best)));
    let raises = lows.chain([(high, HIGH), (bluff, BLUFF)]);
    let raises = raises.map(|(bid, share)| (Move::Bid(bid), share * (1.0 - call)));
    raises.chain([(Move::Call, call)]).collect()
}

/// How often to call, given the chances that the standing bid and the best raise are true.
fn chance_of_calling(standing: f64, raise: f64) -> f64 {
    match standing {
        ..UNLIKELY => 1.0,
        1.0.. => 0.0,
        _ => (0.5 + (1.0 - standing - raise) / (2.0 * CLOSE_CALL)).clamp(0.0, 1.0),
    }
}

/// What the bot takes to be on the table.
struct Belief<'a> {
    hand: &'a Hand,
    hidden: u8,
    /// By metal, the hidden dice that the believed bids are taken to prove.
    implied: [u8; 4],
}

impl<'a> Belief<'a> {
    /// Ignores the bot's own bids, and believes another's unless `hand` makes it unlikely.
    fn after(bids: &[PlacedBid], hand: &'a Hand, counts: &[u8], me: Seat) -> Self {
        let hidden = counts.iter().sum::<u8>() - hand.size();
        let believed = |placed: &&PlacedBid| odds::of_bid(placed.bid, hand, hidden) >= UNLIKELY;
        // An honest bidder names their commonest metal, which is usually over a third of a hand.
        let implied_by = |seat: Seat, metal: Metal| {
            let mut theirs = bids.iter().filter(|placed| placed.seat == seat).filter(believed);
            if theirs.any(|placed| placed.bid.metal == metal) { counts[seat] / 3 + 1 } else { 0 }
        };
        let others = (0..counts.len()).filter(|&seat| seat != me);
        let implied = Metal::ALL.map(|metal| others.clone().map(|s| implied_by(s, metal)).sum());
        Self { hand, hidden, implied }
    }

    /// The chance that `bid` is true, given that the implied dice are there.
    fn chance(&self, bid: Bid) -> f64 {
        let given = odds::at_least(self.implied[bid.metal as usize], self.hidden);
        (odds::of_bid(bid, self.hand, self.hidden) / given).min(1.0)
    }

    /// Among equals, the one whose metal has the most dice, held or implied.
    fn likeliest(&self, bids: &[Bid]) -> Option<Bid> {
        let counted = |bid: Bid| self.hand.count(bid.metal) + self.implied[bid.metal as usize];
        bids.iter().copied().max_by(|&a, &b| {
            self.chance(a).total_cmp(&self.chance(b)).then(counted(a).cmp(&counted(b)))
        })
    }
}
