//! Makes the Widow's tables. `examples/widow.rs` is the command.
//!
//! A round between two ends in one of two ways, and the one in which she keeps her die is better
//! for the game. So the strategy that wins the most rounds wins the most games, and each pair of
//! counts is learned alone.

mod cfr;
mod grid;
mod rounding;
mod walk;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use self::cfr::{Learner, Strategy};
use super::graph::{Graph, Node};
use super::hands::Hands;
use super::table::Table;
use super::{duel, exam, outlook};
use crate::games::swindlestones::MOST_DICE;
use crate::games::swindlestones::dice::Metal;
use crate::games::swindlestones::rules::Move;

/// Writes every table into `folder`, and the chances that follow from them.
pub fn rebuild(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let sizes = || 1..=MOST_DICE as u8;
    let pairs = Vec::from_iter(sizes().flat_map(|own| sizes().map(move |rival| (own, rival))));
    let work = |own, rival| (Hands::of(own).all.len() * Hands::of(rival).all.len()) as u64;
    let all = pairs.iter().map(|&(own, rival)| work(own, rival) * u64::from(steps(own, rival)));
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} to go");
    let progress = ProgressBar::new(all.sum()).with_style(style.map_err(io::Error::other)?);
    let learn = |&(own, rival): &(u8, u8)| {
        ((own, rival), train(own, rival, || progress.inc(work(own, rival))))
    };
    let tables: BTreeMap<(u8, u8), Table> = pairs.par_iter().map(learn).collect();
    progress.finish_and_clear();

    for (&(own, rival), table) in &tables {
        std::fs::write(folder.join(Table::file_name(own, rival)), table.pack())?;
    }
    let row = |own| {
        let wins = |rival| duel::opener_wins(&tables[&(own, rival)], &tables[&(rival, own)]);
        Vec::from_iter(sizes().map(|rival| format!("{:.4}", wins(rival)))).join(" ") + "\n"
    };
    std::fs::write(folder.join(outlook::FILE), String::from_iter(sizes().map(row)))
}

/// Small tables are cheap to polish. In large ones the short memory soon costs more than is left to
/// learn.
fn steps(own: u8, rival: u8) -> u32 {
    match own.max(rival) {
        ..=2 => 1000,
        3..=5 => 160,
        _ => 80,
    }
}

/// How often her rival in training is the Old Man, and not an adversary who learns her every
/// weakness. This is Johanson, Zinkevich and Bowling's restricted Nash response: an equilibrium
/// lets many mistakes go unpunished, and a strategy close to one punishes far more of them.
fn old_mans_share(own: u8, rival: u8) -> f32 {
    if own.max(rival) <= 2 { 0.0 } else { 0.08 }
}

/// Calls `tick` after each step.
pub(super) fn train(own: u8, rival: u8, tick: impl Fn()) -> Table {
    let graph = Graph::new(own + rival);
    let nodes = graph.nodes();
    let (mut widow, mut adversary) = (Learner::new(own, &nodes), Learner::new(rival, &nodes));
    let (old_man, share) = (old_man(rival, own, &nodes), old_mans_share(own, rival));
    for step in 1..=steps(own, rival) {
        widow.learn(&[(&adversary.strategy, 1.0 - share), (&old_man, share)], step);
        adversary.learn(&[(&widow.strategy, 1.0)], step);
        tick();
    }
    Table::new(own, graph, rounding::entries(&widow.average, own, &nodes))
}

/// The Old Man within the graph. A raise that it lacks becomes the highest in that metal, or a call.
fn old_man(own: u8, rival: u8, nodes: &[Node]) -> Strategy {
    let mut strategy = Strategy::empty(own, nodes);
    for node in nodes {
        for hand in 0..strategy.shares.hands {
            for (mv, share) in exam::classic(own, rival, hand, node.latest) {
                let raise = match mv {
                    Move::Call => None,
                    Move::Bid(bid) => {
                        let lower = (0..=bid.rank() - node.latest.floor()).rev();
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
