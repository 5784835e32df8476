//! A move, from one seat's Enter to the other seat's screen, beside an echo and a bare commit.

use std::time::{Duration, Instant};

use rusqlite::Connection;
use tavern::term::Key;

use crate::Result;
use crate::client::{Session, Traveler, YOUR_TURN};
use crate::mix::Device;
use crate::plan::Plan;
use crate::report::{Report, Times};
use crate::server::{Kind, Server};

/// With 8 dice each there are 64 bids, and Enter makes the least, so these fit in one round.
const MOVES_A_TABLE: usize = 25;
/// Before each thing that is timed, so that each finds the machine at rest.
const REST: Duration = Duration::from_millis(4);

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    eprintln!("Timing {} moves", plan.samples);
    // Without the pause for drama, in which a bid is announced.
    let tavern = Server::start(Kind::Tavern, &["--pace", "0"])?;
    let floor = Server::start(Kind::Floor, &[])?;
    let echo = Traveler::new()?.connect(floor.doors.ssh).await?;
    let mut echo = echo.screen("", Device::SMALL.size).await?;
    echo.packet().await?;
    let db = Connection::open(floor.home().join("bare.db"))?;
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")?;
    let mut insert = db.prepare("INSERT INTO t VALUES (1)")?;

    let [mut moves, mut echoes, mut commits] = [(); 3].map(|()| Times::default());
    for _ in 0..plan.samples.div_ceil(MOVES_A_TABLE) {
        let [mut mover, mut other] = two_at_a_table(&tavern).await?;
        for _ in 0..MOVES_A_TABLE {
            other.rest_until(Instant::now() + REST).await?;
            let pressed = Instant::now();
            mover.press(&[Key::Enter]).await?;
            other.see(YOUR_TURN).await?;
            moves.0.push(pressed.elapsed());
            std::mem::swap(&mut mover, &mut other);

            echo.rest_until(Instant::now() + REST).await?;
            echoes.0.push(echo.time_a_key().await?);

            tokio::time::sleep(REST).await;
            let begun = Instant::now();
            insert.execute([])?;
            commits.0.push(begun.elapsed());
        }
    }
    let echo = report.figure("floor_lone_key_us", echoes.medians(plan.runs));
    let commit = report.figure("bare_commit_us", commits.medians(plan.runs));
    let moved = report.figure("tavern_move_us", moves.medians(plan.runs));
    let least = echo.into_iter().zip(commit).map(|(echo, commit)| 2.0 * echo + commit).collect();
    report.ratio("move_to_twice_floor_plus_commit", moved.over(&least), 1.0);
    Ok(())
}

/// Two screens, first the one whose turn it is. The table is set up in JSON, and its players then
/// connect with terminals.
async fn two_at_a_table(tavern: &Server) -> Result<[Session; 2]> {
    let host = Traveler::new()?.connect(tavern.doors.ssh).await?;
    let friend = Traveler::new()?.connect(tavern.doors.ssh).await?;
    let (mut hosting, mut joining) = (host.run("json").await?, friend.run("json").await?);
    hosting.command("host swindlestones dice=8").await?;
    let table = hosting.expect(&["table"]).await?;
    joining.command(&format!("join {}", table["code"].as_str().ok_or("no code")?)).await?;
    joining.expect(&["table"]).await?;
    hosting.command("start").await?;
    let (first, second) = tokio::select! {
        asked = hosting.expect(&["prompt"]) => asked.map(|_| (host, friend))?,
        asked = joining.expect(&["prompt"]) => asked.map(|_| (friend, host))?,
    };
    let size = Device::SMALL.size;
    let (mut first, mut second) = (first.screen("", size).await?, second.screen("", size).await?);
    first.see(YOUR_TURN).await?;
    second.packet().await?;
    Ok([first, second])
}
