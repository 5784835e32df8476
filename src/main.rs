use clap::Parser;
use tavern::{arena, catalog, engine::Shelf};

#[derive(Parser)]
enum Command {
    Arena {
        game: String,
        bots: Vec<String>,
        #[arg(long, default_value_t = 1000)]
        games: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[arg(long = "option")]
        options: Vec<String>,
        #[arg(long)]
        json: bool,
        #[arg(long)]
        model_dir: Option<std::path::PathBuf>,
    },
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Command::Arena { game, bots, games, seed, options, json, model_dir } = Command::parse();
    let entry = catalog::GAMES.iter().find(|entry| entry.name == game).ok_or("no such game")?;
    let shelf = Shelf { home: std::env::var_os("TAVERN_HOME").map(Into::into), model_dir };
    let bout = arena::Bout { bots, options, games, seed, shelf };
    print!("{}", arena::run(entry.arena, bout, &(entry.roster)(), entry.seats, json)?);
    Ok(())
}
