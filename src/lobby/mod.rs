//! Who is in, how they got in, and what they say in the common room.

mod admin;
mod door;
mod guesses;
mod keyring;
mod names;
mod puzzle;
mod room;
mod secrets;
mod tables;

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

pub use door::{Admitted, Client};
pub use guesses::{Guesses, network_of};
pub use keyring::Keyring;
use parking_lot::Mutex;
pub use puzzle::{Puzzle, today};
pub use room::{Notice, Presence, Present};
pub use secrets::looks_like_code;

use crate::config::Config;
use crate::engine::Illegal;
use crate::erased::GameEntry;
use crate::store::{Store, now};
use crate::table::Tables;

const TIDY_EVERY: Duration = Duration::from_secs(600);
/// How long a table is kept to which nobody could come back, in seconds.
const FORSAKEN: i64 = 3600;

pub struct Lobby {
    pub tables: Arc<Tables>,
    /// The games that are open.
    pub games: Vec<&'static GameEntry>,
    pub keyring: Keyring,
    room: Mutex<room::Room>,
    guesses: Mutex<HashMap<IpAddr, Guesses>>,
    banned_addresses: Mutex<HashSet<String>>,
    puzzle: tokio::sync::Mutex<Option<Arc<Puzzle>>>,
}

impl Lobby {
    pub async fn open(config: Config, store: Store) -> Result<Arc<Self>, Illegal> {
        let all: &'static [GameEntry] = crate::catalog::load(&config.game_dirs()).leak();
        let is_open = |game: &&GameEntry| {
            config.games.is_empty() || config.games.iter().any(|open| open.0 == game.name)
        };
        Ok(Arc::new(Self {
            games: all.iter().filter(is_open).collect(),
            keyring: Keyring::new(&config),
            banned_addresses: Mutex::new(store.banned_addresses().await?.into_iter().collect()),
            tables: Tables::new(config, store, all),
            room: Mutex::default(),
            guesses: Mutex::default(),
            puzzle: Default::default(),
        }))
    }

    pub fn config(&self) -> &Config {
        &self.tables.config
    }

    pub fn store(&self) -> &Store {
        &self.tables.store
    }

    pub fn game(&self, word: &str) -> Result<&'static GameEntry, Illegal> {
        Ok(crate::catalog::find(word, self.games.iter().copied())?)
    }

    /// The title of a stored game, whether or not it is open now.
    pub fn title_of(&self, game: &str) -> &'static str {
        crate::catalog::find(game, self.tables.games).map_or("?", |game| game.title)
    }

    /// Puts away abandoned tables and forgets old guests, now and then, for ever.
    pub async fn tidy(self: Arc<Self>) {
        let limits = &self.config().limits;
        let kept = i64::from(limits.table_days.0.get()) * 86_400;
        loop {
            // Not at once: those whose game a long outage interrupted get time to come back.
            tokio::time::sleep(TIDY_EVERY).await;
            let tables = self.tables.clone();
            let in_use = move |code: &str| tables.is_awake(code);
            let cleared =
                self.store().put_away_abandoned(now() - kept, now() - FORSAKEN, in_use).await;
            let present = self.room.lock().travelers();
            let guests = self.store().forget_guests(limits.stored_guests.0.get(), present).await;
            self.guesses.lock().retain(|_, guesses| guesses.is_recent());
            tracing::debug!(tables = cleared.ok(), guests = guests.ok(), "tidied");
        }
    }
}
