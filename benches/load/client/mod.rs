//! The clients of both doors. Every server meets the same ones, with the same options.

mod ssh;
mod web;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tavern::ssh::PIECE;
use tavern::term::Key;
use tokio::time::{timeout, timeout_at};

pub use self::ssh::{Connection, Traveler};
pub use self::web::Browser;
use crate::Result;
use crate::mix::Device;

pub const YOUR_TURN: &str = "Your turn";
const TIMEOUT: Duration = Duration::from_secs(60);
const NEXT_PIECE_WITHIN: Duration = Duration::from_millis(100);

/// Where a server listens.
#[derive(Clone, Copy)]
pub struct Doors {
    pub ssh: SocketAddr,
    pub web: SocketAddr,
}

/// A newcomer at either door. Each session that they open takes over from the last.
pub enum Client {
    Ssh(Connection),
    Web(Browser),
}

impl Client {
    pub async fn new(doors: Doors, device: Device) -> Result<Self> {
        Ok(match device.is_web() {
            true => Self::Web(Browser::new(doors.web)),
            false => Self::Ssh(Traveler::new()?.connect(doors.ssh).await?),
        })
    }

    pub async fn json(&self) -> Result<Session> {
        match self {
            Self::Ssh(connection) => connection.run("json").await,
            Self::Web(browser) => browser.json().await,
        }
    }

    pub async fn screen(&self, device: Device) -> Result<Session> {
        match self {
            Self::Ssh(connection) => connection.screen("", device.size).await,
            Self::Web(browser) => browser.page(device.size).await,
        }
    }
}

pub struct Session {
    wire: Wire,
    unread: Vec<u8>,
}

enum Wire {
    Ssh(ssh::Channel),
    Web(Box<web::Socket>),
}

impl Session {
    fn over(wire: Wire) -> Self {
        Self { wire, unread: Vec::new() }
    }

    pub async fn send(&mut self, text: &str) -> Result<()> {
        match &mut self.wire {
            Wire::Ssh(channel) => channel.send(text).await,
            Wire::Web(socket) => socket.send(text),
        }
    }

    pub async fn press(&mut self, keys: &[Key]) -> Result<()> {
        match &mut self.wire {
            Wire::Ssh(channel) => channel.press(keys).await,
            Wire::Web(socket) => keys.iter().try_for_each(|key| socket.press(key)),
        }
    }

    /// The next packet or message, however long that takes. Nothing is lost if this is cancelled.
    pub async fn wait(&mut self) -> Result<Vec<u8>> {
        match &mut self.wire {
            Wire::Ssh(channel) => channel.receive().await,
            Wire::Web(socket) => socket.receive().await,
        }
    }

    /// The same, for one that must come.
    pub async fn packet(&mut self) -> Result<Vec<u8>> {
        timeout(TIMEOUT, self.wait()).await.map_err(|_| "a server fell silent")?
    }

    /// The packets of one frame for a terminal, if it begins in time.
    pub async fn frame_within(&mut self, mut patience: Duration) -> Result<Option<Vec<u8>>> {
        let mut frame = Vec::new();
        while frame.len().is_multiple_of(PIECE) {
            let Ok(packet) = timeout(patience, self.wait()).await else { break };
            frame.extend(packet?);
            patience = NEXT_PIECE_WITHIN;
        }
        Ok(Some(frame).filter(|frame| !frame.is_empty()))
    }

    pub async fn frame(&mut self) -> Result<Vec<u8>> {
        Ok(self.frame_within(TIMEOUT).await?.ok_or("a server fell silent")?)
    }

    /// Reads on to `text`, which may lie across two packets.
    pub async fn see(&mut self, text: &str) -> Result<()> {
        let mut seen = Vec::new();
        while !String::from_utf8_lossy(&seen).contains(text) {
            seen.drain(..seen.len().saturating_sub(text.len()));
            seen.extend(self.packet().await.map_err(|fault| format!("no {text:?}: {fault}"))?);
        }
        Ok(())
    }

    /// Throws away what comes until then, so that none of it is taken for the answer to a key.
    pub async fn rest_until(&mut self, then: Instant) -> Result<()> {
        while let Ok(packet) = timeout_at(then.into(), self.wait()).await {
            packet?;
        }
        Ok(())
    }

    /// Reads until nothing has come for so long. Returns how many bytes came.
    pub async fn drain(&mut self, silence: Duration) -> Result<usize> {
        let mut bytes = 0;
        while let Ok(packet) = timeout(silence, self.wait()).await {
            bytes += packet?.len();
        }
        Ok(bytes)
    }

    /// Presses an arrow, and times the first packet that follows.
    pub async fn time_a_key(&mut self) -> Result<Duration> {
        let pressed = Instant::now();
        self.press(&[Key::Right]).await?;
        self.packet().await?;
        Ok(pressed.elapsed())
    }

    /// Sends words in the JSON protocol.
    pub async fn command(&mut self, words: &str) -> Result<()> {
        self.send(&format!("{}\n", json!({ "do": words }))).await
    }

    /// The next line of the JSON protocol that is of one of these types.
    pub async fn expect(&mut self, types: &[&str]) -> Result<Value> {
        loop {
            let line = self.line().await?;
            if types.iter().any(|wanted| line["type"] == *wanted) {
                return Ok(line);
            } else if line["type"] == "error" {
                return Err(format!("the tavern refused: {}", line["text"]).into());
            }
        }
    }

    pub async fn line(&mut self) -> Result<Value> {
        if matches!(self.wire, Wire::Web(_)) {
            return Ok(serde_json::from_slice(&self.packet().await?)?);
        }
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                return Ok(serde_json::from_slice(self.unread.drain(..=end).as_slice())?);
            }
            let packet = self.packet().await?;
            self.unread.extend(packet);
        }
    }

    /// Reads on until the server ends the session, as it does once another has taken over.
    pub async fn end(mut self) {
        while self.packet().await.is_ok() {}
    }
}
