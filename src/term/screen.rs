//! What a game implements to be played on a screen.
//!
//! The visit draws the top bar, the hint bar, and between them a line that says what just happened
//! and whose turn it is. The game has the rest: 80x21 on a usual terminal, and 40x17 at the least.
//! Once the game is over, the result lies over its last six rows until the viewer lifts it.

use std::time::Duration;

use ratatui::layout::Rect;

use super::bindings::Bindings;
use super::canvas::Canvas;
use crate::engine::{Character, Game, Listing, Mood, Names, Seat};

/// The state of one viewer's screen: a cursor, an open menu. It starts from `Default` whenever the
/// seat is asked a new question.
pub trait Screen: Default + Send + 'static {
    type Game: Listing;
    /// What a key or a tap asks of the screen. Targets are declared with it too.
    type Action: Clone + Send + Sync + 'static;

    /// The frames in which an event is shown. With none, it passes at once.
    fn beats(event: &<Self::Game as Game>::Event, me: Option<Seat>) -> Vec<Beat>;

    /// The beat from which the event may be told in words without spoiling the suspense.
    fn told_from(_event: &<Self::Game as Game>::Event) -> usize {
        0
    }

    /// For the top bar: `round 2`.
    fn subtitle(_context: &Context<Self::Game>) -> String {
        String::new()
    }

    /// Draws the table, and [`Context::speech`] in full, and declares what can be tapped. `area`
    /// is already wiped.
    fn draw(&self, context: &Context<Self::Game>, area: Rect, canvas: &mut Canvas);

    /// The keys that work now; asked whenever no event is being shown. Arrows and Enter must be
    /// enough. `T`, `I`, `Tab`, `/` and `?` are the table's, and so is `Esc` unless it is bound here.
    fn keys(&self, context: &Context<Self::Game>) -> Bindings<Self::Action>;

    fn act(&mut self, action: Self::Action, context: &Context<Self::Game>) -> Intent<Self::Game>;
}

/// One frame of an event. Any key skips it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Beat {
    /// A pause for drama, which `--pace` scales.
    Pause(Duration),
    /// Stays until a key is pressed, or until a clock needs the viewer: for what must be read.
    Hold,
}

impl Beat {
    pub const fn millis(millis: u64) -> Self {
        Beat::Pause(Duration::from_millis(millis))
    }
}

pub enum Intent<G: Game> {
    Nothing,
    Move(G::Move),
    /// Opens the line for typing, holding `text`. Enter sends `prefix` and the text as a move.
    Type {
        label: String,
        prefix: String,
        text: String,
    },
}

/// The table as one viewer has it at this instant.
pub struct Context<'a, G: Game> {
    /// The table once the step that is being shown is over.
    pub view: &'a G::View,
    /// The event that is being shown, if any.
    pub showing: Option<Showing<'a, G>>,
    /// The latest events already shown, oldest first. Private ones too, so take care what is drawn
    /// from them. Empty after a reconnection.
    pub past: &'a [G::Event],
    /// Empty unless the viewer may act now.
    pub moves: &'a [G::Move],
    /// Who is waited for. Empty while an event is shown.
    pub waiting: &'a [Seat],
    /// Whole seconds left on the window's clock, and its full length.
    pub clock: Option<(u64, u64)>,
    pub names: &'a Names,
    pub players: &'a [Player],
    /// A character's last remark, or a teacher's words: at most 120 columns.
    pub speech: Option<&'a Speech>,
    /// The result lies over the last six rows.
    pub covered: bool,
}

pub struct Showing<'a, G: Game> {
    pub event: &'a G::Event,
    /// Which of the event's [`Screen::beats`] this is.
    pub beat: usize,
    /// The table before the step that this event is part of.
    pub before: &'a G::View,
    /// The events of this step that came before this one.
    pub earlier: &'a [G::Event],
}

impl<G: Game> Context<'_, G> {
    /// The viewer's seat; `None` for a watcher.
    pub fn me(&self) -> Option<Seat> {
        self.names.me
    }

    pub fn may_act(&self) -> bool {
        !self.moves.is_empty()
    }
}

#[derive(Clone, PartialEq, Debug, Default)]
pub struct Player {
    /// `None` for a person.
    pub character: Option<&'static Character>,
    pub mood: Mood,
    pub away: bool,
    /// A visitor's own program has the seat.
    pub program: bool,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Speech {
    pub seat: Seat,
    pub text: String,
    /// Part of a lesson: it must be shown whole even where banter would be left out.
    pub teaching: bool,
}
