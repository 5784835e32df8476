//! From opening a socket to the first screen, for a stranger with a key who types `ssh HOST`.

use std::time::{Duration, Instant};

use crate::Result;
use crate::client::Traveler;
use crate::mix::Device;
use crate::plan::Plan;
use crate::report::{Report, Times};
use crate::server::{Kind, Server};

/// Time for a server to close the last connection, which would slow the next server's turn.
const REST: Duration = Duration::from_millis(5);

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    eprintln!("Timing {} connections", plan.samples);
    let servers = Kind::ALL.iter().map(|&kind| Server::start(kind, &[]));
    let servers: Vec<Server> = servers.collect::<Result<_>>()?;
    let mut times = Kind::ALL.map(|_| Times::default());
    for _ in 0..plan.samples {
        for (server, times) in servers.iter().zip(&mut times) {
            let traveler = Traveler::new()?;
            tokio::time::sleep(REST).await;
            let begun = Instant::now();
            let mut session =
                traveler.connect(server.doors.ssh).await?.screen("", Device::SMALL.size).await?;
            session.frame().await?;
            times.0.push(begun.elapsed());
        }
    }
    let [floor, _, tavern] = Kind::ALL.map(|kind| {
        report
            .figure(format!("{}_connect_us", kind.name()), times[kind as usize].medians(plan.runs))
    });
    report.ratio("connect_to_floor", tavern.over(&floor), 1.2);
    Ok(())
}
