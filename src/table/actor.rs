//! A table that is awake. It hands each message to the part that it concerns, and tells the viewers
//! what came of it.

use std::sync::Arc;

use tokio::time::Instant;

use super::claims::{self, Claims};
use super::ending::{self, Cause};
use super::game::Attempt;
use super::handle::{Arrival, Ask, Message, VisitId, Visitor, Wants};
use super::hosting::Hosting;
use super::notices::{Comings, GameNotice};
use super::play::Play;
use super::room::Room;
use super::subjects::Briefing;
use super::talk::Talk;
use super::telling::StepNews;
use super::turns::Awaited;
use super::update::{Chat, Update};
use super::viewers::{Settles, Viewers};
use super::{challenges, dealing, erasing, seating};
use crate::engine::{Json, Refusal, Seat, Settings};
use crate::erased::{BotMove, GameEntry, SeatKnowledge};
use crate::store::{Erasure, Fault};

pub struct Table {
    pub room: Room,
    pub viewers: Viewers,
    /// The game that is on. Boxed, so that a table between games is small.
    play: Option<Box<Play>>,
    claims: Claims,
    awaited: Awaited,
    briefing: Briefing,
    talk: Talk,
    comings: Comings,
    notice: GameNotice,
    /// Nobody has come yet to a table that has just been opened.
    is_new: bool,
    /// It has been put away, and only waits to fall asleep.
    is_closed: bool,
}

impl Table {
    pub fn new(room: Room, play: Option<Play>, is_new: bool) -> Self {
        Self {
            talk: Talk::new(&room.tables),
            room,
            viewers: Viewers::default(),
            play: play.map(Box::new),
            claims: Claims::default(),
            comings: Comings::new(),
            notice: GameNotice::default(),
            awaited: Awaited::default(),
            briefing: Briefing::default(),
            is_new,
            is_closed: false,
        }
    }

    /// A reply that cannot be sent was for a visit that has ended.
    pub async fn hear(&mut self, message: Message) {
        match message {
            // Its reply is dropped, as when there is no such table.
            Message::Arrive(arrival, _) if arrival.code != self.room.code || self.is_closed => {}
            Message::Decline(code, ..) if code != self.room.code => {}
            Message::Arrive(arrival, reply) => drop(reply.send(self.welcome(*arrival).await)),
            Message::Decline(_, traveler, reply) => {
                let declined =
                    challenges::decline(traveler, &mut self.room, &mut self.viewers).await;
                if let Some(declined) = declined.transpose() {
                    self.is_closed = declined.as_ref().is_ok_and(|declined| declined.closed);
                    drop(reply.send(declined.map_err(Refusal::from)));
                }
            }
            Message::Erase(..) if self.is_closed => {}
            Message::Erase(erasure, reply) => drop(reply.send(self.erase(&erasure).await)),
            Message::Ask(visit, ask, reply) => {
                let answer = self.answer(visit, *ask).await;
                self.tell_seating_if_stale();
                drop(reply.send(answer));
            }
            Message::Hint(visit, reply) => drop(reply.send(self.consult(visit).await)),
            Message::CaughtUp(visit, steps) => {
                if let (Ok(visitor), Some(play)) = (self.viewers.visitor(visit), &mut self.play) {
                    play.caught_up(&visitor, steps, &mut self.viewers).await;
                }
            }
            Message::Active(visit) => {
                if let Ok(visitor) = self.viewers.visitor(visit) {
                    self.note_active(&visitor).await;
                }
            }
            Message::Pause(visit, paused) => self.viewers.change(visit, |v| v.paused = paused),
            Message::Gone(visit) => {
                self.see_off(visit);
                self.save_talk().await;
            }
        }
    }

    /// Sets going whatever is due. Returns when to look again, if nothing happens before.
    pub fn tick(&mut self) -> Option<Instant> {
        self.viewers.seating_is_stale |= self.comings.take_due();
        self.claims.drop_lapsed(&self.room, self.play.as_deref(), &mut self.viewers);
        self.play.iter_mut().for_each(|play| play.take_attendance(&mut self.viewers));
        self.tell_seating_if_stale();
        let game_alarm = self.play.as_mut().and_then(|play| play.keep_going(&mut self.viewers));
        if !self.viewers.is_empty()
            && let Some(text) = self.notice.refresh(self.room.entry)
        {
            self.viewers.announce_to(|id| !self.room.setup.blinds(id), text);
        }
        let play = self.play.as_deref();
        if self.briefing.refresh(&self.room, play, &mut self.viewers) {
            let is_researcher = |visitor: &Visitor| self.room.setup.is_researcher(visitor.traveler);
            seating::tell(&self.room, play, &self.claims, &mut self.viewers, is_researcher);
        }
        // A new table is not in the store until its opener has sat down.
        if !self.is_new {
            self.awaited.refresh(&self.room, play, &self.viewers);
        }
        self.viewers.settle(|traveler| play.is_some_and(|play| play.waits_for_a_bot(traveler)));
        let absence = play.and_then(|play| play.attendance.next_expiry());
        let alarms = [game_alarm, absence, self.comings.next_due(), self.notice.look_again_at];
        alarms.into_iter().flatten().min()
    }

    /// Nobody is here, and no bot has a move to make for those who are elsewhere.
    pub fn is_idle(&self) -> bool {
        self.viewers.is_empty() && !self.play.as_ref().is_some_and(|play| play.is_at_work())
    }

    /// Never returns while no bot thinks. Nothing is lost if this is cancelled.
    pub async fn next_bot_move(&mut self) -> (Seat, BotMove) {
        match &mut self.play {
            Some(play) => play.bots.next_move().await,
            None => std::future::pending().await,
        }
    }

    pub async fn make_bot_move(&mut self, (seat, thought): (Seat, BotMove)) {
        let Some(play) = &mut self.play else { return };
        let attempt = play.try_bot_move(seat, &thought, &mut self.viewers);
        self.commit_or_retry(attempt, thought.aloud).await;
    }

    pub async fn expire_if_due(&mut self) {
        if let Some(attempt) = self.play.as_ref().and_then(|play| play.try_expiry()) {
            self.commit_or_retry(attempt, None).await;
        }
    }

    async fn answer(&mut self, visit: VisitId, ask: Ask) -> Result<(), Refusal> {
        let asker = &self.viewers.visitor(visit)?;
        let settles = match ask {
            Ask::Say(_) | Ask::Rename(_) | Ask::Program(_) => Settles::AtOnce,
            _ => Settles::AfterBots,
        };
        match ask {
            Ask::Move { words, prompt } => self.make_move(asker, &words, prompt).await?,
            Ask::Resign => self.resign(asker).await?,
            Ask::CallOff => self.call_off(asker).await?,
            Ask::Warm(name) => self.warm(asker, name.as_deref()).await?,
            Ask::Sit => self.sit(asker).await?,
            Ask::Leave => self.get_up(asker).await?,
            Ask::Say(text) => self.say(asker, text),
            Ask::Rename(name) => self.rename(Visitor { name, ..asker.clone() }).await?,
            Ask::Program(program) => self.rename(Visitor { program, ..asker.clone() }).await?,
            Ask::Again => self.again(asker).await?,
            Ask::Start => self.start(asker).await?,
            Ask::Propose(entry, settings) => self.propose(asker, entry, settings).await?,
            Ask::Claim(name) => {
                let play = self.play.as_deref();
                self.claims.make(asker, &name, &self.room, play, &mut self.viewers).await?;
            }
            Ask::Allow(name) => self.allow(asker, &name).await?,
            Ask::Deny(name) => {
                let play = self.play.as_deref();
                self.claims.deny(asker, &name, &self.room, play, &mut self.viewers)?;
            }
            Ask::Add(bot) => self.between_games(asker)?.add(&bot).await?,
            Ask::AddProgram(program) => self.between_games(asker)?.add_program(program).await?,
            Ask::Remove(name) => self.between_games(asker)?.remove(&name).await?,
            Ask::Set(words) => self.between_games(asker)?.set(&words).await?,
            Ask::Next(entry, settings) => {
                self.between_games(asker)?.turn_to(entry, settings).await?
            }
            Ask::Accept => self.between_games(asker)?.accept().await?,
            Ask::Kick(name) => {
                let players = self.play.iter().flat_map(|play| play.game.players());
                let players = Vec::from_iter(players.map(|(_, traveler)| traveler));
                self.hosting(asker)?.kick(&name, &players).await?;
            }
            Ask::Lock(locked) => self.hosting(asker)?.lock(locked).await?,
            Ask::Recode(code) => self.hosting(asker)?.recode(code).await?,
            Ask::Invite { name, hash, name_is_taken } => {
                self.hosting(asker)?.invite(name, hash, name_is_taken).await?;
            }
        }
        self.viewers.change(visit, |viewer| viewer.settles = Some(settles));
        Ok(())
    }

    fn hosting(&mut self, asker: &Visitor) -> Result<Hosting<'_>, Refusal> {
        Hosting::by(asker, &mut self.room, &mut self.viewers)
    }

    fn between_games(&mut self, asker: &Visitor) -> Result<Hosting<'_>, Refusal> {
        self.room.check_no_game()?;
        if self.room.setup.night().is_some() {
            return Err(Refusal::forbidden("A table of the night has one game. To go on: night"));
        }
        self.hosting(asker)
    }

    // Coming and going.

    async fn welcome(&mut self, arrival: Arrival) -> Result<(), Refusal> {
        let Arrival { visitor, wants, updates, .. } = arrival;
        self.room.entry.rules.prepare();
        let (is_opener, traveler) = (std::mem::take(&mut self.is_new), visitor.traveler);
        let takes_up =
            wants != Wants::Watch && challenges::take_up(&visitor, &mut self.room).await?;
        if is_opener {
            self.room.seat_opener(&visitor).await?;
        } else if !self.room.setup.has_place(traveler) {
            let play = self.play.as_deref_mut();
            if !claims::take_back(&visitor, &mut self.room, play, &mut self.viewers).await? {
                self.room.let_in(&visitor, wants, &self.viewers).await?;
            }
        }
        let was_connected = self.viewers.contains(traveler);
        self.viewers.admit(visitor.clone(), updates);
        if is_opener && self.room.setup.owner.is_none() {
            self.deal().await.inspect_err(|_| drop(self.viewers.remove(visitor.visit)))?;
        } else if !(takes_up && self.deal_if_due().await) {
            self.show_table_to(&visitor, was_connected).await;
        }
        if wants == Wants::Either && !self.room.setup.has_place(traveler) {
            self.viewers.notify(visitor.visit, "No seat is free just now, so you are watching.");
        }
        self.viewers.change(visitor.visit, |viewer| viewer.settles = Some(Settles::AfterBots));
        Ok(())
    }

    /// For one who has just come, or been given a seat. A failing store keeps nobody from theirs.
    async fn show_table_to(&mut self, visitor: &Visitor, was_connected: bool) {
        if let Err(fault) = self.room.note_here(visitor).await {
            self.viewers.notify(visitor.visit, fault.to_string());
        }
        let is_back = self.mark_present(visitor).await || !was_connected;
        let name = self.play.as_ref().and_then(|play| play.name_of(visitor.traveler));
        self.tell_coming_or_going(
            visitor,
            name.filter(|_| is_back).map(|name| format!("{name} is back.")),
        );
        if let Some(play) = &mut self.play {
            if play.seat_of(visitor).is_ok() {
                self.talk.meet(&self.room.tables, &play.game, visitor.traveler).await;
            }
            play.tell_afresh(visitor, &mut self.viewers).await;
        }
        if let Some(notice) = &self.notice.text
            && !self.room.setup.blinds(visitor.traveler)
        {
            self.viewers.notify(visitor.visit, notice);
        }
        self.claims.remind(visitor, &self.room, self.play.as_deref(), &mut self.viewers);
    }

    async fn sit(&mut self, asker: &Visitor) -> Result<(), Refusal> {
        if challenges::take_up(asker, &mut self.room).await? {
            if !self.deal_if_due().await {
                self.tell_coming_or_going(asker, None);
            }
        } else if !self.room.setup.has_place(asker.traveler) {
            self.room.seat(asker).await?;
            self.tell_coming_or_going(asker, None);
        } else if self.play.as_ref().is_some_and(|play| play.shows_as_away(asker.traveler)) {
            self.note_active(asker).await;
        } else {
            return Err(Refusal::illegal("You have a place at this table. Type look to see it."));
        }
        Ok(())
    }

    async fn get_up(&mut self, asker: &Visitor) -> Result<(), Refusal> {
        let is_playing = self.play.as_ref().is_some_and(|play| play.seat_of(asker).is_ok());
        self.room.get_up(asker.traveler, is_playing).await?;
        self.viewers.remove(asker.visit);
        self.save_talk().await;
        let notice = self.play.as_mut().and_then(|play| play.mark_away(asker.traveler));
        self.tell_coming_or_going(asker, notice);
        Ok(())
    }

    fn see_off(&mut self, visit: VisitId) {
        let Some(visitor) = self.viewers.remove(visit) else { return };
        let name = self.play.as_ref().and_then(|play| play.name_of(visitor.traveler));
        let notice = name.map(|name| format!("{name} has gone for now. Their seat is kept."));
        self.tell_coming_or_going(&visitor, notice);
    }

    async fn rename(&mut self, renamed: Visitor) -> Result<(), Refusal> {
        self.room.note_here(&renamed).await?;
        self.viewers.change(renamed.visit, |viewer| viewer.visitor = renamed.clone());
        self.tell_coming_or_going(&renamed, None);
        Ok(())
    }

    async fn note_active(&mut self, visitor: &Visitor) {
        if self.mark_present(visitor).await {
            let name = self.play.as_ref().and_then(|play| play.name_of(visitor.traveler));
            self.tell_coming_or_going(visitor, name.map(|name| format!("{name} is back.")));
        }
    }

    /// Returns whether they showed as away.
    async fn mark_present(&mut self, visitor: &Visitor) -> bool {
        let Some(play) = &mut self.play else { return false };
        let Ok(seat) = play.seat_of(visitor) else { return false };
        if play.attendance.is_warmed(seat)
            && let Err(fault) = self.room.change(|setup| setup.warmed.retain(|&s| s != seat)).await
        {
            self.viewers.notify(visitor.visit, fault.to_string());
        }
        play.attendance.mark_present(seat)
    }

    async fn allow(&mut self, asker: &Visitor, name: &str) -> Result<(), Refusal> {
        let (room, play) = (&mut self.room, self.play.as_deref_mut());
        let claimer = self.claims.allow(asker, name, room, play, &mut self.viewers).await?;
        self.show_table_to(&claimer, true).await;
        Ok(())
    }

    /// The traveler resigns, and is then taken out of the room and of a game that goes on.
    async fn erase(&mut self, erasure: &Erasure) -> Result<(), Fault> {
        if let Some(traveler) = erasure.traveler {
            if let Some(visit) = self.viewers.find(traveler).map(|visitor| visitor.visit) {
                self.viewers.remove(visit);
                self.viewers.seating_is_stale = true;
            }
            if let Some(play) = &mut self.play
                && let Some(seat) = play.game.playing_seat(traveler)
            {
                match play.goes_on_without(seat) {
                    true => play.resign(seat, &mut self.viewers).await?,
                    false if play.game.is_among_people() => self.end(Cause::Resigned(seat)).await?,
                    false => self.end(Cause::CalledOff).await?,
                }
            }
        }
        if self.play.is_some() && erasure.ends_study(&self.room.setup) {
            self.end(Cause::CalledOff).await?;
        }
        self.is_closed = erasing::from_room(erasure, &mut self.room, &mut self.viewers).await?;
        let is_named = |play: &&mut Box<Play>| erasure.of_record(&play.game.record).is_some();
        let Some(play) = self.play.as_mut().filter(is_named) else { return Ok(()) };
        if !erasing::from_game(erasure, &self.room, play).await? {
            (self.play, self.is_closed) = (None, true);
            let code = &self.room.code;
            self.viewers.dismiss_all(&format!("The table must start afresh. Go back: join {code}"));
            return Ok(());
        }
        seating::tell(&self.room, Some(play), &self.claims, &mut self.viewers, |_| true);
        for visitor in Vec::from_iter(self.viewers.visitors().cloned()) {
            play.tell_afresh(&visitor, &mut self.viewers).await;
        }
        Ok(())
    }

    // Between games.

    fn say(&mut self, asker: &Visitor, text: String) {
        let from = self.room.name_of(asker).into();
        let chat = Arc::new(Chat { traveler: asker.traveler, from, program: asker.program, text });
        self.viewers.broadcast(|| Update::Chat(chat.clone()));
    }

    async fn propose(
        &mut self,
        asker: &Visitor,
        entry: &'static GameEntry,
        settings: Settings,
    ) -> Result<(), Refusal> {
        let notice = self.room.propose(asker, entry, settings).await?;
        self.viewers.notify(asker.visit, &notice);
        self.tell_coming_or_going(asker, Some(notice));
        Ok(())
    }

    /// From the host this deals. From anybody else with a place, it says that they are ready.
    async fn again(&mut self, asker: &Visitor) -> Result<(), Refusal> {
        let room = &mut self.room;
        let is_host = room.host(&self.viewers).is_some_and(|host| host.id == asker.traveler);
        let was_ready = room.ready.contains(&asker.traveler);
        if room.game.is_some() && room.setup.owner.is_some() && !was_ready {
            // The host was quicker, which is no reason for an error.
            self.viewers.notify(asker.visit, "The game has begun.");
        } else if room.game.is_some() || is_host || !room.setup.has_place(asker.traveler) {
            return self.start(asker).await;
        } else {
            let host = room.host(&self.viewers).map(|host| host.name.as_str());
            let host = host.or(room.setup.owner_name()).unwrap_or("The host");
            let game = if room.setup.has_dealt { "another game" } else { "the game" };
            let text = format!("{} is ready for {game}. {host} starts it.", room.name_of(asker));
            if was_ready {
                self.viewers.notify(asker.visit, text);
                return Ok(());
            }
            // The researcher has a list of who is ready, and talk would stay on a subject's screen.
            match room.setup.study {
                Some(_) if asker.paces => {}
                Some(_) => self.viewers.notify(asker.visit, text),
                None => self.viewers.announce(&text),
            }
            self.viewers.seating_is_stale = true;
        }
        self.room.ready.push(asker.traveler);
        Ok(())
    }

    async fn start(&mut self, asker: &Visitor) -> Result<(), Refusal> {
        self.between_games(asker)?;
        if self.room.setup.has_dealt {
            self.room.tables.count_opening(asker.traveler)?;
        }
        if challenges::put_off_deal(asker, &mut self.room, &mut self.viewers).await? {
            return Ok(());
        }
        self.deal().await
    }

    /// Once the last challenge is taken up. Returns whether it has dealt, or else says why not.
    async fn deal_if_due(&mut self) -> bool {
        if !challenges::is_deal_due(&self.room) {
            return false;
        }
        self.deal().await.inspect_err(|refusal| self.viewers.announce(&refusal.text)).is_ok()
    }

    async fn deal(&mut self) -> Result<(), Refusal> {
        let (game, forfeits) = dealing::deal(&mut self.room, &self.viewers).await?;
        let greeting = self.talk.greet(&self.room.tables, &game).await;
        let (told, notes) = (game.told_in(0).to_vec(), game.terms.notes.clone());
        let mut play = Box::new(Play::new(self.room.tables.clone(), game, &self.room.setup));
        seating::tell(&self.room, Some(&play), &self.claims, &mut self.viewers, |_| true);
        notes
            .iter()
            .for_each(|note| self.viewers.announce_to(|id| !self.room.setup.blinds(id), note));
        dealing::tell_forfeits(&forfeits, &play.game, &mut self.viewers);
        let remarks = Vec::from_iter(greeting);
        let news = StepNews { told: &told, remarks, fresh: true, ..StepNews::default() };
        play.tell(&news, &mut self.viewers);
        self.play = Some(play);
        Ok(())
    }

    // During a game.

    async fn make_move(
        &mut self,
        asker: &Visitor,
        words: &str,
        prompt: Option<u64>,
    ) -> Result<(), Refusal> {
        let play = self.play.as_ref().ok_or_else(no_game)?;
        let seat = play.seat_of(asker)?;
        let attempt = play.try_move(seat, words, prompt);
        // Words that are no move do not save a staller. But a bot is too quick for the player of a
        // warm seat to get a move in, so any attempt takes that back.
        if attempt.is_ok() || play.attendance.is_warmed(seat) {
            self.note_active(asker).await;
        }
        Ok(self.commit(attempt?, None).await?)
    }

    async fn commit_or_retry(&mut self, attempt: Attempt, thoughts: Option<Json>) {
        if let Err(fault) = self.commit(attempt, thoughts).await {
            self.play.iter_mut().for_each(|play| play.retry_later());
            self.viewers.announce(&fault.to_string());
        }
    }

    /// Nobody sees a step before it is on the disk.
    async fn commit(&mut self, attempt: Attempt, thoughts: Option<Json>) -> Result<(), Fault> {
        let Some(play) = &mut self.play else { return Ok(()) };
        if let Some(outcome) = attempt.state.outcome() {
            return self.end(Cause::PlayedOut(Box::new(attempt), outcome)).await;
        }
        let most = self.room.tables.config.limits.steps_per_game.count();
        if play.game.steps() >= most {
            return self.end(Cause::TooLong(most)).await;
        }
        // A first turn changes what a hint costs.
        if play.store(&self.room.code, &attempt, &self.viewers).await? {
            self.viewers.seating_is_stale = true;
        }
        play.take(attempt, thoughts, Vec::new(), &mut self.talk, &mut self.viewers);
        Ok(())
    }

    async fn consult(&mut self, visit: VisitId) -> Result<SeatKnowledge, Refusal> {
        let asker = self.viewers.visitor(visit)?;
        self.play.as_mut().ok_or_else(no_game)?.consult(&asker, &mut self.viewers).await
    }

    async fn warm(&mut self, asker: &Visitor, name: Option<&str>) -> Result<(), Refusal> {
        let play = self.play.as_mut().ok_or_else(no_game)?;
        let seats = play.seats_to_warm(asker, name)?;
        self.room.change(|setup| setup.warmed.extend(&seats)).await?;
        play.warm(&seats, &self.room.code, &mut self.viewers);
        Ok(())
    }

    async fn resign(&mut self, asker: &Visitor) -> Result<(), Refusal> {
        let play = self.play.as_mut().ok_or_else(no_game)?;
        let seat = play.seat_of(asker)?;
        if !play.goes_on_without(seat) {
            return Ok(self.end(Cause::Resigned(seat)).await?);
        }
        play.resign(seat, &mut self.viewers).await?;
        seating::tell(&self.room, Some(play), &self.claims, &mut self.viewers, |_| true);
        play.tell_afresh(asker, &mut self.viewers).await;
        Ok(())
    }

    /// The researcher of a study needs nobody's agreement.
    async fn call_off(&mut self, asker: &Visitor) -> Result<(), Refusal> {
        let play = self.play.as_mut().ok_or_else(no_game)?;
        if self.room.setup.is_researcher(asker.traveler)
            || play.ask_to_call_off(asker, &mut self.viewers)?
        {
            self.end(Cause::CalledOff).await?;
        }
        Ok(())
    }

    async fn end(&mut self, cause: Cause) -> Result<(), Fault> {
        let Some(play) = &mut self.play else { return Ok(()) };
        ending::end(cause, play, &mut self.room, &mut self.talk, &mut self.viewers).await?;
        (self.play, self.viewers.seating_is_stale) = (None, true);
        self.save_talk().await;
        Ok(())
    }

    async fn save_talk(&mut self) {
        self.talk.save(&self.room.tables, |traveler| self.viewers.contains(traveler)).await;
    }

    // Telling who sits where.

    /// Tells everybody, unless too much of this has been told lately: then only `visitor`.
    fn tell_coming_or_going(&mut self, visitor: &Visitor, notice: Option<String>) {
        let to_all = self.comings.may_tell();
        if let Some(notice) = notice.filter(|_| to_all) {
            self.viewers.announce_to_others(visitor.visit, &notice);
        }
        let wanted = |other: &Visitor| to_all || other.visit == visitor.visit;
        seating::tell(&self.room, self.play.as_deref(), &self.claims, &mut self.viewers, wanted);
    }

    fn tell_seating_if_stale(&mut self) {
        if std::mem::take(&mut self.viewers.seating_is_stale) {
            let play = self.play.as_deref();
            seating::tell(&self.room, play, &self.claims, &mut self.viewers, |_| true);
        }
    }
}

fn no_game() -> Refusal {
    Refusal::illegal("No game is on. The host starts one with start or again.")
}
