//! The bots' turns in one game. They think one at a time in the order of seats, so a seed repeats.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::Mutex;

use super::game::Match;
use super::tables::Tables;
use crate::engine::Seat;
use crate::erased::{BotEntry, BotMove};

#[derive(Default)]
pub struct Bots(Option<Thinking>);

struct Thinking {
    seat: Seat,
    prompt: Option<u64>,
    /// Behind a lock only so that a table may be shared across an `await`.
    thought: Mutex<BoxFuture<'static, BotMove>>,
}

impl Bots {
    pub fn are_thinking(&self) -> bool {
        self.0.is_some()
    }

    /// Drops a thought that is not for the prompt that `seat` has now.
    pub fn keep_only(&mut self, game: &Match, seat: Option<Seat>) {
        self.0.take_if(|bot| Some(bot.seat) != seat || bot.prompt != game.prompt_id(bot.seat));
    }

    /// Sets `bot` thinking for `seat`, unless one is at work.
    pub fn start(
        &mut self,
        tables: &Arc<Tables>,
        game: &Match,
        seat: Seat,
        bot: &'static BotEntry,
    ) {
        if self.are_thinking() {
            return;
        }
        let (tables, entry, prompt) = (tables.clone(), game.entry, game.prompt_id(seat));
        let (knowledge, aloud) = (game.knowledge(seat), game.terms.shows_thoughts);
        let mut rng = tables.rng(("bot", seat, prompt));
        let work =
            move || (bot.think)(&knowledge(), aloud, &mut rng).expect("a game reads its own views");
        let thought = async move {
            tables.wait_for_bot(entry, bot.name).await;
            tables.think(work).await
        };
        self.0 = Some(Thinking { seat, prompt, thought: thought.boxed().into() });
    }

    /// Never returns while no bot thinks. Nothing is lost if this is cancelled.
    pub async fn next_move(&mut self) -> (Seat, BotMove) {
        let Some(Thinking { seat, thought, .. }) = &mut self.0 else {
            return std::future::pending().await;
        };
        let answer = (*seat, thought.get_mut().await);
        self.0 = None;
        answer
    }
}
