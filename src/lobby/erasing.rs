//! Erasing a traveler: from the room, the tables, the games and the store, in that order. Their own
//! row goes last, so an erasure that is cut short can be asked for again.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::farewell::{Farewell, Why};
use super::room::Notice;
use super::{Lobby, names};
use crate::engine::{Refusal, RefusalKind};
use crate::store::{Erasure, Fault, TravelerId};
use crate::table;

/// While the tavern is open, a larger database is not rewritten: no move is stored meanwhile.
const REWRITTEN_UP_TO: i64 = 32 << 20;
/// Anyone may ask, and each erasure searches the whole store. So the next waits this many times as
/// long as the last took, though no longer than the second figure.
const REST: (u32, Duration) = (10, Duration::from_secs(30));
const VISITS_END_WITHIN: Duration = Duration::from_secs(10);
/// A table may change its code, or a challenge arrive, while the others are gone through.
const MOST_ROUNDS: usize = 5;

/// Erasures take turns. It holds the time at which the next may begin.
pub(super) type ErasingTurns = tokio::sync::Mutex<Instant>;

struct Erased {
    was_known: bool,
    banned_as: Option<String>,
}

/// For the tavern's host. Returns what to tell them.
pub async fn erase_named(lobby: &Arc<Lobby>, name: &str) -> Result<String, Refusal> {
    let found = lobby.traveler_like(names::likeness(name)).await?;
    let (traveler, name) = found.map_or((None, name.into()), |(id, name)| (Some(id), name));
    let erasure = Erasure { traveler, name: name.clone(), by_host: true };
    match erase(lobby, erasure, None).await? {
        Erased { was_known: false, .. } => {
            Err(Refusal::unknown(format!("Nothing is stored under the name {name}.")))
        }
        Erased { banned_as: Some(alias), .. } => {
            Ok(format!("{name} is erased, and still banned. To lift that: admin unban {alias}"))
        }
        Erased { .. } => Ok(format!("{name} is erased.")),
    }
}

/// For a traveler's own `visit`, which must end after this and store nothing more.
pub(super) async fn erase_own(
    lobby: &Arc<Lobby>,
    visit: u64,
    traveler: TravelerId,
    name: &str,
) -> Result<(), Refusal> {
    let erasure = Erasure { traveler: Some(traveler), name: name.into(), by_host: false };
    erase(lobby, erasure, Some(visit)).await.map(drop)
}

/// In a task of its own, so that it goes on if the line of whoever asked drops.
async fn erase(lobby: &Arc<Lobby>, erasure: Erasure, own: Option<u64>) -> Result<Erased, Refusal> {
    let lobby = lobby.clone();
    let in_turn = async move {
        let mut next = lobby.erasing_turns.lock().await;
        sleep_until(*next).await;
        let began = Instant::now();
        let erased = carry_out(&lobby, Arc::new(erasure), own).await;
        if erased.is_err() {
            lobby.room.shut_out(None);
        }
        *next = Instant::now() + (began.elapsed() * REST.0).min(REST.1);
        erased
    };
    tokio::spawn(in_turn).await.unwrap_or_else(|_| Err(cut_short("a fault in the tavern")))
}

async fn carry_out(
    lobby: &Lobby,
    erasure: Arc<Erasure>,
    own: Option<u64>,
) -> Result<Erased, Refusal> {
    let (store, failed) = (lobby.store(), |fault: Fault| cut_short(fault.cause()));
    if let Some(traveler) = erasure.traveler {
        end_visits(lobby, traveler, own).await?;
        lobby.room.forget_chat_of(traveler);
    }
    let changed = erase_at_tables_and_in_games(lobby, &erasure).await?;
    let forgotten = store.forget(Erasure::clone(&erasure)).await.map_err(failed)?;
    lobby.room.tell_all(&Notice::Erased(erasure.clone()));
    let was_known = erasure.traveler.is_some() || changed > 0 || forgotten.was_stored;
    // The store logs a failure, and the board is read again when the tavern is next tidied.
    let _ = lobby.refresh_night_board().await;
    // A guest who was never stored must not be able to hold up everybody's moves.
    if (erasure.by_host || changed > 0 || forgotten.was_stored)
        && let Err(fault) = store.drop_old_pages(REWRITTEN_UP_TO).await
    {
        tracing::warn!(cause = fault.cause(), "old pages may still hold a name that was erased");
    }
    if was_known {
        tracing::info!(banned_as = forgotten.banned_as, "a traveler is erased");
    }
    Ok(Erased { was_known, banned_as: forgotten.banned_as })
}

/// A visit would store its traveler again, so all but the one that asked must have ended.
async fn end_visits(lobby: &Lobby, traveler: TravelerId, own: Option<u64>) -> Result<(), Refusal> {
    lobby.room.shut_out(Some(traveler));
    let text = match own {
        Some(_) => "You have asked to be erased, so this connection is closed.",
        None => "The host has erased you from this tavern.",
    };
    if lobby.room.visit_of(traveler) != own {
        lobby.room.tell(traveler, Notice::Dismissal(Farewell::new(Why::Erased, text)));
    }
    let deadline = Instant::now() + VISITS_END_WITHIN;
    while lobby.tables.visits_of(traveler) > usize::from(own.is_some()) {
        if Instant::now() > deadline {
            return Err(cut_short("a visit has not ended"));
        }
        sleep(Duration::from_millis(10)).await;
    }
    Ok(())
}

/// Returns how many of both were changed.
async fn erase_at_tables_and_in_games(
    lobby: &Lobby,
    erasure: &Arc<Erasure>,
) -> Result<usize, Refusal> {
    let (mut changed, failed) = (0, |fault: Fault| cut_short(fault.cause()));
    for _ in 0..MOST_ROUNDS {
        let tables = table::erase(&lobby.tables, erasure).await.map_err(failed)?;
        match tables + lobby.store().erase_in_past_games(erasure).await.map_err(failed)? {
            0 => return Ok(changed),
            some => changed += some,
        }
    }
    Err(cut_short("a table does not answer"))
}

fn cut_short(cause: &str) -> Refusal {
    let text = format!("The erasing was cut short ({cause}). Ask again, to finish it.");
    Refusal::new(RefusalKind::Storage, text)
}
