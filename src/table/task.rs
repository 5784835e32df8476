//! A table's task: it wakes, answers one thing at a time, and sleeps when the last viewer goes.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;

use super::game::Match;
use super::handle::{Ask, Message, VisitId};
use super::{Table, Tables};
use crate::catalog;
use crate::engine::Illegal;
use crate::store::Setup;

type Inbox = UnboundedReceiver<Message>;

pub async fn run(tables: Arc<Tables>, code: String, new: Option<Setup>, mut inbox: Inbox) {
    let span = tracing::info_span!(parent: None, "table", code);
    let life = async {
        match Box::pin(Table::wake(&tables, &code, new)).await {
            Ok(Some(mut table)) => return table.serve(&mut inbox).await,
            Ok(None) => {}
            Err(fault) => {
                while let Ok(Message::Come(.., reply)) = inbox.try_recv() {
                    let _ = reply.send(Err(fault.clone()));
                }
            }
        }
        tables.retire(&code, || false);
    };
    if AssertUnwindSafe(life).catch_unwind().instrument(span.clone()).await.is_err() {
        tracing::error!(parent: &span, "the table panicked, and its game is called off");
        let _ = tables.store.put_away(code.clone()).await;
        tables.retire(&code, || false);
    }
}

impl Table {
    async fn wake(
        tables: &Arc<Tables>,
        code: &str,
        new: Option<Setup>,
    ) -> Result<Option<Box<Self>>, Illegal> {
        let stored = match new {
            Some(setup) => Some((setup, None)),
            None => tables.store.load_table(code.into()).await?,
        };
        let Some((setup, record)) = stored else { return Ok(None) };
        let entry = catalog::find(&setup.game, tables.games)?;
        entry.rules.prepare();
        let game = match record {
            Some(record) => tables.think(move || Match::replay(entry, record)).await.map(Some),
            None => Ok(None),
        };
        if let Err(why) = &game {
            tracing::warn!(%why, "a game that no longer replays is called off");
            tables.store.put_away(code.into()).await?;
        }
        let called_off =
            "That game cannot go on in this release. It is called off, and no coins move.";
        Ok(Some(Box::new(Self {
            tables: tables.clone(),
            code: code.into(),
            entry,
            setup,
            game: game.map_err(|_| Illegal::new(called_off))?,
            viewers: Vec::new(),
            attendance: Default::default(),
            talk: super::talk::Talk::new(tables),
            thinking: None,
            patience_ends: Instant::now(),
            retry_at: None,
            willing: Vec::new(),
            notice: (None, Some(Instant::now())),
        })))
    }

    async fn serve(&mut self, inbox: &mut Inbox) {
        loop {
            if self.viewers.is_empty() && self.tables.retire(&self.code, || !inbox.is_empty()) {
                return;
            }
            let alarm = self.look_round();
            // Acting takes far more room than waiting, so it is boxed and freed.
            tokio::select! {
                biased;
                Some(message) = inbox.recv() => Box::pin(self.hear(message)).await,
                thought = super::playing::next(&mut self.thinking) => Box::pin(self.bot_moves(thought)).await,
                () = sleep_until(alarm.unwrap_or_else(Instant::now)), if alarm.is_some() => {
                    Box::pin(self.expire_if_due()).await;
                }
            }
        }
    }

    /// Sets going whatever is due. Returns when to look again, if nothing happens before.
    fn look_round(&mut self) -> Option<Instant> {
        let alarms = [self.take_attendance(), self.keep_playing(), self.pass_on_notice()];
        self.tell_settled();
        alarms.into_iter().flatten().min()
    }

    async fn hear(&mut self, message: Message) {
        match message {
            Message::Come(visitor, wants, updates, reply) => {
                let _ = reply.send(self.welcome(visitor, wants, updates).await);
            }
            Message::Ask(visit, ask, reply) => drop(reply.send(self.answer(visit, ask).await)),
            Message::Hint(visit, reply) => drop(reply.send(self.allow_hint(visit).await)),
            Message::CaughtUp(visit, step) => self.caught_up(visit, step),
            Message::Stir(visit) => {
                if let Ok(asker) = self.asker(visit) {
                    self.mark_present(asker.traveler);
                }
            }
            Message::Gone { visit, for_good } => self.see_off(visit, for_good).await,
        }
    }

    async fn answer(&mut self, visit: VisitId, ask: Ask) -> Result<(), Illegal> {
        let asker = self.asker(visit)?;
        self.mark_present(asker.traveler);
        let sets_play_going = !matches!(ask, Ask::Say(_) | Ask::Rename(_));
        match ask {
            Ask::Move { words, prompt } => self.person_moves(&asker, &words, prompt).await,
            Ask::Start => self.start(&asker).await,
            Ask::Again => self.again(&asker).await,
            Ask::Sit => self.sit(&asker).await,
            Ask::Add(bot) => self.add(&asker, &bot).await,
            Ask::Remove(handle) => self.remove(&asker, &handle).await,
            Ask::Set(words) => self.set(&asker, &words).await,
            Ask::Next(entry, settings) => self.change_game(&asker, entry, settings).await,
            Ask::Resign => self.resign(&asker).await,
            Ask::Leave => self.get_up(&asker).await,
            Ask::Warm(handle) => self.warm(&asker, handle.as_deref()),
            Ask::Say(text) => {
                self.say(&asker, text);
                Ok(())
            }
            Ask::Rename(name) => self.rename(&asker, name).await,
        }?;
        self.owe_settled(visit, sets_play_going);
        Ok(())
    }
}
