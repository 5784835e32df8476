//! Those who are connected to the table, and the queue of updates to each.

use tokio::sync::mpsc;
use tokio::sync::mpsc::error::TrySendError;

use super::handle::{VisitId, Visitor};
use super::update::Update;
use crate::engine::Refusal;
use crate::store::TravelerId;

#[derive(Default)]
pub struct Viewers {
    /// At most one for each traveler, in the order in which they came.
    all: Vec<Viewer>,
    /// Set by whatever changes the [`Seating`](super::Seating), which is then sent to all.
    pub seating_is_stale: bool,
}

pub struct Viewer {
    pub visitor: Visitor,
    /// The step that their screen has yet to finish showing, if the clock waits for that.
    pub showing: Option<usize>,
    /// Something covers the board on their screen.
    pub paused: bool,
    /// When they are to be sent [`Update::Settled`].
    pub settles: Option<Settles>,
    updates: mpsc::Sender<Update>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Settles {
    AtOnce,
    /// Lines from a pipe wait for this, so that no move is sent while a bot still thinks.
    AfterBots,
}

impl Viewers {
    /// Takes the place of any earlier visit of the same traveler.
    pub fn admit(&mut self, visitor: Visitor, updates: mpsc::Sender<Update>) {
        self.all.retain(|viewer| viewer.visitor.traveler != visitor.traveler);
        self.all.push(Viewer { visitor, updates, showing: None, paused: false, settles: None });
    }

    pub fn remove(&mut self, visit: VisitId) -> Option<Visitor> {
        let index = self.all.iter().position(|viewer| viewer.visitor.visit == visit)?;
        Some(self.all.remove(index).visitor)
    }

    pub fn dismiss(&mut self, visit: VisitId, why: &str) {
        self.send(visit, Update::Dismissed(why.into()));
        self.remove(visit);
    }

    pub fn dismiss_all(&mut self, why: &str) {
        self.broadcast(|| Update::Dismissed(why.into()));
        self.all.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Viewer> {
        self.all.iter()
    }

    pub fn visitors(&self) -> impl Iterator<Item = &Visitor> {
        self.all.iter().map(|viewer| &viewer.visitor)
    }

    pub fn visitor(&self, visit: VisitId) -> Result<Visitor, Refusal> {
        let visitor = self.visitors().find(|visitor| visitor.visit == visit);
        visitor.cloned().ok_or_else(|| Refusal::forbidden("You are not at that table."))
    }

    pub fn find(&self, traveler: TravelerId) -> Option<&Visitor> {
        self.visitors().find(|visitor| visitor.traveler == traveler)
    }

    pub fn contains(&self, traveler: TravelerId) -> bool {
        self.find(traveler).is_some()
    }

    /// Does nothing if the visit has gone.
    pub fn change(&mut self, visit: VisitId, change: impl FnOnce(&mut Viewer)) {
        if let Some(viewer) = self.all.iter_mut().find(|viewer| viewer.visitor.visit == visit) {
            change(viewer);
        }
    }

    pub fn announce(&mut self, text: &str) {
        self.broadcast(|| Update::Notice(text.into()));
    }

    pub fn announce_to(&mut self, is_for: impl Fn(TravelerId) -> bool, text: &str) {
        self.tell_each(|it| is_for(it.visitor.traveler).then(|| Update::Notice(text.into())));
    }

    pub fn announce_to_others(&mut self, but: VisitId, text: &str) {
        self.tell_each(|viewer| (viewer.visitor.visit != but).then(|| Update::Notice(text.into())));
    }

    pub fn notify(&mut self, visit: VisitId, text: impl Into<String>) {
        self.send(visit, Update::Notice(text.into()));
    }

    pub fn broadcast(&mut self, update: impl Fn() -> Update) {
        self.tell_each(|_| Some(update()));
    }

    pub fn send(&mut self, visit: VisitId, update: Update) {
        let mut update = Some(update);
        self.tell_each(|viewer| update.take_if(|_| viewer.visitor.visit == visit));
    }

    /// The table never waits. A viewer whose queue is full is let go, and comes again.
    pub fn tell_each(&mut self, mut update_for: impl FnMut(&mut Viewer) -> Option<Update>) {
        self.all.retain_mut(|viewer| {
            let sent = update_for(viewer).map(|update| viewer.updates.try_send(update));
            !matches!(sent, Some(Err(TrySendError::Full(_))))
        });
    }

    /// Sends [`Update::Settled`] to each who is owed it, unless they still wait for a bot's move.
    pub fn settle(&mut self, waits_for_a_bot: impl Fn(TravelerId) -> bool) {
        self.tell_each(|viewer| {
            let traveler = viewer.visitor.traveler;
            let is_due =
                |when: &mut Settles| *when == Settles::AtOnce || !waits_for_a_bot(traveler);
            viewer.settles.take_if(is_due).map(|_| Update::Settled)
        });
    }
}
