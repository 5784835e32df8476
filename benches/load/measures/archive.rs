//! Start-up, the leaderboard and the history, with few stored games and with ten times as many.

use std::time::Instant;

use rusqlite::Connection;
use tempfile::TempDir;

use crate::Result;
use crate::client::Traveler;
use crate::plan::Plan;
use crate::report::{Report, Times};
use crate::server::{Kind, Server};

const STARTS_A_RUN: usize = 5;

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    eprintln!("Storing {:?} games", plan.stored_games);
    let (traveler, [few, many]) = (Traveler::new()?, plan.stored_games);
    let mut homes = vec![home_with(few, &traveler).await?, home_with(many, &traveler).await?];
    let [mut starts, mut leaderboards, mut histories] = [(); 3].map(|()| <[Times; 2]>::default());
    for _ in 0..plan.runs * STARTS_A_RUN {
        for (size, home) in std::mem::take(&mut homes).into_iter().enumerate() {
            let begun = Instant::now();
            let tavern = Server::start_in(home, Kind::Tavern, &[])?;
            starts[size].0.push(begun.elapsed());
            let connection = traveler.connect(tavern.doors.ssh).await?;
            let queries = [("leaderboard", &mut leaderboards), ("history", &mut histories)];
            for (query, times) in queries {
                for _ in 0..plan.samples_a_run().div_ceil(STARTS_A_RUN) {
                    let begun = Instant::now();
                    let answer = connection.run(&format!("{query} --json")).await?.line().await?;
                    times[size].0.push(begun.elapsed());
                    if !answer.to_string().contains("swindlestones") {
                        return Err(format!("the {query} has no games: {answer}").into());
                    }
                }
            }
            homes.push(tavern.stop());
        }
    }
    for (name, [of_few, of_many]) in
        [("startup", starts), ("leaderboard", leaderboards), ("history", histories)]
    {
        let of_few = report.figure(format!("{name}_few_games_us"), of_few.medians(plan.runs));
        let of_many = report.figure(format!("{name}_many_games_us"), of_many.medians(plan.runs));
        report.ratio(format!("{name}_growth_with_games"), of_many.over(&of_few), 1.5);
    }
    Ok(())
}

/// A home in which `traveler` has played one game, which is then copied with all its steps.
async fn home_with(games: u32, traveler: &Traveler) -> Result<TempDir> {
    let tavern = Server::start(Kind::Tavern, &["--seed", "1"])?;
    let mut program = traveler.connect(tavern.doors.ssh).await?.run("json").await?;
    program.command("play swindlestones").await?;
    while let Some(moves) = program.expect(&["prompt", "result"]).await?["moves"].as_array() {
        program.command(moves.last().and_then(|words| words.as_str()).ok_or("no move")?).await?;
    }
    let home = tavern.stop();
    let path = home.path().join("tavern.db");
    let copies = include_str!("archive.sql").replace(":games", &games.to_string());
    tokio::task::spawn_blocking(move || Connection::open(path)?.execute_batch(&copies)).await??;
    Ok(home)
}
