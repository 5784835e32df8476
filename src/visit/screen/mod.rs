//! The front end that draws. This file is its terminal: modes, size, keys in and frames out. What
//! is shown, and what the keys do, is [`ui`].

mod actions;
mod chrome;
mod door;
mod gathering;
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
mod ui;

use std::cell::RefCell;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tokio::time::Instant;
use ui::Ui;

use super::front::{Front, Order};
use super::model::{Model, News};
use super::{Input, Terminal};
use crate::config::Config;
use crate::term::{Canvas, Colours, Decoder, DisplayMode, Encoder, Key};

const LARGEST: (u32, u32) = (500, 200);
/// The alternate screen, no cursor, and pastes in brackets.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h";
const LEAVE: &[u8] = b"\x1b[0m\x1b[2J\x1b[H\x1b[?2004l\x1b[?25h\x1b[?1049l";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";
/// Off, and on.
const MOUSE: [&[u8]; 2] = [b"\x1b[?1006l\x1b[?1000l", b"\x1b[?1000h\x1b[?1006h"];

thread_local! {
    /// One frame for each thread. A visit keeps only a compact copy of what it last sent.
    static FRAME: RefCell<Buffer> = RefCell::default();
}

pub struct Screen {
    ui: Ui,
    decoder: Decoder,
    /// When an unfinished key counts as it stands.
    flush_at: Option<Instant>,
    keys: std::collections::VecDeque<Key>,
    /// When the last of them came. They may be handled much later, behind a slow disk.
    keys_came: Instant,
    key_limit: DefaultDirectRateLimiter,
    encoder: Encoder,
    area: Rect,
    /// A size that has been asked for, and the earliest that the next may be taken.
    resize: (Option<Rect>, Instant),
    resize_every: Duration,
    /// What the client's environment asks for, where the traveler has not chosen.
    colours: Colours,
    entered: bool,
    mouse: bool,
    wiped: bool,
    stale: bool,
}

impl Screen {
    pub fn new(terminal: &Terminal, config: &Config) -> Self {
        Self {
            ui: Ui::new(config),
            decoder: Decoder::default(),
            flush_at: None,
            keys: Default::default(),
            keys_came: Instant::now(),
            key_limit: RateLimiter::direct(Quota::per_second(config.limits.inputs_per_second.0)),
            encoder: Encoder::for_terminal(&terminal.kind),
            area: sized(terminal.size, Rect::new(0, 0, 80, 24)),
            resize: (None, Instant::now()),
            resize_every: Duration::from_secs(1) / config.limits.resizes_per_second.0.get(),
            colours: terminal.colours.unwrap_or_default(),
            entered: false,
            mouse: false,
            wiped: true,
            stale: true,
        }
    }

    fn repaint(&mut self) {
        self.encoder.forget();
        (self.wiped, self.stale) = (true, true);
    }

    fn mode(&self, model: &Model) -> DisplayMode {
        let display = &model.me.profile.display;
        let colours = match display.get("colours") {
            Some("true") => Colours::True,
            Some("256") => Colours::Indexed,
            Some("16") => Colours::Basic,
            Some("none") => Colours::None,
            _ => self.colours,
        };
        DisplayMode { colours, ascii: display.flag("ascii") }
    }
}

/// RFC 4254, 6.2: a dimension of zero is to be ignored.
fn sized((columns, rows): (u32, u32), before: Rect) -> Rect {
    let side = |new: u32, most: u32, old: u16| if new == 0 { old } else { new.min(most) as u16 };
    Rect::new(0, 0, side(columns, LARGEST.0, before.width), side(rows, LARGEST.1, before.height))
}

impl Front for Screen {
    fn paces(&self) -> bool {
        true
    }

    fn receive(&mut self, input: Input, _model: &Model) {
        match input {
            Input::Bytes(bytes) => {
                let allowed = |key: &Key| {
                    matches!(key, Key::Ctrl('c' | 'd')) || self.key_limit.check().is_ok()
                };
                self.keys.extend(self.decoder.feed(&bytes).into_iter().filter(allowed));
                self.keys_came = Instant::now();
                self.flush_at = self.decoder.patience().map(|wait| self.keys_came + wait);
            }
            Input::Resize(columns, rows) => {
                self.resize.0 = Some(sized((columns, rows), self.resize.0.unwrap_or(self.area)));
                self.wake();
            }
            Input::End => self.keys.push_back(Key::Ctrl('d')),
        }
    }

    /// Keys that came together are all acted on before the one frame that answers them.
    fn order(&mut self, model: &Model) -> Option<Order> {
        loop {
            if let Some(order) = self.ui.orders.pop_front() {
                return Some(order);
            }
            let Some(key) = self.keys.pop_front() else {
                self.keys.shrink_to(4);
                return None;
            };
            if key == Key::Ctrl('l') {
                self.repaint();
            } else {
                self.ui.press(key, self.keys_came, self.area, model);
                self.stale = true;
            }
        }
    }

    fn show(&mut self, news: News, model: &Model) {
        self.stale = true;
        self.ui.take(news, model);
    }

    fn due(&self) -> Option<Instant> {
        let resize = self.resize.0.map(|_| self.resize.1);
        [self.flush_at, resize, self.ui.due()].into_iter().flatten().min()
    }

    fn wake(&mut self) {
        let now = Instant::now();
        if self.flush_at.take_if(|at| *at <= now).is_some() {
            self.keys.extend(self.decoder.flush());
        }
        if let Some(area) = self.resize.0.take_if(|_| self.resize.1 <= now) {
            (self.area, self.resize.1) = (area, now + self.resize_every);
            self.repaint();
        }
        self.ui.wake();
        self.stale = true;
    }

    fn has_output(&self) -> bool {
        self.stale
    }

    fn output(&mut self, model: &Model) -> Vec<u8> {
        let (mut out, mode, display) = (Vec::new(), self.mode(model), &model.me.profile.display);
        if !std::mem::replace(&mut self.entered, true) {
            out.extend(ENTER);
        }
        if std::mem::replace(&mut self.mouse, display.flag("mouse")) != self.mouse {
            out.extend(MOUSE[usize::from(self.mouse)]);
        }
        if std::mem::take(&mut self.wiped) {
            out.extend(CLEAR);
        }
        FRAME.with_borrow_mut(|frame| {
            frame.resize(self.area);
            let mut canvas = Canvas::new(frame, mode);
            self.ui.draw(&mut canvas, model);
            self.encoder.frame(frame, mode, &mut out);
        });
        if std::mem::take(&mut self.ui.bell) && display.get("bell") != Some("off") {
            out.push(b'\x07');
        }
        self.stale = false;
        out
    }

    fn part(&mut self, farewell: &str, _status: u32) -> Vec<u8> {
        let mouse = if self.mouse { MOUSE[0] } else { b"" };
        let leave = if self.entered { LEAVE } else { b"" };
        [mouse, leave, farewell.replace('\n', "\r\n").as_bytes(), b"\r\n"].concat()
    }
}
