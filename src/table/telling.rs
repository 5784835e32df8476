//! What each viewer is told of a game. This is the one place where events are sifted by their audience.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::game::Attempt;
use super::handle::VisitId;
use super::talk::Cued;
use super::viewers::Present;
use super::{Ended, Remark, StepView, Table, Update};
use crate::engine::{Json, Seat, Told, Viewer, Window};
use crate::store::{Record, Settlement};

/// How long a game with clocks waits for a screen to show a step: among people, and alone.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(12), Duration::from_secs(86_400));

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
    /// The game as it stands, with nothing of what came before.
    pub(super) fn tell_afresh(&mut self, visit: VisitId) {
        let news = News { fresh: true, ..News::default() };
        self.tell_each(|table, viewer| {
            table.sift(&news, viewer).filter(|_| viewer.visitor.visit == visit)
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

    pub(super) fn tell_ending(
        &mut self,
        record: Record,
        last: Option<Attempt>,
        ended: Ended,
        settlements: &[Settlement],
    ) {
        let remarks = self.talk.take_leave(self.entry, &record, ended.progress.moment);
        match last {
            Some(last) => self.take_and_tell(last, None, remarks),
            None => {
                self.game.iter_mut().for_each(|game| game.window = None);
                self.tell(News { remarks, ..News::default() });
            }
        }
        self.tell_each(|_, viewer| {
            let settlement =
                record.seat_of(viewer.visitor.traveler).map(|seat| settlements[seat].clone());
            Some(Update::Ended(Arc::new(Ended { settlement, ..ended.clone() })))
        });
    }

    /// Takes a step that has been stored. `thoughts` come first, for the traveler alone.
    pub(super) fn take_and_tell(
        &mut self,
        attempt: Attempt,
        thoughts: Option<Json>,
        last_words: Vec<Cued>,
    ) {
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
        let seat = game.record.seat_of(viewer.visitor.traveler);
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
        let playing = self.playing_seat(viewer.visitor.traveler);
        let at_the_keys = playing.is_some_and(|seat| !self.attendance.is_away(seat));
        Some(Update::StepView(Arc::new(StepView {
            step: game.steps,
            fresh: news.fresh,
            own,
            events,
            remarks: news.remarks.iter().map(remark).collect(),
            prompt: seat.and_then(|seat| game.prompt(seat)),
            waiting: StepView::waited_for(game.window.as_ref()),
            clock: game.clock(),
            awaited: game.terms.timed && viewer.visitor.paces && at_the_keys,
            view: game.view(seat.into()),
        })))
    }
}
