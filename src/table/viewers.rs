//! Those who are at the table, and the queue to each.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;

use super::handle::VisitId;
use super::{Chat, Table, Update, Visitor};
use crate::engine::Illegal;
use crate::store::TravelerId;

/// How often a notice that is changing, such as a download's progress, is looked at.
const NOTICE_EVERY: Duration = Duration::from_secs(2);

/// A viewer who is at the table.
pub struct Present {
    pub visitor: Visitor,
    /// The step that their screen has yet to finish showing.
    pub showing: Option<usize>,
    updates: mpsc::Sender<Update>,
    /// They are owed a [`Update::Settled`]; if `true`, only after the bots have moved.
    owed: Option<bool>,
}

impl Table {
    pub(super) fn admit(&mut self, visitor: Visitor, updates: mpsc::Sender<Update>) {
        self.viewers.retain(|viewer| viewer.visitor.traveler != visitor.traveler);
        self.viewers.push(Present { visitor, updates, showing: None, owed: None });
    }

    pub(super) fn asker(&self, visit: VisitId) -> Result<Visitor, Illegal> {
        let viewer = self.viewers.iter().find(|viewer| viewer.visitor.visit == visit);
        viewer.map(|v| v.visitor.clone()).ok_or_else(|| Illegal::new("You are not at that table."))
    }

    pub(super) fn present(&self, traveler: TravelerId) -> Option<&Visitor> {
        self.viewers
            .iter()
            .map(|viewer| &viewer.visitor)
            .find(|visitor| visitor.traveler == traveler)
    }

    pub(super) fn say(&mut self, asker: &Visitor, text: String) {
        let chat = Arc::new(Chat { traveler: asker.traveler, from: asker.name.clone(), text });
        self.broadcast(|| Update::Chat(chat.clone()));
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.broadcast(|| Update::Notice(text.into()));
    }

    pub(super) fn broadcast(&mut self, update: impl Fn() -> Update) {
        self.tell_each(|_, _| Some(update()));
    }

    pub(super) fn send(&mut self, visit: VisitId, update: Update) {
        let mut update = Some(update);
        self.tell_each(|_, viewer| update.take_if(|_| viewer.visitor.visit == visit));
    }

    /// The table never waits. A viewer whose queue is full is let go, and comes again.
    pub(super) fn tell_each(
        &mut self,
        mut update_for: impl FnMut(&Self, &Present) -> Option<Update>,
    ) {
        let updates: Vec<_> = self.viewers.iter().map(|viewer| update_for(self, viewer)).collect();
        let mut updates = updates.into_iter();
        self.viewers.retain_mut(|viewer| {
            let Some(update) = updates.next().flatten() else { return true };
            if let Update::StepView(step_view) = &update {
                viewer.showing = step_view.awaited.then_some(step_view.step);
            }
            !matches!(viewer.updates.try_send(update), Err(mpsc::error::TrySendError::Full(_)))
        });
    }

    pub(super) fn caught_up(&mut self, visit: VisitId, step: usize) {
        for viewer in self.viewers.iter_mut().filter(|viewer| viewer.visitor.visit == visit) {
            viewer.showing = viewer.showing.filter(|&showing| showing > step);
        }
    }

    pub(super) fn owe_settled(&mut self, visit: VisitId, after_bots: bool) {
        let asker = self.viewers.iter_mut().filter(|viewer| viewer.visitor.visit == visit);
        asker.for_each(|viewer| viewer.owed = Some(after_bots));
    }

    /// Lines from a pipe wait for this, so that the next move is not sent while a bot still thinks.
    pub(super) fn tell_settled(&mut self) {
        let bots_move = self.due_bot().is_some() && self.retry_at.is_none();
        let is_settled = |viewer: &&Present| {
            let seat = self.playing_seat(viewer.visitor.traveler);
            let waits = seat
                .zip(self.game.as_ref())
                .is_some_and(|(seat, game)| game.prompt_id(seat).is_none());
            viewer.owed.is_some_and(|after_bots| !(after_bots && bots_move && waits))
        };
        let settled: Vec<VisitId> =
            self.viewers.iter().filter(is_settled).map(|v| v.visitor.visit).collect();
        for visit in settled {
            self.viewers
                .iter_mut()
                .filter(|v| v.visitor.visit == visit)
                .for_each(|v| v.owed = None);
            self.send(visit, Update::Settled);
        }
    }

    /// Tells of a change in the game's notice. Returns when to look again.
    pub(super) fn pass_on_notice(&mut self) -> Option<Instant> {
        let now = Instant::now();
        if self.viewers.is_empty() || self.notice.1.is_some_and(|next| next > now) {
            return self.notice.1.filter(|&next| next > now);
        }
        let notice = self.entry.rules.notice();
        let changed = notice != self.notice.0;
        if let Some(text) = notice.as_ref().filter(|_| changed) {
            self.announce(text);
        }
        self.notice = (notice, changed.then_some(now + NOTICE_EVERY));
        self.notice.1
    }
}
