//! The screen, as a page shows it: on a grid, with real buttons and a real text field.

use std::sync::Arc;

use serde::Serialize;

use super::changes::Changes;
use super::gesture::{Gesture, key_named};
use super::pieces::Pieces;
use crate::lobby::Lobby;
use crate::term::{Canvas, Colours, DisplayMode, Key, OpenField};
use crate::visit::screen::{Controls, Screen};

pub struct Drawn {
    pub screen: Screen,
    pieces: Pieces,
    sent: Surroundings,
    table: String,
}

/// What has changed since the last frame: `Frame` in assets/web/screen.js.
#[derive(Serialize)]
pub struct Update {
    #[serde(flatten)]
    surroundings: Surroundings,
    #[serde(flatten)]
    pieces: Changes,
    #[serde(flatten)]
    ringing: Option<Ringing>,
}

/// The parts of a frame other than its pieces. One that is `None` is not sent, or has never been.
#[derive(Default, Serialize)]
struct Surroundings {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<[u16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<Option<Field>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alerts: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<Option<String>>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Field {
    label: String,
    text: String,
}

#[derive(Serialize)]
struct Ringing {
    ring: bool,
    alert: String,
}

impl Drawn {
    pub fn new(lobby: Arc<Lobby>, size: (u32, u32), cookie: Option<&str>) -> Self {
        let screen = Screen::new(lobby, Controls::Native, size);
        Self {
            screen,
            pieces: Pieces::new(cookie),
            sent: Surroundings::default(),
            table: String::new(),
        }
    }

    /// Goes to the table with this code, or with an empty one to none. The host's pictures that
    /// were shown at another can no longer be fetched.
    pub fn go_to_table(&mut self, code: &str) {
        if self.table != code {
            self.table = code.into();
            self.pieces.grants.clear();
        }
    }

    pub fn receive(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Key(name) => {
                key_named(&name).into_iter().for_each(|key| self.screen.press(key))
            }
            Gesture::Tap(piece, seen) => {
                if let Some(target) = self.pieces.tapped(piece, seen) {
                    self.screen.press(Key::Tap(target));
                }
            }
            Gesture::Size(columns, rows) => self.screen.resize(columns, rows),
            Gesture::Line(text) => {
                // The page has closed its field. With none open here, Enter could play a move.
                if self.sent.field.replace(None).flatten().is_some() {
                    self.screen.press(Key::Text(text));
                    self.screen.press(Key::Enter);
                }
            }
        }
    }

    pub fn draw(&mut self) -> Update {
        let mode = DisplayMode { colours: Colours::True, ..DisplayMode::default() };
        let area = self.screen.area();
        let (frame, status) = self.screen.draw(Canvas::new(area, mode).without_fallback());
        let (pieces, sent) = (self.pieces.change_to(&frame), &mut self.sent);
        let field = frame.field.map(|OpenField { label, text, .. }| Field { label, text });
        let surroundings = Surroundings {
            size: if_changed(&mut sent.size, [area.width, area.height]),
            edition: if_changed(&mut sent.edition, self.pieces.edition()),
            field: if_changed(&mut sent.field, field),
            title: if_changed(&mut sent.title, status.window_title()),
            alerts: if_changed(&mut sent.alerts, status.expects_alerts),
            link: if_changed(&mut sent.link, status.link),
        };
        let ringing = status.alert.map(|alert| Ringing { ring: true, alert: alert.text });
        Update { surroundings, pieces, ringing }
    }
}

/// `now`, unless that is what was last sent.
fn if_changed<T: Clone + PartialEq>(sent: &mut Option<T>, now: T) -> Option<T> {
    (sent.as_ref() != Some(&now)).then(|| sent.insert(now).clone())
}
