//! The two front ends that deal in lines: plain words, and JSON.

mod json;
mod plain;
mod reader;
mod told;

use std::sync::Arc;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
pub use json::{error as json_error, read as read_json};
pub use reader::{Line, Reader};
use tokio::time::Instant;
use told::Told;

use super::front::{Front, Input, Order};
use super::news::News;
use crate::engine::Refusal;
use crate::lobby::{Farewell, Lobby, Why};

/// The next line is not read while this much of the answers is still to be sent.
const UNSENT: usize = 16 * 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    Json,
}

pub struct Lines {
    lobby: Arc<Lobby>,
    style: Style,
    /// The client has a terminal, which it has handed over to us raw.
    terminal: bool,
    reader: Reader,
    told: Told,
    unsent: Vec<u8>,
    most_unsent: usize,
    /// News came while too much was still unsent. One long answer alone does not count.
    stalled: bool,
    pace: DefaultDirectRateLimiter,
    paused_until: Option<Instant>,
}

impl Lines {
    pub fn new(lobby: Arc<Lobby>, style: Style, terminal: bool) -> Self {
        let limits = &lobby.config().limits;
        Self {
            style,
            terminal,
            reader: Reader::new(limits.line_bytes.count(), limits.queued_bytes.count()),
            told: Told::default(),
            unsent: Vec::new(),
            most_unsent: limits.queued_bytes.count(),
            stalled: false,
            pace: RateLimiter::direct(Quota::per_second(limits.inputs_per_second.0)),
            paused_until: None,
            lobby,
        }
    }

    fn write(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.unsent.extend(line.as_bytes());
            self.unsent.extend(if self.terminal { &b"\r\n"[..] } else { b"\n" });
        }
    }

    fn has_bell(&self) -> bool {
        let is_wanted = self.told.me.profile.display.get("bell") != Some("off");
        self.terminal && self.style == Style::Plain && is_wanted
    }

    fn next_line(&mut self) -> Option<Result<Order, Refusal>> {
        let line = match self.reader.next_line()? {
            Line::Text(line) => line,
            Line::TooLong(most) => {
                return Some(Err(Refusal::limit(format!(
                    "That line is too long. One holds at most {most} bytes."
                ))));
            }
        };
        if let Err(early) = self.pace.check() {
            self.paused_until =
                Some(Instant::now() + early.wait_time_from(self.pace.clock().now()));
        }
        Some(match self.style {
            Style::Plain => Ok(Order::Line { text: line, prompt: None }),
            Style::Json => read_json(&line).map(|(text, prompt)| Order::Line { text, prompt }),
        })
    }
}

impl Front for Lines {
    fn paces(&self) -> bool {
        false
    }

    fn receive(&mut self, input: Input) {
        match input {
            Input::Bytes(bytes) if self.terminal => {
                let echo = self.reader.type_in(&bytes);
                self.unsent.extend(echo.into_iter().filter(|_| self.style == Style::Plain));
            }
            Input::Bytes(bytes) => self.reader.feed(&bytes),
            Input::Resize(..) | Input::Speed(_) => {}
            Input::End => self.reader.end(),
        }
    }

    fn order(&mut self, busy: bool) -> Option<Order> {
        let dismissal = |text: &str| Some(Order::End(Farewell::new(Why::Overran, text)));
        if self.stalled {
            self.unsent = Vec::new();
            return dismissal("You were not reading, so the visit has ended. Your game is kept.");
        }
        if self.reader.overflowed() {
            return dismissal("Too many lines came before their answers were read.");
        }
        while !busy && self.paused_until.is_none() && self.unsent.len() < UNSENT {
            match self.next_line() {
                Some(Ok(order)) => return Some(order),
                Some(Err(refusal)) => self.show(News::Refused(refusal)),
                None if self.reader.has_ended() => {
                    return Some(Order::End(Farewell::new(Why::InputEnded, "")));
                }
                None => break,
            }
        }
        None
    }

    fn show(&mut self, news: News) {
        self.stalled |= self.unsent.len() > self.most_unsent;
        let lines = match self.style {
            Style::Plain => plain::tell(&news, &self.told, &self.lobby),
            Style::Json => {
                json::tell(&news, &self.told, &self.lobby).iter().map(ToString::to_string).collect()
            }
        };
        self.write(lines);
        let was_asked = self.told.prompt.is_some();
        let is_awaited_elsewhere = matches!(news, News::NewTurn(_));
        self.told.note(news);
        let is_among_people = self.told.seating.as_ref().is_some_and(|it| it.has_other_people());
        let is_awaited_here = is_among_people && !was_asked && self.told.prompt.is_some();
        if (is_awaited_here || is_awaited_elsewhere) && self.has_bell() {
            self.unsent.push(b'\x07');
        }
    }

    fn due(&self) -> Option<Instant> {
        self.paused_until
    }

    fn wake(&mut self) {
        // The line that brought on the pause has yet to be counted.
        let _ = self.pace.check();
        self.paused_until = None;
    }

    fn has_output(&self) -> bool {
        !self.unsent.is_empty()
    }

    fn output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.unsent)
    }

    fn part(&mut self, farewell: &Farewell) -> Vec<u8> {
        self.write(match self.style {
            Style::Plain => {
                // The output of a piped script ends with its last answer.
                let is_script = farewell.why == Why::InputEnded && !self.terminal;
                if is_script { Vec::new() } else { plain::farewell(farewell, &self.told) }
            }
            Style::Json => Vec::from_iter(json::farewell(farewell)),
        });
        std::mem::take(&mut self.unsent)
    }
}
