//! Who is in, and the chat of the common room.
//!
//! A change only marks the room. Each visit then looks in its own time, later the larger the
//! crowd, so that arrivals and chat cost no more than the crowd's size.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};

use super::addresses::network_of;
use super::client::{Client, Door};
use super::farewell::{Farewell, Why};
use super::names;
use crate::config::Limits;
use crate::engine::{Refusal, marked};
use crate::store::{Erasure, NightScore, Traveler, TravelerId};
use crate::table::{Chat, Listed};

/// Lines of chat kept for those who have yet to look.
const CHAT_KEPT: usize = 200;
/// For each visit in the tavern, how much later another may learn of a change.
const LAG_EACH: Duration = Duration::from_millis(2);
/// The most names that a screen has room for.
const SHOWN: usize = 60;

/// Word from the tavern itself to one visit.
#[derive(Clone)]
pub enum Notice {
    Announcement(Arc<str>),
    Dismissal(Farewell),
    /// A challenge of theirs has been turned down.
    Declined(String),
    /// Somebody has been erased, whom the visit may still hold by name.
    Erased(Arc<Erasure>),
}

/// One visit.
#[derive(Clone)]
pub struct Present {
    pub traveler: TravelerId,
    pub name: String,
    pub address: IpAddr,
    pub door: Door,
    pub guest: bool,
    pub program: bool,
    /// The title of the game at whose table they are.
    pub at: Option<&'static str>,
    likeness: String,
    notices: mpsc::UnboundedSender<Notice>,
}

/// The common room as a screen shows it. All screens share one.
#[derive(Default)]
pub struct RoomView {
    /// The latest to come first, and not all of a large crowd.
    pub present: Vec<Present>,
    pub count: usize,
    pub public: Vec<Arc<Listed>>,
    /// The best of today's night.
    pub night: Vec<NightScore>,
    by_game: HashMap<&'static str, usize>,
}

pub struct Room {
    limits: Limits,
    changes: watch::Sender<()>,
    crowd: Mutex<Crowd>,
    chat: Mutex<ChatLines>,
    /// The last view, and what tells whether the room has changed since.
    view: Mutex<(Arc<RoomView>, watch::Receiver<()>)>,
}

#[derive(Default)]
struct ChatLines {
    /// The latest, each with how many came before it.
    lines: VecDeque<(usize, Arc<Chat>)>,
    said: usize,
}

#[derive(Default)]
struct Crowd {
    visits: BTreeMap<u64, Present>,
    last_visit: u64,
    by_traveler: HashMap<TravelerId, u64>,
    by_likeness: HashMap<String, u64>,
    by_network: HashMap<IpAddr, usize>,
    by_game: HashMap<&'static str, usize>,
    shut_out: Option<TravelerId>,
    closing: bool,
}

impl Room {
    /// `changes` is marked whenever something changes that the common room shows.
    pub fn new(limits: Limits, changes: watch::Sender<()>) -> Self {
        let view = Mutex::new((Arc::default(), changes.subscribe()));
        Self { limits, changes, crowd: Mutex::default(), chat: Mutex::default(), view }
    }

    /// Lets a traveler in, in place of any earlier visit of theirs, and returns the visit's number.
    /// `None` if they are new, and somebody else who is in has their name.
    pub(super) fn enter(
        &self,
        traveler: &Traveler,
        is_new: bool,
        client: &Client,
        notices: mpsc::UnboundedSender<Notice>,
    ) -> Result<Option<u64>, Refusal> {
        let (likeness, network) =
            (names::likeness(&traveler.name), network_of(client.address, &self.limits));
        let mut crowd = self.crowd.lock();
        let earlier = crowd.by_traveler.get(&traveler.id).copied();
        let neighbours = network.and_then(|network| crowd.by_network.get(&network).copied());
        if crowd.closing {
            return Err(Refusal::limit("The tavern is closing. Try again in a little while."));
        } else if crowd.shut_out == Some(traveler.id) {
            return Err(Refusal::limit(
                "You are being erased. Come again in a moment, as somebody new.",
            ));
        } else if let Some(old) = earlier.and_then(|visit| crowd.remove(visit, &self.limits)) {
            let text = "You have come in from somewhere else, so this connection is closed.";
            old.dismiss(Farewell::new(Why::TakenOver, text));
        } else if crowd.visits.len() >= self.limits.visits.count() {
            return Err(Refusal::limit("The tavern is full. Try again in a little while."));
        } else if neighbours.unwrap_or(0) >= self.limits.visits_per_address.count() {
            return Err(Refusal::limit(
                "Too many visits come from your address. Close one, and try again.",
            ));
        } else if is_new && crowd.by_likeness.contains_key(&likeness) {
            return Ok(None);
        }
        crowd.last_visit += 1;
        let (visit, name, guest) = (crowd.last_visit, traveler.name.clone(), traveler.guest);
        let program = traveler.program;
        let present = Present {
            traveler: traveler.id,
            name,
            address: client.address,
            door: client.door(),
            guest,
            program,
            at: None,
            likeness,
            notices,
        };
        crowd.insert(visit, present, &self.limits);
        self.changes.send_replace(());
        Ok(Some(visit))
    }

    pub(super) fn leave(&self, visit: u64) {
        self.crowd.lock().remove(visit, &self.limits);
        self.changes.send_replace(());
    }

    pub(super) fn go_to(&self, visit: u64, game: Option<&'static str>) {
        let mut crowd = self.crowd.lock();
        let Some(present) = crowd.visits.get_mut(&visit).filter(|present| present.at != game)
        else {
            return;
        };
        let before = std::mem::replace(&mut present.at, game);
        add_to_count(&mut crowd.by_game, before, -1);
        add_to_count(&mut crowd.by_game, game, 1);
        self.changes.send_replace(());
    }

    /// Shows a visit under another name, or as another traveler. Fails with the name of somebody
    /// else who is in and looks the same.
    pub(super) fn show_as(&self, visit: u64, traveler: &Traveler) -> Result<(), String> {
        let (likeness, mut crowd) = (names::likeness(&traveler.name), self.crowd.lock());
        let holder = crowd.by_likeness.get(&likeness).or(crowd.by_traveler.get(&traveler.id));
        if let Some(other) = holder.filter(|&&other| other != visit) {
            return Err(crowd.visits[other].name.clone());
        }
        if let Some(old) = crowd.remove(visit, &self.limits) {
            let (name, guest, program) = (traveler.name.clone(), traveler.guest, traveler.program);
            let present = Present { traveler: traveler.id, name, guest, program, likeness, ..old };
            crowd.insert(visit, present, &self.limits);
            self.changes.send_replace(());
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.crowd.lock().visits.len()
    }

    pub(super) fn count_by(&self, door: Door) -> usize {
        self.crowd.lock().visits.values().filter(|present| present.door == door).count()
    }

    /// The latest to come first.
    pub fn latest(&self, most: usize) -> Vec<Present> {
        self.crowd.lock().visits.values().rev().take(most).cloned().collect()
    }

    pub(super) fn travelers(&self) -> Vec<TravelerId> {
        self.crowd.lock().by_traveler.keys().copied().collect()
    }

    pub(super) fn present_like(&self, likeness: &str) -> Option<Present> {
        let crowd = self.crowd.lock();
        crowd.visits.get(crowd.by_likeness.get(likeness)?).cloned()
    }

    /// It is made anew only if the room has changed.
    pub(super) fn view(
        &self,
        lists: impl FnOnce() -> (Vec<Arc<Listed>>, Vec<NightScore>),
    ) -> Arc<RoomView> {
        let (view, changes) = &mut *self.view.lock();
        if changes.has_changed().unwrap_or(true) {
            changes.mark_unchanged();
            let (present, count, (public, night)) = (self.latest(SHOWN), self.count(), lists());
            let by_game = self.crowd.lock().by_game.clone();
            *view = Arc::new(RoomView { present, count, public, night, by_game });
        }
        view.clone()
    }

    /// How long a visit waits before it looks at a changed room. It varies, so that a crowd does
    /// not look all at once.
    pub fn lag(&self) -> Duration {
        (LAG_EACH * self.count() as u32).mul_f32(rand::random_range(0.5..1.5))
    }

    pub fn say(&self, line: Chat) {
        let ChatLines { lines, said } = &mut *self.chat.lock();
        if lines.len() == CHAT_KEPT {
            lines.pop_front();
        }
        lines.push_back((*said, Arc::new(line)));
        *said += 1;
        self.changes.send_replace(());
    }

    /// The lines after the first `heard`, and the number to ask with next.
    pub fn chat_since(&self, heard: usize) -> (Vec<Arc<Chat>>, usize) {
        let ChatLines { lines, said } = &*self.chat.lock();
        let new = lines.range(lines.partition_point(|(number, _)| *number < heard)..);
        (new.map(|(_, line)| line.clone()).collect(), *said)
    }

    pub(super) fn forget_chat_of(&self, traveler: TravelerId) {
        self.chat.lock().lines.retain(|(_, line)| line.traveler != traveler);
    }

    /// Keeps out a traveler who is being erased, in place of the last who was.
    pub(super) fn shut_out(&self, traveler: Option<TravelerId>) {
        self.crowd.lock().shut_out = traveler;
    }

    pub(super) fn is_shut_out(&self, traveler: TravelerId) -> bool {
        self.crowd.lock().shut_out == Some(traveler)
    }

    pub(super) fn visit_of(&self, traveler: TravelerId) -> Option<u64> {
        self.crowd.lock().by_traveler.get(&traveler).copied()
    }

    /// Does nothing if they are out.
    pub(super) fn tell(&self, traveler: TravelerId, notice: Notice) {
        let crowd = self.crowd.lock();
        if let Some(visit) = crowd.by_traveler.get(&traveler) {
            // A visit that no longer listens is ending.
            let _ = crowd.visits[visit].notices.send(notice);
        }
    }

    /// Returns how many were told.
    pub(super) fn tell_all(&self, notice: &Notice) -> usize {
        let crowd = self.crowd.lock();
        crowd.visits.values().filter(|present| present.notices.send(notice.clone()).is_ok()).count()
    }

    /// Sends everyone home, and lets nobody else in.
    pub(super) fn close(&self) {
        self.crowd.lock().closing = true;
        let text = "The tavern is closing for now. Every game is kept.";
        self.tell_all(&Notice::Dismissal(Farewell::new(Why::Closing, text)));
    }
}

impl Crowd {
    fn insert(&mut self, visit: u64, present: Present, limits: &Limits) {
        self.by_traveler.insert(present.traveler, visit);
        self.by_likeness.insert(present.likeness.clone(), visit);
        add_to_count(&mut self.by_network, network_of(present.address, limits), 1);
        add_to_count(&mut self.by_game, present.at, 1);
        self.visits.insert(visit, present);
    }

    fn remove(&mut self, visit: u64, limits: &Limits) -> Option<Present> {
        let present = self.visits.remove(&visit)?;
        self.by_traveler.remove(&present.traveler);
        if self.by_likeness.get(&present.likeness) == Some(&visit) {
            self.by_likeness.remove(&present.likeness);
        }
        add_to_count(&mut self.by_network, network_of(present.address, limits), -1);
        add_to_count(&mut self.by_game, present.at, -1);
        Some(present)
    }
}

/// A count of zero is not kept.
fn add_to_count<K: Eq + std::hash::Hash>(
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

impl Present {
    /// The name as it is shown.
    pub fn marked(&self) -> String {
        marked(&self.name, self.program)
    }

    pub(super) fn dismiss(&self, farewell: Farewell) {
        // A visit that no longer listens is ending anyway.
        let _ = self.notices.send(Notice::Dismissal(farewell));
    }
}

impl RoomView {
    /// How many are at tables of the game with this title.
    pub fn playing(&self, title: &str) -> usize {
        self.by_game.get(title).copied().unwrap_or(0)
    }
}
