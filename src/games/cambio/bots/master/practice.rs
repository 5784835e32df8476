//! One game of practice, and what it teaches: the chance of winning from each position that the
//! pupil chose, by temporal differences.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::clues;
use super::features::Features;
use super::foresight::{self, Prospect};
use super::network::Network;
use super::position::Position;
use crate::engine::{Chance, Game, LocalGame, Occupant, Rng, Seat};
use crate::games::cambio::bots::classic::Captain;
use crate::games::cambio::bots::memory::Memory;
use crate::games::cambio::bots::{Mind, discount};
use crate::games::cambio::rules::{Cambio, Options};
use crate::games::cambio::view::{Move, winners};

/// The pupil picks a move that seems worse by this much about a third as often as the best.
const HEAT: f32 = 0.015;
/// How often it picks any candidate at all.
const STRAY: f32 = 0.03;
/// TD(λ): how much of each later surprise is passed back to the step before.
const LAMBDA: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Player {
    Pupil,
    Rival(Captain),
}

/// A position, and a chance of winning to move its estimate toward.
pub type Lesson = (Features, f32);

struct Step {
    chosen: Prospect,
    /// The chance of winning after the move that seemed best, whether or not that was made.
    best: f32,
}

pub fn play(network: &Network, full: bool, players: &[Player], rng: &mut Rng) -> Vec<Lesson> {
    let options = Options { full, remember: false, reveal: false, agentv: false };
    let (seats, mut chance) = (players.len(), Chance::seeded(rng.random()));
    let (mut run, _) =
        LocalGame::<Cambio>::start(&options, &vec![Occupant::Person; seats], &mut chance);
    let mut minds: Vec<(Memory, Vec<Step>)> =
        (0..seats).map(|seat| (Memory::at_the_deal(seat, seats, full), Vec::new())).collect();
    let mut lessons = Vec::new();
    while let Some(window) = run.game.window() {
        let seat = window.seats()[0];
        let (memory, steps) = &mut minds[seat];
        let mv = run.consult(seat, |known| match players[seat] {
            Player::Rival(captain) => {
                memory.catch_up(known, discount::apply);
                captain.rate(known, memory, rng)[0].mv
            }
            Player::Pupil => {
                memory.catch_up(known, clues::read);
                let position = Position::new(known.view, memory);
                // Where a call ends the game, what it would bring can be told without making it.
                if !full && known.moves.contains(&Move::Cambio) {
                    let win = share(seat, &winners(&run.game.totals(), Some(seat)));
                    lessons.push((Features::of(&position.after(Move::Cambio)), win));
                }
                explore(network, &position, steps, rng)
            }
        });
        run.apply(seat, mv, &mut chance).expect("a candidate is legal");
    }
    let winners = winners(&run.game.totals(), run.game.caller);
    for (seat, (_, steps)) in minds.into_iter().enumerate() {
        let mut win = share(seat, &winners);
        for Step { chosen, best } in steps.into_iter().rev() {
            lessons.push((chosen.features, win.clamp(0.0, 1.0)));
            win = best + LAMBDA * (win - chosen.win);
        }
    }
    lessons
}

fn explore(network: &Network, position: &Position, steps: &mut Vec<Step>, rng: &mut Rng) -> Move {
    let foresee = |mv| (mv, foresight::after(network, position, mv));
    let prospects: Vec<(Move, Prospect)> = position.candidates().into_iter().map(foresee).collect();
    let best = prospects.iter().map(|(_, prospect)| prospect.win).fold(0.0, f32::max);
    let heat = if rng.random::<f32>() < STRAY { f32::INFINITY } else { HEAT };
    let (mv, chosen) = prospects
        .choose_weighted(rng, |(_, prospect)| ((prospect.win - best) / heat).exp())
        .expect("the best candidate weighs 1");
    // A move that only carries out what the last one foresaw is no new step.
    if steps.last().is_none_or(|last| last.chosen.features != chosen.features) {
        steps.push(Step { chosen: chosen.clone(), best });
    }
    *mv
}

fn share(seat: Seat, winners: &[Seat]) -> f32 {
    f32::from(winners.contains(&seat)) / winners.len() as f32
}
