//! Visitors who sit still, for as long as it takes each to be sent one keepalive. Each run has
//! servers of its own, and all are watched at once.

use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use tavern::catalog::GAMES;
use tavern::ssh::KEEPALIVE;
use tavern::term::Key;
use tokio::time::sleep;

use crate::Result;
use crate::client::{Connection, Session, Traveler, YOUR_TURN};
use crate::crowd::HANDSHAKES_AT_ONCE;
use crate::mix::Device;
use crate::plan::Plan;
use crate::report::{Report, micros};
use crate::server::{Kind, Server};

const KINDS: [Kind; 2] = [Kind::Floor, Kind::Tavern];

pub struct Seated(Vec<(Server, Vec<(Connection, Session)>)>);

/// What each visitor cost on each server: microseconds of CPU, and bytes.
pub struct Idle(Vec<(Kind, [f64; 2])>);

pub async fn seat(plan: &Plan) -> Result<Seated> {
    eprintln!("Leaving {} visitors idle", plan.idle_visitors);
    let seated = KINDS.repeat(plan.runs).into_iter().map(async |kind| {
        let server = Server::start(kind, &[])?;
        let come = async |_| {
            let connection = Traveler::new()?.connect(server.doors.ssh).await?;
            let session = connection.screen(GAMES[0].name, Device::SMALL.size).await?;
            Result::<_>::Ok((connection, session))
        };
        let coming = stream::iter(0..plan.idle_visitors).map(come);
        let mut crowd: Vec<_> = coming.buffer_unordered(HANDSHAKES_AT_ONCE).try_collect().await?;
        for (_, session) in &mut crowd {
            session.see(if kind == Kind::Floor { "" } else { YOUR_TURN }).await?;
        }
        Result::<_>::Ok((server, crowd))
    });
    Ok(Seated(try_join_all(seated).await?))
}

impl Seated {
    pub async fn watch(self) -> Result<Idle> {
        let watched = self.0.into_iter().map(|(server, crowd)| watch(server, crowd));
        Ok(Idle(try_join_all(watched).await?))
    }
}

async fn watch(server: Server, mut crowd: Vec<(Connection, Session)>) -> Result<(Kind, [f64; 2])> {
    // A last key from each, so that all their keepalives fall well within the watch.
    for (_, session) in &mut crowd {
        session.press(&[Key::Right]).await?;
    }
    server.settle().await?;
    sleep(Duration::from_secs(1)).await;
    let received = || crowd.iter().map(|(connection, _)| connection.bytes_received()).sum::<u64>();
    let (clock, before) = (server.cpu_clock()?, received());
    sleep(KEEPALIVE).await;
    let costs = [micros(server.cpu_since(&clock)?), (received() - before) as f64];
    Ok((server.kind, costs.map(|cost| cost / crowd.len() as f64)))
}

impl Idle {
    pub fn report(self, report: &mut Report) {
        for (cost, (name, figure)) in
            [("cpu", "cpu_each_us"), ("bytes", "each_bytes")].iter().enumerate()
        {
            let [floor, tavern] = KINDS.map(|kind| {
                let runs =
                    self.0.iter().filter(|(of, _)| *of == kind).map(|(_, costs)| costs[cost]);
                report.figure(format!("{}_idle_{figure}", kind.name()), runs)
            });
            // The tavern may be as far from the floor as the floor's own runs are from each other.
            let [low, high] = floor.spread();
            report.ratio(format!("idle_{name}_to_floor"), tavern.over(&floor), high / low);
        }
    }
}
