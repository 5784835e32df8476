//! Hints and reviews. They are worked out beside the visit, one at a time, so keys still answer.

use std::sync::Arc;

use rand::SeedableRng;
use tokio::task::JoinSet;

use super::recap;
use crate::engine::{Refusal, Rng};
use crate::erased::SeatKnowledge;
use crate::store::TravelerId;
use crate::table::Tables;
use crate::visit::command::{Game, Past};
use crate::visit::news::News;

pub struct Coach {
    tables: Arc<Tables>,
    /// Makes the same question get the same advice, however often this visit asks it.
    seed: u64,
    job: JoinSet<Result<News, Refusal>>,
}

impl Coach {
    pub fn new(tables: Arc<Tables>, seed: u64) -> Self {
        Self { tables, seed, job: JoinSet::new() }
    }

    pub fn is_thinking(&self) -> bool {
        !self.job.is_empty()
    }

    pub fn check_free(&self) -> Result<(), Refusal> {
        match self.is_thinking() {
            true => Err(Refusal::limit("The master is still thinking about your last question.")),
            false => Ok(()),
        }
    }

    pub fn start_hint(&mut self, game: Game, known: SeatKnowledge) {
        let mut rng = Rng::seed_from_u64(self.seed << 32 ^ known.events.len() as u64);
        let advise = move || Ok(News::Hint(game.rules.advise(&known, &mut rng)?));
        let tables = self.tables.clone();
        self.job.spawn(async move {
            tables.wait_for_bot(game, game.usual_bot().name).await;
            tables.coach(advise).await
        });
    }

    pub fn start_recap(&mut self, traveler: TravelerId, past: Past, judged: bool) {
        let tables = self.tables.clone();
        self.job.spawn(async move {
            Ok(News::Recap(Arc::new(recap::read(&tables, traveler, past, judged).await?)))
        });
    }

    /// Waits for the answer, for ever if nothing was asked. Nothing is lost if this is cancelled.
    pub async fn answer(&mut self) -> News {
        let Some(done) = self.job.join_next().await else { return std::future::pending().await };
        let fault =
            |_| Err(Refusal::internal("A fault in the tavern kept that from being worked out."));
        done.unwrap_or_else(fault).unwrap_or_else(News::Refused)
    }
}
