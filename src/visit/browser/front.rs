//! One page's visit: the screen or plain mode, and beside it where the visitor is and who.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tokio::time::Instant;

use super::drawn::{Drawn, Update};
use super::gesture::Gesture;
use crate::lobby::{Farewell, Lobby, Why};
use crate::table::Seating;
use crate::visit::front::{Front, Input, Order};
use crate::visit::lines::{Lines, Style};
use crate::visit::news::News;

/// What kind of page it is.
pub struct Page {
    pub view: View,
    pub television: bool,
    pub cookie: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "view", rename_all = "snake_case")]
pub enum View {
    Screen { size: (u32, u32) },
    Plain,
}

pub struct BrowserFront {
    shown: Shown,
    television: bool,
    keeps_cookies: bool,
    /// Goes with the next message.
    unsent: Map<String, Value>,
    /// The table's code and whether they only watch, as the page was last told.
    place: Option<(String, bool)>,
}

enum Shown {
    Screen(Box<Drawn>),
    Plain(Box<Lines>),
}

#[derive(Serialize)]
struct Message {
    #[serde(flatten)]
    visit: Map<String, Value>,
    #[serde(flatten)]
    screen: Option<Update>,
}

/// The last message of a socket. By `why` the page knows whether to come back by itself.
pub fn end(why: &str, text: &str) -> Vec<u8> {
    json!({ "end": { "why": why, "text": text } }).to_string().into()
}

impl BrowserFront {
    pub fn new(lobby: Arc<Lobby>, Page { view, television, cookie }: Page) -> Self {
        let (keeps_cookies, cookie) = (cookie.is_some(), cookie.as_deref());
        let shown = match view {
            View::Screen { size } => Shown::Screen(Box::new(Drawn::new(lobby, size, cookie))),
            View::Plain => Shown::Plain(Box::new(Lines::new(lobby, Style::Plain, false))),
        };
        let unsent = Map::from_iter([("cookie".into(), keeps_cookies.into())]);
        Self { shown, television, keeps_cookies, unsent, place: None }
    }

    /// Tells the page which table to come back to. One against bots alone is found without a code.
    fn go_to(&mut self, seating: Option<&Seating>) {
        let table = seating.filter(|seating| seating.host.is_some() || !seating.has_place);
        let place = table.map(|table| (table.code.clone(), !table.has_place)).unwrap_or_default();
        if self.place.as_ref() != Some(&place) {
            let (code, watching) = self.place.insert(place);
            self.unsent.insert("place".into(), json!({ "code": code, "watching": watching }));
        }
    }
}

impl Front for BrowserFront {
    fn paces(&self) -> bool {
        matches!(self.shown, Shown::Screen(_))
    }

    fn receive(&mut self, input: Input) {
        let Input::Bytes(message) = input else { return };
        match (&mut self.shown, serde_json::from_slice(&message)) {
            (Shown::Screen(drawn), Ok(gesture)) => drawn.receive(gesture),
            (Shown::Plain(lines), Ok(Gesture::Line(line))) => {
                lines.receive(Input::Bytes((line + "\n").into()))
            }
            _ => {}
        }
    }

    fn order(&mut self, busy: bool) -> Option<Order> {
        match &mut self.shown {
            Shown::Screen(drawn) => drawn.screen.order(),
            Shown::Plain(lines) => lines.order(busy),
        }
    }

    fn show(&mut self, news: News) {
        match (&news, &mut self.shown) {
            (News::Left, Shown::Screen(drawn)) => drawn.go_to_table(""),
            (News::Seating(seating), Shown::Screen(drawn)) => drawn.go_to_table(&seating.code),
            _ => {}
        }
        match &news {
            News::Seating(seating) => self.go_to(Some(seating)),
            News::Left | News::Kept(_) => self.go_to(None),
            News::WayBack(pass) | News::Pass(pass) if !self.keeps_cookies => {
                self.unsent.insert("pass".into(), pass.secret.as_str().into());
            }
            // The page has asked already.
            News::AskName => return,
            // A notice covers the board until a key is pressed, and a television has none.
            News::Info(_) if self.television => return,
            _ => {}
        }
        match &mut self.shown {
            Shown::Screen(drawn) => drawn.screen.show(news),
            Shown::Plain(lines) => lines.show(news),
        }
    }

    fn due(&self) -> Option<Instant> {
        match &self.shown {
            Shown::Screen(drawn) => drawn.screen.due(),
            Shown::Plain(lines) => lines.due(),
        }
    }

    fn wake(&mut self) {
        match &mut self.shown {
            Shown::Screen(drawn) => drawn.screen.wake(),
            Shown::Plain(lines) => lines.wake(),
        }
    }

    fn has_output(&self) -> bool {
        match &self.shown {
            Shown::Screen(drawn) => drawn.screen.is_stale(),
            Shown::Plain(lines) => lines.has_output() || !self.unsent.is_empty(),
        }
    }

    fn output(&mut self) -> Vec<u8> {
        let mut message = Message { visit: std::mem::take(&mut self.unsent), screen: None };
        match &mut self.shown {
            Shown::Screen(drawn) => message.screen = Some(drawn.draw()),
            Shown::Plain(lines) => {
                let lines = String::from_utf8_lossy(&lines.output()).lines().collect();
                message.visit.insert("lines".into(), lines);
            }
        }
        serde_json::to_vec(&message).ok().filter(|json| json != b"{}").unwrap_or_default()
    }

    fn part(&mut self, Farewell { why, text }: &Farewell) -> Vec<u8> {
        let why = match why {
            Why::Quit | Why::InputEnded => "quit",
            Why::Erased => "erased",
            Why::TakenOver => "taken_over",
            Why::Closing | Why::Dropped => "closing",
            Why::Dismissed | Why::Overran | Why::Fault => "dismissed",
        };
        end(why, text)
    }
}
