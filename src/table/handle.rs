//! What a visit may ask of a table.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

use super::update::{Declined, Update};
use crate::engine::{Refusal, Settings};
use crate::erased::{GameEntry, SeatKnowledge};
use crate::store::{Erasure, Fault, Person, SecretHash, TravelerId};

/// Tells apart two visits of one traveler, since the older may still have messages on their way.
pub type VisitId = u64;
pub type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

/// A visit that comes to a table.
#[derive(Clone)]
pub struct Visitor {
    pub visit: VisitId,
    pub traveler: TravelerId,
    pub name: String,
    /// They have no key, so their seat may be claimed while their line is down.
    pub guest: bool,
    pub program: bool,
    pub address: IpAddr,
    /// They are on a screen, which takes its time to show each step.
    pub paces: bool,
}

impl Visitor {
    /// As they would have a place.
    pub fn person(&self) -> Person {
        Person { program: self.program, ..Person::new(self.traveler, &self.name, self.guest) }
    }
}

/// What a visitor comes for. One who has a seat there always gets it back.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Wants {
    Seat,
    Watch,
    /// A seat if one is free, and otherwise to watch.
    Either,
    /// The seat that a personal invitation keeps. This spends the invitation.
    Invited(SecretHash),
}

/// A name in a request is a name or a handle, in any letter case.
pub enum Ask {
    Move {
        words: String,
        /// The move is refused if this prompt has passed.
        prompt: Option<u64>,
    },
    Resign,
    CallOff,
    /// A bot for this seat, or for all who are away.
    Warm(Option<String>),

    /// Takes a seat, or takes one's own back from the bot that keeps it warm.
    Sit,
    /// Gets up. A seat in a game is kept, and so is the owner's.
    Leave,
    Say(String),
    Rename(String),
    /// The visitor now is, or no longer is, a program.
    Program(bool),
    Again,
    Propose(&'static GameEntry, Settings),
    Claim(String),
    Allow(String),
    Deny(String),

    Start,
    Add(String),
    /// Keeps a seat for a program that is in, and challenges it.
    AddProgram(Person),
    Remove(String),
    Set(Vec<String>),
    Next(&'static GameEntry, Settings),
    /// Turns the table to the game that was proposed.
    Accept,
    Kick(String),
    Lock(bool),
    /// With a code that no table has had.
    Recode(String),
    Invite {
        name: String,
        hash: SecretHash,
        /// A traveler has that name, which only a study allows.
        name_is_taken: bool,
    },
}

/// What is large is boxed, since a channel keeps room for 32 messages.
pub(super) enum Message {
    Arrive(Box<Arrival>, Reply<()>),
    /// From one who is challenged to the table with this code, and need not be at it.
    Decline(String, TravelerId, Reply<Declined>),
    Erase(Arc<Erasure>, oneshot::Sender<Result<(), Fault>>),
    Ask(VisitId, Box<Ask>, Reply<()>),
    Hint(VisitId, Reply<SeatKnowledge>),
    CaughtUp(VisitId, usize),
    Active(VisitId),
    Pause(VisitId, bool),
    Gone(VisitId),
}

pub(super) struct Arrival {
    /// The code that they came by, which the table may have given up since.
    pub code: String,
    pub visitor: Visitor,
    pub wants: Wants,
    pub updates: mpsc::Sender<Update>,
}

/// A visit's connection to a table. Dropping it is what a dropped line does: the seat is kept.
pub struct TableHandle {
    pub(super) visit: VisitId,
    pub(super) table: mpsc::UnboundedSender<Message>,
    /// Ends if the table does, or if the visit falls so far behind that it needs a fresh view.
    pub updates: mpsc::Receiver<Update>,
}

impl TableHandle {
    /// Returns once the request is stored and its updates are queued.
    pub async fn ask(&self, ask: Ask) -> Result<(), Refusal> {
        self.request(|reply| Message::Ask(self.visit, Box::new(ask), reply)).await
    }

    /// What the seat knows, for a hint. [`Seating::hint`](super::Seating::hint) gives the cost.
    pub async fn consult(&self) -> Result<SeatKnowledge, Refusal> {
        self.request(|reply| Message::Hint(self.visit, reply)).await
    }

    /// The screen has shown everything up to this step.
    pub fn caught_up(&self, step: usize) {
        self.notify(Message::CaughtUp(self.visit, step));
    }

    /// The player is working on a move, and so is not away. Not for chat, or for looking around.
    pub fn note_activity(&self) {
        self.notify(Message::Active(self.visit));
    }

    /// Something covers the board, or no longer does. For a player alone with bots the clock stops.
    pub fn pause(&self, paused: bool) {
        self.notify(Message::Pause(self.visit, paused));
    }

    /// If the table has ended, the visit learns of it when `updates` does.
    fn notify(&self, message: Message) {
        let _ = self.table.send(message);
    }

    async fn request<T>(&self, message: impl FnOnce(Reply<T>) -> Message) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.notify(message(reply));
        answer.await.unwrap_or_else(|_| Err(Refusal::internal("The table did not hear that.")))
    }
}

impl Drop for TableHandle {
    fn drop(&mut self) {
        self.notify(Message::Gone(self.visit));
    }
}
