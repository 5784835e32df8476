//! Following the common room: noticing that it has changed, and reading its chat.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::lobby::Lobby;
use crate::table::Chat;

pub struct RoomFeed {
    changes: watch::Receiver<()>,
    /// When to look at the room, which has changed.
    look_at: Option<Instant>,
    /// How many lines of its chat have been read.
    heard: usize,
}

impl RoomFeed {
    /// Starts from now: what was said before is not heard.
    pub fn new(lobby: &Lobby) -> Self {
        let heard = lobby.room.chat_since(usize::MAX).1;
        Self { changes: lobby.tables.stirred.subscribe(), look_at: None, heard }
    }

    /// Waits until it is time to look again. Nothing is lost if this is cancelled.
    pub async fn changed(&mut self, lobby: &Lobby) {
        if self.look_at.is_none() && self.changes.changed().await.is_ok() {
            self.look_at = Some(Instant::now() + lobby.room.lag());
        }
        match self.look_at {
            Some(time) => sleep_until(time).await,
            None => std::future::pending().await,
        }
    }

    /// Returns the lines of chat that are new.
    pub fn look(&mut self, lobby: &Lobby) -> Vec<Arc<Chat>> {
        self.changes.mark_unchanged();
        let (chat, heard) = lobby.room.chat_since(self.heard);
        (self.heard, self.look_at) = (heard, None);
        chat
    }
}
