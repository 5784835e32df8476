//! The screen in a terminal: bytes in, ANSI out.

use std::sync::Arc;

use ratatui::layout::Rect;
use tokio::time::Instant;

use super::router::Screen;
use super::viewport::Controls;
use crate::lobby::{Farewell, Lobby};
use crate::term::{Canvas, Colours, Decoder, DisplayMode, Encoder, Key, with_buffer};
use crate::visit::front::{Front, Input, Order};
use crate::visit::news::News;

/// The alternate screen, no cursor, and pastes in brackets.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h";
const LEAVE: &[u8] = b"\x1b[0m\x1b[2J\x1b[H\x1b[?2004l\x1b[?25h\x1b[?1049l";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";
/// Off, and on.
const MOUSE: [&[u8]; 2] = [b"\x1b[?1006l\x1b[?1000l", b"\x1b[?1000h\x1b[?1006h"];

#[derive(Clone, Default)]
pub struct Terminal {
    /// `TERM`.
    pub kind: String,
    /// Columns and rows, as the client claims them.
    pub size: (u32, u32),
    /// What `NO_COLOR` or `COLORTERM` asks for.
    pub colours: Option<Colours>,
}

pub struct TerminalFront {
    screen: Screen,
    decoder: Decoder,
    /// When an unfinished key counts as it stands.
    flush_at: Option<Instant>,
    encoder: Encoder,
    /// What the client's environment asks for, where the traveler has not chosen.
    colours: Colours,
    entered: bool,
    mouse: bool,
    /// The area of the last frame. `None` if the terminal must be painted anew.
    painted: Option<Rect>,
    way_back: Option<String>,
}

impl TerminalFront {
    pub fn new(lobby: Arc<Lobby>, terminal: &Terminal) -> Self {
        Self {
            screen: Screen::new(lobby, Controls::Drawn, terminal.size),
            decoder: Decoder::default(),
            flush_at: None,
            encoder: Encoder::for_terminal(&terminal.kind),
            colours: terminal.colours.unwrap_or_default(),
            entered: false,
            mouse: false,
            painted: None,
            way_back: None,
        }
    }

    fn press(&mut self, keys: Vec<Key>) {
        for key in keys {
            match key {
                Key::Ctrl('l') => self.painted = None,
                key => self.screen.press(key),
            }
        }
    }

    fn mode(&self) -> DisplayMode {
        let display = self.screen.display();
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

impl Front for TerminalFront {
    fn paces(&self) -> bool {
        true
    }

    fn receive(&mut self, input: Input) {
        match input {
            Input::Bytes(bytes) => {
                let keys = self.decoder.feed(&bytes);
                self.press(keys);
                self.flush_at = self.decoder.patience().map(|wait| Instant::now() + wait);
            }
            Input::Resize(columns, rows) => {
                self.screen.resize(columns, rows);
                self.painted = None;
            }
            Input::End => self.press(vec![Key::Ctrl('d')]),
        }
    }

    fn order(&mut self, _busy: bool) -> Option<Order> {
        self.screen.order()
    }

    fn show(&mut self, news: News) {
        if let News::WayBack(pass) = &news {
            self.way_back = Some(pass.link.ssh.clone());
        }
        self.screen.show(news);
    }

    fn due(&self) -> Option<Instant> {
        self.flush_at.into_iter().chain(self.screen.due()).min()
    }

    fn wake(&mut self) {
        if self.flush_at.take_if(|at| *at <= Instant::now()).is_some() {
            let keys = self.decoder.flush().into_iter().collect();
            self.press(keys);
        }
        self.screen.wake();
    }

    fn has_output(&self) -> bool {
        self.screen.is_stale() || self.painted.is_none()
    }

    fn output(&mut self) -> Vec<u8> {
        let (mut out, mode, display) = (Vec::new(), self.mode(), self.screen.display());
        if !std::mem::replace(&mut self.entered, true) {
            out.extend(ENTER);
        }
        if std::mem::replace(&mut self.mouse, display.flag("mouse")) != self.mouse {
            out.extend(MOUSE[usize::from(self.mouse)]);
        }
        let area = self.screen.area();
        if self.painted.replace(area) != Some(area) {
            self.encoder.forget();
            out.extend(CLEAR);
        }
        let status = with_buffer(area, |buffer| {
            let (frame, status) = self.screen.draw(Canvas::new(buffer, mode));
            self.encoder.frame(frame.cells, mode, &mut out);
            status
        });
        out.extend(status.ring.then_some(b'\x07'));
        out
    }

    fn part(&mut self, farewell: &Farewell) -> Vec<u8> {
        let way_back = self.way_back.iter().map(|ssh| format!("\nThis brings you back:\n{ssh}"));
        let farewell = farewell.text.clone() + &String::from_iter(way_back);
        let mouse = if self.mouse { MOUSE[0] } else { b"" };
        let leave = if self.entered { LEAVE } else { b"" };
        [mouse, leave, farewell.replace('\n', "\r\n").as_bytes(), b"\r\n"].concat()
    }
}
