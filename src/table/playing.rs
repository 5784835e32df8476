//! A game under way: people's moves, bots' moves and the clock.

use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::game::{Attempt, Match};
use super::handle::VisitId;
use super::{Table, Update, Visitor};
use crate::engine::{Illegal, Json, Seat};
use crate::erased::{BotEntry, BotMove, SeatKnowledge};
use crate::store::{Fault, TravelerId};

const RETRY: Duration = Duration::from_secs(3);

/// A bot at work on one prompt.
pub struct Thinking {
    seat: Seat,
    prompt: Option<u64>,
    /// Behind a lock only so that a table may be shared across an `await`.
    thought: Mutex<BoxFuture<'static, BotMove>>,
}

/// The next bot's move. Bots answer one at a time in the order of seats, so that a seed repeats.
pub async fn next(thinking: &mut Option<Thinking>) -> (Seat, BotMove) {
    let Some(Thinking { seat, thought, .. }) = thinking else {
        return std::future::pending().await;
    };
    let answer = (*seat, thought.get_mut().await);
    *thinking = None;
    answer
}

impl Table {
    /// The seat that a traveler is playing now.
    pub(super) fn playing_seat(&self, traveler: TravelerId) -> Option<Seat> {
        let record = &self.game.as_ref()?.record;
        record.seat_of(traveler).filter(|&seat| !record.seats[seat].resigned)
    }

    pub(super) fn game_of(&self, asker: &Visitor) -> Result<(&Match, Seat), Illegal> {
        match (&self.game, self.playing_seat(asker.traveler)) {
            (Some(game), Some(seat)) => Ok((game, seat)),
            (Some(_), None) => Err(Illegal::new("You are only watching this game.")),
            (None, _) => {
                Err(Illegal::new("No game is on. The host starts one with start or again."))
            }
        }
    }

    pub(super) async fn person_moves(
        &mut self,
        asker: &Visitor,
        words: &str,
        prompt: Option<u64>,
    ) -> Result<(), Illegal> {
        let (game, seat) = self.game_of(asker)?;
        if prompt.is_some() && prompt != game.prompt_id(seat) {
            return Err(Illegal::new("That prompt has passed, so the move was not made."));
        }
        let attempt =
            game.try_move(seat, words, &mut self.tables.chance(game.record.id, game.steps))?;
        Ok(self.commit(attempt, None).await?)
    }

    pub(super) async fn bot_moves(&mut self, (seat, thought): (Seat, BotMove)) {
        let Some(game) = &self.game else { return };
        let chance = &mut self.tables.chance(game.record.id, game.steps);
        let attempt = game.try_move(seat, &thought.words, chance).expect("a bot's move is legal");
        self.commit_or_retry(attempt, thought.aloud).await;
    }

    pub(super) async fn expire_if_due(&mut self) {
        let now = Instant::now();
        let due = |game: &&Match| game.deadline.is_some_and(|deadline| deadline <= now);
        let free = self.thinking.is_none() && self.retry_at.is_none();
        if let Some(game) = self.game.as_ref().filter(due).filter(|_| free) {
            let attempt = game.try_expiry(&mut self.tables.chance(game.record.id, game.steps));
            self.commit_or_retry(attempt, None).await;
        }
    }

    async fn commit_or_retry(&mut self, attempt: Attempt, thoughts: Option<Json>) {
        if let Err(fault) = self.commit(attempt, thoughts).await {
            self.retry_at = Some(Instant::now() + RETRY);
            self.announce(&fault.to_string());
        }
    }

    /// Nobody sees a step before it is on the disk.
    async fn commit(&mut self, attempt: Attempt, thoughts: Option<Json>) -> Result<(), Fault> {
        let Some(game) = &self.game else { return Ok(()) };
        if let Some(outcome) = attempt.play.outcome() {
            return self.finish(outcome.winners, Some(attempt), None).await;
        }
        let (code, step) = (self.code.clone(), attempt.step.clone());
        self.tables.store.add_step(code, game.record.id, game.steps, step).await?;
        tracing::trace!(seat = attempt.mover(), words = attempt.step.words, "a step");
        self.take_and_tell(attempt, thoughts, Vec::new());
        Ok(())
    }

    /// Starts the clock and the next bot, where they are due. Returns when to look again.
    pub(super) fn keep_playing(&mut self) -> Option<Instant> {
        let (now, attended) = (Instant::now(), self.is_attended());
        self.retry_at = self.retry_at.filter(|&retry| retry > now);
        let due = self.due_bot().filter(|_| attended && self.retry_at.is_none());
        let held = self.patience_ends > now && self.viewers.iter().any(|v| v.showing.is_some());
        let game = self.game.as_mut()?;
        // The question may have passed, or its traveler come back.
        self.thinking.take_if(|bot| {
            due.is_none_or(|(seat, _)| (seat, game.prompt_id(seat)) != (bot.seat, bot.prompt))
        });
        if !attended {
            game.deadline = None;
            return None;
        }
        if held && game.deadline.is_none() {
            return Some(self.patience_ends);
        }
        if let Some((seat, bot)) = due.filter(|_| self.thinking.is_none()) {
            let (tables, known, aloud) =
                (self.tables.clone(), game.known(seat, None), game.terms.shows_thoughts);
            let prompt = game.prompt_id(seat);
            let mut rng = tables.rng(("bot", seat, prompt));
            let work =
                move || (bot.think)(&known, aloud, &mut rng).expect("a game reads its own views");
            let thought = async move { tables.think(work).await }.boxed().into();
            self.thinking = Some(Thinking { seat, prompt, thought });
        }
        let starts =
            game.clock().filter(|clock| clock.ends.is_none()).map(|clock| now + clock.lasts);
        game.deadline = game.deadline.or(starts);
        let deadline = game.deadline;
        if let Some(ends) = starts {
            self.broadcast(|| Update::Clock(ends));
        }
        // A bot that is slow on a busy machine is waited for.
        self.retry_at.or(deadline.filter(|_| self.thinking.is_none()))
    }

    /// The first open seat that a bot plays, for itself or for somebody else.
    pub(super) fn due_bot(&self) -> Option<(Seat, &'static BotEntry)> {
        let (game, entry) = (self.game.as_ref()?, self.entry);
        game.open_seats().iter().find_map(|&seat| match &game.record.seats[seat] {
            record if record.resigned || self.attendance.is_warmed(seat) => {
                Some((seat, entry.usual_bot()))
            }
            record => Some((seat, entry.bot(record.bot.as_ref()?).unwrap_or(entry.usual_bot()))),
        })
    }

    /// With none of its players there, a game stands still.
    pub(super) fn is_attended(&self) -> bool {
        self.viewers.iter().any(|viewer| self.playing_seat(viewer.visitor.traveler).is_some())
    }

    pub(super) fn people_playing(&self) -> usize {
        let seats = self.game.iter().flat_map(|game| &game.record.seats);
        seats.filter(|seat| seat.bot.is_none()).count()
    }

    pub(super) fn allows_hints(&self) -> bool {
        self.people_playing() == 1 || self.setup.house.flag("hints")
    }

    pub(super) async fn allow_hint(&mut self, visit: VisitId) -> Result<SeatKnowledge, Illegal> {
        let (game, seat) = self.game_of(&self.asker(visit)?)?;
        if !self.allows_hints() {
            return Err(Illegal::new(
                "This table plays without hints. A host allows them with hints=on.",
            ));
        }
        game.prompt_id(seat).ok_or_else(|| Illegal::new("A hint is for when it is your turn."))?;
        let known = game.known(seat, None);
        if !game.record.hinted {
            self.tables.store.note_hint(game.record.id).await?;
            self.game.iter_mut().for_each(|game| game.record.hinted = true);
        }
        Ok(known)
    }
}
