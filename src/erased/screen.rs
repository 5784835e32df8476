//! One viewer's screen of a game.

use ratatui::layout::Rect;

use super::known::parse_all;
use crate::engine::{Game, Illegal, Json, Listing, Names, Seat, Told};
use crate::term::{Beat, Bindings, Canvas, Intent, Key, Player, Screen, Showing, Sight, Speech};

/// Events that a screen may look back on.
const PAST: usize = 32;

/// A [`Screen`] together with the step that it is showing.
pub trait Sitting: Send {
    /// Goes on to the next step. Returns the rhythm of each of its events.
    fn take(
        &mut self,
        events: &[Told<Json>],
        view: &Json,
        moves: &[String],
        names: &Names,
    ) -> Result<Vec<Rhythm>, Illegal>;
    /// Puts the cursor back, for a new question.
    fn reset(&mut self);
    fn subtitle(&self, now: &Now) -> String;
    fn draw(&self, now: &Now, area: Rect, canvas: &mut Canvas);
    fn draw_cursor(&self, now: &Now, area: Rect, canvas: &mut Canvas) -> Option<Rect>;
    fn keys(&self, now: &Now) -> Bindings<()>;
    fn press(&mut self, key: &Key, now: &Now) -> Option<Wish>;
}

/// How one event is shown.
pub struct Rhythm {
    pub beats: Vec<Beat>,
    pub told_from: usize,
}

/// The part of a [`Sight`] that is the same in every game.
pub struct Now<'a> {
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

impl<'a> Now<'a> {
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
pub enum Wish {
    Move(String),
    Type { label: String, prefix: String, text: String },
}

pub(super) struct Seated<S: Screen> {
    screen: S,
    view: <S::Game as Game>::View,
    before: <S::Game as Game>::View,
    /// Those of this step start at `first`.
    events: Vec<<S::Game as Game>::Event>,
    first: usize,
    moves: Vec<<S::Game as Game>::Move>,
}

impl<S: Screen<Game = G>, G: Listing> Seated<S> {
    pub fn new(view: G::View) -> Self {
        let (screen, before) = (S::default(), view.clone());
        Self { screen, view, before, events: Vec::new(), first: 0, moves: Vec::new() }
    }

    fn sight<'a>(&'a self, now: &'a Now) -> Sight<'a, G> {
        let shown = now.showing.map_or(self.events.len(), |(event, _)| self.first + event);
        Sight {
            view: &self.view,
            showing: now.showing.map(|(_, beat)| Showing {
                event: &self.events[shown],
                beat,
                before: &self.before,
                earlier: &self.events[self.first..shown],
            }),
            past: &self.events[..shown],
            moves: if now.may_act { &self.moves } else { &[] },
            waiting: now.waiting,
            clock: now.clock,
            names: now.names,
            players: now.players,
            speech: now.speech,
            covered: now.covered,
        }
    }
}

impl<S: Screen<Game = G>, G: Listing> Sitting for Seated<S> {
    fn take(
        &mut self,
        events: &[Told<Json>],
        view: &Json,
        moves: &[String],
        names: &Names,
    ) -> Result<Vec<Rhythm>, Illegal> {
        self.before = std::mem::replace(&mut self.view, view.read()?);
        self.moves = parse_all::<G>(moves, names)?;
        self.events.drain(..self.events.len().saturating_sub(PAST));
        self.first = self.events.len();
        for told in events {
            self.events.push(told.event.read()?);
        }
        let rhythm =
            |event| Rhythm { beats: S::beats(event, names.me), told_from: S::told_from(event) };
        Ok(self.events[self.first..].iter().map(rhythm).collect())
    }

    fn reset(&mut self) {
        self.screen = S::default();
    }

    fn subtitle(&self, now: &Now) -> String {
        S::subtitle(&self.sight(now))
    }

    fn draw(&self, now: &Now, area: Rect, canvas: &mut Canvas) {
        self.screen.draw(&self.sight(now), area, canvas);
    }

    fn draw_cursor(&self, now: &Now, area: Rect, canvas: &mut Canvas) -> Option<Rect> {
        self.screen.draw_cursor(&self.sight(now), area, canvas)
    }

    fn keys(&self, now: &Now) -> Bindings<()> {
        self.screen.keys(&self.sight(now)).map(|_, _| ())
    }

    fn press(&mut self, key: &Key, now: &Now) -> Option<Wish> {
        let action = self.screen.keys(&self.sight(now)).find(key)?.clone();
        let mut screen = std::mem::take(&mut self.screen);
        let intent = screen.act(action, &self.sight(now));
        self.screen = screen;
        match intent {
            Intent::Nothing => None,
            Intent::Move(mv) => Some(Wish::Move(G::spell(&mv, now.names))),
            Intent::Type { label, prefix, text } => Some(Wish::Type { label, prefix, text }),
        }
    }
}
