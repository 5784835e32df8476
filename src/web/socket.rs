//! A WebSocket with the limits of an SSH session: it carries a visit's input and output, and is
//! closed if its client stops reading or stops answering.

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use futures_util::SinkExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at, timeout};

use crate::config::Limits;
use crate::visit::Input;

/// As over SSH: a client that answers none of three pings is gone.
const KEEPALIVE: Duration = Duration::from_secs(30);
const UNANSWERED: u8 = 3;
/// How long the last messages may take.
const PARTING: Duration = Duration::from_secs(10);
/// A message must be held whole before it can be refused, so one of more than this many times
/// `line_bytes` ends the visit.
const OVERSIZE: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Protocol {
    /// That of the tavern's own page.
    Page,
    Json,
}

/// Why a socket carries no more.
#[derive(Debug, PartialEq)]
pub enum Broken {
    Closed,
    /// A message was far too long, or was no message at all.
    Unreadable,
    Stalled,
    Silent,
}

pub struct Socket {
    pub protocol: Protocol,
    socket: WebSocket,
    stalled: Duration,
}

impl Socket {
    pub fn limited(upgrade: WebSocketUpgrade, limits: &Limits) -> WebSocketUpgrade {
        let longest = limits.line_bytes.count().max(1024).saturating_mul(OVERSIZE);
        upgrade.read_buffer_size(1024).max_message_size(longest).max_frame_size(longest)
    }

    pub fn new(socket: WebSocket, protocol: Protocol, limits: &Limits) -> Self {
        Self { protocol, socket, stalled: limits.stalled_seconds.seconds() }
    }

    /// `None` if it is anything but text.
    pub async fn first_message(&mut self) -> Option<String> {
        match self.socket.recv().await?.ok()? {
            Message::Text(text) => Some(text.as_str().into()),
            _ => None,
        }
    }

    /// Passes messages both ways. Returns `Ok` once the visit has ended and its output is sent.
    pub async fn carry(
        &mut self,
        input: mpsc::Sender<Input>,
        mut output: mpsc::Receiver<Vec<u8>>,
    ) -> Result<(), Broken> {
        let (mut pings, mut unanswered) = (interval_at(Instant::now() + KEEPALIVE, KEEPALIVE), 0);
        pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                lines = output.recv() => match lines {
                    Some(lines) => self.send(messages(&lines)).await?,
                    None => return Ok(()),
                },
                message = self.socket.recv() => {
                    unanswered = 0;
                    let message = message.ok_or(Broken::Closed)?.map_err(|_| Broken::Unreadable)?;
                    self.take(message, &input).await?;
                }
                _ = pings.tick() => {
                    if unanswered == UNANSWERED {
                        return Err(Broken::Silent);
                    }
                    unanswered += 1;
                    self.send([Message::Ping(Default::default())]).await?;
                }
            }
        }
    }

    /// Sends the last lines, and waits for the client to close too, so that it has read them.
    pub async fn close(mut self, lines: &[u8]) {
        let closing = async {
            self.send(messages(lines).chain([Message::Close(None)])).await.ok()?;
            while self.socket.recv().await?.is_ok() {}
            Some(())
        };
        let _ = timeout(PARTING, closing).await;
    }

    async fn take(&mut self, message: Message, input: &mpsc::Sender<Input>) -> Result<(), Broken> {
        match message {
            // A page cannot send a ping, so it asks in this way whether the line is up.
            Message::Text(text) if text.is_empty() && self.protocol == Protocol::Page => {
                self.send([Message::Text(text)]).await
            }
            Message::Text(_) | Message::Binary(_) => {
                // One message is one line, however its JSON is laid out.
                let unbroken = |byte| if matches!(byte, b'\r' | b'\n') { b' ' } else { byte };
                let line = message.into_data().into_iter().map(unbroken).chain([b'\n']);
                // Waits for the visit, which always reads: that is the brake on a flood.
                let _ = input.send(Input::Bytes(line.collect())).await;
                Ok(())
            }
            // The library has queued the answer, which must go before any more is read.
            Message::Ping(_) => self.send([]).await,
            Message::Pong(_) => Ok(()),
            Message::Close(_) => Err(Broken::Closed),
        }
    }

    async fn send(&mut self, messages: impl IntoIterator<Item = Message>) -> Result<(), Broken> {
        let sending = async {
            for message in messages {
                self.socket.feed(message).await?;
            }
            self.socket.flush().await
        };
        timeout(self.stalled, sending)
            .await
            .map_err(|_| Broken::Stalled)?
            .map_err(|_| Broken::Closed)
    }
}

fn messages(lines: &[u8]) -> impl Iterator<Item = Message> + use<> {
    Vec::from_iter(String::from_utf8_lossy(lines).lines().map(Message::text)).into_iter()
}
