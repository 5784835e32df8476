//! Who is in, how they got in, and what they say in the common room. Both doors lead here.

mod addresses;
mod admin;
mod challenges;
mod chat_limit;
mod client;
mod codes;
mod door;
mod entry;
mod erasing;
mod farewell;
mod guesses;
mod keyring;
mod links;
mod loopback;
mod names;
mod night_board;
mod presence;
mod puzzle;
mod refusals;
mod room;
mod secrets;
mod status;

use std::collections::HashSet;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use addresses::{household, network_of};
pub use admin::admin;
pub use challenges::{challengeable, decline, program_called};
use chat_limit::ChatLimit;
pub use client::{Client, Credential, Door};
pub use codes::TablePreview;
pub use door::Admitted;
use erasing::ErasingTurns;
pub use erasing::erase_named;
pub use farewell::{Farewell, Why};
use guesses::{Guesser, Guesses};
pub use keyring::{KeyList, Keyring};
pub use links::{Link, Pass};
use loopback::LoopbackWatch;
use night_board::NightBoard;
use parking_lot::Mutex;
pub use presence::Presence;
use puzzle::DailyPuzzle;
pub use puzzle::Puzzle;
use refusals::Refusals;
pub use room::{Notice, Present, Room, RoomView};
pub use secrets::{is_cookie, looks_like_code, new_cookie, new_secret};

use crate::config::{Admission, Config};
use crate::engine::Refusal;
use crate::erased::GameEntry;
use crate::store::{Fault, Store, Traveler, TravelerId};
use crate::table::Tables;
pub use crate::table::today;

const TIDY_EVERY: Duration = Duration::from_secs(600);
const NIGHTS_KEPT: i64 = 30;
/// The most public tables that a screen lists.
const PUBLIC_TABLES: usize = 20;

pub struct Lobby {
    pub tables: Arc<Tables>,
    /// The games that are open.
    pub games: Vec<&'static GameEntry>,
    pub keyring: Keyring,
    pub room: Room,
    pub refusals: Refusals,
    opened: Instant,
    loopback: LoopbackWatch,
    guesses: Guesses,
    chat_limit: ChatLimit,
    banned_addresses: Mutex<HashSet<String>>,
    puzzle: DailyPuzzle,
    night_board: NightBoard,
    erasing_turns: ErasingTurns,
}

impl Lobby {
    pub async fn open(config: Config, store: Store) -> Result<Arc<Self>, Refusal> {
        let games = crate::catalog::load(&config.game_dirs()).leak();
        Self::open_with(config, store, games).await
    }

    /// `games` is a whole catalog, of which the settings may open only some.
    pub async fn open_with(
        config: Config,
        store: Store,
        games: &'static [GameEntry],
    ) -> Result<Arc<Self>, Refusal> {
        let banned_addresses = Mutex::new(store.banned_addresses().await?.into_iter().collect());
        let night_board = NightBoard::default();
        night_board.refresh(&store, today()).await?;
        let tables = Tables::new(config, store, games);
        let config = &tables.config;
        Ok(Arc::new(Self {
            games: games.iter().filter(|game| config.opens(game.name)).collect(),
            keyring: Keyring::new(config),
            room: Room::new(config.limits.clone(), tables.stirred.clone()),
            refusals: Refusals::default(),
            opened: Instant::now(),
            loopback: LoopbackWatch::default(),
            guesses: Guesses::new(config.limits.wrong_guesses_per_minute.count()),
            chat_limit: ChatLimit::new(config.limits.chats_per_minute.0),
            banned_addresses,
            puzzle: DailyPuzzle::default(),
            night_board,
            erasing_turns: tokio::time::Instant::now().into(),
            tables,
        }))
    }

    pub fn config(&self) -> &Config {
        &self.tables.config
    }

    pub fn store(&self) -> &Store {
        &self.tables.store
    }

    pub fn game(&self, word: &str) -> Result<&'static GameEntry, Refusal> {
        crate::catalog::find(word, self.games.iter().copied())
    }

    /// The title of a stored game, whether or not it is open now.
    pub fn title_of(&self, game: &str) -> &'static str {
        crate::catalog::find(game, self.tables.games).map_or("?", |game| game.title)
    }

    /// Whether SSH should take the key that this client offers, or have them go on to their next.
    /// A member's agent may hold other keys before the one that is listed.
    pub async fn takes_key(&self, client: &Client) -> bool {
        let is_invited = async || {
            client.code.is_some()
                || client.secret.is_some()
                || entry::identify(self, client).await.is_ok()
        };
        self.keyring.admits(client.key(), client.address)
            || self.config().entry == Admission::Invited && is_invited().await
    }

    /// The traveler whom a client's key, cookie or pass names, if any. Refuses those who may not enter.
    pub async fn recognise(&self, client: &Client) -> Result<Option<Traveler>, Refusal> {
        let identity = entry::identify(self, client).await;
        let identity = identity.inspect_err(|why| self.note_refusal(client, why))?;
        Ok(identity.known.map(|known| known.traveler))
    }

    pub async fn admit(
        self: &Arc<Self>,
        client: &Client,
        tells_story: bool,
    ) -> Result<Admitted, Refusal> {
        let admitted = door::admit(self, client, tells_story).await;
        let admitted = admitted.inspect_err(|why| self.note_refusal(client, why))?;
        if self.config().limits.exempt_loopback {
            self.loopback.note(client.address, admitted.traveler.id);
        }
        Ok(admitted)
    }

    /// What a table looks like from the door, to somebody whom [`Self::recognise`] has not refused.
    /// This seats nobody.
    pub async fn look_at_table(
        &self,
        code: &str,
        traveler: Option<TravelerId>,
        from: IpAddr,
    ) -> Result<TablePreview, Refusal> {
        codes::preview(self, code, traveler, self.guesser_at(from)).await
    }

    /// A code that no table has had.
    pub async fn new_code(&self) -> Result<String, Fault> {
        loop {
            let code = secrets::new_code();
            if self.store().is_new_code(code.clone()).await? && !self.tables.is_awake(&code) {
                return Ok(code);
            }
        }
    }

    /// The line and the link that invite to a table.
    pub fn link(&self, code: &str) -> Link {
        Link::to_table(self.config(), code)
    }

    /// Stores a traveler's name and profile, if they could come back for them.
    pub async fn remember(&self, traveler: &Traveler) -> Result<(), Fault> {
        if traveler.remembered {
            self.store().save_traveler(traveler.clone(), names::likeness(&traveler.name)).await?;
        }
        Ok(())
    }

    /// The id and the name of whoever is in, or is remembered, under a name like this.
    pub async fn find_traveler(&self, name: &str) -> Result<(TravelerId, String), Refusal> {
        let found = self.traveler_like(names::likeness(name)).await?;
        found.filter(|(id, _)| !self.room.is_shut_out(*id)).ok_or_else(|| {
            Refusal::unknown(format!(
                "Nobody here is called {name}. The command who lists those who are in."
            ))
        })
    }

    /// The name as it would be kept, and whether some traveler has one like it.
    pub async fn check_name(&self, name: &str) -> Result<(String, bool), Refusal> {
        let name = names::check(name)?;
        let is_taken = self.look_alike(&name, None).await?.is_some();
        Ok((name, is_taken))
    }

    pub fn room_view(&self) -> Arc<RoomView> {
        self.room
            .view(|| (self.tables.public_tables(PUBLIC_TABLES), self.night_board.best(today())))
    }

    pub async fn refresh_night_board(&self) -> Result<(), Fault> {
        self.night_board.refresh(self.store(), today()).await?;
        self.tables.stirred.send_replace(());
        Ok(())
    }

    pub async fn puzzle(&self) -> Result<Arc<Puzzle>, Refusal> {
        self.puzzle.get(&self.games, &self.tables).await
    }

    /// Sends everyone home, and lets nobody else in.
    pub fn close(&self) {
        self.room.close();
    }

    /// Puts away abandoned tables and forgets old guests, now and then, for ever. What fails is
    /// logged by the store, and tried again the next time.
    pub async fn tidy(self: Arc<Self>) {
        loop {
            // Not at once: those whose game a long outage interrupted get time to come back.
            tokio::time::sleep(TIDY_EVERY).await;
            let tables = self.tables.put_away_abandoned().await;
            let keep = self.config().limits.stored_guests.0.get();
            let guests = self.store().forget_guests(keep, self.room.travelers()).await;
            let nights = self.store().forget_nights_before(today() - NIGHTS_KEPT).await;
            let board = self.refresh_night_board().await;
            tracing::debug!(nights = nights.ok(), board = board.is_ok(), "the night is tidied");
            self.guesses.forget_old();
            self.chat_limit.forget_old();
            tracing::debug!(tables = tables.ok(), guests = guests.ok(), "tidied");
        }
    }

    /// The name of a traveler, in or remembered, for whom this name could be mistaken.
    async fn look_alike(
        &self,
        name: &str,
        except: Option<TravelerId>,
    ) -> Result<Option<String>, Fault> {
        for likeness in names::likenesses(name) {
            let other = self.traveler_like(likeness).await?.filter(|(id, _)| Some(*id) != except);
            if let Some((_, name)) = other {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    async fn traveler_like(&self, likeness: String) -> Result<Option<(TravelerId, String)>, Fault> {
        if let Some(present) = self.room.present_like(&likeness) {
            return Ok(Some((present.traveler, present.name)));
        }
        Ok(self.store().traveler_like(likeness).await?.map(|traveler| (traveler.id, traveler.name)))
    }

    fn note_refusal(&self, client: &Client, refusal: &Refusal) {
        self.refusals.note(client.door(), client.address, &refusal.text);
    }

    /// `None` if the address is exempt from limits.
    fn guesser_at(&self, address: IpAddr) -> Option<Guesser> {
        network_of(address, &self.config().limits).map(Guesser::Network)
    }
}
