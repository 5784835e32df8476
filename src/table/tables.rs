//! All the tables that are awake, and what they share.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use governor::Quota;
use parking_lot::Mutex;
use rand::SeedableRng;
use tokio::sync::{mpsc, watch};

use super::handle::Message;
use super::photos::Photos;
use super::rate_limit::{LimiterBy, TokioClock};
use super::thinkers::{Thinkers, blocking};
use crate::config::Config;
use crate::engine::{Chance, Json, Refusal, Rng, Settings, marked};
use crate::erased::GameEntry;
use crate::store::{Abandoned, Fault, GameId, KeptSeat, Setup, Store, TravelerId, now};
use crate::term::Album;

/// How many seconds a table is kept to which nobody could come back.
const KEPT_FOR_NOBODY: i64 = 3600;
/// How often a bot that is still loading is asked whether it is ready.
const READY_EVERY: Duration = Duration::from_millis(50);

pub type Inbox = mpsc::UnboundedReceiver<Message>;
pub type Mailbox = mpsc::UnboundedSender<Message>;

pub struct Tables {
    pub config: Config,
    pub store: Store,
    pub photos: Photos,
    /// Every game, open or not: one that was begun may be finished.
    pub games: &'static [GameEntry],
    /// Marked whenever something changes that the common room shows.
    pub stirred: watch::Sender<()>,
    /// Hints and reviews queue apart from the bots, so that no amount of them slows a game.
    bots: Thinkers,
    coach: Thinkers,
    awake: Mutex<HashMap<String, Mailbox>>,
    listed: Mutex<BTreeMap<String, Arc<Listed>>>,
    online: Mutex<HashMap<TravelerId, Visits>>,
    openings: LimiterBy<TravelerId>,
}

/// The visits that one traveler has in the tavern.
#[derive(Default)]
struct Visits {
    count: usize,
    nudges: watch::Sender<()>,
}

/// A public table, as the common room shows it.
#[derive(Clone, PartialEq, Debug, serde::Serialize)]
pub struct Listed {
    pub code: String,
    pub game: &'static str,
    #[serde(skip)]
    pub title: &'static str,
    pub names: Vec<String>,
    /// Those of the names under which a program plays.
    pub programs: Vec<String>,
    pub playing: bool,
    pub free: usize,
}

impl Listed {
    /// The names as they are shown.
    pub fn marked(&self) -> Vec<String> {
        self.names.iter().map(|name| marked(name, self.programs.contains(name))).collect()
    }
}

/// While this lives, nobody can claim the traveler's seats.
pub struct Online {
    tables: Arc<Tables>,
    traveler: TravelerId,
    nudges: watch::Receiver<()>,
}

impl Online {
    /// Waits until the tables that wait for the traveler may have changed. Nothing is lost if this
    /// is cancelled.
    pub async fn nudged(&mut self) {
        self.nudges.changed().await.expect("the sender is kept while a visit listens");
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        if let Entry::Occupied(mut entry) = self.tables.online.lock().entry(self.traveler) {
            entry.get_mut().count -= 1;
            if entry.get().count == 0 {
                entry.remove();
            }
        }
    }
}

impl Tables {
    pub fn new(config: Config, store: Store, games: &'static [GameEntry]) -> Arc<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let openings = Quota::per_minute(config.limits.tables_per_minute.0);
        Arc::new(Self {
            photos: Photos::new(config.home.clone()),
            config,
            store,
            games,
            stirred: watch::Sender::new(()),
            // Linux lets a running bot finish its time slice, so one core is kept for the keys.
            bots: Thinkers::taking_turns(cores.max(2) - 1),
            coach: Thinkers::at_most(cores.div_ceil(4)),
            awake: Mutex::default(),
            listed: Mutex::default(),
            online: Mutex::default(),
            openings: LimiterBy::hashmap_with_clock(openings, TokioClock),
        })
    }

    /// Sends a message to a table. If it was asleep, also returns the inbox for its new task.
    pub(super) fn deliver(&self, code: &str, message: Message) -> (Mailbox, Option<Inbox>) {
        let (mut awake, mut new_inbox) = (self.awake.lock(), None);
        let mailbox = awake.entry(code.into()).or_insert_with(|| {
            let (mailbox, inbox) = mpsc::unbounded_channel();
            new_inbox = Some(inbox);
            mailbox
        });
        // Sent under the lock, which a table also takes to fall asleep, so the inbox is open.
        let _ = mailbox.send(message);
        (mailbox.clone(), new_inbox)
    }

    pub fn is_awake(&self, code: &str) -> bool {
        self.awake.lock().contains_key(code)
    }

    pub(super) fn awake_codes(&self) -> Vec<String> {
        self.awake.lock().keys().cloned().collect()
    }

    pub fn count_awake(&self) -> usize {
        self.awake.lock().len()
    }

    /// Puts a table to sleep if `may_sleep`, during which no message can come. Returns whether.
    pub(super) fn sleep_if(&self, code: &str, may_sleep: impl FnOnce() -> bool) -> bool {
        let mut awake = self.awake.lock();
        let sleeps = may_sleep();
        if sleeps {
            awake.remove(code);
            self.list(code, None);
        }
        sleeps
    }

    pub(super) fn recode(&self, old: &str, new: &str) {
        let mut awake = self.awake.lock();
        if let Some(mailbox) = awake.remove(old) {
            awake.insert(new.into(), mailbox);
        }
        self.list(old, None);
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

    /// Notes that a traveler has a live visit, at a table or not.
    pub fn online(self: &Arc<Self>, traveler: TravelerId) -> Online {
        let mut online = self.online.lock();
        let visits = online.entry(traveler).or_default();
        visits.count += 1;
        Online { tables: self.clone(), traveler, nudges: visits.nudges.subscribe() }
    }

    /// Has a traveler's visit, if they are in, look again at which tables wait for them.
    pub fn nudge(&self, traveler: TravelerId) {
        if let Some(visits) = self.online.lock().get(&traveler) {
            visits.nudges.send_replace(());
        }
    }

    /// How many visits a traveler has. One that has been replaced counts until it has ended.
    pub fn visits_of(&self, traveler: TravelerId) -> usize {
        self.online.lock().get(&traveler).map_or(0, |visits| visits.count)
    }

    pub(super) fn is_online(&self, traveler: TravelerId) -> bool {
        self.online.lock().contains_key(&traveler)
    }

    /// Counts a new table, or another game at an old one, against `tables_per_minute`.
    pub(super) fn count_opening(&self, traveler: TravelerId) -> Result<(), Refusal> {
        let too_fast = |_| Refusal::limit("You are opening tables too fast. Wait a moment.");
        self.openings.check_key(&traveler).map_err(too_fast)
    }

    /// Refuses a traveler one more place past `tables_per_traveler`, unless they have left a room
    /// of their own empty: then the oldest of those is put away.
    pub(super) async fn make_room_for(&self, traveler: TravelerId) -> Result<(), Refusal> {
        let most = self.config.limits.tables_per_traveler.count();
        let kept = self.store.kept_seats(traveler).await?;
        let Some(latest) = kept.first().filter(|_| kept.len() >= most) else { return Ok(()) };
        let is_empty = |setup: &Setup| setup.chairs.iter().filter(|c| !c.is_bot()).count() == 1;
        let is_spare = |seat: &&KeptSeat| seat.got_up && !seat.playing && is_empty(&seat.setup);
        match kept.iter().rfind(is_spare) {
            Some(spare) => Ok(self.store.put_away(spare.code.clone()).await?),
            None => Err(Refusal::limit(format!(
                "You have a seat at {most} tables, which is the most. Finish a game first: join {}",
                latest.code
            ))),
        }
    }

    /// Returns how many tables were put away.
    pub async fn put_away_abandoned(self: &Arc<Self>) -> Result<usize, Fault> {
        self.openings.retain_recent();
        let (limits, tables) = (&self.config.limits, self.clone());
        let abandoned = Abandoned {
            untouched_since: now() - i64::from(limits.table_days.0.get()) * 86_400,
            unreachable_since: now() - KEPT_FOR_NOBODY,
            guests_tables_kept: limits.stored_guests.0.get(),
        };
        self.store.put_away_abandoned(abandoned, move |code| tables.is_awake(code)).await
    }

    /// A game's options. Off the threads that serve keys, since a game may read the host's files.
    pub async fn options(
        &self,
        entry: &'static GameEntry,
        settings: &Settings,
    ) -> Result<Json, Refusal> {
        let settings = settings.clone();
        Ok(blocking(move || entry.rules.options(&settings)).await?)
    }

    /// The photographs of a game that was dealt with these options.
    pub async fn album(&self, entry: &GameEntry, options: &Json) -> Result<Album, Fault> {
        self.photos.album(&self.store, entry.rules.photos(options)).await
    }

    /// Waits until a bot has loaded what it needs, so that it does not do so in a queue.
    pub async fn wait_for_bot(&self, entry: &GameEntry, bot: &str) {
        while !entry.rules.is_ready(bot) {
            tokio::time::sleep(READY_EVERY).await;
        }
    }

    pub(super) async fn think<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        self.bots.run(work).await
    }

    pub async fn coach<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        self.coach.run(work).await
    }

    /// The chance of one step. Under a seed it depends on nothing that a restart changes.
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
