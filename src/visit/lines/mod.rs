//! The two front ends that deal in lines: plain words, and JSON.

mod json;
mod plain;
mod reader;

use std::sync::Arc;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
pub use json::read as read_json;
pub use reader::{Line, Reader};
use tokio::time::Instant;

use super::Input;
use super::front::{Front, Order};
use super::model::{Model, News};
use crate::config::Limits;
use crate::table::Seating;

/// The next line is not read while this much of the answers is still to be sent.
const UNSENT: usize = 16 * 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    Json,
}

pub struct Lines {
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

/// What has been said already, so that it is not said twice.
#[derive(Default)]
struct Told {
    seating: Option<Arc<Seating>>,
    prompt: Option<u64>,
}

impl Lines {
    pub fn new(style: Style, terminal: bool, limits: &Limits) -> Self {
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
        }
    }

    fn write(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.unsent.extend(line.as_bytes());
            self.unsent.extend(if self.terminal { &b"\r\n"[..] } else { b"\n" });
        }
    }

    fn next_words(&mut self) -> Option<Result<Order, String>> {
        let line = match self.reader.next_line()? {
            Line::Text(line) => line,
            Line::TooLong(most) => {
                return Some(Err(format!(
                    "That line is too long. One holds at most {most} bytes."
                )));
            }
        };
        if let Err(early) = self.pace.check() {
            self.paused_until =
                Some(Instant::now() + early.wait_time_from(self.pace.clock().now()));
        }
        Some(match self.style {
            Style::Plain => Ok(Order::Words(line, None)),
            Style::Json => read_json(&line).map(|(words, prompt)| Order::Words(words, prompt)),
        })
    }
}

impl Front for Lines {
    fn paces(&self) -> bool {
        false
    }

    fn receive(&mut self, input: Input, _model: &Model) {
        match input {
            Input::Bytes(bytes) if self.terminal => {
                let echo = self.reader.type_in(&bytes);
                self.unsent.extend(echo.into_iter().filter(|_| self.style == Style::Plain));
            }
            Input::Bytes(bytes) => self.reader.feed(&bytes),
            Input::Resize(..) => {}
            Input::End => self.reader.end(),
        }
    }

    fn order(&mut self, model: &Model) -> Option<Order> {
        if self.stalled {
            self.unsent = Vec::new();
            return Some(Order::End(
                "You were not reading, so the visit has ended. Your game is kept.".into(),
                1,
            ));
        }
        if self.reader.overflowed() {
            return Some(Order::End(
                "Too many lines came before their answers were read.".into(),
                1,
            ));
        }
        while !model.is_busy() && self.paused_until.is_none() && self.unsent.len() < UNSENT {
            match self.next_words() {
                Some(Ok(order)) => return Some(order),
                Some(Err(why)) => self.show(News::Error(why), model),
                None => return self.reader.has_ended().then(|| Order::End(String::new(), 0)),
            }
        }
        None
    }

    fn show(&mut self, news: News, model: &Model) {
        let bell = self.terminal && model.me.profile.display.get("bell") != Some("off");
        let asked = self.told.prompt;
        self.stalled |= self.unsent.len() > self.most_unsent;
        let lines = match self.style {
            Style::Plain => plain::tell(&news, &self.told, model),
            Style::Json => {
                json::tell(&news, &self.told, model).iter().map(|line| line.to_string()).collect()
            }
        };
        self.write(lines);
        match news {
            News::Seating(seating) => self.told.seating = Some(seating),
            News::StepView(step_view) => {
                self.told.prompt = step_view.prompt.as_ref().map(|prompt| prompt.id)
            }
            News::Left => self.told = Told::default(),
            _ => {}
        }
        let among_people =
            self.told.seating.as_ref().is_some_and(|seating| seating.has_other_people());
        if bell
            && among_people
            && self.style == Style::Plain
            && asked.is_none()
            && self.told.prompt.is_some()
        {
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

    fn output(&mut self, _model: &Model) -> Vec<u8> {
        std::mem::take(&mut self.unsent)
    }

    fn part(&mut self, farewell: &str, status: u32) -> Vec<u8> {
        let line = match self.style {
            Style::Plain => farewell.into(),
            Style::Json => {
                json::text(if status == 0 { "info" } else { "error" }, farewell).to_string()
            }
        };
        self.write(Some(line).filter(|_| !farewell.is_empty()));
        std::mem::take(&mut self.unsent)
    }
}
