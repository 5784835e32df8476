//! A game shown at a pace that people can follow. The table does not wait for this: its steps queue
//! here, and are shown event by event and beat by beat.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::stage::Stage;
use crate::engine::{Audience, Illegal};
use crate::erased::{AnyScreen, EventTiming};
use crate::table::{Ended, Seating, StepView};
use crate::term::{Beat, Speech};
use crate::visit::model::result_of;

/// Further behind than this, the oldest steps pass at once.
const BEHIND: usize = 150;
/// How long a watcher is shown what a player may look at for as long as they like.
const WATCHERS_HOLD: Duration = Duration::from_secs(4);

pub enum Cut {
    Step(Arc<StepView>),
    Teach { text: String, waits: bool },
    Ended(Arc<Ended>),
    Concluded { headline: String, text: String },
}

/// What has just been shown.
pub enum Shown {
    /// A public event. Private ones are shown once, and kept nowhere.
    Event(String),
    /// A step that the table was waiting on.
    Step(usize),
    /// It has become the viewer's turn.
    Question,
}

pub struct Ending {
    pub headline: String,
    pub lines: Vec<String>,
    pub won: bool,
    /// Lifted, to show the table under it.
    pub lifted: bool,
}

pub struct Playback {
    pub seating: Arc<Seating>,
    pub sitting: Box<dyn AnyScreen>,
    pub stage: Stage,
    /// What just happened, in words.
    said: String,
    /// A private event in words, for only as long as it is shown.
    whispered: Option<String>,
    /// The purse as far as the viewer has been shown, so that it does not give the ending away.
    pub coins: i64,
    pub ending: Option<Ending>,
    queue: VecDeque<Cut>,
    rhythms: Vec<EventTiming>,
    /// When the beat ends. `None` for one that waits for a key.
    until: Option<Instant>,
    /// A teacher's words wait for a key.
    reading: bool,
    asked: Option<u64>,
    pace: f64,
    shown: Vec<Shown>,
}

impl Playback {
    pub fn new(
        seating: Arc<Seating>,
        first: &Arc<StepView>,
        coins: i64,
        pace: f64,
    ) -> Result<Self, Illegal> {
        Ok(Self {
            sitting: seating.entry.rules.screen(&first.view)?,
            stage: Stage::new(&seating, first.clone(), pace),
            seating,
            said: String::new(),
            whispered: None,
            coins,
            ending: None,
            queue: VecDeque::new(),
            rhythms: Vec::new(),
            until: None,
            reading: false,
            asked: None,
            pace,
            shown: Vec::new(),
        })
    }

    pub fn queue(&mut self, cut: Cut) {
        if let Cut::Step(step_view) = &cut {
            self.stage.clock = step_view.clock;
        }
        self.queue.push_back(cut);
    }

    pub fn start_clock(&mut self, ends: Instant) {
        self.stage.clock.iter_mut().for_each(|clock| clock.ends = Some(ends));
    }

    pub fn reseat(&mut self, seating: &Arc<Seating>) {
        if seating.game == self.seating.game {
            self.seating = seating.clone();
            self.stage
                .players
                .iter_mut()
                .zip(&seating.players)
                .for_each(|(shown, now)| shown.away = now.away);
        }
    }

    pub fn said(&self) -> &str {
        self.whispered.as_ref().unwrap_or(&self.said)
    }

    /// Whether something is being shown, which a key would skip.
    pub fn is_showing(&self) -> bool {
        self.stage.at.is_some() || self.reading
    }

    pub fn waits_for_a_key(&self) -> bool {
        self.reading || self.stage.at.is_some() && self.until.is_none()
    }

    /// The question that the viewer has been shown, and has yet to answer.
    pub fn prompt_id(&self) -> Option<u64> {
        self.asked
    }

    pub fn unseen_result(&self) -> Option<String> {
        let Some(Cut::Ended(ended)) = self.queue.back() else { return None };
        Some(result_of(ended, self.seating.entry, &self.seating.names).0)
    }

    pub fn due(&self) -> Option<Instant> {
        let clock = self.stage.clock.filter(|clock| self.stage.at_rest && clock.seconds() > 0);
        let tick =
            clock.and_then(|clock| Some(clock.ends? - Duration::from_secs(clock.seconds() - 1)));
        self.stage.at.and(self.until).or(tick)
    }

    /// Skips the rest of this event, or with `all` everything, but never past what must be read.
    pub fn skip(&mut self, all: bool) {
        let event = |this: &Self| {
            (Arc::as_ptr(&this.stage.step_view), this.stage.at.map(|(event, _)| event))
        };
        let first = event(self);
        self.advance();
        self.run_while(|this| !this.waits_for_a_key() && (all || event(this) == first));
    }

    /// Shows all that is due.
    pub fn run(&mut self) -> Vec<Shown> {
        self.run_while(|this| {
            this.until.is_some_and(|until| !this.reading && until <= Instant::now())
                || this.must_hurry()
        });
        self.stage.at_rest = !self.is_showing();
        let prompt = self.stage.step_view.prompt.as_ref().map(|prompt| prompt.id);
        if self.stage.at_rest && prompt.is_some() && prompt != self.asked {
            self.shown.extend(self.asked.is_none().then_some(Shown::Question));
            self.asked = prompt;
        }
        std::mem::take(&mut self.shown)
    }

    fn run_while(&mut self, passes: impl Fn(&Self) -> bool) {
        while if self.is_showing() { passes(self) } else { !self.queue.is_empty() } {
            self.advance();
        }
    }

    /// A clock is running on the viewer, or the queue has grown too long.
    fn must_hurry(&self) -> bool {
        let latest = self
            .queue
            .iter()
            .rev()
            .find_map(|cut| if let Cut::Step(step) = cut { Some(step) } else { None });
        let is_asked = latest.unwrap_or(&self.stage.step_view).prompt.is_some();
        let clock_runs = self.stage.clock.is_some_and(|clock| clock.ends.is_some());
        self.queue.len() > BEHIND || is_asked && clock_runs
    }

    fn advance(&mut self) {
        match self.stage.at {
            _ if self.reading => self.reading = false,
            Some((event, beat)) => self.go_to(event, beat + 1),
            None => self.queue.pop_front().into_iter().for_each(|cut| self.start(cut)),
        }
    }

    fn start(&mut self, cut: Cut) {
        let (entry, names) = (self.seating.entry, &self.stage.names);
        match cut {
            Cut::Step(step_view) => {
                let moves = step_view.prompt.as_ref().map_or(&[][..], |prompt| &prompt.moves);
                let rhythms = self.sitting.take(&step_view.events, &step_view.view, moves, names);
                self.rhythms = rhythms.expect("a game reads its own views and events");
                if step_view.prompt.as_ref().map(|prompt| prompt.id) != self.asked {
                    self.asked = None;
                    self.sitting.reset();
                }
                self.stage.begin(step_view);
                self.go_to(0, 0);
            }
            Cut::Teach { text, waits } => {
                self.stage.speech = Some(Speech { seat: 1, text, teaching: true });
                self.reading = waits;
            }
            Cut::Ended(ended) => {
                let (headline, lines) = result_of(&ended, entry, names);
                let won = names.me.is_some_and(|me| ended.winners.contains(&me));
                self.coins = ended.settlement.as_ref().map_or(self.coins, |own| own.purse);
                self.shown.push(Shown::Event(headline.clone()));
                self.ending = Some(Ending { headline, lines, won, lifted: false });
            }
            Cut::Concluded { headline, text } => {
                self.stage.speech = None;
                self.ending =
                    Some(Ending { headline, lines: vec![text], won: false, lifted: false });
            }
        }
    }

    /// Goes to this beat, or past the events that have no more, to the next there is.
    fn go_to(&mut self, mut event: usize, mut beat: usize) {
        while let Some(EventTiming { beats, told_from }) = self.rhythms.get(event) {
            let (told, next) = (&self.stage.step_view.events[event], beats.get(beat).copied());
            let is_public = told.audience == Audience::All;
            if beat == (*told_from).min(beats.len()) && (is_public || next.is_some()) {
                let words = self.seating.entry.rules.tell(&told.event, &self.stage.names);
                if is_public {
                    self.shown.push(Shown::Event(words.clone()));
                    self.said = words;
                } else {
                    self.whispered = Some(words);
                }
            }
            if let Some(next) = next {
                let lasts = match next {
                    Beat::Pause(lasts) => Some(lasts),
                    Beat::Hold => Some(WATCHERS_HOLD).filter(|_| self.stage.names.me.is_none()),
                };
                self.until = lasts.map(|lasts| Instant::now() + lasts.mul_f64(self.pace));
                self.stage.at = Some((event, beat));
                return;
            }
            self.whispered = None;
            (event, beat) = (event + 1, 0);
            self.stage.remark(event);
        }
        self.stage.at = None;
        self.shown
            .extend(self.stage.step_view.awaited.then_some(Shown::Step(self.stage.step_view.step)));
    }
}
