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
use super::lean::Lean;
use super::strategy_table::StrategyTable;
use super::{one_rival, win_chances};
use crate::games::swindlestones::MOST_DICE;
use crate::games::swindlestones::bots::model::Model;
use crate::games::swindlestones::bots::position::Position;
use crate::games::swindlestones::bots::regard::Regard;
use crate::games::swindlestones::dice::Metal;
use crate::games::swindlestones::rules::Move;

/// Writes every table into `folder`, and the chances that follow from them.
pub fn rebuild(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let sizes = || 1..=MOST_DICE as u8;
    let plain = sizes().flat_map(|own| sizes().map(move |rival| (None, own, rival)));
    let leaning = |lean: Lean| lean.pairs().map(move |(own, rival)| (Some(lean), own, rival));
    let wanted = Vec::from_iter(plain.chain(Lean::ALL.into_iter().flat_map(leaning)));
    let work = |own, rival| (HandList::of(own).all.len() * HandList::of(rival).all.len()) as u64;
    let all = wanted.iter().map(|&(l, own, rival)| work(own, rival) * steps(l, own, rival) as u64);
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} to go");
    let progress = ProgressBar::new(all.sum()).with_style(style.map_err(io::Error::other)?);
    let learn = |&key @ (lean, own, rival): &(Option<Lean>, u8, u8)| {
        (key, train(lean, own, rival, || progress.inc(work(own, rival))))
    };
    let tables: BTreeMap<_, StrategyTable> = wanted.par_iter().map(learn).collect();
    progress.finish_and_clear();

    for (&(lean, own, rival), table) in &tables {
        std::fs::write(folder.join(StrategyTable::file_name(lean, own, rival)), table.pack())?;
    }
    let row = |own| {
        let table = |own, rival| &tables[&(None, own, rival)];
        let wins = |rival| one_rival::opener_wins(table(own, rival), table(rival, own));
        Vec::from_iter(sizes().map(|rival| format!("{:.4}", wins(rival)))).join(" ") + "\n"
    };
    std::fs::write(folder.join(win_chances::FILE), String::from_iter(sizes().map(row)))
}

/// Steps are cheap for a small table. For a large one more would gain little, since most of the
/// remaining error comes from remembering only the latest bids.
fn steps(lean: Option<Lean>, own: u8, rival: u8) -> u32 {
    match own.max(rival) {
        ..=2 => 1000,
        _ if lean.is_some() => 100,
        3..=5 => 160,
        _ => 80,
    }
}

/// How often the rival in training is of the kind to lean on, and not an adversary that learns every
/// weakness. This is Johanson, Zinkevich and Bowling's restricted Nash response: an equilibrium
/// lets many mistakes go unpunished, and a strategy close to one punishes far more of them.
///
/// A lean's shares keep what a best response gains within 0.02 of its gain from the plain table.
fn share_of_kind(lean: Option<Lean>, own: u8, rival: u8) -> f32 {
    match lean {
        None if own.max(rival) <= 2 => 0.0,
        None => 0.08,
        Some(Lean::Honest) => match (own.min(rival), own.max(rival)) {
            (2.., ..=3) => 0.33,
            (1, _) | (2, 4) => 0.24,
            (3, 4) => 0.2,
            (4, 4) => 0.18,
            _ => 0.16,
        },
        Some(Lean::Bluffer) => 0.12,
        Some(Lean::Believer) if own.max(rival) <= 3 => 0.32,
        Some(Lean::Believer) => 0.25,
    }
}

/// The plain tables are trained against the `classic` bot.
fn models_of_kind(lean: Option<Lean>) -> Vec<Model> {
    if lean.is_none() {
        return vec![Model::Classic(Regard::STRANGER)];
    }
    Model::all().into_iter().map(|(model, _)| model).filter(|model| model.lean() == lean).collect()
}

/// Calls `tick` after each step.
pub(super) fn train(lean: Option<Lean>, own: u8, rival: u8, tick: impl Fn()) -> StrategyTable {
    let graph = Graph::new(own + rival);
    let nodes = graph.nodes();
    let (mut master, mut adversary) = (Learner::new(own, &nodes), Learner::new(rival, &nodes));
    let kind = strategy_of(&models_of_kind(lean), rival, own, &nodes);
    let share = share_of_kind(lean, own, rival);
    for step in 1..=steps(lean, own, rival) {
        master.learn(&[(&adversary.strategy, 1.0 - share), (&kind, share)], step);
        adversary.learn(&[(&master.strategy, 1.0)], step);
        tick();
    }
    StrategyTable::new(own, graph, rounding::entries(&master.average, own, &nodes))
}

/// The mean of the models' strategies on the graph. A raise that the graph lacks becomes the highest
/// that it has in that metal, or a call.
fn strategy_of(models: &[Model], own: u8, rival: u8, nodes: &[Node]) -> Strategy {
    let mut strategy = Strategy::empty(own, nodes);
    for node in nodes {
        let bids = &node.latest.placed();
        for (number, hand) in HandList::of(own).all.iter().enumerate() {
            let at = Position { seat: 0, hand, counts: &[own, rival], bids };
            for (mv, share) in models.iter().flat_map(|model| model.mix(at)) {
                let raise = match mv {
                    Move::Call => None,
                    Move::Bid(bid) => {
                        let lower = (0..=bid.rank() - node.latest.least_raise()).rev();
                        lower.step_by(Metal::ALL.len()).find(|&step| step < node.next.len())
                    }
                };
                let mv = raise.map_or(node.moves.end - 1, |step| node.moves.start + step);
                strategy.shares[mv][number] += share as f32 / models.len() as f32;
            }
        }
    }
    strategy
}
