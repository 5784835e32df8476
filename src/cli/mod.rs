//! The command line.

mod deck;
mod erase;
mod export;
mod logging;
mod serve;
mod signals;

use std::error::Error;
use std::io::{IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::config::{self, Config, LogFormat, Web};
use crate::store::{Archive, DatabaseFile};
use crate::{arena, catalog, doctor};

type Failure = Box<dyn Error>;

#[derive(Parser)]
#[command(name = "tavern", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
struct Flags {
    /// Holds keys/, tavern.db and an optional tavern.toml [default: the platform's data folder]
    #[arg(long, global = true, env = "TAVERN_HOME", value_name = "DIR")]
    home: Option<PathBuf>,
    /// Port 0 picks a free one [default: every address, port 2222]
    #[arg(long, global = true, env = "TAVERN_LISTEN", value_name = "ADDR:PORT", value_parser = config::parse_listen)]
    listen: Option<SocketAddr>,
    /// Where browsers are served, or off [default: port 8222 on the address of --listen]
    #[arg(long, global = true, env = "TAVERN_WEB", value_name = "ADDR:PORT")]
    web: Option<Web>,
    /// Repeatable chance, for tests and studies. Visitors are told that it is set
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Scales the pauses for drama; 0 is none. Clocks are not affected [default: 1]
    #[arg(long, global = true, value_name = "F", value_parser = config::parse_pace)]
    pace: Option<f64>,
    /// The language model that bots use, in place of the download
    #[arg(long, global = true, value_name = "DIR")]
    model_dir: Option<PathBuf>,
    /// How logs are written to standard error; RUST_LOG filters them [default: text]
    #[arg(long, global = true, env = "TAVERN_LOG", value_name = "FORMAT")]
    log: Option<LogFormat>,
}

#[derive(Subcommand)]
enum Command {
    /// Opens the tavern. This is the default
    Serve,
    /// Plays bots against each other, with the seats rotated
    Arena {
        game: String,
        /// One for each seat. With none, every bot plays every other
        #[arg(value_name = "BOT")]
        bots: Vec<String>,
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
        games: u64,
        /// An option of the game. May be given again
        #[arg(long = "option", value_name = "KEY=VALUE")]
        options: Vec<String>,
        #[arg(long)]
        json: bool,
    },
    /// Prints a commented tavern.toml with every default
    Config,
    /// Prints the record of a table's last finished game, or of every game of a script, as JSON
    Export(export::Request),
    /// Checks the folder decks/NAME in the home, and names every fault
    Deck { name: String },
    /// Writes a consistent copy of the database, also while serving
    Backup { file: PathBuf },
    /// Forgets a traveler, while the tavern is closed. While it is open: ssh HOST admin erase NAME
    Erase {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Checks the home and its settings, and says what would stop friends. Changes nothing
    Doctor {
        #[arg(long)]
        json: bool,
    },
    /// Prints the completions for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}

fn run(Cli { command, flags }: Cli) -> Result<(), Failure> {
    let text = match command.unwrap_or(Command::Serve) {
        Command::Serve => return serve::run(flags.config()?),
        Command::Arena { game, bots, games, options, json } => {
            let (entry, config) = (catalog::find(&game, &*catalog::GAMES)?, flags.config()?);
            let _log = logging::start(config.log);
            let matchup = arena::Matchup {
                bots,
                options,
                games,
                seed: flags.seed.unwrap_or(0),
                dirs: config.game_dirs(),
            };
            let roster: Vec<&str> = entry.bots.iter().map(|bot| bot.name).collect();
            arena::run(entry.arena, matchup, &roster, *entry.seats.start(), json)?
        }
        Command::Config => config::TEMPLATE.into(),
        Command::Export(request) => export::run(&Archive::open(&flags.home()?)?, &request)?,
        Command::Deck { name } => return deck::run(&name, &flags.config()?.game_dirs()),
        Command::Backup { file } => {
            DatabaseFile::open(&flags.home()?)?.back_up(&file)?;
            format!("Wrote {}. Keep a copy of keys/ with it.\n", file.display())
        }
        Command::Erase { name } => erase::run(flags.config()?, &name.join(" "))?,
        Command::Doctor { json } => return run_doctor(&flags, json),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tavern", &mut script);
            String::from_utf8(script)?
        }
    };
    Ok(print(&text)?)
}

fn run_doctor(flags: &Flags, json: bool) -> Result<(), Failure> {
    let (file, wrong_settings) = Config::load_leniently(&flags.home()?);
    let report = doctor::examine(flags.overrule(file), &wrong_settings);
    let columns = if std::io::stdout().is_terminal() { 80 } else { u16::MAX };
    print(&if json { report.json() } else { report.text(columns) })?;
    match report.faults() {
        0 => Ok(()),
        1 => Err("There is one fault to mend.".into()),
        faults => Err(format!("There are {faults} faults to mend.").into()),
    }
}

/// Whoever reads may stop, as `head` does.
fn print(text: &str) -> std::io::Result<()> {
    let mut out = std::io::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(fault) if fault.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        done => done,
    }
}

impl Flags {
    fn home(&self) -> Result<PathBuf, Failure> {
        let usual = || dirs::data_dir().map(|data| data.join("tavern"));
        let home = self.home.clone().or_else(usual);
        Ok(home
            .ok_or("This account has no data folder. Give one with --home DIR.")?
            .components()
            .collect())
    }

    fn config(&self) -> Result<Config, Failure> {
        Ok(self.overrule(Config::load(&self.home()?)?))
    }

    fn overrule(&self, file: Config) -> Config {
        Config {
            listen: self.listen.unwrap_or(file.listen),
            web: self.web.unwrap_or(file.web),
            seed: self.seed.or(file.seed),
            pace: self.pace.unwrap_or(file.pace),
            model_dir: self.model_dir.clone().or(file.model_dir.clone()),
            log: self.log.unwrap_or(file.log),
            ..file
        }
    }
}
