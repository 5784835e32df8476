//! A visit's side of a table: asking it, and hearing from it.

use std::time::Duration;

use tokio::time::Instant;

use crate::engine::Refusal;
use crate::table::{Ask, Seating, TableHandle, Update};

/// A table hears at most this often that its player is pressing keys.
const STIR_EVERY: Duration = Duration::from_secs(1);

pub struct AtTable {
    pub handle: TableHandle,
    /// The table has yet to tell all that followed from the last request.
    settling: bool,
    stirred: Instant,
}

impl AtTable {
    pub fn new(handle: TableHandle) -> Self {
        Self { handle, settling: true, stirred: Instant::now() }
    }

    pub fn is_settling(&self) -> bool {
        self.settling
    }

    pub fn note_settled(&mut self) {
        self.settling = false;
    }

    pub async fn ask(&mut self, ask: Ask) -> Result<(), Refusal> {
        self.handle.ask(ask).await?;
        self.settling = true;
        Ok(())
    }

    /// An update that is waiting already.
    pub fn waiting_update(&mut self) -> Option<Update> {
        self.handle.updates.try_recv().ok()
    }

    /// Tells a table of people that the visitor is working on a move: at once if they show as away.
    pub fn stir(&mut self, seating: &Seating) {
        let is_away = seating.names.me.is_some_and(|me| seating.players[me].away);
        if seating.has_other_people() && (is_away || self.stirred.elapsed() > STIR_EVERY) {
            self.stirred = Instant::now();
            self.handle.note_activity();
        }
    }
}
