//! What a reader of lines has been told so far, so that it is not said twice.

use std::sync::Arc;

use crate::lobby::Pass;
use crate::night::{Day, Run};
use crate::store::Traveler;
use crate::table::Seating;
use crate::visit::news::News;

#[derive(Default)]
pub struct Told {
    pub me: Arc<Traveler>,
    /// The pass that would bring a guest back.
    pub pass: Option<Arc<Pass>>,
    pub seating: Option<Arc<Seating>>,
    pub prompt: Option<u64>,
    /// The day of the night, and how many of its tables had been played.
    pub night: Option<(Day, usize)>,
}

impl Told {
    /// Whether a run that is still going stands as it was last told.
    pub fn knows(&self, run: &Run) -> bool {
        !run.is_over() && self.night == Some((run.day, run.results.len()))
    }

    pub fn note(&mut self, news: News) {
        match news {
            News::Traveler(traveler) => self.me = traveler,
            News::WayBack(pass) | News::Pass(pass) if self.me.guest => self.pass = Some(pass),
            News::Seating(seating) => self.seating = Some(seating),
            News::StepView(step) => self.prompt = step.prompt.as_ref().map(|prompt| prompt.id),
            News::Night(report) => self.night = Some((report.run.day, report.run.results.len())),
            News::NightChoice(choice) => {
                (self.seating, self.prompt) = (None, Some(choice.prompt.id))
            }
            News::Left => (self.seating, self.prompt) = (None, None),
            _ => {}
        }
    }
}
