//! What each viewer is told of a step. This is the one place where a table sifts events by their
//! audience.

use super::game::Match;
use super::talk::Cued;
use super::update::{Remark, StepView};
use crate::engine::{Json, Seat, Told, Viewer};

/// A step, before it is sifted.
#[derive(Default)]
pub struct StepNews<'a> {
    pub told: &'a [Told<Json>],
    pub remarks: Vec<Cued>,
    pub fresh: bool,
    pub mover: Option<Seat>,
    /// Only the mover may know that the step was taken at all, apart from what it told.
    pub sealed: bool,
}

impl StepNews<'_> {
    /// For `seat`, or without one for a watcher. `game` is as the step has left it.
    pub fn sift(&self, game: &Match, seat: Option<Seat>) -> Option<StepView> {
        let heard = |told: &&Told<Json>| told.audience.includes(Viewer::from(seat));
        let events: Vec<Told<Json>> = self.told.iter().filter(heard).cloned().collect();
        let own = seat.is_some() && self.mover == seat;
        if self.sealed && !own && events.is_empty() {
            return None;
        }
        let remark = |(after, remark): &Cued| Remark {
            after: self.told.iter().take(*after).filter(heard).count(),
            ..remark.clone()
        };
        Some(StepView {
            step: game.steps(),
            fresh: self.fresh,
            own,
            events,
            remarks: self.remarks.iter().map(remark).collect(),
            prompt: seat.and_then(|seat| game.prompt(seat)),
            waiting: StepView::waited_for(game.window.as_ref()),
            ..StepView::of(game.view(seat.into()))
        })
    }
}
