//! What a table tells one viewer. Nothing here holds more than that viewer may know.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::options::SLOW;
use crate::engine::{Json, Mood, Names, Progress, Seat, Settings, Study, Told, Window, marked};
use crate::erased::{GameEntry, Offers};
use crate::store::{GameId, Settlement, TravelerId};
use crate::term::{Album, Player};

#[derive(Clone)]
pub enum Update {
    Seating(Arc<Seating>),
    StepView(Arc<StepView>),
    /// The clock of the open window has started, and ends then.
    Clock(Instant),
    /// It has been paused, with this much left.
    ClockStopped(Duration),
    Ended(Arc<Ended>),
    Chat(Arc<Chat>),
    Notice(String),
    /// Somebody asks for a seat, and the viewer may answer.
    Claim(Claim),
    /// The viewer's claim is allowed, and to the table the visit is now this guest.
    Becomes(TravelerId),
    /// The viewer has been sent away from the table, for this reason. Nothing follows.
    Dismissed(String),
    /// All that followed from the viewer's last request has been told.
    Settled,
}

/// Who sits where.
#[derive(Clone)]
pub struct Seating {
    /// Empty in a lesson or a puzzle. `recode` changes it.
    pub code: String,
    pub entry: &'static GameEntry,
    /// `None` between games.
    pub game: Option<GameId>,
    pub album: Album,
    /// As seen by the viewer: the game's seats, or between games everyone who has a place.
    pub names: Names,
    pub players: Vec<Player>,
    pub settings: Settings,
    pub house: Settings,
    /// The name of whoever runs the table now, or else its owner's. `None` at one opened by `play`.
    pub host: Option<String>,
    /// Nobody who may deal is here, so the table waits for `host`.
    pub host_is_away: bool,
    pub is_host: bool,
    /// The viewer has a place at the table, even if they sit this game out.
    pub has_place: bool,
    /// The viewer has a seat in the game that is on, and has not resigned it.
    pub is_playing: bool,
    /// Those who are away, and for whom no bot plays yet.
    pub missed: Vec<Seat>,
    /// What the viewer's next hint costs. `None` if they may not have one.
    pub hint: Option<HintCost>,
    /// The game that is on counts for rating.
    pub rated: bool,
    pub locked: bool,
    /// The name of each who has won a game here, and how many. The most first.
    pub tally: Vec<(String, u32)>,
    pub proposal: Option<Proposal>,
    /// The names of those who have asked for another game.
    pub ready: Vec<String>,
    /// Between games, the seats that are kept for a personal invitation or a challenge.
    pub invited: Vec<Seat>,
    /// The names of those whose coming will deal the game.
    pub deal_awaits: Vec<String>,
    /// The names of the programs at the table, whether they play or not.
    pub programs: Vec<String>,
    /// Those who have a place, but no seat in the game that is on.
    pub sitting_out: Vec<String>,
    pub watchers: Arc<[String]>,
    /// The names of the guests whose seats the viewer could claim.
    pub claimable: Vec<String>,
    /// The name that the viewer has claimed, until the claim is answered.
    pub claiming: Option<String>,
    /// The claims that the viewer may answer, oldest first.
    pub claims: Vec<Claim>,
    /// The viewer may ask to call the game off.
    pub may_call_off: bool,
    /// The seats that have asked for that.
    pub calling_off: Vec<Seat>,
    /// Only the researcher is told of it, and of its subjects.
    pub study: Option<Arc<Study>>,
    pub subjects: Vec<Subject>,
    /// It is a study whose design is kept from the viewer: there are no options here, and the bots
    /// have no level.
    pub is_blind: bool,
}

/// How far one subject of a study has come.
#[derive(Clone, PartialEq, Debug, serde::Serialize)]
pub struct Subject {
    pub name: String,
    pub state: SubjectState,
    /// The same as a sentence, with what they are to do or whom they wait for.
    pub text: String,
}

/// In the protocol, so a name never changes.
#[derive(Clone, Copy, PartialEq, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SubjectState {
    Invited,
    Here,
    Ready,
    Deciding,
    Waiting,
    Away,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum HintCost {
    /// The game is not rated, or the viewer has had a hint in it already.
    Free,
    /// Before the viewer's first move: the game will not be rated.
    Unrates,
    /// After it: the viewer can still lose rating by the game, but not gain.
    NoGain,
}

impl HintCost {
    /// What to say before the hint is taken.
    pub fn warning(self) -> Option<&'static str> {
        match self {
            Self::Free => None,
            Self::Unrates => Some("With a hint before your first move, this game is not rated."),
            Self::NoGain => Some("With a hint, this game can lower your rating but not raise it."),
        }
    }
}

/// A game that somebody would like to play next.
#[derive(Clone)]
pub struct Proposal {
    pub by: String,
    pub entry: &'static GameEntry,
    pub settings: Settings,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Claim {
    /// The name on the seat that is asked for, which `allow` and `deny` take.
    pub name: String,
    /// The name of the visit that asks.
    pub by: String,
}

impl Seating {
    /// Whether the viewer knows this for a study whose script seats subjects.
    pub fn has_subjects(&self) -> bool {
        self.is_blind || self.study.as_ref().is_some_and(|study| !study.subjects.is_empty())
    }

    /// What the viewer can choose among, if they set up the next game.
    pub fn offers(&self) -> Offers {
        if self.is_host && self.game.is_none() { self.entry.offers() } else { Offers::new() }
    }

    /// A game that is played at no table: a lesson, a puzzle or a review.
    pub fn apart(entry: &'static GameEntry, names: Names) -> Self {
        let player = |character| Player { character, ..Player::default() };
        Self {
            code: String::new(),
            entry,
            game: Some(0),
            album: Album::default(),
            players: entry.characters(&names).into_iter().map(player).collect(),
            names,
            settings: Settings::default(),
            house: Settings::default(),
            host: None,
            host_is_away: false,
            is_host: false,
            has_place: false,
            is_playing: false,
            missed: Vec::new(),
            hint: None,
            rated: false,
            locked: false,
            tally: Vec::new(),
            proposal: None,
            ready: Vec::new(),
            invited: Vec::new(),
            deal_awaits: Vec::new(),
            programs: Vec::new(),
            sitting_out: Vec::new(),
            watchers: Arc::default(),
            claimable: Vec::new(),
            claiming: None,
            claims: Vec::new(),
            may_call_off: false,
            calling_off: Vec::new(),
            study: None,
            subjects: Vec::new(),
            is_blind: false,
        }
    }

    /// A game here is played over days.
    pub fn is_slow(&self) -> bool {
        self.house.flag(SLOW.key)
    }

    /// The name of somebody at the table, as it is shown.
    pub fn marked(&self, name: &str) -> String {
        marked(name, self.programs.iter().any(|program| program == name))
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
    /// The table wants to be told when the screen has shown this step: a clock waits for that, the
    /// answer is timed from then, or the step holds a secret that is told again after a drop until
    /// then.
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
    /// `None` until it starts, and while it is paused.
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
    /// Empty if the game was called off.
    pub winners: Vec<Seat>,
    pub called_off: bool,
    /// The seat whose resignation ended the game.
    pub resigning: Option<Seat>,
    /// `None` for a watcher.
    pub settlement: Option<Settlement>,
    pub progress: Progress,
}

/// What came of declining a challenge.
pub struct Declined {
    /// The table is no more.
    pub closed: bool,
    pub notice: String,
    /// The challenger, if they were not at the table to be told.
    pub untold: Option<TravelerId>,
}

pub struct Chat {
    pub traveler: TravelerId,
    pub from: String,
    pub program: bool,
    pub text: String,
}
