//! A stock ratatui `Terminal`, and the tavern's screens drawn whole on it for every frame.

use std::io::{self, Write};
use std::sync::Arc;

use parking_lot::Mutex;
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};
use ratatui_crossterm::CrosstermBackend;
use tavern::lobby::{Farewell, Lobby};
use tavern::term::{Canvas, Decoder, DisplayMode};
use tavern::visit::screen::{Controls, Screen};
use tavern::visit::{Front, Input, News, Order};
use tokio::time::Instant;

pub struct StockTerminal {
    terminal: Terminal<CrosstermBackend<Sink>>,
    sink: Sink,
}

impl StockTerminal {
    pub fn new(area: Rect) -> io::Result<Self> {
        let (sink, options) =
            (Sink::default(), TerminalOptions { viewport: Viewport::Fixed(area) });
        Ok(Self {
            terminal: Terminal::with_options(CrosstermBackend::new(sink.clone()), options)?,
            sink,
        })
    }

    /// Returns what the terminal wrote.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<Vec<u8>> {
        self.terminal.draw(draw)?;
        Ok(std::mem::take(&mut self.sink.0.lock()))
    }
}

#[derive(Clone, Default)]
struct Sink(Arc<Mutex<Vec<u8>>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// It draws every picture in cells, and paints and compares every cell of every frame.
pub struct StockFront {
    screen: Screen,
    decoder: Decoder,
    terminal: StockTerminal,
    /// What the terminal writes when nothing has changed. It is not sent, since it could be taken
    /// for the answer to a key.
    no_change: Vec<u8>,
}

impl StockFront {
    pub fn new(lobby: Arc<Lobby>, size: (u32, u32)) -> io::Result<Self> {
        let (screen, mut decoder) = (Screen::new(lobby, Controls::Drawn, size), Decoder::default());
        decoder.await_answers();
        let mut terminal = StockTerminal::new(screen.area())?;
        Ok(Self { no_change: terminal.draw(|_| ())?, screen, decoder, terminal })
    }
}

impl Front for StockFront {
    fn paces(&self) -> bool {
        true
    }

    fn receive(&mut self, input: Input) {
        if let Input::Bytes(bytes) = input {
            self.decoder.feed(&bytes).into_iter().for_each(|key| self.screen.press(key));
        }
    }

    fn order(&mut self, _busy: bool) -> Option<Order> {
        self.screen.order()
    }

    fn show(&mut self, news: News) {
        self.screen.show(news);
    }

    fn due(&self) -> Option<Instant> {
        self.screen.due()
    }

    fn wake(&mut self) {
        self.screen.wake();
    }

    fn has_output(&self) -> bool {
        self.screen.is_stale()
    }

    fn output(&mut self) -> Vec<u8> {
        let written = self.terminal.draw(|stock| {
            let (frame, _) = self.screen.draw(Canvas::new(stock.area(), DisplayMode::default()));
            stock.render_widget(&frame.drawing, stock.area());
            if let Some(field) = frame.field {
                stock.set_cursor_position(field.caret);
            }
        });
        written.ok().filter(|bytes| *bytes != self.no_change).unwrap_or_default()
    }

    fn part(&mut self, _: &Farewell) -> Vec<u8> {
        Vec::new()
    }
}
