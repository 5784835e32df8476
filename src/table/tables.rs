//! All the tables that are awake, and what they share.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use parking_lot::Mutex;
use rand::SeedableRng;
use tokio::sync::{Semaphore, mpsc, oneshot, watch};

use super::handle::Message;
use super::{TableHandle, Visitor, Wants, task};
use crate::config::Config;
use crate::engine::{Chance, Illegal, Json, Rng, Settings};
use crate::erased::GameEntry;
use crate::store::{GameId, Setup, Store};

/// Updates that may wait for one viewer, who past this gets a fresh view instead.
const QUEUE: usize = 256;
/// Not the lowest there is, so that bots still move on a machine that is busy with other things.
#[cfg(target_os = "linux")]
const THINKERS_NICE: i32 = 10;

pub struct Tables {
    pub config: Config,
    pub store: Store,
    /// Every game, open or not: one that was begun may be finished.
    pub games: &'static [GameEntry],
    /// Marked whenever something changes that the common room shows.
    pub stirred: watch::Sender<()>,
    /// Hints and reviews queue apart from the bots, so that no amount of them slows a game.
    bots: Arc<Semaphore>,
    coach: Arc<Semaphore>,
    awake: Mutex<HashMap<String, mpsc::UnboundedSender<Message>>>,
    listed: Mutex<BTreeMap<String, Arc<Listed>>>,
}

/// A public table, as the common room shows it.
#[derive(Clone, PartialEq, Debug, serde::Serialize)]
pub struct Listed {
    pub code: String,
    pub game: &'static str,
    #[serde(skip)]
    pub title: &'static str,
    pub names: Vec<String>,
    pub playing: bool,
    pub free: usize,
}

impl Tables {
    pub fn new(config: Config, store: Store, games: &'static [GameEntry]) -> Arc<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Arc::new(Self {
            config,
            store,
            games,
            stirred: watch::Sender::new(()),
            // Linux lets a running bot finish its time slice, so one core is kept for the keys.
            bots: Arc::new(Semaphore::new(cores.max(2) - 1)),
            coach: Arc::new(Semaphore::new(cores.div_ceil(4))),
            awake: Mutex::default(),
            listed: Mutex::default(),
        })
    }

    /// Comes up to a table, waking it if need be. With `new`, opens it. `None` if there is none.
    pub async fn approach(
        self: &Arc<Self>,
        code: &str,
        new: Option<Setup>,
        visitor: Visitor,
        wants: Wants,
    ) -> Result<Option<TableHandle>, Illegal> {
        let (visit, (sender, updates)) = (visitor.visit, mpsc::channel(QUEUE));
        let (reply, answer) = oneshot::channel();
        let table = {
            let mut awake = self.awake.lock();
            let table = awake.entry(code.into()).or_insert_with(|| {
                let (table, inbox) = mpsc::unbounded_channel();
                tokio::spawn(task::run(self.clone(), code.into(), new, inbox));
                table
            });
            // Sent under the lock, which a table also takes to fall asleep.
            let _ = table.send(Message::Come(visitor, wants, sender, reply));
            table.clone()
        };
        let place = TableHandle { visit, table, code: code.into(), updates, for_good: false };
        answer.await.ok().transpose().map(|welcome| welcome.map(|()| place))
    }

    pub fn is_awake(&self, code: &str) -> bool {
        self.awake.lock().contains_key(code)
    }

    /// Takes a table off the floor, unless `stays` finds that somebody is just coming.
    pub(super) fn retire(&self, code: &str, stays: impl FnOnce() -> bool) -> bool {
        let mut awake = self.awake.lock();
        if stays() {
            return false;
        }
        awake.remove(code);
        self.list(code, None);
        true
    }

    pub fn public_tables(&self, most: usize) -> Vec<Arc<Listed>> {
        self.listed.lock().values().take(most).cloned().collect()
    }

    pub(super) fn list(&self, code: &str, listing: Option<Listed>) {
        let mut listed = self.listed.lock();
        if listed.get(code).map(Arc::as_ref) != listing.as_ref() {
            match listing {
                Some(listing) => listed.insert(code.into(), Arc::new(listing)),
                None => listed.remove(code),
            };
            self.stirred.send_replace(());
        }
    }

    /// A game's options. Off the threads that serve keys, since a game may read the host's files.
    pub async fn options(
        &self,
        entry: &'static GameEntry,
        settings: &Settings,
    ) -> Result<Json, Illegal> {
        let settings = settings.clone();
        blocking(move || entry.rules.options(&settings)).await
    }

    pub(super) async fn think<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        in_turn(&self.bots, work).await
    }

    pub async fn coach<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        in_turn(&self.coach, work).await
    }

    /// The luck of one step. Under a seed it depends on nothing that a restart changes.
    pub(super) fn chance(&self, game: GameId, step: usize) -> Chance {
        self.seed(("chance", game, step)).map_or_else(Chance::unpredictable, Chance::seeded)
    }

    /// A generator that under a seed depends on `purpose` alone.
    pub fn rng(&self, purpose: impl Hash) -> Rng {
        self.seed(purpose).map_or_else(rand::make_rng, Rng::seed_from_u64)
    }

    fn seed(&self, purpose: impl Hash) -> Option<u64> {
        let mut hasher = DefaultHasher::new();
        (self.config.seed?, purpose).hash(&mut hasher);
        Some(hasher.finish())
    }
}

/// The permit goes with the work, which runs on even if whoever asked for it has left.
async fn in_turn<T: Send + 'static>(
    queue: &Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> T {
    let permit = queue.clone().acquire_owned().await;
    blocking(move || (work(), permit).0).await
}

/// A panic in `work` becomes a panic of the table or the visit that asked for it.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let work = || {
        give_way_to_keys();
        work()
    };
    match tokio::task::spawn_blocking(work).await.map_err(|fault| fault.try_into_panic()) {
        Ok(value) => value,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // Cancelled, because the server is stopping.
        Err(Err(_)) => std::future::pending().await,
    }
}

/// Lowers this thread's priority for good. Only on Linux has each thread a priority of its own.
fn give_way_to_keys() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, THINKERS_NICE);
}
