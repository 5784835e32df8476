//! Plays one deal, and makes an example of each position that the learner chose, by
//! temporal differences.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::clues;
use super::features::Features;
use super::lookahead::{self, Evaluation};
use super::network::Network;
use super::position::Position;
use crate::engine::{Chance, Game, LocalGame, Occupant, Rng, Seat};
use crate::games::cambio::bots::classic::Classic;
use crate::games::cambio::bots::discount;
use crate::games::cambio::bots::habits::Habits;
use crate::games::cambio::bots::margin;
use crate::games::cambio::bots::memory::Memory;
use crate::games::cambio::bots::strategy::{Strategy, is_out_of_patience};
use crate::games::cambio::options::Options;
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Event, Move, winners};

/// The learner picks a move that rates this much lower about a third as often as the best.
const TEMPERATURE: f32 = 0.015;
/// How often it picks any candidate at all.
const EXPLORATION: f32 = 0.03;
/// TD(λ): the share of each later step's error that is passed back to the step before.
const LAMBDA: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Player {
    Learner,
    Rival(Classic),
    Partner(&'static Habits),
}

/// A position, and a chance of winning to move its estimate toward.
pub type Example = (Features, f32);

struct Step {
    chosen: Evaluation,
    /// The chance of winning after the move that seemed best, whether or not that was made.
    best: f32,
}

pub fn play<const N: usize>(
    network: &Network<N>,
    options: Options,
    players: &[Player],
    rng: &mut Rng,
) -> Vec<Example> {
    let full = options.full;
    let (seats, mut chance) = (players.len(), Chance::seeded(rng.random()));
    let (mut run, _) =
        LocalGame::<Cambio>::start(&options, &vec![Occupant::Person; seats], &mut chance);
    let mut records: Vec<(Memory, Vec<Step>)> =
        (0..seats).map(|seat| (Memory::at_the_deal(seat, seats, full), Vec::new())).collect();
    let mut examples = Vec::new();
    let results = loop {
        let seat = run.game.window().expect("a deal ends in a reveal").seats()[0];
        let (memory, steps) = &mut records[seat];
        let mv = run.consult(seat, |known| match players[seat] {
            _ if is_out_of_patience(known, memory) => Move::Cambio,
            Player::Partner(habits) => {
                memory.catch_up(known, |_, _| {});
                habits.rate(known, memory, rng)[0].mv
            }
            Player::Rival(classic) => {
                memory.catch_up(known, discount::apply);
                classic.rate(known, memory, rng)[0].mv
            }
            Player::Learner => {
                memory.catch_up(known, clues::read);
                let position = Position::new(known.view, memory);
                // Where a call ends the game, its result is known without making it, and is a free
                // example.
                if !full && !memory.is_match && known.moves.contains(&Move::Cambio) {
                    let win = share(seat, &winners(&run.game.board.totals(), Some(seat)));
                    examples.push((Features::of(&position.after(Move::Cambio)), win));
                }
                explore(network, &position, steps, rng)
            }
        });
        let told = run.apply(seat, mv, &mut chance).expect("a candidate is legal");
        if let Some(results) = told.iter().find_map(|told| results(&told.event)) {
            break results;
        }
    };
    for ((memory, steps), mut win) in records.into_iter().zip(results) {
        for Step { chosen, best } in steps.into_iter().rev() {
            // Clamping a margin would make light of the penalty.
            examples
                .push((chosen.features, if memory.is_match { win } else { win.clamp(0.0, 1.0) }));
            win = best + LAMBDA * (win - chosen.win);
        }
    }
    examples
}

/// What a reveal is worth to each seat.
fn results(event: &Event) -> Option<Vec<f32>> {
    let Event::Reveal { totals, caller, scored, .. } = event else { return None };
    let result = |seat| match scored {
        Some(scored) => {
            let added = Vec::from_iter(scored.added.iter().map(|&points| points as f32));
            margin::as_merit(margin::of(seat, &added))
        }
        None => share(seat, &winners(totals, *caller)),
    };
    Some((0..totals.len()).map(result).collect())
}

fn explore<const N: usize>(
    network: &Network<N>,
    position: &Position,
    steps: &mut Vec<Step>,
    rng: &mut Rng,
) -> Move {
    let foresee = |mv| (mv, lookahead::after(network, position, mv));
    let evaluations: Vec<(Move, Evaluation)> =
        position.candidates().into_iter().map(foresee).collect();
    let best = evaluations.iter().map(|(_, evaluation)| evaluation.win).fold(0.0, f32::max);
    // A deal of a match has more moves, and each matters less.
    let care = if position.memory.is_match { 3.0 } else { 1.0 };
    let explores = rng.random::<f32>() < EXPLORATION / care;
    let temperature = if explores { f32::INFINITY } else { TEMPERATURE / care };
    let (mv, chosen) = evaluations
        .choose_weighted(rng, |(_, evaluation)| ((evaluation.win - best) / temperature).exp())
        .expect("the best candidate weighs 1");
    // A move that only carries out what the last one looked ahead to is no new step.
    if steps.last().is_none_or(|last| last.chosen.features != chosen.features) {
        steps.push(Step { chosen: chosen.clone(), best });
    }
    *mv
}

fn share(seat: Seat, winners: &[Seat]) -> f32 {
    f32::from(winners.contains(&seat)) / winners.len() as f32
}
