//! The screen, as a page shows it: on a grid, with real buttons and a real text field.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::gesture::{Gesture, key_named};
use super::pieces::Pieces;
use crate::lobby::Lobby;
use crate::term::{Canvas, Colours, DisplayMode, Key};
use crate::visit::screen::{Controls, Screen};

pub struct Drawn {
    pub screen: Screen,
    pieces: Pieces,
    /// Each part of a frame other than its pieces, as it was last sent.
    sent: BTreeMap<&'static str, Value>,
}

impl Drawn {
    pub fn new(lobby: Arc<Lobby>, size: (u32, u32), cookie: Option<&str>) -> Self {
        let screen = Screen::new(lobby, Controls::Native, size);
        Self { screen, pieces: Pieces::new(cookie), sent: BTreeMap::new() }
    }

    /// The host's pictures that were shown so far can no longer be fetched.
    pub fn leave_table(&mut self) {
        self.pieces.grants.clear();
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
                let field = self.sent.insert("field", Value::Null);
                if field.is_some_and(|field| !field.is_null()) {
                    self.screen.press(Key::Text(text));
                    self.screen.press(Key::Enter);
                }
            }
        }
    }

    /// What has changed since the last frame: `Frame` in assets/web/screen.js.
    pub fn draw(&mut self) -> Map<String, Value> {
        let (area, mut message) = (self.screen.area(), Map::new());
        let mode = DisplayMode { colours: Colours::True, ..DisplayMode::default() };
        let (frame, status) = self.screen.draw(Canvas::new(area, mode).without_fallback());
        let changes = self.pieces.change_to(&frame).into_iter();
        let field = frame.field.as_ref();
        let parts = [
            ("size", json!([area.width, area.height])),
            ("edition", json!(self.pieces.edition())),
            ("field", json!(field.map(|it| json!({ "label": it.label, "text": it.text })))),
            ("title", json!(status.window_title())),
            ("alerts", json!(status.expects_alerts)),
            ("link", json!(status.link)),
        ];
        for (name, part) in parts {
            if self.sent.get(name) != Some(&part) {
                self.sent.insert(name, part.clone());
                message.insert(name.into(), part);
            }
        }
        message.extend(changes.map(|(name, pieces)| (name.into(), pieces.into())));
        if let Some(alert) = status.alert {
            message.extend([("ring".into(), true.into()), ("alert".into(), alert.text.into())]);
        }
        message
    }
}
