//! One viewer's screen of a game.

use ratatui::layout::Rect;

use super::knowledge::parse_all;
use crate::engine::{Game, Illegal, Json, Listing, Names, Seat, Told};
use crate::term::{
    AnyAction, Beat, Bindings, Canvas, Context, Intent, Key, Player, Screen, Showing, Speech,
};

/// Events that a screen may look back on.
const PAST: usize = 32;

/// A [`Screen`] together with the step that it is showing.
pub trait AnyScreen: Send {
    /// Goes on to the next step. Returns the rhythm of each of its events.
    fn take(
        &mut self,
        events: &[Told<Json>],
        view: &Json,
        moves: &[String],
        names: &Names,
    ) -> Result<Vec<EventTiming>, Illegal>;
    /// Puts the cursor back, for a new question.
    fn reset(&mut self);
    fn subtitle(&self, state: &TableState) -> String;
    fn draw(&self, state: &TableState, area: Rect, canvas: &mut Canvas);
    fn keys(&self, state: &TableState) -> Bindings<()>;
    fn press(&mut self, key: &Key, state: &TableState) -> Option<AnyIntent>;
    /// Acts on a target that [`AnyScreen::draw`] declared.
    fn tap(&mut self, action: &AnyAction, state: &TableState) -> Option<AnyIntent>;
}

/// How one event is shown.
pub struct EventTiming {
    pub beats: Vec<Beat>,
    pub told_from: usize,
}

/// The part of a [`Context`] that is the same in every game.
pub struct TableState<'a> {
    /// Which event of the step is being shown, and which beat of it.
    pub showing: Option<(usize, usize)>,
    pub may_act: bool,
    pub waiting: &'a [Seat],
    pub clock: Option<(u64, u64)>,
    pub names: &'a Names,
    pub players: &'a [Player],
    pub speech: Option<&'a Speech>,
    pub covered: bool,
}

impl<'a> TableState<'a> {
    /// A table at rest, on which the viewer is asked to move.
    pub fn asking(waiting: &'a [Seat], names: &'a Names, players: &'a [Player]) -> Self {
        Self {
            showing: None,
            may_act: true,
            waiting,
            clock: None,
            names,
            players,
            speech: None,
            covered: false,
        }
    }
}

/// An [`Intent`] in words.
pub enum AnyIntent {
    Move(String),
    Type { label: String, prefix: String, text: String },
}

pub(super) struct TypedScreen<S: Screen> {
    screen: S,
    view: <S::Game as Game>::View,
    before: <S::Game as Game>::View,
    /// Those of this step start at `first`.
    events: Vec<<S::Game as Game>::Event>,
    first: usize,
    moves: Vec<<S::Game as Game>::Move>,
}

impl<S: Screen<Game = G>, G: Listing> TypedScreen<S> {
    pub fn new(view: G::View) -> Self {
        let (screen, before) = (S::default(), view.clone());
        Self { screen, view, before, events: Vec::new(), first: 0, moves: Vec::new() }
    }

    fn context<'a>(&'a self, state: &'a TableState) -> Context<'a, G> {
        let shown = state.showing.map_or(self.events.len(), |(event, _)| self.first + event);
        Context {
            view: &self.view,
            showing: state.showing.map(|(_, beat)| Showing {
                event: &self.events[shown],
                beat,
                before: &self.before,
                earlier: &self.events[self.first..shown],
            }),
            past: &self.events[..shown],
            moves: if state.may_act { &self.moves } else { &[] },
            waiting: state.waiting,
            clock: state.clock,
            names: state.names,
            players: state.players,
            speech: state.speech,
            covered: state.covered,
        }
    }
}

impl<S: Screen<Game = G>, G: Listing> AnyScreen for TypedScreen<S> {
    fn take(
        &mut self,
        events: &[Told<Json>],
        view: &Json,
        moves: &[String],
        names: &Names,
    ) -> Result<Vec<EventTiming>, Illegal> {
        self.before = std::mem::replace(&mut self.view, view.read()?);
        self.moves = parse_all::<G>(moves, names)?;
        self.events.drain(..self.events.len().saturating_sub(PAST));
        self.first = self.events.len();
        for told in events {
            self.events.push(told.event.read()?);
        }
        let rhythm = |event| EventTiming {
            beats: S::beats(event, names.me),
            told_from: S::told_from(event),
        };
        Ok(self.events[self.first..].iter().map(rhythm).collect())
    }

    fn reset(&mut self) {
        self.screen = S::default();
    }

    fn subtitle(&self, state: &TableState) -> String {
        S::subtitle(&self.context(state))
    }

    fn draw(&self, state: &TableState, area: Rect, canvas: &mut Canvas) {
        self.screen.draw(&self.context(state), area, canvas);
    }

    fn keys(&self, state: &TableState) -> Bindings<()> {
        self.screen.keys(&self.context(state)).map(|_, _| ())
    }

    fn press(&mut self, key: &Key, state: &TableState) -> Option<AnyIntent> {
        let action = self.screen.keys(&self.context(state)).find(key)?.clone();
        self.tap(&AnyAction::new(action), state)
    }

    fn tap(&mut self, action: &AnyAction, state: &TableState) -> Option<AnyIntent> {
        let action = action.get::<S::Action>()?;
        let mut screen = std::mem::take(&mut self.screen);
        let intent = screen.act(action, &self.context(state));
        self.screen = screen;
        match intent {
            Intent::Nothing => None,
            Intent::Move(mv) => Some(AnyIntent::Move(G::spell(&mv, state.names))),
            Intent::Type { label, prefix, text } => Some(AnyIntent::Type { label, prefix, text }),
        }
    }
}
