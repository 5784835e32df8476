//! The `classic` bot. It draws its move from [`policy`], a pure function, so that a best response
//! to it can be worked out exactly.

use super::position::{Mix, Position, draw, merged};
use super::regard::{Regard, Trust};
use crate::engine::{Knowledge, Rng, Seat};
use crate::games::swindlestones::dice::{Bid, Hand};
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
/// The shares of its raises that are low, high and bluffs, among strangers.
const LOW: f64 = 0.25;
const HIGH: f64 = 0.6;
const BLUFF: f64 = 0.15;
/// The share of bluffs once hands have been shown, and others may be reading it in their turn.
const BLUFF_WHEN_KNOWN: f64 = 0.35;

pub fn choose(known: &Knowledge<Swindlestones>, rng: &mut Rng) -> Move {
    let seats = 0..known.view.counts.len();
    let regards = Vec::from_iter(seats.map(|seat| Regard::of(seat, known.events)));
    draw(&policy(Position::of(known), |seat| regards[seat]), rng)
}

/// Each move that it may make, once, with its chance.
pub fn policy(at: Position, regard: impl Fn(Seat) -> Regard) -> Mix {
    let least = Vec::from_iter(at.least_raises());
    let among_strangers = at.rivals().all(|seat| regard(seat).is_stranger);
    let bluffing = if among_strangers { BLUFF } else { BLUFF_WHEN_KNOWN };
    let earlier = &at.bids[..at.bids.len().saturating_sub(1)];
    let evidence = [(at.bids, USES_ALL_BIDS), (earlier, SKIPS_LATEST_BID), (&[], USES_NO_BIDS)];
    merged(evidence.into_iter().flat_map(|(bids, often)| {
        let belief = Belief::of(Position { bids, ..at }, &regard);
        let moves = plan(&belief, at.standing(), &least, bluffing);
        moves.into_iter().map(move |(mv, share)| (mv, often * share))
    }))
}

/// The moves that follow from one belief. `least` is the least raise in each metal.
fn plan(belief: &Belief, standing: Option<Bid>, least: &[Bid], bluffing: f64) -> Vec<(Move, f64)> {
    let Some(best) = belief.likeliest(least) else { return vec![(Move::Call, 1.0)] };
    let higher = (best.count + 1..).map(|count| Bid { count, ..best });
    let high = higher.take_while(|&bid| belief.chance(bid) >= SAFE).last().unwrap_or(best);
    let honesty = (1.0 - bluffing) / (1.0 - BLUFF);
    // A low bid is any short of the high one, so that it says little about the hand.
    let counts_below = best.count..high.count.max(best.count + 1);
    let each = honesty * LOW / counts_below.len() as f64;
    let lows = counts_below.map(|count| (Bid { count, ..best }, each));
    let bluffs = least.iter().copied().filter(|&bid| belief.chance(bid) >= UNLIKELY);
    let bluff = bluffs.min_by_key(|bid| belief.hand.count(bid.metal)).unwrap_or(best);

    let call =
        standing.map_or(0.0, |bid| chance_of_calling(belief.chance(bid), belief.chance(best)));
    let raises = lows.chain([(high, honesty * HIGH), (bluff, bluffing)]);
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
    /// By metal, how many hidden dice may show it.
    hidden: [u8; 4],
    /// By metal, the hidden dice that the believed bids are taken to prove.
    implied: [u8; 4],
}

impl<'a> Belief<'a> {
    /// Ignores the bot's own bids, and any that its hand makes unlikely. Of a player's bids in one
    /// metal, the latest counts.
    fn of(at: Position<'a>, regard: impl Fn(Seat) -> Regard) -> Self {
        let mut belief = Self { hand: at.hand, hidden: [at.hidden(); 4], implied: [0; 4] };
        let heeded = |placed: &PlacedBid| placed.seat != at.seat && at.odds(placed.bid) >= UNLIKELY;
        for (place, placed @ &PlacedBid { seat, bid }) in at.bids.iter().enumerate() {
            let repeats = |later: &PlacedBid| later.seat == seat && later.bid.metal == bid.metal;
            if !heeded(placed) || at.bids[place + 1..].iter().any(|l| repeats(l) && heeded(l)) {
                continue;
            }
            let is_first = at.bids[..place].iter().all(|before| before.seat != seat);
            let trust = if is_first { regard(seat).first_bid } else { regard(seat).later_bids };
            let (dice, metal) = (at.counts[seat], bid.metal as usize);
            match trust {
                // A hand's commonest metal is usually over a third of it.
                Trust::Believed => belief.implied[metal] += dice / 3 + 1,
                Trust::Doubted => {}
                // Its rarest is about as scarce as any metal in a hand a third of the size.
                Trust::Liar => belief.hidden[metal] -= dice - dice / 3,
            }
        }
        belief
    }

    /// The chance that `bid` is true, given that the implied dice are there.
    fn chance(&self, bid: Bid) -> f64 {
        let hidden = self.hidden[bid.metal as usize];
        let given = odds::at_least(self.implied[bid.metal as usize], hidden);
        (odds::of_bid(bid, self.hand, hidden) / given).min(1.0)
    }

    /// Among equals, the one whose metal has the most dice, held or implied.
    fn likeliest(&self, bids: &[Bid]) -> Option<Bid> {
        let counted = |bid: Bid| self.hand.count(bid.metal) + self.implied[bid.metal as usize];
        bids.iter().copied().max_by(|&a, &b| {
            self.chance(a).total_cmp(&self.chance(b)).then(counted(a).cmp(&counted(b)))
        })
    }
}
