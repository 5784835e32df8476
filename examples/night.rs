//! Plays the nights of so many days with bots in the traveler's seat, and prints how they fared: in
//! whole nights, and at each table that a game can offer.
//!
//! `cargo run --release --example night -- 400`

use std::error::Error;

use rand::SeedableRng;
use rayon::prelude::*;
use tavern::engine::{GameDirs, Refusal, Rng};
use tavern::erased::GameEntry;
use tavern::night::simulation::{Habits, Played, Skill, play_night, play_table};
use tavern::night::{Rival, Run, STAGES, Stage};

const SKILLS: [Skill; 2] = [Skill::Beginner, Skill::Master];

fn main() -> Result<(), Box<dyn Error>> {
    let days: i64 = std::env::args().nth(1).map_or(Ok(400), |days| days.parse())?;
    let dirs = GameDirs { home: Some(".".into()), model_dir: None };
    let games = Vec::from_iter(&*tavern::catalog::load(&dirs).leak());
    for game in &games {
        game.rules.prepare();
        while !game.rules.is_ready("master") {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }
    for skill in SKILLS {
        for (rival, buys_favours) in
            [(Rival::Safe, false), (Rival::Safe, true), (Rival::Rich, false)]
        {
            print_nights(days, &games, Habits { skill, rival, buys_favours })?;
        }
    }
    games.into_iter().try_for_each(|game| print_tables(days, game))?;
    Ok(())
}

fn print_nights(days: i64, games: &[&'static GameEntry], habits: Habits) -> Result<(), Refusal> {
    let nights = (0..days).into_par_iter().map(|day| play_night(day, games, habits));
    let nights: Vec<(Run, Vec<Played>)> = nights.collect::<Result<_, _>>()?;
    let mean = |of: fn(&Run, &[Played]) -> f64| {
        nights.iter().map(|(run, tables)| of(run, tables)).sum::<f64>() / days as f64
    };
    println!(
        "{habits:?}: last table {:.0}%, won {:.0}%, score {:.0}, own moves {:.0}",
        100.0 * mean(|run, _| (run.results.len() == STAGES).into()),
        100.0 * mean(|run, _| run.is_won().into()),
        mean(|run, _| run.score as f64),
        mean(|_, tables| tables.iter().map(|table| table.own_moves as f64).sum()),
    );
    Ok(())
}

fn print_tables(tries: i64, game: &'static GameEntry) -> Result<(), Refusal> {
    let Some(form) = game.short_form else { return Ok(()) };
    for bots in form.rivals {
        let stage = Stage { game, form, safe: bots, rich: bots };
        let share = |skill| -> Result<i64, Refusal> {
            let play = |seed| {
                play_table(stage, Rival::Safe, false, skill, &mut Rng::seed_from_u64(seed as u64))
            };
            let wins = (0..tries).into_par_iter().map(|seed| Ok(i64::from(play(seed)?.won)));
            Ok(100 * wins.sum::<Result<i64, Refusal>>()? / tries)
        };
        println!(
            "{} against {bots:?}: beginner {}%, master {}%",
            game.name,
            share(SKILLS[0])?,
            share(SKILLS[1])?
        );
    }
    Ok(())
}
