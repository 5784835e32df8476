//! Tables at which `master` and `classic` bots think, against a program that answers after a short pause.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tavern::engine::Rng;
use tokio::task::JoinSet;

use crate::Result;
use crate::client::{Session, Traveler};

/// Cambio's `master` answers in well under a millisecond, which would be no load at all. Its
/// `classic` searches for milliseconds.
const GAME: &str = "play cambio master master classic classic classic";
/// The mean of a program's pauses. No person plays as fast.
const PAUSE: Duration = Duration::from_millis(250);

pub struct Masters {
    tables: JoinSet<Result<()>>,
    /// Those of the programs.
    moves: Arc<AtomicU32>,
    since: Instant,
}

impl Masters {
    pub async fn start(address: SocketAddr, count: usize) -> Result<Self> {
        let (mut tables, moves) = (JoinSet::new(), Arc::<AtomicU32>::default());
        for seed in 0..count as u64 {
            let program = Traveler::new()?.connect(address).await?.run("json").await?;
            tables.spawn(play(program, Rng::seed_from_u64(seed), moves.clone()));
        }
        Ok(Self { tables, moves, since: Instant::now() })
    }

    /// Returns how many moves a second the masters had to answer.
    pub async fn stop(mut self) -> Result<f64> {
        self.tables.try_join_next().transpose()?.transpose()?;
        self.tables.shutdown().await;
        Ok(f64::from(self.moves.load(Ordering::Relaxed)) / self.since.elapsed().as_secs_f64())
    }
}

/// Returns only if something goes wrong.
async fn play(mut program: Session, mut rng: Rng, moves: Arc<AtomicU32>) -> Result<()> {
    program.command(GAME).await?;
    loop {
        let line = program.expect(&["prompt", "result"]).await?;
        let words = line["moves"].as_array().and_then(|moves| moves.choose(&mut rng)?.as_str());
        tokio::time::sleep(PAUSE.mul_f64(rng.random_range(0.0..2.0))).await;
        program.command(words.unwrap_or("again")).await?;
        moves.fetch_add(1, Ordering::Relaxed);
    }
}
