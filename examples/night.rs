//! Plays the nights of so many days with bots in the traveler's seat, and prints how they fared.
//!
//! `cargo run --release --example night -- 400`

use std::collections::BTreeMap;
use std::error::Error;

use rayon::prelude::*;
use tavern::engine::GameDirs;
use tavern::night::simulation::{Habits, Played, Skill, play_night};
use tavern::night::{Rival, Run, STAGES};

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
    for skill in [Skill::Beginner, Skill::Master] {
        for (rival, buys_favours) in
            [(Rival::Safe, false), (Rival::Safe, true), (Rival::Rich, false)]
        {
            let habits = Habits { skill, rival, buys_favours };
            let nights = (0..days).into_par_iter().map(|day| play_night(day, &games, habits));
            println!("{habits:?}");
            report(&nights.collect::<Result<Vec<_>, _>>()?);
        }
    }
    Ok(())
}

fn report(nights: &[(Run, Vec<Played>)]) {
    let mean = |of: fn(&Run) -> i64| {
        nights.iter().map(|(run, _)| of(run)).sum::<i64>() as f64 / nights.len() as f64
    };
    println!(
        "  last table {:.0}%, won {:.0}%, score {:.0}",
        100.0 * mean(|run| (run.results.len() == STAGES).into()),
        100.0 * mean(|run| run.is_won().into()),
        mean(|run| run.score),
    );
    let mut by_game: BTreeMap<&str, Vec<&Played>> = BTreeMap::new();
    for table in nights.iter().flat_map(|(_, tables)| tables) {
        by_game.entry(table.game).or_default().push(table);
    }
    for (game, tables) in by_game {
        let mean = |of: fn(&Played) -> usize| {
            tables.iter().map(|table| of(table)).sum::<usize>() as f64 / tables.len() as f64
        };
        let (won, own, all) = (mean(|t| t.won.into()), mean(|t| t.moves.1), mean(|t| t.moves.0));
        println!("    {game:14} won {:.0}%, in {own:.0} moves of {all:.0}", 100.0 * won);
    }
}
