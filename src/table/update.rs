//! What a table tells one viewer. Nothing here holds more than that viewer may know.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::engine::{Json, Mood, Names, Seat, Settings, Told, Window};
use crate::erased::GameEntry;
use crate::store::{GameId, Settlement, TravelerId};
use crate::term::Player;

pub enum Update {
    Seating(Arc<Seating>),
    StepView(Arc<StepView>),
    /// The clock of the open window has started, and ends then.
    Clock(Instant),
    Ended(Arc<Ended>),
    Chat(Arc<Chat>),
    Notice(String),
    /// All that followed from the viewer's last request has been told.
    Settled,
}

/// Who sits where.
#[derive(Clone)]
pub struct Seating {
    /// Empty in a lesson or a puzzle.
    pub code: String,
    pub entry: &'static GameEntry,
    /// `None` between games.
    pub game: Option<GameId>,
    /// As seen by the viewer.
    pub names: Names,
    pub players: Vec<Player>,
    pub settings: Settings,
    pub house: Settings,
    /// The name of whoever runs the table. `None` at one opened by `play`.
    pub host: Option<String>,
    pub is_host: bool,
    /// The viewer has a seat in the game that is on, and has not resigned it.
    pub is_playing: bool,
    /// Those who are away, and for whom no bot plays yet.
    pub missed: Vec<Seat>,
    pub may_hint: bool,
}

impl Seating {
    /// A game that is played at no table: a lesson, a puzzle or a review.
    pub fn apart(entry: &'static GameEntry, names: Names) -> Self {
        let player = |character| Player { character, ..Player::default() };
        Self {
            code: String::new(),
            entry,
            game: Some(0),
            players: entry.characters(&names).into_iter().map(player).collect(),
            names,
            settings: Settings::default(),
            house: Settings::default(),
            host: None,
            is_host: false,
            is_playing: false,
            missed: Vec::new(),
            may_hint: false,
        }
    }

    pub fn handles(&self) -> Vec<String> {
        self.names.seats().map(|seat| self.names.handle(seat)).collect()
    }

    pub fn has_other_people(&self) -> bool {
        self.names.seats().any(|seat| Some(seat) != self.names.me && !self.names.is_bot(seat))
    }
}

/// One step of the game.
pub struct StepView {
    pub step: usize,
    /// It follows on from nothing: a new game, or the viewer has just come.
    pub fresh: bool,
    /// The step is the viewer's own move.
    pub own: bool,
    pub events: Vec<Told<Json>>,
    pub remarks: Vec<Remark>,
    /// After the step.
    pub view: Json,
    pub prompt: Option<Prompt>,
    pub waiting: Vec<Seat>,
    pub clock: Option<Clock>,
    /// The table waits for word that the screen has shown this step.
    pub awaited: bool,
}

impl StepView {
    /// A table at rest.
    pub fn of(view: Json) -> Self {
        Self {
            step: 0,
            fresh: false,
            own: false,
            events: Vec::new(),
            remarks: Vec::new(),
            view,
            prompt: None,
            waiting: Vec::new(),
            clock: None,
            awaited: false,
        }
    }

    /// Who may be named as waited for. In a moment nobody, since that would show who has answered.
    pub fn waited_for(window: Option<&Window>) -> Vec<Seat> {
        match window {
            None | Some(Window::Moment { .. }) => Vec::new(),
            Some(window) => window.seats().into(),
        }
    }
}

#[derive(Clone, PartialEq, Debug)]
pub struct Prompt {
    /// The same for as long as the question stands, through a restart too.
    pub id: u64,
    pub moves: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Clock {
    pub lasts: Duration,
    /// `None` until it starts.
    pub ends: Option<Instant>,
}

impl Clock {
    pub fn left(&self) -> Duration {
        self.ends.map_or(self.lasts, |ends| ends.saturating_duration_since(Instant::now()))
    }

    /// Rounded up, as a countdown shows it.
    pub fn seconds(&self) -> u64 {
        self.left().as_millis().div_ceil(1000) as u64
    }
}

/// A character's change of face, with or without words.
#[derive(Clone, Debug)]
pub struct Remark {
    /// How many of the step's events come before it.
    pub after: usize,
    pub seat: Seat,
    pub mood: Mood,
    pub text: Option<String>,
}

#[derive(Clone)]
pub struct Ended {
    pub winners: Vec<Seat>,
    /// The seat whose resignation ended the game.
    pub resigning: Option<Seat>,
    /// `None` for a watcher.
    pub settlement: Option<Settlement>,
    pub progress: crate::engine::Progress,
}

pub struct Chat {
    pub traveler: TravelerId,
    pub from: String,
    pub text: String,
}
