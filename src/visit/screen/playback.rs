//! A game shown at a pace that people can follow. The table does not wait for this: its steps queue
//! here, and are shown event by event and beat by beat.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::engine::{Audience, Illegal, Mood};
use crate::sitting::{Now, Rhythm, Sitting};
use crate::table::{Clock, Ended, Glimpse, Remark, Seating};
use crate::term::{Beat, Player, Speech, text};
use crate::visit::model::result_of;

/// Further behind than this, the oldest steps pass at once.
const BEHIND: usize = 150;
/// How long a watcher is shown what a player may look at for as long as they like.
const WATCHERS_HOLD: Duration = Duration::from_secs(4);
/// How long a remark is safe from the next.
const READING: Duration = Duration::from_secs(3);
/// The room in a speech bubble, in columns.
const BUBBLE: u16 = 120;

pub enum Cut {
    Step(Arc<Glimpse>),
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
    pub sitting: Box<dyn Sitting>,
    pub stage: Stage,
    /// What just happened, in words.
    pub said: String,
    /// The purse as far as the viewer has been shown, so that it does not give the ending away.
    pub coins: i64,
    pub ending: Option<Ending>,
    pub has_moved: bool,
    queue: VecDeque<Cut>,
    rhythms: Vec<Rhythm>,
    /// When the beat ends. `None` for one that waits for a key.
    until: Option<Instant>,
    /// A teacher's words wait for a key.
    reading: bool,
    spoke_at: Instant,
    asked: Option<u64>,
    pace: f64,
    shown: Vec<Shown>,
}

/// What the game's screen is told of the moment.
pub struct Stage {
    glimpse: Arc<Glimpse>,
    /// The event being shown, and its beat.
    at: Option<(usize, usize)>,
    at_rest: bool,
    clock: Option<Clock>,
    names: crate::engine::Names,
    players: Vec<Player>,
    speech: Option<Speech>,
}

impl Stage {
    pub fn now(&self) -> Now<'_> {
        let clock = self.clock.filter(|_| self.at_rest);
        Now {
            showing: self.at,
            may_act: self.at_rest && self.glimpse.prompt.is_some(),
            waiting: if self.at_rest { &self.glimpse.waiting } else { &[] },
            clock: clock.map(|clock| (clock.seconds(), clock.lasts.as_secs())),
            names: &self.names,
            players: &self.players,
            speech: self.speech.as_ref(),
        }
    }
}

impl Playback {
    pub fn new(
        seating: Arc<Seating>,
        first: &Arc<Glimpse>,
        coins: i64,
        pace: f64,
    ) -> Result<Self, Illegal> {
        let (glimpse, names, players) =
            (first.clone(), seating.names.clone(), seating.players.clone());
        Ok(Self {
            sitting: seating.entry.rules.sit(&first.view)?,
            stage: Stage {
                glimpse,
                at: None,
                at_rest: false,
                clock: None,
                names,
                players,
                speech: None,
            },
            seating,
            said: String::new(),
            coins,
            ending: None,
            has_moved: false,
            queue: VecDeque::new(),
            rhythms: Vec::new(),
            until: None,
            reading: false,
            spoke_at: Instant::now(),
            asked: None,
            pace,
            shown: Vec::new(),
        })
    }

    pub fn queue(&mut self, cut: Cut) {
        if let Cut::Step(glimpse) = &cut {
            self.stage.clock = glimpse.clock;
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
        let event =
            |this: &Self| (Arc::as_ptr(&this.stage.glimpse), this.stage.at.map(|(event, _)| event));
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
        let prompt = self.stage.glimpse.prompt.as_ref().map(|prompt| prompt.id);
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
        let is_asked = latest.unwrap_or(&self.stage.glimpse).prompt.is_some();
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
            Cut::Step(glimpse) => {
                let moves = glimpse.prompt.as_ref().map_or(&[][..], |prompt| &prompt.moves);
                let rhythms = self.sitting.take(&glimpse.events, &glimpse.view, moves, names);
                self.rhythms = rhythms.expect("a game reads its own views and events");
                if glimpse.prompt.as_ref().map(|prompt| prompt.id) != self.asked {
                    self.asked = None;
                    self.sitting.reset();
                }
                let teaching = self.stage.speech.as_ref().is_some_and(|speech| speech.teaching);
                if glimpse.own || !teaching && !glimpse.events.is_empty() && self.has_been_read() {
                    self.stage.speech = None;
                    self.stage.players.iter_mut().for_each(|player| player.mood = Mood::Calm);
                }
                self.has_moved |= glimpse.own;
                self.stage.glimpse = glimpse;
                self.remark(0);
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
        while let Some(Rhythm { beats, told_from }) = self.rhythms.get(event) {
            let (told, next) = (&self.stage.glimpse.events[event], beats.get(beat).copied());
            let is_public = told.audience == Audience::All;
            if beat == (*told_from).min(beats.len()) && (is_public || next.is_some()) {
                self.said = self.seating.entry.rules.tell(&told.event, &self.stage.names);
                self.shown.extend(is_public.then(|| Shown::Event(self.said.clone())));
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
            if !is_public && !beats.is_empty() {
                self.said.clear();
            }
            (event, beat) = (event + 1, 0);
            self.remark(event);
        }
        self.stage.at = None;
        self.shown
            .extend(self.stage.glimpse.awaited.then_some(Shown::Step(self.stage.glimpse.step)));
    }

    fn has_been_read(&self) -> bool {
        self.stage.speech.is_none() || self.spoke_at.elapsed() >= READING.mul_f64(self.pace)
    }

    /// The remarks that come after so many events. A calm one gives way to one that is being read,
    /// and two of one speaker run together.
    fn remark(&mut self, after: usize) {
        let (glimpse, mut speaker) = (self.stage.glimpse.clone(), None);
        for Remark { seat, mood, text: words, .. } in
            glimpse.remarks.iter().filter(|r| r.after == after)
        {
            if *mood == Mood::Calm && !self.has_been_read() {
                continue;
            }
            self.stage.players[*seat].mood = *mood;
            let Some(words) = words else { continue };
            let begun = self.stage.speech.as_ref().filter(|_| speaker == Some(*seat));
            let joined = begun.map(|speech| format!("{} {words}", speech.text));
            let words =
                joined.filter(|joined| text::width(joined) <= BUBBLE).unwrap_or(words.clone());
            self.stage.speech = Some(Speech { seat: *seat, text: words, teaching: false });
            (self.spoke_at, speaker) = (Instant::now(), Some(*seat));
        }
    }
}
