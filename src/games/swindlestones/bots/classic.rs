//! The Old Man. His whole mind is [`policy`], a function with no luck in it, so that a best
//! response can be worked out against him exactly.

use rand::seq::IndexedRandom;

use crate::engine::{Knowledge, Rng, Seat};
use crate::games::swindlestones::dice::{Bid, Hand, Metal};
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::{Claim, Move, Swindlestones};

/// A bid less likely than this he neither believes, nor lets pass, nor makes as a bluff.
const UNLIKELY: f64 = 0.2;
/// How likely a high bid must still be.
const SAFE: f64 = 0.9;
/// How often he heeds every bid, all but the latest, and none.
const TRUSTING: f64 = 0.7;
const WARY: f64 = 0.2;
const DEAF: f64 = 0.1;
/// While calling and raising look within this of each other, he does some of each.
const TORN: f64 = 0.15;
/// The shares of his raises that are low, high and bluffs.
const LOW: f64 = 0.25;
const HIGH: f64 = 0.6;
const BLUFF: f64 = 0.15;

pub fn choose(known: &Knowledge<Swindlestones>, rng: &mut Rng) -> Move {
    let view = known.view;
    let policy = policy(&view.dice, &view.counts, known.seat, &view.bids);
    policy.choose_weighted(rng, |(_, share)| *share).expect("the shares add up to 1").0
}

/// Each move that he may make from `seat`, once, with its chance. `counts` is dice by seat.
pub fn policy(hand: &Hand, counts: &[u8], seat: Seat, bids: &[Claim]) -> Vec<(Move, f64)> {
    let standing = bids.last().map(|claim| claim.bid);
    let least: Vec<Bid> = Bid::least_raises(standing, counts.iter().sum()).collect();
    let earlier = &bids[..bids.len().saturating_sub(1)];
    let mut policy: Vec<(Move, f64)> = Vec::new();
    for (heeded, often) in [(bids, TRUSTING), (earlier, WARY), (&[], DEAF)] {
        for (mv, share) in plan(&Belief::after(heeded, hand, counts, seat), standing, &least) {
            match policy.iter_mut().find(|(listed, _)| *listed == mv) {
                Some((_, sum)) => *sum += often * share,
                None => policy.push((mv, often * share)),
            }
        }
    }
    policy.retain(|&(_, share)| share > 0.0);
    policy
}

/// What he does with one belief. `least` is the least raise in each metal.
fn plan(belief: &Belief, standing: Option<Bid>, least: &[Bid]) -> Vec<(Move, f64)> {
    let Some(best) = belief.likeliest(least) else { return vec![(Move::Call, 1.0)] };
    let higher = (best.count + 1..).map(|count| Bid { count, ..best });
    let high = higher.take_while(|&bid| belief.chance(bid) >= SAFE).last().unwrap_or(best);
    // A low bid is any short of the high one, so that it says little about his hand.
    let counts_below = best.count..high.count.max(best.count + 1);
    let each = LOW / counts_below.len() as f64;
    let lows = counts_below.map(|count| (Bid { count, ..best }, each));
    let bluffs = least.iter().copied().filter(|&bid| belief.chance(bid) >= UNLIKELY);
    let bluff = bluffs.min_by_key(|bid| belief.hand.count(bid.metal)).unwrap_or(best);

    let call = standing.map_or(0.0, |bid| urge_to_call(belief.chance(bid), belief.chance(best)));
    let raises = lows.chain([(high, HIGH), (bluff, BLUFF)]);
    let raises = raises.map(|(bid, share)| (Move::Bid(bid), share * (1.0 - call)));
    raises.chain([(Move::Call, call)]).collect()
}

/// How often he calls, given the chances that the standing bid and his best raise are true.
fn urge_to_call(standing: f64, raise: f64) -> f64 {
    match standing {
        ..UNLIKELY => 1.0,
        1.0.. => 0.0,
        _ => (0.5 + (1.0 - standing - raise) / (2.0 * TORN)).clamp(0.0, 1.0),
    }
}

/// What he takes to be on the table.
struct Belief<'a> {
    hand: &'a Hand,
    hidden: u8,
    /// By metal, the hidden dice that the bids he believes vouch for.
    vouched: [u8; 4],
}

impl<'a> Belief<'a> {
    /// He forgets his own bids, and believes another's unless his hand makes it unlikely.
    fn after(bids: &[Claim], hand: &'a Hand, counts: &[u8], me: Seat) -> Self {
        let hidden = counts.iter().sum::<u8>() - hand.size();
        let believed = |claim: &&Claim| odds::of_bid(claim.bid, hand, hidden) >= UNLIKELY;
        // An honest bidder names their commonest metal, which is usually over a third of a hand.
        let vouched_by = |seat: Seat, metal: Metal| {
            let mut theirs = bids.iter().filter(|claim| claim.seat == seat).filter(believed);
            if theirs.any(|claim| claim.bid.metal == metal) { counts[seat] / 3 + 1 } else { 0 }
        };
        let others = (0..counts.len()).filter(|&seat| seat != me);
        let vouched = Metal::ALL.map(|metal| others.clone().map(|s| vouched_by(s, metal)).sum());
        Self { hand, hidden, vouched }
    }

    /// The chance that `bid` is true, given that the dice vouched for are there.
    fn chance(&self, bid: Bid) -> f64 {
        let given = odds::at_least(self.vouched[bid.metal as usize], self.hidden);
        (odds::of_bid(bid, self.hand, self.hidden) / given).min(1.0)
    }

    /// Among equals, the one whose metal he counts most of.
    fn likeliest(&self, bids: &[Bid]) -> Option<Bid> {
        let counted = |bid: Bid| self.hand.count(bid.metal) + self.vouched[bid.metal as usize];
        bids.iter().copied().max_by(|&a, &b| {
            self.chance(a).total_cmp(&self.chance(b)).then(counted(a).cmp(&counted(b)))
        })
    }
}
