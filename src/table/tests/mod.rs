//! Whole tables on a paused clock, which jumps to whatever is next due. A table that has slept is
//! woken from the store alone, just as after a restart.

mod claims;
mod clocks;
mod limits;
mod ratings;
mod records;
mod room;
mod secrets;
mod wagers;

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, advance};

use super::*;
use crate::catalog::{GAMES, find};
use crate::config::{Config, Limits};
use crate::engine::{Refusal, RefusalKind, handle};
use crate::erased::GameEntry;
use crate::store::{Chair, Setup, Store, Token, TravelerId};

const CODE: &str = "amber-fox-lantern";
const NAMES: [&str; 6] = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"];
const ANN: TravelerId = 0;
const BOB: TravelerId = 1;
const CY: TravelerId = 2;
const DI: TravelerId = 3;

struct Tavern {
    tables: Arc<Tables>,
    /// Whether the next visitors are on screens.
    screens: bool,
    home: tempfile::TempDir,
}

/// A guest's visit to a table. Dropping it drops their line.
struct Visit {
    _online: Online,
    handle: TableHandle,
    heard: Vec<Update>,
}

impl Tavern {
    fn new() -> Self {
        Self::with("", &GAMES)
    }

    fn with(limits: &str, games: &'static [GameEntry]) -> Self {
        let (home, limits) =
            (tempfile::tempdir().unwrap(), toml::from_str::<Limits>(limits).unwrap());
        let config =
            Config { home: home.path().into(), seed: Some(1), limits, ..Config::default() };
        let tables = Tables::new(config, Store::open(home.path()).unwrap(), games);
        Self { tables, screens: false, home }
    }

    fn visitor(&self, traveler: TravelerId) -> Visitor {
        let name = NAMES.get(traveler as usize).map_or(format!("Guest {traveler}"), |&n| n.into());
        let address = IpAddr::V4(Ipv4Addr::LOCALHOST);
        Visitor {
            visit: rand::random(),
            traveler,
            name,
            guest: true,
            program: false,
            address,
            paces: self.screens,
        }
    }

    fn visit(&self, traveler: TravelerId, handle: TableHandle) -> Visit {
        Visit { _online: self.tables.online(traveler), handle, heard: Vec::new() }
    }

    /// `words` are a game, and then its bots and options.
    async fn open(
        &self,
        code: &str,
        who: TravelerId,
        owned: bool,
        words: &str,
    ) -> Result<Visit, Refusal> {
        let mut words = words.split(' ');
        let entry = find(words.next().unwrap(), self.tables.games).unwrap();
        let mut setup = Setup::new(entry.name, owned.then_some(who));
        for word in words {
            match entry.bot(word) {
                Ok(bot) => setup.chairs.push(Chair::Bot(bot.name.into())),
                Err(_) => set_option(&mut setup, word, entry).unwrap(),
            }
        }
        Ok(self.visit(who, open(&self.tables, code, setup, self.visitor(who)).await?))
    }

    async fn play(&self, code: &str, words: &str) -> Visit {
        self.open(code, ANN, false, words).await.unwrap()
    }

    async fn come_to(&self, code: &str, who: TravelerId, wants: Wants) -> Result<Visit, Refusal> {
        let handle = join(&self.tables, code, self.visitor(who), wants).await?;
        Ok(self.visit(who, handle.ok_or(Refusal::unknown("no such table"))?))
    }

    /// By the table's invitation.
    async fn come(&self, who: TravelerId) -> Visit {
        self.come_to(CODE, who, Wants::Either).await.unwrap()
    }

    async fn turns_away(&self, who: TravelerId, wants: Wants) -> RefusalKind {
        self.come_to(CODE, who, wants).await.err().expect("they were let in").kind
    }

    /// Ann's table, and the next travelers at it.
    async fn gathered<const N: usize>(&self, words: &str) -> [Visit; N] {
        let mut visits = vec![self.open(CODE, ANN, true, words).await.unwrap()];
        for who in 1..N {
            visits.push(self.come(who as TravelerId).await);
        }
        visits.try_into().ok().unwrap()
    }

    async fn started<const N: usize>(&self, words: &str) -> [Visit; N] {
        let visits = self.gathered(words).await;
        visits[0].does(Ask::Start).await;
        visits
    }

    async fn asleep(&self, code: &str) {
        while self.tables.is_awake(code) {
            tokio::task::yield_now().await;
        }
    }

    async fn give_key(&self, who: TravelerId) {
        assert!(self.tables.store.link(who, Token::Key("key".into()), 0).await.unwrap());
    }

    async fn rating(&self, who: TravelerId) -> Option<i64> {
        self.tables.store.standings(who).await.unwrap().first()?.rating
    }

    async fn coins(&self, who: TravelerId) -> i64 {
        self.tables.store.traveler(who).await.unwrap().unwrap().coins
    }
}

impl Visit {
    async fn does(&self, ask: Ask) {
        self.handle.ask(ask).await.unwrap();
    }

    async fn refused(&self, ask: Ask) -> RefusalKind {
        self.handle.ask(ask).await.unwrap_err().kind
    }

    /// Waits for the next update that `pick` takes.
    async fn next<T>(&mut self, pick: impl Fn(&Update) -> Option<T>) -> T {
        loop {
            self.heard.push(self.handle.updates.recv().await.expect("the table has let go"));
            if let Some(found) = self.heard.last().and_then(&pick) {
                return found;
            }
        }
    }

    /// Everything that `pick` takes, of all that the table has had to say so far.
    async fn all<T>(&mut self, pick: impl Fn(&Update) -> Option<T>) -> Vec<T> {
        // A request that changes nothing, and is answered after all that was sent before it.
        self.refused(Ask::Deny(String::new())).await;
        while let Ok(update) = self.handle.updates.try_recv() {
            self.heard.push(update);
        }
        self.heard.iter().filter_map(pick).collect()
    }

    async fn seating(&mut self) -> Arc<Seating> {
        self.all(seating).await.pop().unwrap()
    }

    async fn was_told(&mut self, text: &str) -> bool {
        self.all(notice).await.iter().any(|notice| notice.contains(text))
    }

    async fn asked(&mut self) -> Arc<StepView> {
        self.next(|update| step(update).filter(|step| step.prompt.is_some())).await
    }

    /// Makes the last of the moves on offer. In Pig that is a hold, once there is one.
    async fn answer(&self, step: &StepView) -> Result<(), Refusal> {
        let Prompt { id, mut moves } = step.prompt.clone().unwrap();
        self.handle.ask(Ask::Move { words: moves.pop().unwrap(), prompt: Some(id) }).await
    }

    async fn makes_a_move(&mut self) {
        let step = self.asked().await;
        self.answer(&step).await.unwrap();
    }

    /// Makes the move with this index each time, or the last.
    async fn play_out(&mut self, choice: usize) -> Arc<Ended> {
        loop {
            match self.next(|update| Some(update.clone())).await {
                Update::StepView(step) => {
                    let Some(Prompt { id, moves }) = &step.prompt else { continue };
                    let words = moves[choice.min(moves.len() - 1)].clone();
                    self.does(Ask::Move { words, prompt: Some(*id) }).await;
                }
                Update::Ended(ended) => return ended,
                _ => {}
            }
        }
    }
}

fn seating(update: &Update) -> Option<Arc<Seating>> {
    if let Update::Seating(seating) = update { Some(seating.clone()) } else { None }
}

fn step(update: &Update) -> Option<Arc<StepView>> {
    if let Update::StepView(step) = update { Some(step.clone()) } else { None }
}

fn ended(update: &Update) -> Option<Arc<Ended>> {
    if let Update::Ended(ended) = update { Some(ended.clone()) } else { None }
}

fn notice(update: &Update) -> Option<String> {
    if let Update::Notice(text) = update { Some(text.clone()) } else { None }
}

fn clock_ends(update: &Update) -> Option<Instant> {
    if let Update::Clock(ends) = update { Some(*ends) } else { None }
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn name(traveler: TravelerId) -> String {
    handle(NAMES[traveler as usize])
}
