//! A table's task: it wakes for a visitor, answers one thing at a time, and sleeps when the last
//! viewer has gone.

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};
use tracing::Instrument;

use super::actor::Table;
use super::handle::{Arrival, Message, TableHandle, Visitor, Wants};
use super::options::fit_to_game;
use super::play::Play;
use super::room::Room;
use super::tables::{Inbox, Mailbox, Tables};
use super::update::Declined;
use super::{dealing, ending};
use crate::catalog;
use crate::engine::Refusal;
use crate::store::{Erasure, Fault, Setup, TravelerId};

/// Updates that may wait for one viewer, who past this gets a fresh view instead.
const QUEUE: usize = 256;

/// Opens a table under a new code, with `visitor` in its first seat. One without an owner deals.
pub async fn open(
    tables: &Arc<Tables>,
    code: &str,
    mut setup: Setup,
    visitor: Visitor,
) -> Result<TableHandle, Refusal> {
    tables.count_opening(visitor.traveler)?;
    let entry = catalog::find(&setup.game, tables.games)?;
    let options = tables.options(entry, &setup.settings).await?;
    fit_to_game(&mut setup, entry, &options)?;
    tables.make_room_for(visitor.traveler).await?;
    let opened = arrive(tables, code, Some(setup), visitor, Wants::Seat).await?;
    opened.ok_or_else(|| Refusal::internal("A fault in the tavern kept that table from opening."))
}

/// Comes to a table, waking it if need be. `None` if no table has that code.
pub async fn join(
    tables: &Arc<Tables>,
    code: &str,
    visitor: Visitor,
    wants: Wants,
) -> Result<Option<TableHandle>, Refusal> {
    arrive(tables, code, None, visitor, wants).await
}

/// Turns down a challenge, waking its table if need be. `None` if there is no such challenge.
pub async fn decline(
    tables: &Arc<Tables>,
    code: &str,
    traveler: TravelerId,
) -> Result<Option<Declined>, Refusal> {
    let (reply, answer) = oneshot::channel();
    deliver(tables, code, None, Message::Decline(code.into(), traveler, reply));
    answer.await.ok().transpose()
}

/// Erases at every table that is awake, since not all of those are stored, and wakes each stored
/// one that has something to erase. Returns how many of the latter there were.
pub async fn erase(tables: &Arc<Tables>, erasure: &Arc<Erasure>) -> Result<usize, Fault> {
    let stored = tables.store.tables_to_erase_at(Erasure::clone(erasure)).await?;
    for code in BTreeSet::from_iter(stored.iter().cloned().chain(tables.awake_codes())) {
        let (reply, answer) = oneshot::channel();
        deliver(tables, &code, None, Message::Erase(erasure.clone(), reply));
        // A table that has just closed, or changed its code, does not answer.
        answer.await.unwrap_or(Ok(()))?;
    }
    Ok(stored.len())
}

/// Sends a message to a table, and starts its task if it was asleep or is `new`.
fn deliver(tables: &Arc<Tables>, code: &str, new: Option<Setup>, message: Message) -> Mailbox {
    let (table, new_inbox) = tables.deliver(code, message);
    if let Some(inbox) = new_inbox {
        let span = tracing::info_span!(parent: None, "table", code);
        tokio::spawn(run(tables.clone(), code.into(), new, inbox).instrument(span));
    }
    table
}

async fn arrive(
    tables: &Arc<Tables>,
    code: &str,
    new: Option<Setup>,
    visitor: Visitor,
    wants: Wants,
) -> Result<Option<TableHandle>, Refusal> {
    let (visit, (sender, updates)) = (visitor.visit, mpsc::channel(QUEUE));
    let (reply, answer) = oneshot::channel();
    let arrival = Arrival { code: code.into(), visitor, wants, updates: sender };
    let table = deliver(tables, code, new, Message::Arrive(Box::new(arrival), reply));
    // Made before the wait, so that the table hears of a visit that ends during it.
    let handle = TableHandle { visit, table, updates };
    answer.await.ok().transpose().map(|welcome| welcome.map(|()| handle))
}

async fn run(tables: Arc<Tables>, code: String, new: Option<Setup>, mut inbox: Inbox) {
    let mut table = None;
    let life = async {
        table = Box::pin(wake(&tables, &code, new)).await?;
        match &mut table {
            Some(table) => serve(table, &mut inbox).await,
            None => drop(tables.sleep_if(&code, || true)),
        }
        Ok::<(), Refusal>(())
    };
    match AssertUnwindSafe(life).catch_unwind().await {
        Ok(Ok(())) => {}
        Ok(Err(refusal)) => {
            tables.sleep_if(&code, || true);
            while let Ok(message) = inbox.try_recv() {
                if let Message::Arrive(_, reply) = message {
                    drop(reply.send(Err(refusal.clone())));
                }
            }
        }
        Err(_) => {
            let code = table.as_ref().map_or(&code, |table| &table.room.code);
            match tables.store.put_away(code.clone()).await {
                Ok(()) => tracing::error!("the table panicked, and its game is called off"),
                Err(fault) => tracing::error!(%fault, "the table panicked, and is still stored"),
            }
            tables.sleep_if(code, || true);
        }
    }
}

async fn wake(
    tables: &Arc<Tables>,
    code: &str,
    new: Option<Setup>,
) -> Result<Option<Box<Table>>, Refusal> {
    let is_new = new.is_some();
    let stored = match new {
        Some(setup) => Some((setup, None)),
        None => tables.store.load_table(code.into()).await?,
    };
    let Some((setup, record)) = stored else { return Ok(None) };
    let entry = catalog::find(&setup.game, tables.games)?;
    let mut room = Room::new(tables.clone(), code, entry, setup);
    let Some(record) = record else { return Ok(Some(Box::new(Table::new(room, None, is_new)))) };
    (room.game, room.album) = (Some(record.id), tables.album(entry, &record.options).await?);
    room.setup.study = entry.rules.study(&record.options);
    match dealing::resume(&room, record.clone()).await? {
        Ok(game) => {
            let play = Play::new(tables.clone(), game, &room.setup);
            Ok(Some(Box::new(Table::new(room, Some(play), false))))
        }
        Err(why) => {
            tracing::warn!(%why, "a game that no longer replays is called off");
            ending::store_called_off(&mut room, &record, None).await?;
            Err(Refusal::internal(
                "That game cannot go on in this release. It is called off, and no coins move.",
            ))
        }
    }
}

async fn serve(table: &mut Table, inbox: &mut Inbox) {
    loop {
        let alarm = table.tick();
        let room = &table.room;
        if table.is_idle() && room.tables.sleep_if(&room.code, || inbox.is_empty()) {
            return;
        }
        // Acting takes far more memory than waiting, so it is boxed and freed.
        tokio::select! {
            biased;
            Some(message) = inbox.recv() => Box::pin(table.hear(message)).await,
            thought = table.next_bot_move() => Box::pin(table.make_bot_move(thought)).await,
            () = sleep_until(alarm.unwrap_or_else(Instant::now)), if alarm.is_some() => {
                Box::pin(table.expire_if_due()).await;
            }
        }
    }
}
