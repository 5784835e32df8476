//! What each viewer is told. This is the one place where events are sifted by their audience.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;

use super::game::Attempt;
use super::message::VisitId;
use super::talk::Cued;
use super::{Chat, Comer, Ended, Glimpse, Listed, Remark, Seating, Table, Update};
use crate::engine::{Illegal, Json, Seat, Told, Viewer, Window};
use crate::store::{Record, Settlement, TravelerId};
use crate::term::Player;

/// How long a game with clocks waits for a screen to show a step: among people, and alone.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(12), Duration::from_secs(86_400));
/// How often a notice that is changing, such as a download's progress, is looked at.
const NOTICE_EVERY: Duration = Duration::from_secs(2);

/// A viewer who is at the table.
pub struct Present {
    pub comer: Comer,
    /// The step that their screen has yet to finish showing.
    pub showing: Option<usize>,
    updates: mpsc::Sender<Update>,
    /// They are owed a [`Update::Settled`]; if `true`, only after the bots have moved.
    owed: Option<bool>,
}

/// A step, before it is sifted.
#[derive(Default)]
struct News<'a> {
    told: &'a [Told<Json>],
    remarks: Vec<Cued>,
    fresh: bool,
    mover: Option<Seat>,
    /// Only the mover may know that the step was taken at all, apart from what it told.
    sealed: bool,
}

impl Table {
    pub(super) fn admit(&mut self, comer: Comer, updates: mpsc::Sender<Update>) {
        self.viewers.retain(|viewer| viewer.comer.traveler != comer.traveler);
        self.viewers.push(Present { comer, updates, showing: None, owed: None });
    }

    pub(super) fn asker(&self, visit: VisitId) -> Result<Comer, Illegal> {
        let viewer = self.viewers.iter().find(|viewer| viewer.comer.visit == visit);
        viewer.map(|v| v.comer.clone()).ok_or_else(|| Illegal::new("You are not at that table."))
    }

    pub(super) fn present(&self, traveler: TravelerId) -> Option<&Comer> {
        self.viewers.iter().map(|viewer| &viewer.comer).find(|comer| comer.traveler == traveler)
    }

    pub(super) fn say(&mut self, asker: &Comer, text: String) {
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
        self.tell_each(|_, viewer| update.take_if(|_| viewer.comer.visit == visit));
    }

    /// The table never waits. A viewer whose queue is full is let go, and comes again.
    fn tell_each(&mut self, mut update_for: impl FnMut(&Self, &Present) -> Option<Update>) {
        let updates: Vec<_> = self.viewers.iter().map(|viewer| update_for(self, viewer)).collect();
        let mut updates = updates.into_iter();
        self.viewers.retain_mut(|viewer| {
            let Some(update) = updates.next().flatten() else { return true };
            if let Update::Glimpse(glimpse) = &update {
                viewer.showing = glimpse.awaited.then_some(glimpse.step);
            }
            !matches!(viewer.updates.try_send(update), Err(mpsc::error::TrySendError::Full(_)))
        });
    }

    pub(super) fn tell_seating(&mut self) {
        let seating = self.seating();
        self.tell_each(|table, viewer| {
            let id = viewer.comer.traveler;
            let me = match &table.game {
                Some(game) => game.record.seat_of(id),
                None => table.setup.chairs.iter().position(|chair| chair.traveler() == Some(id)),
            };
            let is_host = table.host().is_some_and(|host| host.traveler == id);
            let (names, is_playing) =
                (seating.names.seen_from(me), table.playing_seat(id).is_some());
            Some(Update::Seating(Arc::new(Seating {
                names,
                is_host,
                is_playing,
                ..seating.clone()
            })))
        });
        let (names, playing) = (&seating.names, self.game.is_some());
        let listing = self.setup.house.flag("public").then(|| Listed {
            code: self.code.clone(),
            game: self.entry.name,
            title: self.entry.title,
            names: names.seats().map(|seat| names.name(seat).into()).collect(),
            playing,
            free: if playing {
                0
            } else {
                self.entry.seats.end().saturating_sub(names.seats().len())
            },
        });
        self.floor.list(&self.code, listing);
    }

    fn seating(&self) -> Seating {
        let names =
            self.game.as_ref().map_or_else(|| self.chair_names(), |game| game.names.clone());
        let away = |seat: Seat| match self.game {
            Some(_) => self.attendance.is_away(seat),
            None => self.setup.chairs[seat].traveler().is_some_and(|id| self.present(id).is_none()),
        };
        let cast = self.entry.cast(&names.company()).into_iter().enumerate();
        let player =
            |(seat, character)| Player { character, away: away(seat), ..Player::default() };
        Seating {
            code: self.code.clone(),
            entry: self.entry,
            game: self.game.as_ref().map(|game| game.record.id),
            players: cast.map(player).collect(),
            names,
            settings: self.setup.settings.clone(),
            house: self.setup.house.clone(),
            host: self.setup.host.map(|_| self.host().map_or("nobody", |host| &host.name).into()),
            is_host: false,
            is_playing: false,
            missed: self.game.as_ref().map_or(Vec::new(), |_| self.attendance.missed()),
            may_hint: self.allows_hints(),
        }
    }

    /// The game as it stands, with nothing of what came before.
    pub(super) fn tell_afresh(&mut self, visit: VisitId) {
        let news = News { fresh: true, ..News::default() };
        self.tell_each(|table, viewer| {
            table.sift(&news, viewer).filter(|_| viewer.comer.visit == visit)
        });
        if let Some(notice) = self.notice.0.clone() {
            self.send(visit, Update::Notice(notice));
        }
    }

    pub(super) fn tell_deal(&mut self, told: &[Told<Json>], greeting: Option<Cued>) {
        self.tell(News {
            told,
            remarks: greeting.into_iter().collect(),
            fresh: true,
            ..News::default()
        });
    }

    /// Takes a step that has been stored. `thoughts` come first, for those who sit at the table.
    pub(super) fn tell_step(&mut self, attempt: Attempt, thoughts: Option<Json>) {
        self.take_and_tell(attempt, thoughts, Vec::new());
    }

    pub(super) fn tell_ending(
        &mut self,
        record: Record,
        last: Option<Attempt>,
        settlements: Vec<Settlement>,
        ladder: Option<(&'static str, u32)>,
    ) {
        let remarks = self.talk.take_leave(self.entry, &record);
        match last {
            Some(last) => self.take_and_tell(last, None, remarks),
            None => {
                self.game.iter_mut().for_each(|game| game.window = None);
                self.tell(News { remarks, ..News::default() });
            }
        }
        self.tell_each(|_, viewer| {
            let settlement =
                record.seat_of(viewer.comer.traveler).map(|seat| settlements[seat].clone());
            Some(Update::Ended(Arc::new(Ended { winners: record.winners(), settlement, ladder })))
        });
    }

    fn take_and_tell(&mut self, attempt: Attempt, thoughts: Option<Json>, last_words: Vec<Cued>) {
        let Some(game) = &mut self.game else { return };
        let person = game.names.seats().find(|&seat| !game.names.is_bot(seat));
        let thoughts = thoughts.zip(person).map(|(event, seat)| Told::only(seat, event));
        let told: Vec<Told<Json>> = thoughts.into_iter().chain(attempt.step.told.clone()).collect();
        let (mover, window) = (attempt.mover(), game.window.clone());
        let same_window = game.take(attempt);
        let mut remarks = self.talk.react(self.entry, &game.names, &told);
        remarks.extend(last_words);
        self.tell(News {
            told: &told,
            remarks,
            fresh: false,
            mover,
            sealed: same_window && matches!(window, Some(Window::Moment { .. })),
        });
    }

    fn tell(&mut self, news: News) {
        self.patience_ends =
            Instant::now() + if self.people_playing() > 1 { PATIENCE.0 } else { PATIENCE.1 };
        self.tell_each(|table, viewer| table.sift(&news, viewer));
    }

    fn sift(&self, news: &News, viewer: &Present) -> Option<Update> {
        let game = self.game.as_ref()?;
        let seat = game.record.seat_of(viewer.comer.traveler);
        let heard = |told: &&Told<Json>| told.audience.includes(Viewer::from(seat));
        let events: Vec<Told<Json>> = news.told.iter().filter(heard).cloned().collect();
        let own = seat.is_some() && news.mover == seat;
        if news.sealed && !own && events.is_empty() {
            return None;
        }
        let remark = |(place, remark): &Cued| Remark {
            after: news.told.iter().take(*place).filter(heard).count(),
            ..remark.clone()
        };
        let playing = self.playing_seat(viewer.comer.traveler);
        let at_the_keys = playing.is_some_and(|seat| !self.attendance.is_away(seat));
        Some(Update::Glimpse(Arc::new(Glimpse {
            step: game.steps,
            fresh: news.fresh,
            own,
            events,
            remarks: news.remarks.iter().map(remark).collect(),
            prompt: seat.and_then(|seat| game.prompt(seat)),
            waiting: Glimpse::waited_for(game.window.as_ref()),
            clock: game.clock(),
            awaited: game.terms.timed && viewer.comer.paces && at_the_keys,
            view: game.view(seat.into()),
        })))
    }

    pub(super) fn caught_up(&mut self, visit: VisitId, step: usize) {
        for viewer in self.viewers.iter_mut().filter(|viewer| viewer.comer.visit == visit) {
            viewer.showing = viewer.showing.filter(|&showing| showing > step);
        }
    }

    pub(super) fn owe_settled(&mut self, visit: VisitId, after_bots: bool) {
        let asker = self.viewers.iter_mut().filter(|viewer| viewer.comer.visit == visit);
        asker.for_each(|viewer| viewer.owed = Some(after_bots));
    }

    /// Lines from a pipe wait for this, so that the next move is not sent while a bot still thinks.
    pub(super) fn tell_settled(&mut self) {
        let bots_move = self.due_bot().is_some() && self.retry_at.is_none();
        let is_settled = |viewer: &&Present| {
            let seat = self.playing_seat(viewer.comer.traveler);
            let waits = seat
                .zip(self.game.as_ref())
                .is_some_and(|(seat, game)| game.prompt_id(seat).is_none());
            viewer.owed.is_some_and(|after_bots| !(after_bots && bots_move && waits))
        };
        let settled: Vec<VisitId> =
            self.viewers.iter().filter(is_settled).map(|v| v.comer.visit).collect();
        for visit in settled {
            self.viewers.iter_mut().filter(|v| v.comer.visit == visit).for_each(|v| v.owed = None);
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
