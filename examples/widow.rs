//! Rebuilds and examines the tables of the Swindlestones `master`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, value_parser};
use tavern::games::swindlestones::exploitability::{Bounds, POLICIES};
use tavern::games::swindlestones::{MOST_DICE, training};

#[derive(Parser)]
#[command(name = "widow", about = "Rebuilds and examines the tables of the Swindlestones master")]
enum Command {
    /// Learns every table afresh. The next build compiles them in
    Train {
        #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/swindlestones"))]
        into: PathBuf,
    },
    /// Prints what an exact best response gains a round against a bot, by the dice of each seat
    Exam {
        #[arg(value_parser = POLICIES.map(|(name, _)| name))]
        bot: String,
        /// The most dice in play. Each one more takes about four times as long
        #[arg(long, default_value_t = 8, value_parser = value_parser!(u8).range(2..=16))]
        dice: u8,
    },
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Train { into } => {
            if let Err(why) = training::rebuild(&into) {
                eprintln!("Cannot write to {}: {why}. Try another --into.", into.display());
                return ExitCode::FAILURE;
            }
        }
        Command::Exam { bot, dice } => exam(&bot, dice),
    }
    ExitCode::SUCCESS
}

fn exam(bot: &str, most: u8) {
    let Some(&(_, policy)) = POLICIES.iter().find(|(name, _)| *name == bot) else { return };
    println!("opener  answerer  opener wins        gain");
    for in_play in 2..=most {
        let seats = (1..in_play).map(|opener| (opener, in_play - opener));
        for (opener, answerer) in seats.filter(|&(a, b)| u32::from(a.max(b)) <= MOST_DICE) {
            let bounds @ Bounds { low, high } = Bounds::of(policy, opener, answerer);
            println!("{opener:6}  {answerer:8}  {low:.4} to {high:.4}  {:.4}", bounds.gain());
        }
    }
}
