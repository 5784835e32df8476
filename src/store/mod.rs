//! The only user of SQLite. One thread writes and commits in batches; another reads.

mod acquaintances;
mod archive;
mod clearing;
mod codes;
mod column;
mod ending;
mod erasing;
mod erasure;
mod figures;
mod file;
mod forfeits;
mod games;
mod inspection;
mod keepsakes;
mod migrations;
mod nights;
mod opening;
mod pictures;
mod places;
mod rating;
mod record;
mod redaction;
mod serving;
mod setup;
mod steps;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod tokens;
mod travelers;
mod turns;
mod victories;
mod wagers;
mod worker;

use std::path::Path;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

pub use archive::{Archive, GameState};
pub use ending::{Ending, Settlement};
pub use erasing::Holdings;
pub use erasure::Erasure;
pub use figures::{Figures, LeaderboardRow, RecentGame, Rivalry, Standing};
pub use file::{DatabaseFile, OpenError};
pub use forfeits::Forfeit;
pub use games::NewStep;
pub use inspection::{Condition, inspect};
pub use keepsakes::Purchase;
pub use nights::{NightScore, StoredRun};
pub use pictures::Stamped;
pub use places::{Invitation, KeptSeat};
pub use rating::{Placing, Rated};
pub use record::{Asked, By, GameId, Profile, Record, SeatRecord, Step, TravelerId};
pub use serving::Serving;
pub use setup::{Chair, Challenge, Person, Reserved, Setup};
pub use summary::Summary;
pub use tables::Abandoned;
pub use tokens::{Enrolled, Generation, SecretHash, SignedIn, Token};
pub use travelers::{FIRST_COINS, Traveler};
pub use turns::SharedGame;
pub use victories::Victories;
use worker::Worker;

use crate::engine::{Illegal, Refusal, RefusalKind};

pub struct Store {
    writer: Worker,
    reader: Worker,
    last_game: AtomicI64,
    /// Held for as long as the store is open.
    _lock: std::fs::File,
}

/// What was asked has not happened, not even in part.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "The tavern cannot keep its books ({0}), so nothing has changed. Tell the host, and try again."
)]
pub struct Fault(String);

impl Fault {
    /// For work of several writes, of which it is not true that nothing has changed.
    pub fn cause(&self) -> &str {
        &self.0
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(fault: rusqlite::Error) -> Self {
        Self(fault.to_string())
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::new(RefusalKind::Storage, fault.to_string())
    }
}

impl From<Fault> for Illegal {
    fn from(fault: Fault) -> Self {
        Self(fault.to_string())
    }
}

impl Store {
    /// Opens the database in `home` for a server, making or migrating it as needed.
    pub fn open(home: &Path) -> Result<Self, OpenError> {
        let lock = opening::lock(home)?;
        let (writer, reader) = opening::open(home, migrations::MIGRATIONS)?;
        let last_game = games::last_id(&writer).map_err(|fault| OpenError::of(home, fault))?;
        Ok(Self {
            writer: Worker::writer(writer),
            reader: Worker::reader(reader),
            last_game: last_game.into(),
            _lock: lock,
        })
    }

    pub fn next_game_id(&self) -> GameId {
        self.last_game.fetch_add(1, Ordering::Relaxed) + 1
    }

    /// A game's record without its steps.
    pub async fn outline(&self, id: GameId) -> Result<Option<Record>, Fault> {
        self.reader.run(move |db| games::outline(db, id)).await
    }

    /// The next few steps of a game, from number `from`. Empty past the last, and if the game's
    /// steps have been cleared.
    pub async fn steps(&self, id: GameId, from: usize) -> Result<Vec<Step>, Fault> {
        self.reader.run(move |db| steps::page(db, id, from)).await
    }

    /// Waits for all that was asked so far, and leaves it all in the database's main file.
    pub async fn close(&self) {
        self.reader.stop().await;
        self.writer.stop().await;
    }
}

/// Seconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}
