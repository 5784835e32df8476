//! Visitors who sit still, for as long as it takes each to be sent one keepalive.

use std::time::Duration;

use tavern::ssh::KEEPALIVE;
use tokio::time::sleep;

use crate::Result;
use crate::client::Session;
use crate::plan::Plan;
use crate::report::{Report, micros};
use crate::server::{Kind, Server};

/// What each visitor cost the floor and the tavern: microseconds of CPU, and bytes.
pub struct Idle([(f64, f64); 2]);

pub async fn measure(plan: Plan) -> Result<Idle> {
    eprintln!("Leaving {} visitors idle", plan.idle_visitors);
    let (floor, tavern) = (Server::start(Kind::Floor, &[])?, Server::start(Kind::Tavern, &[])?);
    let seated = |server| Session::seated(server, plan.idle_visitors);
    let (on_floor, in_tavern) = tokio::try_join!(seated(&floor), seated(&tavern))?;
    let both = (watch(&floor, on_floor), watch(&tavern, in_tavern));
    Ok(Idle(tokio::try_join!(both.0, both.1)?.into()))
}

async fn watch(server: &Server, mut crowd: Vec<Session>) -> Result<(f64, f64)> {
    // A last key from each, so that all their keepalives fall well within the watch.
    for visitor in &mut crowd {
        visitor.time_a_key().await?;
    }
    sleep(Duration::from_secs(1)).await;
    let received = || crowd.iter().map(Session::bytes_received).sum::<u64>();
    let (clock, before, count) = (server.cpu_clock()?, received(), crowd.len() as f64);
    sleep(KEEPALIVE).await;
    Ok((micros(server.cpu_since(&clock)?) / count, (received() - before) as f64 / count))
}

impl Idle {
    pub fn report(self, report: &mut Report) {
        let [floor, tavern] = self.0;
        for (name, (cpu, bytes)) in [("floor", floor), ("tavern", tavern)] {
            report.figure(format!("{name}_idle_cpu_each_us"), cpu);
            report.figure(format!("{name}_idle_each_bytes"), bytes);
        }
        report.ratio("idle_cpu_to_floor", tavern.0 / floor.0, 1.0);
        report.ratio("idle_bytes_to_floor", tavern.1 / floor.1, 1.0);
    }
}
