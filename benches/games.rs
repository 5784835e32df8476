//! The rules and the bots of every game in the catalog, as the time for a move on one thread.
//!
//! Each case plays the same seeded games with one bot in every seat. `random` does not think, so
//! its case measures the rules alone, and what another bot takes beyond that is its thinking.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use tavern::arena::{Matchup, Play};
use tavern::catalog::GAMES;
use tavern::engine::{GameDirs, OptionKind, OptionSpec, Settings};

/// Enough for a fair mix of positions, and few enough for a bot that searches.
const GAMES_A_SAMPLE: u64 = 8;

/// The default rules, and each other choice of rules.
fn variants(options: &[OptionSpec]) -> Vec<Vec<String>> {
    let others = options.iter().flat_map(|spec| match spec.kind {
        OptionKind::Choice([_, others @ ..]) => {
            others.iter().map(|choice| vec![format!("{}={choice}", spec.key)]).collect()
        }
        _ => Vec::new(),
    });
    std::iter::once(Vec::new()).chain(others).collect()
}

/// The mean time for a move over the games of `matchup`.
fn a_move(play: Play, matchup: &Matchup) -> Duration {
    let began = Instant::now();
    let results = play(matchup, &|| ()).expect("the catalog's own line-up plays");
    began.elapsed().div_f64(results.iter().map(|bot| bot.moves as f64).sum())
}

fn games(criterion: &mut Criterion) {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    alone.build_global().expect("nothing has used the pool yet");
    // With a home, a game's bots find what the server would have fetched for them.
    let dirs = GameDirs { home: std::env::var_os("TAVERN_HOME").map(Into::into), model_dir: None };
    for game in GAMES.iter() {
        let mut group = criterion.benchmark_group(game.name);
        group.sampling_mode(SamplingMode::Flat);
        let (fewest, most) = (*game.seats.start(), *game.seats.end());
        let seats_a_crowd = |options: &Vec<String>| {
            let settings = Settings::parse(options.iter().map(String::as_str), game.options);
            most > fewest && settings.is_ok_and(|settings| (game.most_seats)(&settings) == most)
        };
        let crowd =
            variants(game.options).into_iter().find(seats_a_crowd).map(|options| (options, most));
        let tables = variants(game.options).into_iter().map(|options| (options, fewest));
        for (options, seats) in tables.chain(crowd) {
            for bot in &game.bots {
                let matchup = Matchup {
                    bots: vec![bot.name.to_owned(); seats],
                    options: options.clone(),
                    games: GAMES_A_SAMPLE,
                    seed: 0,
                    dirs: dirs.clone(),
                };
                let who = if bot.name == "random" { "rules" } else { bot.name };
                let name = [&[format!("{who}/seats={seats}")], &options[..]].concat().join("/");
                // The first matchup also loads or solves the bot's tables, so it is not timed.
                let mut first = None;
                group.bench_function(name, |bencher| {
                    first.get_or_insert_with(|| a_move(game.arena, &matchup));
                    bencher
                        .iter_custom(|times| (0..times).map(|_| a_move(game.arena, &matchup)).sum())
                });
            }
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = games
}
criterion_main!(benches);
