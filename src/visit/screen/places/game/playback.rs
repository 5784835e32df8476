//! A game shown at a pace that people can follow. The table does not wait for this: its steps queue
//! here, and are shown event by event and beat by beat.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::result::{GameResult, Verdict};
use super::stage::Stage;
use crate::engine::{Audience, Refusal, Settings};
use crate::erased::{AnyScreen, EventTiming};
use crate::table::{Ended, Seating, StepView};
use crate::term::{Beat, Speech};
use crate::visit::news::result_of;
use crate::visit::screen::input::LateKeyGuard;

/// With more cues waiting than this, the oldest pass at once.
const MOST_QUEUED: usize = 150;
/// How long a watcher is shown what a player may look at for as long as they like.
const WATCHERS_HOLD: Duration = Duration::from_secs(4);
/// How long a player is shown it at the least, when a clock is running on them.
const SHORTEST_HOLD: Duration = Duration::from_secs(2);

/// Something that waits its turn to be shown.
pub enum Cue {
    Step(Arc<StepView>),
    Teach { text: String, waits: bool },
    Ended(Arc<Ended>),
    Concluded { headline: String, text: String },
}

/// What has just been shown.
#[derive(PartialEq, Debug)]
pub enum Shown {
    /// A public event. Private ones are shown once, and kept nowhere.
    Event(String),
    /// A step that the table wants to be told of.
    Step(usize),
    /// It has become the viewer's turn.
    Turn,
}

/// What ends that which is on show.
#[derive(Clone, Copy, PartialEq)]
enum Wait {
    /// Nothing is on show but the table at rest.
    Nothing,
    Until(Instant),
    /// A beat that must be read waits for a key, and first to be drawn: a key that was pressed
    /// before then was not meant for it.
    Hold {
        drawn_at: Option<Instant>,
    },
    /// A teacher's words wait for a key.
    Teacher,
}

pub struct Playback {
    pub seating: Arc<Seating>,
    /// The game's own screen.
    pub board: Box<dyn AnyScreen>,
    pub stage: Stage,
    /// The purse as it was at the start, so that it does not give the ending away.
    pub coins: i64,
    pub result: Option<GameResult>,
    /// The last public event, in words.
    told: String,
    /// A private event in words, for only as long as it is shown.
    told_privately: Option<String>,
    queue: VecDeque<Cue>,
    /// For each event of the step on show.
    timings: Vec<EventTiming>,
    wait: Wait,
    /// When the seconds on a running clock next change.
    next_tick: Option<Instant>,
    /// The prompt that the viewer has been shown, and has yet to answer.
    prompt: Option<u64>,
    pub late_keys: LateKeyGuard,
    /// How the host scales every pause.
    pace: f64,
    /// How the viewer does.
    pause_share: f64,
    shown: Vec<Shown>,
}

impl Playback {
    pub fn new(
        seating: Arc<Seating>,
        first: &Arc<StepView>,
        coins: i64,
        pace: f64,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            board: seating.entry.rules.screen(&first.view)?,
            stage: Stage::new(&seating, first.clone(), pace),
            seating,
            coins,
            result: None,
            told: String::new(),
            told_privately: None,
            queue: VecDeque::new(),
            timings: Vec::new(),
            wait: Wait::Nothing,
            next_tick: None,
            prompt: None,
            late_keys: LateKeyGuard::default(),
            pace,
            pause_share: 1.0,
            shown: Vec::new(),
        })
    }

    /// Takes effect from the next pause. Clocks, and what waits for a key, are not touched.
    pub fn set_speed(&mut self, display: &Settings) {
        self.pause_share = match display.get("speed") {
            Some("quick") => 0.5,
            Some("quickest") => 0.25,
            _ => 1.0,
        };
    }

    pub fn queue(&mut self, cue: Cue) {
        if let Cue::Step(step_view) = &cue {
            (self.stage.clock, self.stage.paused_with) = (step_view.clock, None);
        }
        self.queue.push_back(cue);
    }

    pub fn start_clock(&mut self, ends: Instant) {
        self.stage.clock.iter_mut().for_each(|clock| clock.ends = Some(ends));
        self.stage.paused_with = None;
    }

    pub fn stop_clock(&mut self, left: Duration) {
        self.stage.clock.iter_mut().for_each(|clock| clock.ends = None);
        self.stage.paused_with = Some(left);
    }

    pub fn reseat(&mut self, seating: &Arc<Seating>) {
        if seating.game == self.seating.game {
            self.seating = seating.clone();
            let players = self.stage.players.iter_mut().zip(&seating.players);
            players.for_each(|(shown, now)| shown.away = now.away);
        }
    }

    /// What just happened, in words.
    pub fn told(&self) -> &str {
        self.told_privately.as_ref().unwrap_or(&self.told)
    }

    /// Whether something is being shown, which a key would skip.
    pub fn is_showing(&self) -> bool {
        self.wait != Wait::Nothing
    }

    pub fn waits_for_a_key(&self) -> bool {
        matches!(self.wait, Wait::Hold { .. } | Wait::Teacher)
    }

    pub fn prompt(&self) -> Option<u64> {
        self.prompt
    }

    /// The headline of a result that has come, and has yet to be shown.
    pub fn unseen_result(&self) -> Option<String> {
        let Some(Cue::Ended(ended)) = self.queue.back() else { return None };
        Some(result_of(ended, &self.seating).0)
    }

    /// A frame has been drawn with nothing over the board.
    pub fn note_drawn(&mut self) {
        if self.prompt.is_some() {
            self.late_keys.question_drawn();
        }
        if let Wait::Hold { drawn_at } = &mut self.wait {
            drawn_at.get_or_insert_with(Instant::now);
        }
    }

    pub fn due(&self) -> Option<Instant> {
        match self.wait {
            Wait::Nothing => self.next_tick,
            Wait::Until(until) => Some(until),
            Wait::Hold { drawn_at } => {
                drawn_at.filter(|_| self.is_against_the_clock()).map(|at| at + SHORTEST_HOLD)
            }
            Wait::Teacher => None,
        }
    }

    /// Skips the rest of this event, or with `all` everything, but never past what must be read.
    pub fn skip(&mut self, all: bool) {
        if self.wait == (Wait::Hold { drawn_at: None }) {
            return;
        }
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
            let is_due = this.due().is_some_and(|due| due <= Instant::now());
            let hurries = this.is_against_the_clock() && !matches!(this.wait, Wait::Hold { .. });
            is_due || hurries || this.queue.len() > MOST_QUEUED
        });
        self.stage.at_rest = !self.is_showing();
        self.next_tick = self.stage.clock.and_then(|clock| {
            Some(clock.ends? - Duration::from_secs(clock.seconds().checked_sub(1)?))
        });
        let prompt = self.stage.step_view.prompt.as_ref().map(|prompt| prompt.id);
        if self.stage.at_rest && prompt.is_some() && prompt != self.prompt {
            self.shown.extend(self.prompt.is_none().then_some(Shown::Turn));
            self.prompt = prompt;
        }
        std::mem::take(&mut self.shown)
    }

    fn run_while(&mut self, passes: impl Fn(&Self) -> bool) {
        while if self.is_showing() { passes(self) } else { !self.queue.is_empty() } {
            self.advance();
        }
    }

    /// Whether the viewer is asked to move in the latest step, and its clock is running.
    fn is_against_the_clock(&self) -> bool {
        let mut cues = self.queue.iter().rev();
        let latest = cues.find_map(|cue| if let Cue::Step(step) = cue { Some(step) } else { None });
        latest.unwrap_or(&self.stage.step_view).prompt.is_some()
            && self.stage.clock.is_some_and(|clock| clock.ends.is_some())
    }

    fn advance(&mut self) {
        match (std::mem::replace(&mut self.wait, Wait::Nothing), self.stage.at) {
            (Wait::Teacher, _) => {}
            (_, Some((event, beat))) => self.go_to(event, beat + 1),
            (_, None) => self.queue.pop_front().into_iter().for_each(|cue| self.start(cue)),
        }
    }

    fn start(&mut self, cue: Cue) {
        let names = &self.stage.names;
        match cue {
            Cue::Step(step_view) => {
                let moves = step_view.prompt.as_ref().map_or(&[][..], |prompt| &prompt.moves);
                let timings = self.board.take(&step_view.events, &step_view.view, moves, names);
                self.timings = timings.expect("a game reads its own views and events");
                if step_view.prompt.as_ref().map(|prompt| prompt.id) != self.prompt {
                    if self.prompt.take().is_some() {
                        self.late_keys.question_closed(step_view.own);
                    }
                    self.board.reset();
                }
                self.stage.begin(step_view);
                self.go_to(0, 0);
            }
            Cue::Teach { text, waits } => {
                self.stage.speech = Some(Speech { seat: 1, text, teaching: true });
                self.wait = if waits { Wait::Teacher } else { Wait::Nothing };
            }
            Cue::Ended(ended) => {
                let (headline, lines) = result_of(&ended, &self.seating);
                let verdict = match names.me {
                    _ if ended.called_off => Verdict::CalledOff,
                    Some(me) if ended.winners.contains(&me) => Verdict::Won,
                    _ => Verdict::NotWon,
                };
                self.shown.push(Shown::Event(headline.clone()));
                self.result = Some(GameResult::new(headline, lines, verdict));
            }
            Cue::Concluded { headline, text } => {
                self.stage.speech = None;
                self.result = Some(GameResult::new(headline, vec![text], Verdict::NotWon));
            }
        }
    }

    /// Shows this beat, or if its event has no more, the next that there is.
    fn go_to(&mut self, mut event: usize, mut beat: usize) {
        while let Some(EventTiming { beats, told_from }) = self.timings.get(event) {
            let (told, next) = (&self.stage.step_view.events[event], beats.get(beat).copied());
            let is_public = told.audience == Audience::All;
            if beat == (*told_from).min(beats.len()) && (is_public || next.is_some()) {
                let words = self.seating.entry.rules.tell(&told.event, &self.stage.names);
                if is_public {
                    self.shown.push(Shown::Event(words.clone()));
                    self.told = words;
                } else {
                    self.told_privately = Some(words);
                }
            }
            if let Some(next) = next {
                let after =
                    |lasts: Duration| Wait::Until(Instant::now() + lasts.mul_f64(self.pace));
                self.wait = match next {
                    Beat::Pause(lasts) => after(lasts.mul_f64(self.pause_share)),
                    Beat::Hold if self.stage.names.me.is_none() => after(WATCHERS_HOLD),
                    Beat::Hold => Wait::Hold { drawn_at: None },
                };
                self.stage.at = Some((event, beat));
                return;
            }
            self.told_privately = None;
            (event, beat) = (event + 1, 0);
            self.stage.remark(event);
        }
        self.stage.at = None;
        let step_view = &self.stage.step_view;
        self.shown.extend(step_view.awaited.then_some(Shown::Step(step_view.step)));
    }
}
