//! The place that the visitor is in, and the panels that are open over it.

use tokio::time::Instant;

use super::layer::{Context, Heading, Layer};
use super::places::{CommonRoom, Game, Gathering, Night, Story};
use crate::term::Canvas;

/// A script could otherwise open panels without end.
const MOST_PANELS: usize = 5;

pub enum Place {
    Story(Story),
    CommonRoom(CommonRoom),
    Gathering(Gathering),
    Game(Box<Game>),
    Night(Night),
}

pub struct Stack {
    place: Place,
    /// The topmost last.
    panels: Vec<Opened>,
}

struct Opened {
    panel: Box<dyn Layer>,
    /// It stays open through a change of place.
    lasts: bool,
}

impl Stack {
    pub fn new() -> Self {
        Self { place: Place::CommonRoom(CommonRoom::default()), panels: Vec::new() }
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn place_mut(&mut self) -> &mut Place {
        &mut self.place
    }

    /// The place, unless a panel is over it.
    pub fn uncovered(&self) -> Option<&Place> {
        self.panels.is_empty().then_some(&self.place)
    }

    pub fn game(&self) -> Option<&Game> {
        if let Place::Game(game) = &self.place { Some(game) } else { None }
    }

    pub fn game_mut(&mut self) -> Option<&mut Game> {
        if let Place::Game(game) = &mut self.place { Some(game) } else { None }
    }

    pub fn go_to(&mut self, place: Place) {
        self.place = place;
        self.panels.retain(|opened| opened.lasts);
    }

    pub fn open(&mut self, panel: impl Layer + 'static) {
        self.open_boxed(Box::new(panel));
    }

    pub fn open_boxed(&mut self, panel: Box<dyn Layer>) {
        self.push(Opened { panel, lasts: false });
    }

    /// For what is said on the way in, before the visitor has reached their first place.
    pub fn open_lasting(&mut self, panel: impl Layer + 'static) {
        self.push(Opened { panel: Box::new(panel), lasts: true });
    }

    fn push(&mut self, opened: Opened) {
        self.panels.drain(..self.panels.len().saturating_sub(MOST_PANELS - 1));
        self.panels.push(opened);
    }

    pub fn close(&mut self) {
        self.panels.pop();
    }

    pub fn close_all(&mut self) {
        self.panels.clear();
    }

    /// The layer that keys go to.
    pub fn top(&self) -> &dyn Layer {
        self.panels.last().map_or(self.place.layer(), |opened| &*opened.panel)
    }

    pub fn top_mut(&mut self) -> &mut dyn Layer {
        match (self.panels.last_mut(), &mut self.place) {
            (Some(opened), _) => &mut *opened.panel,
            (None, Place::Story(story)) => story,
            (None, Place::CommonRoom(room)) => room,
            (None, Place::Gathering(gathering)) => gathering,
            (None, Place::Night(night)) => night,
            (None, Place::Game(game)) => &mut **game,
        }
    }

    /// A frame has been drawn, so whatever of a game is uncovered has been shown.
    pub fn note_drawn(&mut self) {
        if let (Place::Game(game), []) = (&mut self.place, &self.panels[..]) {
            game.playback.note_drawn();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        if !self.top().is_card() {
            return self.top().draw(canvas, context);
        }
        let heading = self.place.layer().draw(canvas, context);
        canvas.fade(context.body);
        self.top().draw(canvas, context);
        heading
    }
}

impl Place {
    /// When it next changes by itself.
    pub fn due(&self) -> Option<Instant> {
        match self {
            Place::Story(story) => story.due(),
            Place::Game(game) => game.playback.due(),
            Place::CommonRoom(_) | Place::Gathering(_) | Place::Night(_) => None,
        }
    }

    pub fn layer(&self) -> &dyn Layer {
        match self {
            Place::Story(story) => story,
            Place::CommonRoom(room) => room,
            Place::Gathering(gathering) => gathering,
            Place::Game(game) => &**game,
            Place::Night(night) => night,
        }
    }
}
