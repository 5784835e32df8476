//! The chances that hints state at the long table, against what happens to one who follows them.

use rand::SeedableRng;

use crate::engine::scene::Scene;
use crate::engine::{BotSpec, Chance, Game, Occupant, Rng, Settings, Viewer, Window};
use crate::games::buckshot::bots::master::RatedMoves;
use crate::games::buckshot::coach::chance_against;
use crate::games::buckshot::events::Event;
use crate::games::buckshot::rules::Buckshot;

/// For each hint, the chance that it stated and whether the round was won.
fn followed_hints(options: &str, rival: &str, seats: usize, games: u64) -> Vec<(f64, bool)> {
    let bot = (BotSpec::<Buckshot>::named(rival).unwrap().make)(&Settings::default());
    let mut hints = Vec::new();
    for seed in 0..games {
        let (me, mut rng) = (seed as usize % seats, Rng::seed_from_u64(seed));
        let mut occupants = vec![Occupant::Bot(rival.into()); seats];
        occupants[me] = Occupant::Person;
        let mut game = Scene::<Buckshot>::among(options, &occupants, Chance::seeded(seed));
        let mut stated = Vec::new();
        while let Some(Window::Turn(seat)) = game.window() {
            let mv = if seat == me {
                let view = game.view(Viewer::Seat(me));
                let (best, chance) = RatedMoves::of(&view).best();
                stated.push(chance_against(chance, &view, &game.names));
                best
            } else {
                game.run.consult(seat, |known| bot.choose(known, &mut rng))
            };
            for told in game.run.apply(seat, mv, &mut game.chance).unwrap() {
                if let Event::Won { seat, .. } = told.event {
                    hints.extend(stated.drain(..).map(|chance| (chance, seat == me)));
                }
            }
        }
    }
    hints
}

/// In each fifth of the scale that has a twentieth of the hints or more.
fn assert_within_10_points(options: &str, rival: &str, seats: usize, games: u64) {
    let hints = followed_hints(options, rival, seats, games);
    for fifth in 0..5 {
        let band = Vec::from_iter(hints.iter().filter(|hint| 4.min((hint.0 * 5.0) as u8) == fifth));
        if band.len() * 20 >= hints.len() {
            let stated = band.iter().map(|hint| hint.0).sum::<f64>() / band.len() as f64;
            let won = band.iter().filter(|hint| hint.1).count() as f64 / band.len() as f64;
            println!("{options}, {seats} seats, {rival}: stated {stated:.2}, won {won:.2}");
            assert!((stated - won).abs() < 0.1);
        }
    }
}

#[test]
fn stated_chances_hold_against_the_dealer() {
    assert_within_10_points("rules=double", "classic", 2, 300);
}

#[test]
fn stated_chances_hold_against_the_apprentice() {
    assert_within_10_points("rules=double", "easy", 2, 300);
}
