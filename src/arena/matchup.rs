//! One line-up of bots, played many times with the seats rotated.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rayon::prelude::*;

use crate::engine::{
    Bot, BotSpec, Chance, GameDirs, Illegal, Listing, LocalGame, Occupant, Resources, Rng, Settings,
};

pub struct Matchup {
    /// Each a name, perhaps with knobs: `classic:depth=4`.
    pub bots: Vec<String>,
    pub options: Vec<String>,
    pub games: u64,
    pub seed: u64,
    pub dirs: GameDirs,
}

/// How one bot did.
#[derive(Clone, Debug)]
pub struct BotResult {
    pub name: String,
    /// A shared win is split.
    pub win_rate: f64,
    /// The half-width of the 95% interval.
    pub margin: f64,
    /// How many moves it made in all.
    pub moves: u64,
    /// Over the moves where there was a choice.
    pub median_move: Duration,
    pub slowest_move: Duration,
}

/// What a win is worth. It divides evenly among up to eight winners, so the sums are exact in any
/// order.
const WIN: u64 = 840;
/// Times are kept for this many games; more would only fill the memory.
const TIMED_GAMES: u64 = 2000;

#[derive(Clone, Default)]
struct Tally {
    shares: u64,
    squares: u64,
    moves: u64,
    times: Vec<Duration>,
}

/// Calls `tick` after each game.
pub fn play<G: Listing>(
    matchup: &Matchup,
    tick: &(dyn Fn() + Sync),
) -> Result<Vec<BotResult>, Illegal> {
    if matchup.games == 0 {
        return Err(Illegal::new("A win rate takes at least one game. Try --games 1000."));
    }
    let entrants: Vec<(Occupant, Arc<dyn Bot<G>>)> =
        matchup.bots.iter().map(|words| entrant(words)).collect::<Result<_, _>>()?;
    crate::engine::check_seats::<G>(entrants.len())?;
    let settings = Settings::parse(matchup.options.iter().map(String::as_str), G::OPTIONS)?;
    let resources = Arc::new(G::Resources::new(&matchup.dirs));
    let options = G::options(&settings, &resources)?;
    G::terms(&options, &entrants.iter().map(|(occupant, _)| occupant.clone()).collect::<Vec<_>>())?;
    G::prepare(&resources);
    G::wait_until_prepared(&resources);

    let empty = || vec![Tally::default(); entrants.len()];
    let tallies = (0..matchup.games)
        .into_par_iter()
        .fold(empty, |mut tallies, game| {
            play_one::<G>(&options, &resources, &entrants, matchup.seed, game, &mut tallies);
            tick();
            tallies
        })
        .reduce(empty, |mut all, more| {
            for (all, more) in all.iter_mut().zip(more) {
                all.shares += more.shares;
                all.squares += more.squares;
                all.moves += more.moves;
                all.times.extend(more.times);
            }
            all
        });
    Ok(matchup
        .bots
        .iter()
        .zip(tallies)
        .map(|(name, tally)| tally.result(name, matchup.games))
        .collect())
}

fn entrant<G: Listing>(words: &str) -> Result<(Occupant, Arc<dyn Bot<G>>), Illegal> {
    let mut parts = words.split(':');
    let spec = BotSpec::<G>::named(parts.next().unwrap_or_default())?;
    let knobs = Settings::parse(parts, spec.knobs)?;
    Ok((Occupant::Bot(spec.name.into()), (spec.make)(&knobs)))
}

fn play_one<G: Listing>(
    options: &G::Options,
    resources: &Arc<G::Resources>,
    entrants: &[(Occupant, Arc<dyn Bot<G>>)],
    seed: u64,
    game: u64,
    tallies: &mut [Tally],
) {
    let entrant = |seat: usize| (seat + game as usize) % entrants.len();
    let occupants: Vec<Occupant> =
        (0..entrants.len()).map(|seat| entrants[entrant(seat)].0.clone()).collect();
    let seed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(game);
    let (mut chance, mut rng) = (Chance::seeded(seed), Rng::seed_from_u64(seed));
    let (mut run, _) = LocalGame::<G>::start(options, &occupants, &mut chance);
    run.resources = resources.clone();
    while let Some(window) = run.game.window() {
        let Some(&seat) = window.seats().first() else {
            run.expire(&mut chance);
            continue;
        };
        let mv = run.consult(seat, |known| {
            let began = Instant::now();
            let mv = entrants[entrant(seat)].1.choose(known, &mut rng);
            if game < TIMED_GAMES && known.moves.len() > 1 {
                tallies[entrant(seat)].times.push(began.elapsed());
            }
            mv
        });
        tallies[entrant(seat)].moves += 1;
        run.apply(seat, mv, &mut chance).expect("a bot's move is legal");
    }
    let winners = run.game.outcome().expect("a game without a window is over").winners;
    let share = WIN / winners.len() as u64;
    for seat in winners {
        tallies[entrant(seat)].shares += share;
        tallies[entrant(seat)].squares += share * share;
    }
}

impl Tally {
    fn result(mut self, name: &str, games: u64) -> BotResult {
        let win_rate = self.shares as f64 / (WIN * games) as f64;
        let variance = self.squares as f64 / (WIN * WIN * games) as f64 - win_rate * win_rate;
        self.times.sort();
        BotResult {
            name: name.into(),
            win_rate,
            margin: 1.96 * (variance.max(0.0) / games as f64).sqrt(),
            moves: self.moves,
            median_move: self.times.get(self.times.len() / 2).copied().unwrap_or_default(),
            slowest_move: self.times.last().copied().unwrap_or_default(),
        }
    }
}
