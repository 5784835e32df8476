//! The crowd's keys while bots think at many tables, and a deck of photographs is opened.

use std::time::Instant;

use super::masters::Masters;
use crate::client::{Client, Session, YOUR_TURN};
use crate::crowd::{Crowd, Turn};
use crate::mix::Device;
use crate::plan::Plan;
use crate::report::{Report, Runs, micros};
use crate::server::Server;
use crate::{Result, photographs};

const LARGE: Device = Device { size: (200, 60), ..Device::SMALL };

pub async fn measure(
    plan: &Plan,
    crowd: &mut Crowd,
    floor_p99: &Runs,
    report: &mut Report,
) -> Result<()> {
    eprintln!("Timing them beside {} tables of bots and a deck of photographs", plan.master_tables);
    // A deck for each run, so that each is opened for the first time.
    let decks =
        photographs::make_decks(crowd.server.home(), plan.runs, plan.photograph_pixels).await?;
    let mut hosts = Vec::new();
    for _ in &decks {
        hosts.push(host(&crowd.server).await?);
    }
    let masters = Masters::start(crowd.server.doors.ssh, plan.master_tables).await?;
    crowd.let_the_room_catch_up(plan.master_tables + hosts.len()).await;
    let (mut turns, mut openings) = (Vec::new(), Vec::new());
    for ((_, host), deck) in hosts.iter_mut().zip(&decks) {
        let open = async {
            let begun = Instant::now();
            host.send(&format!("/set deck={deck}\r/start\r")).await?;
            host.see(YOUR_TURN).await.map(|()| micros(begun.elapsed()))
        };
        let (turn, opening) = tokio::try_join!(crowd.take_turn(plan.seconds_a_turn), open)?;
        turns.push(turn);
        openings.push(opening);
    }
    report.figure("masters_moves_a_second", [masters.stop().await?]);
    for ((client, _), deck) in hosts.iter().zip(&decks) {
        let table = client.json().await?.expect(&["table"]).await?;
        if !table["options"].to_string().contains(deck) {
            return Err(format!("the tavern did not take the deck {deck}").into());
        }
    }
    report.figure("masters_deck_opened_us", openings);
    report.figure("masters_server_cpu_percent", turns.iter().map(Turn::cpu_percent));
    let [_, p99] = [("median", 50), ("p99", 99)].map(|(name, percent)| {
        let runs = turns.iter().map(|turn| turn.percentile(percent, |_| true));
        report.figure(format!("masters_key_{name}_us"), runs)
    });
    report.ratio("key_p99_with_masters_to_floor", p99.over(floor_p99), 3.0);
    Ok(())
}

/// A screen at a table that only lacks its deck. It is there beforehand, since an arrival would
/// change the common room.
async fn host(tavern: &Server) -> Result<(Client, Session)> {
    let client = Client::new(tavern.doors, LARGE).await?;
    let mut program = client.json().await?;
    for words in [&format!("host {}", photographs::GAME), "add easy", "add easy"] {
        program.command(words).await?;
        program.expect(&["table"]).await?;
    }
    let mut session = client.screen(LARGE).await?;
    session.frame().await?;
    Ok((client, session))
}
