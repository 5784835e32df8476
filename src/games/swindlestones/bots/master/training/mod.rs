//! Makes the `master` bot's tables. `examples/widow.rs` is the command.
//!
//! A round between two ends in one of two ways, and the one in which the bot keeps its die is better
//! for the game. So the strategy that wins the most rounds wins the most games, and each pair of
//! counts is learned alone.

mod cfr;
mod grid;
mod rounding;
mod strategy;
mod walk;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use self::cfr::Learner;
use self::strategy::Strategy;
use super::graph::{Graph, Node};
use super::hands::HandList;
use super::strategy_table::StrategyTable;
use super::{exploitability, one_rival, win_chances};
use crate::games::swindlestones::MOST_DICE;
use crate::games::swindlestones::dice::Metal;
use crate::games::swindlestones::rules::Move;

/// Writes every table into `folder`, and the chances that follow from them.
pub fn rebuild(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let sizes = || 1..=MOST_DICE as u8;
    let pairs = Vec::from_iter(sizes().flat_map(|own| sizes().map(move |rival| (own, rival))));
    let work = |own, rival| (HandList::of(own).all.len() * HandList::of(rival).all.len()) as u64;
    let all = pairs.iter().map(|&(own, rival)| work(own, rival) * u64::from(steps(own, rival)));
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} to go");
    let progress = ProgressBar::new(all.sum()).with_style(style.map_err(io::Error::other)?);
    let learn = |&(own, rival): &(u8, u8)| {
        ((own, rival), train(own, rival, || progress.inc(work(own, rival))))
    };
    let tables: BTreeMap<(u8, u8), StrategyTable> = pairs.par_iter().map(learn).collect();
    progress.finish_and_clear();

    for (&(own, rival), table) in &tables {
        std::fs::write(folder.join(StrategyTable::file_name(own, rival)), table.pack())?;
    }
    let row = |own| {
        let wins = |rival| one_rival::opener_wins(&tables[&(own, rival)], &tables[&(rival, own)]);
        Vec::from_iter(sizes().map(|rival| format!("{:.4}", wins(rival)))).join(" ") + "\n"
    };
    std::fs::write(folder.join(win_chances::FILE), String::from_iter(sizes().map(row)))
}

/// Steps are cheap for a small table. For a large one more would gain little, since most of the
/// remaining error comes from remembering only the latest bids.
fn steps(own: u8, rival: u8) -> u32 {
    match own.max(rival) {
        ..=2 => 1000,
        3..=5 => 160,
        _ => 80,
    }
}

/// How often the rival in training is `classic`, and not an adversary that learns every
/// weakness. This is Johanson, Zinkevich and Bowling's restricted Nash response: an equilibrium
/// lets many mistakes go unpunished, and a strategy close to one punishes far more of them.
fn classic_share(own: u8, rival: u8) -> f32 {
    if own.max(rival) <= 2 { 0.0 } else { 0.08 }
}

/// Calls `tick` after each step.
pub(super) fn train(own: u8, rival: u8, tick: impl Fn()) -> StrategyTable {
    let graph = Graph::new(own + rival);
    let nodes = graph.nodes();
    let (mut master, mut adversary) = (Learner::new(own, &nodes), Learner::new(rival, &nodes));
    let (classic, share) = (classic(rival, own, &nodes), classic_share(own, rival));
    for step in 1..=steps(own, rival) {
        master.learn(&[(&adversary.strategy, 1.0 - share), (&classic, share)], step);
        adversary.learn(&[(&master.strategy, 1.0)], step);
        tick();
    }
    StrategyTable::new(own, graph, rounding::entries(&master.average, own, &nodes))
}

/// The `classic` bot's strategy on the graph. A raise that the graph lacks becomes the highest
/// that it has in that metal, or a call.
fn classic(own: u8, rival: u8, nodes: &[Node]) -> Strategy {
    let mut strategy = Strategy::empty(own, nodes);
    for node in nodes {
        for hand in 0..strategy.shares.hands {
            for (mv, share) in exploitability::classic(own, rival, hand, node.latest) {
                let raise = match mv {
                    Move::Call => None,
                    Move::Bid(bid) => {
                        let lower = (0..=bid.rank() - node.latest.least_raise()).rev();
                        lower.step_by(Metal::ALL.len()).find(|&step| step < node.next.len())
                    }
                };
                let mv = raise.map_or(node.moves.end - 1, |step| node.moves.start + step);
                strategy.shares[mv][hand] += share as f32;
            }
        }
    }
    strategy
}
