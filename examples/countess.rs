//! Rebuilds the networks of the Cambio `master`, and examines her.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use tavern::games::cambio::{exam, training};

#[derive(Parser)]
#[command(
    name = "countess",
    about = "Rebuilds the networks of the Cambio master, and examines her"
)]
enum Command {
    /// Learns every network afresh. The next build compiles them in
    Train {
        #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/cambio"))]
        into: PathBuf,
    },
    /// Follows her hints against a bot, and prints how long a deal lasts and how true her chances are
    Exam {
        rival: String,
        /// Plays by the full rules
        #[arg(long)]
        full: bool,
        /// Plays matches to this score
        #[arg(long = "match")]
        limit: Option<i32>,
        #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
        games: u64,
    },
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Train { into } => training::rebuild(&into).map_err(|why| {
            format!("Cannot write to {}: {why}. Try another --into.", into.display())
        }),
        Command::Exam { rival, full, limit, games } => {
            exam::sit(&rival, full, limit, games).map(print).map_err(|why| why.to_string())
        }
    };
    if let Err(why) = done {
        eprintln!("{why}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn print(report: exam::Report) {
    let turns = |percent: usize| report.turns[report.turns.len() * percent / 100];
    println!("Turns each in a deal: {} at the median, and at most {} in 95%", turns(50), turns(95));
    println!("estimates  stated  won");
    for band in report.bands.iter().filter(|band| band.estimates > 0) {
        let [stated, won] = [band.stated, band.won].map(|sum| sum / band.estimates as f32);
        println!("{:9}  {stated:6.2}  {won:.2}", band.estimates);
    }
}
