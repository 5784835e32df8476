//! The baseline: russh's own ratatui example, with a stock `Terminal` for each visitor that is
//! redrawn on each key.
//!
//! It is spared the example's one lock over all visitors and its redraw every second. It has no
//! store, and it draws with the tavern's own code, so it gains from whatever makes that faster.

use std::io::{self, Write};

use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use ratatui_crossterm::CrosstermBackend;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Pty};
use tavern::term::{Canvas, Decoder, DisplayMode};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::game::BaselineGame;
use crate::{Fault, Result};

pub type StockTerminal = Terminal<CrosstermBackend<Sink>>;

/// A terminal, and the frames that it writes.
pub fn stock_terminal(area: Rect) -> Result<(StockTerminal, UnboundedReceiver<Vec<u8>>)> {
    let (sender, frames) = unbounded_channel();
    let backend = CrosstermBackend::new(Sink { sender, frame: Vec::new() });
    let options = TerminalOptions { viewport: Viewport::Fixed(area) };
    Ok((Terminal::with_options(backend, options)?, frames))
}

pub struct Sink {
    sender: UnboundedSender<Vec<u8>>,
    frame: Vec<u8>,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.frame.is_empty() {
            // Fails only once the visitor has gone.
            let _ = self.sender.send(std::mem::take(&mut self.frame));
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Visitor {
    name: String,
    area: Rect,
    decoder: Decoder,
    seated: Option<(StockTerminal, BaselineGame)>,
}

impl Visitor {
    fn draw(&mut self) -> Result<()> {
        let (terminal, game) = self.seated.as_mut().ok_or("no session")?;
        terminal.draw(|frame| {
            let mut canvas = Canvas::new(frame.area(), DisplayMode::default());
            game.draw(&mut canvas);
            frame.render_widget(&canvas.finish().drawing, frame.area());
        })?;
        Ok(())
    }
}

impl Handler for Visitor {
    type Error = Fault;

    async fn auth_publickey(&mut self, user: &str, _: VerifiedPublicKey<'_>) -> Result<Auth> {
        self.name = user.into();
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<()> {
        reply.accept().await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        _: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        self.area = Rect::new(0, 0, columns.try_into()?, rows.try_into()?);
        Ok(session.channel_success(id)?)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<()> {
        let ((terminal, mut frames), handle) = (stock_terminal(self.area)?, session.handle());
        tokio::spawn(async move {
            while let Some(frame) = frames.recv().await {
                let _ = handle.data(id, frame).await;
            }
        });
        self.seated = Some((terminal, BaselineGame::deal(&self.name)?));
        self.draw()
    }

    async fn exec_request(&mut self, id: ChannelId, _: &[u8], session: &mut Session) -> Result<()> {
        self.shell_request(id, session).await
    }

    async fn data(&mut self, _: ChannelId, keys: &[u8], _: &mut Session) -> Result<()> {
        let (_, game) = self.seated.as_mut().ok_or("no session")?;
        self.decoder.feed(keys).iter().try_for_each(|key| game.press(key))?;
        self.draw()
    }
}
