//! What a visit may ask of a table.

use tokio::sync::{mpsc, oneshot};

use super::Update;
use crate::engine::{Illegal, Settings};
use crate::erased::{GameEntry, SeatKnowledge};
use crate::store::TravelerId;

/// Tells apart two visits of one traveler, of which the old one may still have a word to say.
pub type VisitId = u64;
pub type Reply<T> = oneshot::Sender<Result<T, Illegal>>;

/// Somebody who comes up to a table.
#[derive(Clone)]
pub struct Visitor {
    pub visit: VisitId,
    pub traveler: TravelerId,
    pub name: String,
    /// They are on a screen, which takes its time to show each step.
    pub paces: bool,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Wants {
    Seat,
    /// Those who have a seat there get it back.
    Watch,
    /// A seat if one is to be had, and otherwise to watch.
    Either,
    /// To deal at once, at a table that they have just opened.
    Start,
}

pub enum Ask {
    Move {
        words: String,
        prompt: Option<u64>,
    },
    Start,
    Again,
    Sit,
    Add(String),
    Remove(String),
    Set(Vec<String>),
    Next(&'static GameEntry, Settings),
    Resign,
    Leave,
    /// A bot for the seat with this handle, or for all who are away.
    Warm(Option<String>),
    Say(String),
    Rename(String),
}

pub(super) enum Message {
    Come(Visitor, Wants, mpsc::Sender<Update>, Reply<()>),
    Ask(VisitId, Ask, Reply<()>),
    Hint(VisitId, Reply<SeatKnowledge>),
    /// The screen has shown everything up to this step.
    CaughtUp(VisitId, usize),
    Stir(VisitId),
    Gone {
        visit: VisitId,
        for_good: bool,
    },
}

/// A visit's hold on a table. Dropping it is what a dropped line does: the seat is kept.
pub struct TableHandle {
    pub(super) visit: VisitId,
    pub(super) table: mpsc::UnboundedSender<Message>,
    pub code: String,
    /// Ends if the table does, or if the visit falls so far behind that it needs a fresh view.
    pub updates: mpsc::Receiver<Update>,
    /// The traveler could never come back, so no seat need wait for them.
    pub for_good: bool,
}

impl TableHandle {
    /// Returns once the request is stored and its updates are queued.
    pub async fn ask(&self, ask: Ask) -> Result<(), Illegal> {
        self.request(|reply| Message::Ask(self.visit, ask, reply)).await
    }

    /// What the seat knows, for a hint. From here on the game is not rated.
    pub async fn consult(&self) -> Result<SeatKnowledge, Illegal> {
        self.request(|reply| Message::Hint(self.visit, reply)).await
    }

    pub fn caught_up(&self, step: usize) {
        let _ = self.table.send(Message::CaughtUp(self.visit, step));
    }

    /// Shows that the traveler is at their keys.
    pub fn stir(&self) {
        let _ = self.table.send(Message::Stir(self.visit));
    }

    async fn request<T>(&self, message: impl FnOnce(Reply<T>) -> Message) -> Result<T, Illegal> {
        let (reply, answer) = oneshot::channel();
        let _ = self.table.send(message(reply));
        answer.await.unwrap_or_else(|_| Err(Illegal::new("The table did not hear that.")))
    }
}

impl Drop for TableHandle {
    fn drop(&mut self) {
        let _ = self.table.send(Message::Gone { visit: self.visit, for_good: self.for_good });
    }
}
