//! Cuts a learned strategy down to a table that is small enough to ship.

use super::grid::Grid;
use crate::games::swindlestones::bots::master::graph::Node;
use crate::games::swindlestones::bots::master::hands::HandList;
use crate::games::swindlestones::bots::master::strategy_table::{Entry, WHOLE};

/// How many parts a row may be cut into. Each divides [`WHOLE`].
const PARTS: [u8; 7] = [2, 4, 8, 16, 48, 120, WHOLE];
/// A row gets this many parts for each time that it comes up in a round.
const PARTS_PER_VISIT: f64 = 50_000.0;
/// A row that comes up less often is left out, and a shorter memory stands in for it.
const RARE: f64 = 2e-5;
/// How often the rival is taken to make any one raise.
const RIVAL_RAISES: f64 = 0.5;

/// The entries of each node. Most rows are left out, because the bot's own play never reaches them.
pub fn entries(average: &Grid, dice: u8, nodes: &[Node]) -> Vec<Box<[Entry]>> {
    let chances = &HandList::of(dice).chances;
    // By node and hand, the chance of the likeliest way there.
    let mut own_turn = vec![vec![0.0; chances.len()]; nodes.len()];
    own_turn[0].clone_from(chances);
    let mut rivals_turn = own_turn.clone();
    let entries_of = |(at, node): (usize, &Node)| {
        let mut entries = Vec::new();
        for hand in 0..chances.len() {
            for &next in &node.next {
                let often = rivals_turn[at][hand] * RIVAL_RAISES;
                own_turn[next][hand] = often.max(own_turn[next][hand]);
            }
            let often = own_turn[at][hand];
            if often < RARE && node.latest.length() > 1 {
                continue;
            }
            let enough =
                PARTS.into_iter().find(|&parts| f64::from(parts) >= PARTS_PER_VISIT * often);
            let weights = Vec::from_iter(node.moves.clone().map(|mv| average[mv][hand]));
            for (mv, share) in round(&weights, enough.unwrap_or(WHOLE)) {
                let raise = node.next.get(mv);
                if let Some(&next) = raise {
                    let often = often * f64::from(share) / f64::from(WHOLE);
                    rivals_turn[next][hand] = often.max(rivals_turn[next][hand]);
                }
                let step = if raise.is_some() { mv as u8 + 1 } else { 0 };
                entries.push(Entry { hand: hand as u8, step, share });
            }
        }
        entries.into()
    };
    nodes.iter().enumerate().map(entries_of).collect()
}

/// Deals out [`WHOLE`] in so many `parts`, each to the weight that is owed most. Gives the place
/// and the share of each weight that got any.
fn round(weights: &[f32], parts: u8) -> impl Iterator<Item = (usize, u8)> + use<> {
    let total: f32 = weights.iter().sum();
    let mut shares = vec![0; weights.len()];
    for _ in 0..parts {
        let owed = |mv: usize| weights[mv] / total * f32::from(WHOLE) - f32::from(shares[mv]);
        if let Some(mv) = (0..weights.len()).max_by(|&a, &b| owed(a).total_cmp(&owed(b))) {
            shares[mv] += WHOLE / parts;
        }
    }
    shares.into_iter().enumerate().filter(|&(_, share)| share > 0)
}
