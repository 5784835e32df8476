//! The network's arithmetic, and the positions that it is given.

use rand::SeedableRng;

use super::features::{Features, INPUTS};
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game};
use crate::games::cambio::tests::dealt;

#[test]
fn the_gradient_matches_finite_differences_of_the_loss() {
    let game = dealt("rules=full", &["5S 2S 6S KH", "AH 2H QH 5H"], "6C");
    let features = game
        .run
        .consult(0, |known| Features::of(&Position::new(known.view, &Master.recall(known))));
    let mut network = Network::<WIDE>::random(INPUTS, &mut Rng::seed_from_u64(1));
    let weights = network.0.len();
    let mut gradient = vec![0.0; weights];
    network.add_gradient(&features, 1.0, &mut gradient);
    let mut checked = 0;
    // The inputs of 1 come first, and the two small layers last.
    for at in (0..128).chain((weights - 4200..weights).step_by(7)) {
        let mut loss_after = |nudge: f32| {
            network.0[at] += nudge;
            -network.forward(&features).win.ln()
        };
        let derivative = (loss_after(0.001) - loss_after(-0.002)) / 0.002;
        loss_after(0.001);
        assert!(
            (derivative - gradient[at]).abs() < 0.002,
            "weight {at}: {derivative} and {}",
            gradient[at]
        );
        checked += usize::from(derivative.abs() > 0.01);
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn after_any_play_the_candidates_are_legal_and_the_master_can_rate_every_one() {
    for seed in 0..30 {
        let (options, seats) =
            (["", "rules=full", "match=30", "match=30 rules=full"][seed % 4], 2 + seed % 5);
        let mut game = Scene::<Cambio>::new(options, seats, Chance::seeded(seed as u64));
        while let Some(window) = game.window() {
            let seat = window.seats()[0];
            let moves = game.moves(seat);
            let made = moves[game.chance.below(moves.len())];
            let rated = game.run.consult(seat, |known| Master::rate_moves(known, Some(made)));
            assert!(rated.iter().any(|(mv, _)| *mv == made));
            assert!(rated.iter().all(|(mv, win)| moves.contains(mv) && (0.0..=1.0).contains(win)));
            game.run.apply(seat, made, &mut game.chance).unwrap();
        }
    }
}
