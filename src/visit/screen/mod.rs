//! The screen that every door shows: it takes gestures and news, and draws frames. A door wraps it
//! to turn its own input into gestures and the frames into its own output, as [`terminal`] does.

mod actions;
mod chrome;
mod door;
mod gathering;
mod input;
mod keys;
mod log;
mod menu;
mod menus;
mod page;
mod playback;
mod review;
mod room;
mod stage;
mod story;
mod table;
mod terminal;
mod ui;

pub use input::Gesture;
use input::{Queue, Size};
use ratatui::layout::{Position, Rect};
pub use terminal::TerminalFront;
use tokio::time::Instant;
use ui::Ui;

use super::front::Order;
use super::model::{Model, News};
use crate::config::Config;
use crate::term::{Canvas, Key};

/// Who shows the main actions and the line being typed.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Controls {
    /// The screen draws them in cells.
    Drawn,
    /// The door has real buttons and a real text field.
    Native,
}

/// What a door needs to know of a frame, besides what is in it.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Status {
    /// Taps and lines quote this, to say which frame they answer.
    pub number: u64,
    pub title: String,
    pub your_turn: bool,
    /// Set in one frame only: the visitor's turn has just come, and they want to be told.
    pub ring: bool,
    pub field: Option<OpenField>,
    /// The link that is on show, for a door that can copy or share it.
    pub link: Option<String>,
}

/// A line of text that is being asked for.
#[derive(Clone, PartialEq, Debug)]
pub struct OpenField {
    pub label: String,
    pub draft: String,
    /// In characters.
    pub limit: usize,
    /// The cell at which the next letter goes, with [`Controls::Drawn`].
    pub caret: Position,
}

pub struct Screen {
    ui: Ui,
    queue: Queue,
    size: Size,
    stale: bool,
}

impl Screen {
    pub fn new(config: &Config, _controls: Controls, size: (u32, u32)) -> Self {
        let (queue, size) = (Queue::new(&config.limits), Size::new(size, &config.limits));
        Self { ui: Ui::new(config), queue, size, stale: true }
    }

    /// The size at which to draw.
    pub fn area(&self) -> Rect {
        self.size.area()
    }

    pub fn receive(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Resize(columns, rows) => {
                self.size.ask_for((columns, rows));
                self.stale = true;
            }
            gesture => self.queue.push(gesture),
        }
    }

    /// Gestures that came together are all acted on before the one frame that answers them.
    pub fn order(&mut self, model: &Model) -> Option<Order> {
        loop {
            if let Some(order) = self.ui.orders.pop_front() {
                return Some(order);
            }
            let (gesture, came) = self.queue.pop()?;
            let keys = match gesture {
                Gesture::Key(key) | Gesture::Tap { key, .. } => vec![key],
                Gesture::Line { text, .. } => vec![Key::Ctrl('u'), Key::Paste(text), Key::Enter],
                Gesture::Resize(..) => Vec::new(),
            };
            keys.into_iter().for_each(|key| self.ui.press(key, came, self.size.area(), model));
            self.stale = true;
        }
    }

    pub fn show(&mut self, news: News, model: &Model) {
        self.stale = true;
        self.ui.take(news, model);
    }

    /// When [`Screen::wake`] should be called. `None` while nothing moves.
    pub fn due(&self) -> Option<Instant> {
        self.size.due().into_iter().chain(self.ui.due()).min()
    }

    pub fn wake(&mut self) {
        self.size.wake();
        self.ui.wake();
        self.stale = true;
    }

    /// Whether anything may have changed since the last frame.
    pub fn is_stale(&self) -> bool {
        self.stale
    }

    pub fn draw(&mut self, canvas: &mut Canvas, model: &Model) -> Status {
        self.stale = false;
        self.ui.draw(canvas, model);
        let wants_bell = model.me.profile.display.get("bell") != Some("off");
        let field = self.ui.typing.as_ref().map(|typing| OpenField {
            label: typing.label.clone(),
            draft: typing.field.text().into(),
            limit: model.lobby.config().limits.typed_characters.count(),
            caret: Position::new(0, canvas.area().height.saturating_sub(2)),
        });
        let (title, ring) = (model.lobby.config().name.clone(), std::mem::take(&mut self.ui.bell));
        Status { title, ring: ring && wants_bell, field, ..Status::default() }
    }
}
