//! The moment of a game that is on show, with the characters' faces and talk.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::engine::{Mood, Names};
use crate::erased::TableState;
use crate::table::{Clock, Remark, Seating, StepView};
use crate::term::{Player, Speech, text};

/// How long it takes to read a remark.
const READING: Duration = Duration::from_secs(3);

/// The room in a speech bubble, in columns.
const BUBBLE: u16 = 120;

pub struct Stage {
    pub step_view: Arc<StepView>,
    /// The event being shown, and its beat.
    pub at: Option<(usize, usize)>,
    pub at_rest: bool,
    pub clock: Option<Clock>,
    /// What was left on the clock, while it is paused.
    pub paused_with: Option<Duration>,
    pub names: Names,
    pub players: Vec<Player>,
    pub speech: Option<Speech>,
    spoke_at: Instant,
    reading_takes: Duration,
}

impl Stage {
    pub fn new(seating: &Seating, step_view: Arc<StepView>, pace: f64) -> Self {
        Self {
            step_view,
            at: None,
            at_rest: false,
            clock: None,
            paused_with: None,
            names: seating.names.clone(),
            players: seating.players.clone(),
            speech: None,
            spoke_at: Instant::now(),
            reading_takes: READING.mul_f64(pace),
        }
    }

    pub fn state(&self) -> TableState<'_> {
        let clock = self.clock.filter(|_| self.at_rest);
        let paused = self.paused_with.map(|left| left.as_millis().div_ceil(1000) as u64);
        TableState {
            showing: self.at,
            may_act: self.at_rest && self.step_view.prompt.is_some(),
            waiting: if self.at_rest { &self.step_view.waiting } else { &[] },
            clock: clock.map(|clock| (paused.unwrap_or(clock.seconds()), clock.lasts.as_secs())),
            names: &self.names,
            players: &self.players,
            speech: self.speech.as_ref(),
            covered: false,
        }
    }

    /// Goes on to the next step, and clears a remark that has been read or answered by a move.
    pub fn begin(&mut self, step_view: Arc<StepView>) {
        let teaching = self.speech.as_ref().is_some_and(|speech| speech.teaching);
        if step_view.own || !teaching && !step_view.events.is_empty() && self.has_been_read() {
            self.speech = None;
            self.players.iter_mut().for_each(|player| player.mood = Mood::Calm);
        }
        self.step_view = step_view;
        self.remark(0);
    }

    /// Shows the remarks that come after so many events. A calm remark is dropped while another is
    /// still being read, and two by one speaker are joined.
    pub fn remark(&mut self, after: usize) {
        let (step_view, mut speaker) = (self.step_view.clone(), None);
        for Remark { seat, mood, text: words, .. } in
            step_view.remarks.iter().filter(|r| r.after == after)
        {
            if *mood == Mood::Calm && !self.has_been_read() {
                continue;
            }
            self.players[*seat].mood = *mood;
            let Some(words) = words else { continue };
            let begun = self.speech.as_ref().filter(|_| speaker == Some(*seat));
            let joined = begun.map(|speech| format!("{} {words}", speech.text));
            let words =
                joined.filter(|joined| text::width(joined) <= BUBBLE).unwrap_or(words.clone());
            self.speech = Some(Speech { seat: *seat, text: words, teaching: false });
            (self.spoke_at, speaker) = (Instant::now(), Some(*seat));
        }
    }

    fn has_been_read(&self) -> bool {
        self.speech.is_none() || self.spoke_at.elapsed() >= self.reading_takes
    }
}
