//! Rebuilds the networks of the Cambio `master`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use tavern::games::cambio::training;

#[derive(Parser)]
#[command(name = "countess", about = "Rebuilds the networks of the Cambio master")]
enum Command {
    /// Learns every network afresh. The next build compiles them in
    Train {
        #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/cambio"))]
        into: PathBuf,
    },
}

fn main() -> ExitCode {
    let Command::Train { into } = Command::parse();
    if let Err(why) = training::rebuild(&into) {
        eprintln!("Cannot write to {}: {why}. Try another --into.", into.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
