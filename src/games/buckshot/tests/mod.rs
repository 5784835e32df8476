//! The tests, and the scripted luck and positions that they share.

mod chances;
mod coach;
pub mod long_table;
mod rules;

use rand::SeedableRng;

use super::events::Move;
use super::items::Item::{self, Beer, Cigarette, Glass, Saw};
use super::rules::Buckshot;
use super::view::View;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game, Knowledge, Rng, Seat, Viewer};

/// The luck of one load: seat 0's items, then seat 1's, and the shells in firing order (`LBB`).
pub fn load(items: &[Item], order: &str) -> Vec<u32> {
    let mut shells: Vec<char> = order.chars().collect();
    shells.sort_by_key(|&shell| shell != 'L');
    let mut luck: Vec<usize> = items.iter().map(|&item| item as usize).collect();
    luck.extend([shells.len() - 2, order.matches('L').count() - 1]);
    for (place, wanted) in order.chars().enumerate().take(order.len() - 1) {
        let ahead = shells[place..].iter().position(|&shell| shell == wanted).unwrap();
        shells.swap(place, place + ahead);
        luck.push(ahead);
    }
    luck.into_iter().map(|answer| answer as u32).collect()
}

fn loaded<const N: usize>(options: &str, loads: [Vec<u32>; N]) -> Scene<Buckshot> {
    Scene::new(options, 2, Chance::scripted(loads.concat()))
}

fn seen_by(scene: &Scene<Buckshot>, seat: Seat) -> View {
    scene.view(Viewer::Seat(seat))
}

/// Round 2 at 3 lives against 2, with 2 live and 3 blank, glass and saw against beer and cigarette.
pub fn worked_example() -> View {
    let items = [vec![Glass, Saw].into(), vec![Beer, Cigarette].into()].into();
    let (wins, lives) = ([1, 0].into(), [3, 2].into());
    View { round: 2, wins, lives, max_lives: 4, live: 2, blank: 3, items, ..View::default() }
}

pub fn consult<T>(view: &View, ask: impl FnOnce(&Knowledge<Buckshot>, &mut Rng) -> T) -> T {
    let moves: Vec<Move> = view.moves().collect();
    ask(
        &Knowledge { seat: view.turn, view, events: &[], moves: &moves, resources: &() },
        &mut Rng::seed_from_u64(0),
    )
}
