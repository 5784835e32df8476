//! The tavern under load, beside bare SSH (the floor) and a stock ratatui server (the baseline).
//!
//! This process is the clients. Each server is a process of its own on loopback.
//! docs/performance.md has the method.

mod client;
mod measures;
mod plan;
mod references;
mod report;
mod server;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use measures::{archive, connect, crowd, game, idle, moves};
use plan::Plan;
use report::Report;
use server::Kind;

type Fault = Box<dyn std::error::Error + Send + Sync>;
type Result<T, E = Fault> = std::result::Result<T, E>;

/// Measures the tavern under load, beside a bare SSH server and a stock ratatui one.
#[derive(Parser)]
#[command(name = "load", bin_name = "cargo bench --bench load --")]
struct Arguments {
    /// Smaller and shorter, for a run of under 45 seconds
    #[arg(long)]
    quick: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Take only these measures
    #[arg(long, value_delimiter = ',')]
    only: Vec<Measure>,
    /// Cargo passes this under `cargo bench`, and not under `cargo test`.
    #[arg(long, hide = true)]
    bench: bool,
    /// Be one of the servers.
    #[arg(long, hide = true, requires = "home")]
    serve: Option<Kind>,
    #[arg(long, hide = true)]
    home: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Measure {
    Idle,
    Crowd,
    Moves,
    Connect,
    Game,
    Archive,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let done = match (arguments.serve, &arguments.home) {
        (Some(kind), Some(home)) => references::serve(kind, home),
        _ if arguments.bench => measure(&arguments),
        _ => Ok(()),
    };
    done.map(|()| ExitCode::SUCCESS).unwrap_or_else(|fault| {
        eprintln!("The benchmark failed: {fault}");
        ExitCode::FAILURE
    })
}

/// On one thread, so that the clients never take more than one core from the server.
#[tokio::main(flavor = "current_thread")]
async fn measure(arguments: &Arguments) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Err("it reads memory and CPU time from /proc, so it needs Linux".into());
    }
    let mut report = Report::default();
    let plan = if arguments.quick { Plan::QUICK } else { Plan::FULL };
    let plan = plan.within(rlimit::increase_nofile_limit(u64::MAX)?, &mut report)?;
    let wanted = |measure| arguments.only.is_empty() || arguments.only.contains(&measure);

    let mut resting = wanted(Measure::Idle).then(|| tokio::spawn(idle::measure(plan)));
    // A keepalive takes half a minute to come, so a quick run gets on with the rest meanwhile.
    if let Some(resting) = resting.take_if(|_| !arguments.quick) {
        resting.await??.report(&mut report);
    }
    if wanted(Measure::Crowd) {
        crowd::measure(&plan, &mut report).await?;
    }
    if wanted(Measure::Moves) {
        moves::measure(&plan, &mut report).await?;
    }
    if wanted(Measure::Connect) {
        connect::measure(&plan, &mut report).await?;
    }
    if wanted(Measure::Game) {
        game::measure(&mut report).await?;
    }
    if wanted(Measure::Archive) {
        archive::measure(&plan, &mut report).await?;
    }
    if let Some(resting) = resting {
        resting.await??.report(&mut report);
    }
    println!("{}", if arguments.json { report.json(&plan) } else { report.text(&plan) });
    Ok(())
}
