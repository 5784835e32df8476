//! A game under way: its steps are stored and told, its bots think, and its clock runs.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::attendance::Attendance;
use super::bots::Bots;
use super::call_off::CallOff;
use super::clock::Countdown;
use super::game::{Attempt, Match, mover_of};
use super::handle::Visitor;
use super::options::{CLOCK, SLOW};
use super::stakes::{self, Stakes};
use super::tables::Tables;
use super::talk::{Cued, Talk};
use super::telling::StepNews;
use super::unseen;
use super::update::{HintCost, StepView, Update};
use super::viewers::{Viewer, Viewers};
use crate::engine::{Chance, Json, Refusal, RefusalKind, Seat, Told, Window, handle, list};
use crate::erased::{BotEntry, BotMove, SeatKnowledge};
use crate::store::{By, Fault, NewStep, Setup, TravelerId};

/// How long bots and the clock wait for a screen to show a step.
const PATIENCE_AMONG_PEOPLE: Duration = Duration::from_secs(12);
const PATIENCE_ALONE: Duration = Duration::from_secs(86_400);
/// How long they wait after the store has failed.
const RETRY: Duration = Duration::from_secs(3);

pub struct Play {
    pub game: Match,
    pub attendance: Attendance,
    pub bots: Bots,
    pub stakes: Stakes,
    pub call_off: CallOff,
    tables: Arc<Tables>,
    countdown: Countdown,
    /// The table's `clock`.
    turn_length: Option<Duration>,
    /// The table's `slow`.
    is_slow: bool,
    /// It is a study with a researcher, who may only be looking on.
    is_supervised: bool,
    patience_ends: Instant,
    retry_at: Option<Instant>,
}

impl Play {
    pub fn new(tables: Arc<Tables>, game: Match, setup: &Setup) -> Self {
        let mut attendance = Attendance::new(tables.config.limits.away_seconds.seconds());
        setup.warmed.iter().for_each(|&seat| attendance.warm(seat));
        let house = &setup.house;
        let turn_length = house.number(CLOCK.key).filter(|_| game.study.is_none());
        Self {
            is_supervised: game.study.is_some() && setup.owner.is_some(),
            stakes: Stakes::new(&game, setup),
            game,
            attendance,
            bots: Bots::default(),
            call_off: CallOff::default(),
            tables,
            countdown: Countdown::NotStarted,
            turn_length: turn_length.map(|seconds| Duration::from_secs(seconds.into())),
            is_slow: house.flag(SLOW.key),
            patience_ends: Instant::now(),
            retry_at: None,
        }
    }

    /// For the same game under other names. A bot's thought would be in the old ones.
    pub fn replace_game(&mut self, game: Match) {
        (self.game, self.bots) = (game, Bots::default());
    }

    pub fn seat_of(&self, asker: &Visitor) -> Result<Seat, Refusal> {
        let watching = || Refusal::forbidden("You are only watching this game.");
        self.game.playing_seat(asker.traveler).ok_or_else(watching)
    }

    /// The name under which a traveler is playing.
    pub fn name_of(&self, traveler: TravelerId) -> Option<&str> {
        self.game.playing_seat(traveler).map(|seat| self.game.names.name(seat))
    }

    pub fn shows_as_away(&self, traveler: TravelerId) -> bool {
        self.game.playing_seat(traveler).is_some_and(|seat| self.attendance.is_away(seat))
    }

    pub fn try_move(
        &self,
        seat: Seat,
        words: &str,
        prompt: Option<u64>,
    ) -> Result<Attempt, Refusal> {
        if prompt.is_some() && prompt != self.game.prompt_id(seat) {
            let text = "That prompt has passed, so the move was not made.";
            return Err(Refusal::new(RefusalKind::Stale, text));
        }
        Ok(self.game.try_move(seat, words, &mut self.chance())?)
    }

    pub fn try_bot_move(
        &mut self,
        seat: Seat,
        thought: &BotMove,
        viewers: &mut Viewers,
    ) -> Attempt {
        let by = if self.game.names.is_bot(seat) {
            self.stakes.note_bot_move(&self.game, seat);
            None
        } else if self.bot_in(seat).is_some() {
            Some(By::StandIn)
        } else {
            let name = self.game.names.name(seat);
            viewers.announce(&format!("Time is up for {name}, so a bot makes this move."));
            Some(By::Clock)
        };
        let attempt = self.game.try_move(seat, &thought.words, &mut self.chance());
        let mut attempt = attempt.expect("a bot's move is legal");
        attempt.step.asked[0].by = by;
        attempt
    }

    /// Closes a window whose own time is up. A bot that is slow on a busy machine is waited for.
    pub fn try_expiry(&self) -> Option<Attempt> {
        let has_clock = self.game.window.as_ref().is_some_and(|window| window.clock().is_some());
        let is_free = !self.bots.are_thinking() && self.retry_at.is_none();
        (has_clock && is_free && self.countdown.is_up())
            .then(|| self.game.try_expiry(&mut self.chance()))
    }

    /// Stores a step that does not end the game. Returns whether it is a person's first turn.
    pub async fn store(
        &mut self,
        code: &str,
        attempt: &Attempt,
        viewers: &Viewers,
    ) -> Result<bool, Fault> {
        let (game, mover) = (&self.game, mover_of(&attempt.step));
        let is_first_turn = game
            .players()
            .any(|(seat, _)| !game.has_moved(seat) && game.spends_turn_of(seat, mover));
        let is_now_at_stake = is_first_turn && !game.is_among_people() && stakes::is_rated(game);
        let (number, unseen) =
            (game.steps(), unseen::newly_unseen(game, &attempt.step.told, viewers));
        let step = NewStep {
            game: game.record.id,
            number,
            step: attempt.step.clone(),
            unseen: unseen.clone(),
            strengths: is_now_at_stake.then(|| self.stakes.strengths(game)),
        };
        self.tables.store.add_step(code.into(), step).await?;
        tracing::trace!(seat = mover, words = attempt.step.words, "a step");
        unseen.into_iter().for_each(|seat| self.game.record.seats[seat].unseen = Some(number));
        Ok(is_first_turn)
    }

    pub fn retry_later(&mut self) {
        self.retry_at = Some(Instant::now() + RETRY);
    }

    /// Takes a step that has been stored. A bot's `thoughts` come first, for the person alone.
    pub fn take(
        &mut self,
        attempt: Attempt,
        thoughts: Option<Json>,
        last_words: Vec<Cued>,
        talk: &mut Talk,
        viewers: &mut Viewers,
    ) {
        let person = self.game.players().next();
        let thoughts = thoughts.zip(person).map(|(event, (seat, _))| Told::only(seat, event));
        let told: Vec<Told<Json>> = thoughts.into_iter().chain(attempt.step.told.clone()).collect();
        let mover = mover_of(&attempt.step);
        let was_moment = matches!(self.game.window, Some(Window::Moment { .. }));
        let same_window = self.game.take(attempt);
        if !same_window {
            self.countdown = Countdown::NotStarted;
        }
        let mut remarks = talk.react(&self.game, &told);
        remarks.extend(last_words);
        let sealed = same_window && was_moment;
        self.tell(&StepNews { told: &told, remarks, fresh: false, mover, sealed }, viewers);
    }

    pub fn tell(&mut self, news: &StepNews, viewers: &mut Viewers) {
        let among_people = self.game.is_among_people();
        self.patience_ends =
            Instant::now() + if among_people { PATIENCE_AMONG_PEOPLE } else { PATIENCE_ALONE };
        viewers.tell_each(|viewer| self.update_for(news, viewer));
        for reader in viewers.visitors().filter(|visitor| !visitor.paces) {
            if let Some(seat) = self.game.playing_seat(reader.traveler) {
                self.game.note_shown(seat, self.game.steps());
            }
        }
    }

    /// Tells one viewer the game as it stands, with any secrets that their seat has not seen.
    pub async fn tell_afresh(&mut self, visitor: &Visitor, viewers: &mut Viewers) {
        let seat = self.game.playing_seat(visitor.traveler);
        let told = seat.map_or(&[][..], |seat| unseen::missed_events(&self.game, seat));
        let news = StepNews { told, fresh: true, ..StepNews::default() };
        viewers.tell_each(|viewer| {
            let is_theirs = viewer.visitor.visit == visitor.visit;
            is_theirs.then(|| self.update_for(&news, viewer)).flatten()
        });
        if !visitor.paces {
            self.caught_up(visitor, self.game.steps(), viewers).await;
        }
    }

    fn update_for(&self, news: &StepNews, viewer: &mut Viewer) -> Option<Update> {
        let Visitor { traveler, paces, .. } = viewer.visitor;
        let step = news.sift(&self.game, self.game.record.seat_of(traveler))?;
        let on_screen = self.game.playing_seat(traveler).filter(|_| paces);
        let is_timed = self.game.terms.timed || self.turn_length.is_some();
        let holds_clock = on_screen.is_some_and(|seat| is_timed && !self.attendance.is_away(seat));
        let has_secret =
            on_screen.is_some_and(|seat| self.game.record.seats[seat].unseen.is_some());
        viewer.showing = holds_clock.then_some(step.step);
        let clock = self.time_allowed().map(|length| self.countdown.shown(length));
        let awaited = holds_clock || has_secret || paces && step.prompt.is_some();
        Some(Update::StepView(Arc::new(StepView { clock, awaited, ..step })))
    }

    /// The visitor has been shown this many steps.
    pub async fn caught_up(&mut self, visitor: &Visitor, steps: usize, viewers: &mut Viewers) {
        viewers.change(visitor.visit, |viewer| {
            viewer.showing.take_if(|showing| *showing <= steps);
        });
        let Some(seat) = self.game.playing_seat(visitor.traveler) else { return };
        self.game.note_shown(seat, steps);
        let unseen = unseen::first_unseen_after(&self.game, seat, steps);
        // Noted here whatever the store says, so that only a restart could show the secret again.
        if std::mem::replace(&mut self.game.record.seats[seat].unseen, unseen) != unseen
            && let Err(fault) =
                self.tables.store.note_unseen(self.game.record.id, seat, unseen).await
        {
            viewers.notify(visitor.visit, fault.to_string());
        }
    }

    /// Charges for a hint, and returns what the seat knows.
    pub async fn consult(
        &mut self,
        asker: &Visitor,
        viewers: &mut Viewers,
    ) -> Result<SeatKnowledge, Refusal> {
        let (seat, id) = (self.seat_of(asker)?, self.game.record.id);
        let cost = self.stakes.hint_cost(&self.game, seat).ok_or_else(|| {
            Refusal::forbidden(match self.stakes.is_night {
                true => "The night is played without hints.",
                false if self.game.record.wager > 0 => "Higher stakes are played without hints.",
                false if self.game.study.as_ref().is_some_and(|study| study.blind) => {
                    "This study is played without hints."
                }
                false => "This table plays without hints. A host allows them with hints=on.",
            })
        })?;
        if self.game.prompt_id(seat).is_none() {
            return Err(Refusal::illegal("A hint is for when it is your turn."));
        }
        if !self.game.entry.rules.has_opinion(&self.game.view(Some(seat).into())) {
            return Err(Refusal::illegal("That question is for you alone to answer."));
        }
        match cost {
            HintCost::Free => {}
            HintCost::Unrates => {
                self.tables.store.note_unrated(id).await?;
                self.game.record.hinted = true;
                let text =
                    format!("{} took a hint before moving: the game is not rated.", asker.name);
                viewers.announce_to_others(asker.visit, &text);
            }
            HintCost::NoGain => {
                self.tables.store.note_hint(id, seat).await?;
                self.game.record.seats[seat].hinted = true;
            }
        }
        viewers.seating_is_stale |= cost != HintCost::Free;
        // A screen has said this beforehand.
        if let Some(warning) = cost.warning().filter(|_| !asker.paces) {
            viewers.notify(asker.visit, warning);
        }
        Ok(self.game.knowledge(seat)())
    }

    /// Not for the only person in a game that counts, who could escape every loss that way.
    pub fn may_call_off(&self) -> bool {
        let is_for_coins = self.stakes.is_night || self.game.record.wager > 0;
        self.game.players().count() > 1 || !(stakes::is_rated(&self.game) || is_for_coins)
    }

    /// Notes a request to call the game off. Returns whether all who are present have now asked.
    pub fn ask_to_call_off(
        &mut self,
        asker: &Visitor,
        viewers: &mut Viewers,
    ) -> Result<bool, Refusal> {
        let seat = self.seat_of(asker)?;
        if !self.may_call_off() {
            return Err(Refusal::forbidden(
                "A game against bots that counts cannot be called off. Finish it, or resign.",
            ));
        }
        let (is_new, asked) = (self.call_off.ask(seat), self.call_off.seats());
        let undecided = self.game.players().filter(|&(seat, traveler)| {
            let is_there = viewers.contains(traveler) && !self.attendance.is_away(seat);
            (is_there || self.is_slow) && !asked.contains(&seat)
        });
        let undecided = Vec::from_iter(undecided.map(|(seat, _)| self.game.names.name(seat)));
        if undecided.is_empty() {
            return Ok(true);
        }
        let (name, others) = (self.game.names.name(seat), list(undecided, "and"));
        let text =
            format!("{name} would call the game off. That needs call-off from {others} too.");
        if is_new {
            viewers.announce_to_others(asker.visit, &text);
            viewers.seating_is_stale = true;
        }
        viewers.notify(asker.visit, text);
        Ok(false)
    }

    /// A bot plays out a resigned seat for as long as a person has a game left against anybody.
    /// In a study no bot stands in.
    pub fn goes_on_without(&self, seat: Seat) -> bool {
        let seats_left = self.game.record.seats.iter().filter(|other| !other.resigned).count() - 1;
        self.game.study.is_none()
            && seats_left >= 2
            && self.game.players().any(|(other, _)| other != seat)
    }

    pub async fn resign(&mut self, seat: Seat, viewers: &mut Viewers) -> Result<(), Fault> {
        self.tables.store.note_resignation(self.game.record.id, seat).await?;
        self.game.record.seats[seat].resigned = true;
        self.attendance.mark_present(seat);
        viewers.announce(&format!(
            "{} resigns. A bot plays the seat out.",
            self.game.names.name(seat)
        ));
        Ok(())
    }

    /// Alone against bots, and at a slow table, nobody is ever away.
    fn takes_attendance(&self) -> bool {
        self.game.is_among_people() && !self.is_slow
    }

    pub fn take_attendance(&mut self, viewers: &mut Viewers) {
        let waited_for = StepView::waited_for(self.game.window.as_ref());
        let takes_attendance = self.takes_attendance();
        // A subject may take minutes over the consent or a clue.
        let is_hurried = |seat| self.game.study.is_none() && waited_for.contains(&seat);
        for (seat, traveler) in self.game.players().filter(|_| takes_attendance) {
            if is_hurried(seat) || !viewers.contains(traveler) {
                self.attendance.expect(seat);
            }
        }
        for seat in self.attendance.expire() {
            viewers.announce(&self.is_away_notice(seat));
            viewers.seating_is_stale = true;
        }
    }

    /// Returns the notice for the table, if that is news.
    pub fn mark_away(&mut self, traveler: TravelerId) -> Option<String> {
        let seat = self.game.playing_seat(traveler).filter(|_| self.takes_attendance())?;
        self.attendance.mark_away(seat).then(|| self.is_away_notice(seat))
    }

    fn is_away_notice(&self, seat: Seat) -> String {
        format!("{} is away.", self.game.names.name(seat))
    }

    /// The seat with this name, or without one all, if it shows as away.
    pub fn seats_to_warm(&self, asker: &Visitor, name: Option<&str>) -> Result<Vec<Seat>, Refusal> {
        self.seat_of(asker)?;
        if self.game.study.is_some() {
            return Err(Refusal::forbidden("In a study, no bot stands in for a person."));
        }
        let named = name.map(|name| self.game.names.find(&handle(name))).transpose();
        let named = named.map_err(|unknown| Refusal::unknown(unknown.0))?;
        let mut seats = self.attendance.missed();
        seats.retain(|&seat| named.is_none_or(|named| named == seat));
        match seats.is_empty() {
            true => {
                Err(Refusal::illegal("A bot keeps only the seat of somebody who shows as away."))
            }
            false => Ok(seats),
        }
    }

    pub fn warm(&mut self, seats: &[Seat], code: &str, viewers: &mut Viewers) {
        for (seat, traveler) in self.game.players().filter(|(seat, _)| seats.contains(seat)) {
            self.attendance.warm(seat);
            let name = self.game.names.name(seat);
            viewers.announce(&format!(
                "{name} has a bot to keep their seat warm until they are back."
            ));
            if let Some(visit) = viewers.find(traveler).filter(|v| !v.paces).map(|v| v.visit) {
                viewers.notify(visit, format!("To take it back, try a move, or type: join {code}"));
            }
        }
        viewers.seating_is_stale = true;
    }

    /// Starts the next bot and the clock, where they are due. Returns when to look again.
    pub fn keep_going(&mut self, viewers: &mut Viewers) -> Option<Instant> {
        let now = Instant::now();
        self.retry_at.take_if(|retry| *retry <= now);
        let is_player =
            |viewer: &&Viewer| self.game.playing_seat(viewer.visitor.traveler).is_some();
        let players = || viewers.iter().filter(is_player);
        let is_attended = self.is_slow || players().next().is_some();
        let is_held = self.patience_ends > now && players().any(|viewer| viewer.showing.is_some());
        let may_pause = !self.game.is_among_people() && !self.is_supervised;
        let is_paused = may_pause && players().any(|viewer| viewer.paused);

        let due = self.due_bot().filter(|_| is_attended);
        self.bots.keep_only(&self.game, due.map(|(seat, _)| seat));
        if !is_attended {
            // With none of its players there, a game stands still.
            self.countdown = Countdown::NotStarted;
            return None;
        }
        if is_held && self.countdown == Countdown::NotStarted {
            return Some(self.patience_ends);
        }
        if let Some((seat, bot)) = due {
            self.game.note_shown(seat, self.game.steps());
            self.bots.start(&self.tables, &self.game, seat, bot);
        }
        if let Some(length) = self.time_allowed()
            && let Some(change) = self.countdown.keep(length, is_paused)
        {
            viewers.broadcast(|| change.clone());
        }
        self.retry_at.or(self.countdown.deadline().filter(|_| !self.bots.are_thinking()))
    }

    /// Whether a step is on its way that no person has to make.
    pub fn is_at_work(&self) -> bool {
        self.bots.are_thinking() || self.retry_at.is_none() && self.countdown.deadline().is_some()
    }

    /// Those for whom other people wait.
    pub fn people_to_move(&self) -> Vec<TravelerId> {
        let window = self.game.window.as_ref().filter(|_| self.game.is_among_people());
        let seats = StepView::waited_for(window).into_iter();
        let seats = seats.filter(|&seat| self.bot_in(seat).is_none());
        seats.filter_map(|seat| self.game.record.seats[seat].traveler).collect()
    }

    pub fn waits_for_a_bot(&self, traveler: TravelerId) -> bool {
        let seat = self.game.playing_seat(traveler);
        seat.is_some_and(|seat| self.game.prompt_id(seat).is_none()) && self.due_bot().is_some()
    }

    /// The window's own clock, or else the table's for the turn of a person.
    fn time_allowed(&self) -> Option<Duration> {
        match self.game.window.as_ref()? {
            Window::Turn(seat) => self.turn_length.filter(|_| self.bot_in(*seat).is_none()),
            // With every answer in, a window may still have to run out.
            Window::Together { seats, .. } if self.is_slow => {
                seats.is_empty().then_some(Duration::ZERO)
            }
            window => window.clock().map(|(_, length)| length),
        }
    }

    /// The first open seat for which a bot is to move.
    fn due_bot(&self) -> Option<(Seat, &'static BotEntry)> {
        let entry = self.game.entry;
        match self.game.window.as_ref().filter(|_| self.retry_at.is_none())? {
            Window::Turn(seat) if self.countdown.is_up() => Some((*seat, entry.usual_bot())),
            window => window.seats().iter().find_map(|&seat| Some((seat, self.bot_in(seat)?))),
        }
    }

    /// The bot that plays a seat, for itself or for somebody else.
    fn bot_in(&self, seat: Seat) -> Option<&'static BotEntry> {
        let (entry, own) = (self.game.entry, &self.game.record.seats[seat]);
        match &own.bot {
            Some(bot) => Some(entry.bot(bot).unwrap_or(entry.usual_bot())),
            None => (own.resigned || self.attendance.is_warmed(seat)).then(|| entry.usual_bot()),
        }
    }

    fn chance(&self) -> Chance {
        self.tables.chance(self.game.record.id, self.game.steps())
    }
}
