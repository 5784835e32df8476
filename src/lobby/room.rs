//! Who is in, and the chat of the common room.
//!
//! A change only marks the room. Each visit then looks in its own time, later the larger the
//! crowd, so that arrivals and chat cost no more than the crowd's size.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;

use super::{Lobby, names, network_of};
use crate::engine::Illegal;
use crate::store::TravelerId;
use crate::table::Chat;

/// Lines of chat kept for those who have yet to look.
const CHAT_KEPT: usize = 200;
/// For each visit in the tavern, how much later another may learn of a change.
const LAG_EACH: Duration = Duration::from_millis(2);

/// Word from the tavern itself to one visit.
pub enum Notice {
    Announcement(Arc<str>),
    /// The visit is to end, with this farewell and exit status.
    Dismissal(Arc<str>, u32),
}

#[derive(Clone)]
pub struct Present {
    pub traveler: TravelerId,
    pub name: String,
    pub address: IpAddr,
    pub guest: bool,
    /// The title of the game at whose table they are.
    pub at: Option<&'static str>,
    likeness: String,
    notices: mpsc::UnboundedSender<Notice>,
}

#[derive(Default)]
pub struct Room {
    visits: BTreeMap<u64, Present>,
    last_visit: u64,
    by_traveler: HashMap<TravelerId, u64>,
    by_likeness: HashMap<String, u64>,
    by_network: HashMap<IpAddr, usize>,
    by_game: HashMap<&'static str, usize>,
    chat: VecDeque<Arc<Chat>>,
    /// How many lines there have ever been.
    said: usize,
    closing: bool,
}

/// A visit's place in the tavern, given up when this is dropped.
pub struct Presence {
    pub lobby: Arc<Lobby>,
    pub visit: u64,
    pub address: IpAddr,
    pub notices: mpsc::UnboundedReceiver<Notice>,
}

impl Room {
    pub fn travelers(&self) -> Vec<TravelerId> {
        self.by_traveler.keys().copied().collect()
    }

    fn remove(&mut self, visit: u64, lobby: &Lobby) -> Option<Present> {
        let present = self.visits.remove(&visit)?;
        self.by_traveler.remove(&present.traveler);
        if self.by_likeness.get(&present.likeness) == Some(&visit) {
            self.by_likeness.remove(&present.likeness);
        }
        count(&mut self.by_network, network_of(present.address, &lobby.config().limits), -1);
        count(&mut self.by_game, present.at, -1);
        Some(present)
    }

    fn holder(&self, likeness: &str) -> Option<&Present> {
        self.visits.get(self.by_likeness.get(likeness)?)
    }
}

fn count<K: Eq + std::hash::Hash + Copy>(
    counts: &mut HashMap<K, usize>,
    key: Option<K>,
    by: isize,
) {
    let Some(key) = key else { return };
    match counts.get(&key).unwrap_or(&0).saturating_add_signed(by) {
        0 => counts.remove(&key),
        count => counts.insert(key, count),
    };
}

impl Lobby {
    /// Lets a traveler in, in place of any earlier visit of theirs. `None` if somebody else who is
    /// in has that name, and `insist` is not set.
    pub(super) fn step_in(
        self: &Arc<Self>,
        (traveler, name, guest): (TravelerId, &str, bool),
        address: IpAddr,
        insist: bool,
    ) -> Result<Option<Presence>, Illegal> {
        let (likeness, limits) = (names::likeness(name), &self.config().limits);
        let (mut room, network) = (self.room.lock(), network_of(address, limits));
        let earlier = room.by_traveler.get(&traveler).copied();
        let neighbours = network.and_then(|network| room.by_network.get(&network).copied());
        if room.closing {
            return Err(Illegal::new("The tavern is closing. Try again in a little while."));
        } else if let Some(old) = earlier.and_then(|visit| room.remove(visit, self)) {
            let farewell = "You have come in from somewhere else, so this connection is closed.";
            let _ = old.notices.send(Notice::Dismissal(farewell.into(), 0));
        } else if room.visits.len() >= limits.visits.count() {
            return Err(Illegal::new("The tavern is full. Try again in a little while."));
        } else if neighbours.unwrap_or(0) >= limits.visits_per_address.count() {
            return Err(Illegal::new(
                "Too many visits come from your address. Close one, and try again.",
            ));
        } else if !insist && room.holder(&likeness).is_some() {
            return Ok(None);
        }
        room.last_visit += 1;
        let (visit, (sender, notices)) = (room.last_visit, mpsc::unbounded_channel());
        room.by_traveler.insert(traveler, visit);
        room.by_likeness.insert(likeness.clone(), visit);
        count(&mut room.by_network, network, 1);
        let name = name.into();
        let present =
            Present { traveler, name, address, guest, at: None, likeness, notices: sender };
        room.visits.insert(visit, present);
        self.tables.stirred.send_replace(());
        Ok(Some(Presence { lobby: self.clone(), visit, address, notices }))
    }

    /// The latest to come first, and how many there are in all.
    pub fn who(&self, most: usize) -> (Vec<Present>, usize) {
        let room = self.room.lock();
        (room.visits.values().rev().take(most).cloned().collect(), room.visits.len())
    }

    pub fn playing(&self, title: &str) -> usize {
        self.room.lock().by_game.get(title).copied().unwrap_or(0)
    }

    pub fn present_like(&self, name: &str) -> Option<Present> {
        let likeness = names::likeness(name);
        self.room.lock().holder(&likeness).cloned()
    }

    /// How long a visit waits before it looks at a changed room. It varies, so that a crowd does
    /// not look all at once.
    pub fn lag(&self) -> Duration {
        (LAG_EACH * self.room.lock().visits.len() as u32).mul_f32(rand::random_range(0.5..1.5))
    }

    pub fn say(&self, chat: Chat) {
        let mut room = self.room.lock();
        if room.chat.len() == CHAT_KEPT {
            room.chat.pop_front();
        }
        room.chat.push_back(Arc::new(chat));
        room.said += 1;
        self.tables.stirred.send_replace(());
    }

    /// The lines said since `heard` were, and the number to ask with next.
    pub fn chat_since(&self, heard: usize) -> (Vec<Arc<Chat>>, usize) {
        let room = self.room.lock();
        let old = room.chat.len().saturating_sub(room.said.saturating_sub(heard));
        (room.chat.range(old..).cloned().collect(), room.said)
    }

    pub(super) fn announce(&self, text: &str) -> usize {
        let text: Arc<str> = text.into();
        self.tell_all(|| Notice::Announcement(text.clone()))
    }

    /// Sends everyone home, and lets nobody else in.
    pub fn close(&self) {
        self.room.lock().closing = true;
        let farewell: Arc<str> = "The tavern is closing for now. Every game is kept.".into();
        self.tell_all(|| Notice::Dismissal(farewell.clone(), 0));
    }

    fn tell_all(&self, notice: impl Fn() -> Notice) -> usize {
        let room = self.room.lock();
        room.visits.values().filter(|present| present.notices.send(notice()).is_ok()).count()
    }
}

impl Present {
    pub(super) fn dismiss(&self, farewell: &str) {
        let _ = self.notices.send(Notice::Dismissal(farewell.into(), 1));
    }
}

impl Presence {
    pub fn go_to(&self, game: Option<&'static str>) {
        let mut room = self.lobby.room.lock();
        let Some(present) = room.visits.get_mut(&self.visit).filter(|p| p.at != game) else {
            return;
        };
        let before = std::mem::replace(&mut present.at, game);
        count(&mut room.by_game, before, -1);
        count(&mut room.by_game, game, 1);
        self.lobby.tables.stirred.send_replace(());
    }

    /// Fails with the name of somebody else who is in and looks the same.
    pub(super) fn take_name(&self, name: &str) -> Result<(), String> {
        let (likeness, mut room) = (names::likeness(name), self.lobby.room.lock());
        if room.by_likeness.get(&likeness).is_some_and(|&visit| visit != self.visit) {
            return Err(room.holder(&likeness).map_or("", |other| &other.name).into());
        }
        let Some(present) = room.visits.get_mut(&self.visit) else { return Ok(()) };
        present.name = name.into();
        let old = std::mem::replace(&mut present.likeness, likeness.clone());
        room.by_likeness.remove(&old);
        room.by_likeness.insert(likeness, self.visit);
        self.lobby.tables.stirred.send_replace(());
        Ok(())
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.lobby.room.lock().remove(self.visit, &self.lobby);
        self.lobby.tables.stirred.send_replace(());
    }
}
