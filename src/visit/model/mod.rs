//! What one visit knows and can do, whichever front end shows it.

mod coaching;
mod commands;
mod figures;
mod history;
mod lesson;
mod news;
mod opening;
pub mod pages;
mod recap;
mod seat;
mod social;

use std::sync::Arc;
use std::time::Duration;

pub use commands::DISPLAY_OPTIONS;
use governor::DefaultDirectRateLimiter;
pub use history::History;
pub use news::{News, advice_of, result_of};
pub use opening::Opening;
pub use recap::{Recap, Stop, cost};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::front::Order;
use crate::engine::Illegal;
use crate::lobby::{Guesses, Lobby, Notice, Presence, Puzzle};
use crate::store::{self, Traveler};
use crate::table::{Seating, StepView, TableHandle, Update};

/// A table hears at most this often that its player is pressing keys.
const STIR_EVERY: Duration = Duration::from_secs(1);

pub struct Model {
    pub lobby: Arc<Lobby>,
    pub me: Traveler,
    /// Tables at which a seat is kept for them, as of their last coming into the common room.
    pub kept: Vec<store::KeptSeat>,
    /// Once set, the visit ends with this farewell and exit status.
    pub ending: Option<(String, u32)>,
    presence: Presence,
    paces: bool,
    at: At,
    seating: Option<Arc<Seating>>,
    /// The game that is on, or the last one at this table.
    game: Option<(Arc<Seating>, Arc<StepView>)>,
    news: Vec<News>,
    /// The table has yet to tell all that followed from the last request.
    settling: bool,
    /// A hint or a review on its way.
    job: JoinSet<Result<News, Illegal>>,
    room: watch::Receiver<()>,
    /// When to look at the common room, which has changed.
    look_at: Option<Instant>,
    /// How many lines of the common room's chat have been passed on.
    heard: usize,
    stirred: Instant,
    told_of_pass: bool,
    chats: DefaultDirectRateLimiter,
    table_limit: DefaultDirectRateLimiter,
    guesses: Guesses,
}

enum At {
    /// The common room, with the story's question still to be answered.
    Door,
    Room,
    Table(TableHandle),
    Lesson(Box<lesson::Lesson>),
    /// The day's puzzle, until it is answered.
    Puzzle(Option<Arc<Puzzle>>),
}

pub enum Happening {
    /// `None` if the table has let go of this visit.
    Update(Option<Update>),
    Notice(Notice),
    Answer(Result<News, Illegal>),
    RoomChanged,
    TimeToLook,
}

impl Model {
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Whether the last command has yet to be answered in full.
    pub fn is_busy(&self) -> bool {
        self.settling || self.is_coaching()
    }

    pub fn is_coaching(&self) -> bool {
        !self.job.is_empty()
    }

    pub async fn obey(&mut self, order: Order) {
        match (order, &self.at) {
            (Order::Words(words, prompt), _) => {
                self.stir();
                let words = crate::term::text::clean(&words);
                // Boxed, so that only a command pays for the room that commands take.
                if let Err(why) = Box::pin(self.run(&words, prompt)).await {
                    self.news.push(News::Error(why.0));
                }
            }
            (Order::CaughtUp(step), At::Table(place)) => place.caught_up(step),
            (Order::CaughtUp(_), _) => {}
            (Order::Stir, _) => self.stir(),
            (Order::End(farewell, status), _) => self.ending = Some((farewell, status)),
        }
    }

    fn stir(&mut self) {
        let seating = self.seating.as_ref().filter(|seating| seating.has_other_people());
        let is_away =
            |seating: &Arc<Seating>| seating.names.me.is_some_and(|me| seating.players[me].away);
        if let (At::Table(place), Some(seating)) = (&self.at, seating)
            && (self.stirred.elapsed() > STIR_EVERY || is_away(seating))
        {
            self.stirred = Instant::now();
            place.stir();
        }
    }

    /// Waits for something to happen. Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> Happening {
        let (in_room, look_at) = (matches!(self.at, At::Door | At::Room), self.look_at);
        let update = async {
            match &mut self.at {
                At::Table(place) => place.updates.recv().await,
                _ => std::future::pending().await,
            }
        };
        let fault = |_| Err(Illegal::new("A fault in the tavern kept that from being worked out."));
        tokio::select! {
            biased;
            // First, so that a visit that has been replaced does not come back for its seat.
            Some(notice) = self.presence.notices.recv() => Happening::Notice(notice),
            update = update => Happening::Update(update),
            Some(done) = self.job.join_next() => Happening::Answer(done.unwrap_or_else(fault)),
            Ok(()) = self.room.changed(), if in_room && look_at.is_none() => Happening::RoomChanged,
            () = sleep_until(look_at.unwrap_or_else(Instant::now)), if look_at.is_some() => {
                Happening::TimeToLook
            }
        }
    }

    pub async fn absorb(&mut self, happening: Happening) {
        match happening {
            Happening::Update(Some(update)) => self.take_update(update),
            Happening::Update(None) => Box::pin(self.come_again()).await,
            Happening::Notice(Notice::Announcement(text)) => {
                self.inform(format!("From the host: {text}"))
            }
            Happening::Notice(Notice::Dismissal(farewell, status)) => {
                self.ending = Some((farewell.to_string(), status));
            }
            Happening::Answer(news) => {
                self.news.push(news.unwrap_or_else(|why| News::Error(why.0)))
            }
            Happening::RoomChanged => self.look_at = Some(Instant::now() + self.lobby.lag()),
            Happening::TimeToLook => self.look_at_room(),
        }
    }

    fn inform(&mut self, text: impl Into<String>) {
        self.news.push(News::Info(text.into()));
    }
}
