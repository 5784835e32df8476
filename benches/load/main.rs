//! The tavern under load, beside bare echoes (the floor) and a stock ratatui server (the baseline).
//!
//! This process is the clients. Each server is a process of its own on loopback.
//! docs/performance.md has the method.

mod client;
mod crowd;
mod line;
mod measures;
mod mix;
mod photographs;
mod plan;
mod references;
mod report;
mod server;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use measures::{archive, connect, game, idle, instructions, load, moves, slow_line};
use plan::Plan;
use report::Report;
use server::Kind;

type Fault = Box<dyn std::error::Error + Send + Sync>;
type Result<T, E = Fault> = std::result::Result<T, E>;

/// Measures the tavern under load, beside a bare echo server and a stock ratatui one.
#[derive(Parser)]
#[command(name = "load", bin_name = "cargo bench --bench load --")]
struct Arguments {
    /// Smaller and shorter, for a run of under a minute
    #[arg(long)]
    quick: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Take only these measures
    #[arg(long, value_delimiter = ',')]
    only: Vec<Measure>,
    /// Seat so many, and scale the other crowds to match
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(mix::FEWEST as i64..))]
    visitors: Option<u16>,
    /// Measure this program, and not the one that Cargo has built
    #[arg(long, value_name = "FILE")]
    tavern: Option<PathBuf>,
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
    /// Keys in the mix, and memory through SSH
    Keys,
    /// The same, and then beside bots, memory through the web door, and ten times the crowd
    Crowd,
    Moves,
    Connect,
    Game,
    SlowLine,
    Archive,
    /// Counts with callgrind. It needs valgrind, and is taken only if it is named
    Instructions,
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
    let plan = arguments.visitors.map_or(plan, |visitors| plan.for_visitors(visitors.into()));
    let plan = plan.within(rlimit::increase_nofile_limit(u64::MAX)?, &mut report)?;
    if let Some(program) = &arguments.tavern {
        server::TAVERN.get_or_init(|| program.clone());
    }
    let named = |measure| arguments.only.contains(&measure);
    let wanted = |measure| arguments.only.is_empty() || named(measure);

    // A keepalive takes half a minute to come. What needs no quiet machine is done meanwhile, and
    // in a quick run so is the rest.
    let mut resting = None;
    if wanted(Measure::Idle) {
        resting = Some(tokio::spawn(idle::seat(&plan).await?.watch()));
    }
    if wanted(Measure::Game) {
        game::measure(&plan, &mut report).await?;
    }
    if wanted(Measure::SlowLine) {
        slow_line::measure(&plan, &mut report).await?;
    }
    if let Some(resting) = resting.take_if(|_| !arguments.quick) {
        resting.await??.report(&mut report);
    }
    if wanted(Measure::Crowd) || wanted(Measure::Keys) {
        load::measure(&plan, wanted(Measure::Crowd), &mut report).await?;
    }
    if wanted(Measure::Moves) {
        moves::measure(&plan, &mut report).await?;
    }
    if wanted(Measure::Connect) {
        connect::measure(&plan, &mut report).await?;
    }
    if wanted(Measure::Archive) {
        archive::measure(&plan, &mut report).await?;
    }
    if let Some(resting) = resting {
        resting.await??.report(&mut report);
    }
    if named(Measure::Instructions) {
        instructions::measure(&mut report).await?;
    }
    println!("{}", if arguments.json { report.json(&plan) } else { report.text(&plan) });
    Ok(())
}
