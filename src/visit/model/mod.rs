//! What one visit knows and can do, whichever front end shows it.
//!
//! The model carries out each command, mostly by handing it to a part: the `journey`, which knows
//! where the visitor is, its `account`, which knows who, or the `coach`.

mod account;
mod at_table;
mod challenges;
mod coach;
mod corner;
mod held;
mod journey;
mod lesson;
mod night;
mod opening;
mod outbox;
mod puzzle;
mod recap;
mod room_feed;
mod waiting;

use coach::Coach;
use held::Advance;
use journey::{Done, Journey, Location};
use lesson::Lesson;
pub use opening::Opening;
use puzzle::PuzzleAttempt;

use super::command::{Command, Erasing, GameChoice, Lineup, NextGame, Past, Situation};
use super::news::News;
use super::pages::{self, ErasingPreview, History};
use crate::engine::Refusal;
use crate::lobby::{Admitted, Farewell, Link, Notice, Why};
use crate::table::{Ask, Chat, Update, Wants};

pub struct Model {
    journey: Journey,
    coach: Coach,
    /// Once set, the visit ends.
    farewell: Option<Farewell>,
}

/// Something that comes to the model from outside its front end.
pub enum Happening {
    /// `None` if the table has let go of this visit.
    Update(Option<Update>),
    Notice(Notice),
    CoachAnswered(News),
    HeldAdvanced(Advance),
    RoomChanged,
    /// Some table has begun or ceased to wait for the visitor.
    Nudged,
}

impl Model {
    pub async fn open(admitted: Admitted, on_screen: bool, opening: Opening) -> Box<Self> {
        let coach = Coach::new(admitted.presence.lobby.tables.clone(), admitted.presence.visit);
        let journey = opening::begin(admitted, on_screen, opening).await;
        Box::new(Self { journey, coach, farewell: None })
    }

    pub fn take_news(&mut self) -> Vec<News> {
        let mut news = self.journey.outbox.take();
        news.splice(..0, self.journey.account.take_change().map(News::Traveler));
        news
    }

    pub fn take_farewell(&mut self) -> Option<Farewell> {
        self.farewell.take()
    }

    /// Whether the last command has yet to be answered in full.
    pub fn is_busy(&self) -> bool {
        self.coach.is_thinking()
            || self.journey.held.is_some()
            || matches!(&self.journey.location, Location::Table(at) if at.is_settling())
    }

    /// What a line that answers `prompt` can mean just now.
    pub fn situation(&self, prompt: Option<u64>) -> Situation<'_> {
        self.journey.situation(prompt)
    }

    pub fn caught_up(&self, step: usize) {
        if let Location::Table(at) = &self.journey.location {
            at.handle.caught_up(step);
        }
    }

    pub fn stir(&mut self) {
        if let (Location::Table(at), Some(seating)) =
            (&mut self.journey.location, self.journey.outbox.seating())
        {
            at.stir(seating);
        }
    }

    pub fn pause(&self, paused: bool) {
        if let Location::Table(at) = &self.journey.location {
            at.handle.pause(paused);
        }
    }

    pub async fn obey(&mut self, command: Command) {
        // Boxed, so that only a command pays for the room that commands take.
        let done = Box::pin(async {
            if self.journey.holds(&command).await? { Ok(()) } else { self.run(command).await }
        });
        let done = done.await;
        self.journey.outbox.extend(done.err().map(News::Refused));
    }

    async fn run(&mut self, command: Command) -> Done {
        let journey = &mut self.journey;
        let lobby = &journey.lobby.clone();
        match command {
            Command::Move { words, prompt } => self.make_move(words, prompt).await,
            Command::Play(lineup) => journey.play(lineup).await,
            Command::Learn(game) => self.learn(game).await,
            Command::Rules(game) => {
                let game = game.unwrap_or(journey.game_at_hand());
                journey.show(pages::rules(game, journey.outbox.seating()))
            }
            Command::Look => journey.look(),
            Command::Hint => self.hint().await,
            Command::Again => self.again().await,
            Command::Resign => journey.ask(Ask::Resign).await,
            Command::Leave => journey.leave().await,
            Command::Night => journey.night().await,
            Command::Puzzle => self.puzzle().await,
            Command::Host(game) => self.host(game).await,
            Command::Join(code) => journey.join(&code, Wants::Seat).await,
            Command::Watch(code) => journey.join(&code, Wants::Watch).await,
            Command::Challenge(challenging) => challenges::challenge(journey, challenging).await,
            Command::Decline(code) => challenges::decline(journey, &code).await,
            Command::Turns => journey.show(pages::turns(&journey.turns().await?)),
            Command::Add(name) => challenges::add(journey, name).await,
            Command::Remove(name) => journey.ask(Ask::Remove(name)).await,
            Command::Set(options) => journey.ask(Ask::Set(options)).await,
            Command::Next(game) => self.next_game(game).await,
            Command::Propose(game) => journey.ask(Ask::Propose(game.entry, game.settings)).await,
            Command::Accept => journey.ask(Ask::Accept).await,
            Command::Claim(name) => journey.ask(Ask::Claim(name)).await,
            Command::Allow(name) => journey.ask(Ask::Allow(name)).await,
            Command::Deny(name) => journey.ask(Ask::Deny(name)).await,
            Command::CallOff => journey.ask(Ask::CallOff).await,
            Command::Invite(name) => self.invite(&name).await,
            Command::Kick(name) => journey.ask(Ask::Kick(name)).await,
            Command::Lock => journey.ask(Ask::Lock(true)).await,
            Command::Unlock => journey.ask(Ask::Lock(false)).await,
            Command::Recode => journey.ask(Ask::Recode(lobby.new_code().await?)).await,
            Command::Start => journey.ask(Ask::Start).await,
            Command::Warm(name) => journey.ask(Ask::Warm(name)).await,
            Command::Say(text) => self.say(&text).await,
            Command::Mute(name) => {
                let done = journey.account.mute(&name).await?;
                journey.nudge();
                journey.tell(News::Info(done))
            }
            Command::Unmute(name) => {
                let done = journey.account.unmute(&name).await?;
                journey.nudge();
                journey.tell(News::Info(done))
            }
            Command::Who => journey.show(pages::who(lobby)),
            Command::Tables => {
                let kept = lobby.store().kept_seats(journey.me().id).await?;
                journey.show(pages::tables(lobby, &kept))
            }
            Command::Review(past) => self.recap(past, true),
            Command::Replay(past) => self.recap(past, false),
            Command::History => {
                journey.tell(News::History(History::of(lobby, journey.me().id).await?))
            }
            Command::Stats => journey.show(pages::figures(lobby, journey.me()).await?),
            Command::Rivals => {
                journey.account.recount().await.and_then(|()| journey.tell(News::Rivals))
            }
            Command::Corner(name) => corner::show(journey, name.as_deref()).await,
            Command::Keepsakes => {
                journey.account.recount().await.and_then(|()| journey.tell(News::Keepsakes))
            }
            Command::Buy(keepsake) => corner::buy(journey, keepsake).await,
            Command::Leaderboard(board) => journey.show(pages::leaderboard(lobby, board).await?),
            Command::Name(name) => self.rename(&name).await,
            Command::Program(on) => challenges::set_program(journey, on).await,
            Command::Pass => {
                let pass = journey.account.issue_pass().await?;
                journey.tell(News::Pass(pass))
            }
            Command::Display(changes) => {
                // A screen shows a change by itself.
                let is_silent = journey.on_screen && changes != Default::default();
                let all = journey.account.set_display(changes).await?;
                if is_silent { Ok(()) } else { journey.tell(News::Info(all)) }
            }
            Command::Erase(Erasing::Preview) => self.preview_erasing().await,
            Command::Erase(Erasing::Now) => self.erase().await,
            Command::Help => journey.show(pages::help()),
            Command::Quit => self.quit(),
        }
    }

    /// Waits for something to happen. Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> Happening {
        let here = async {
            match &mut self.journey.location {
                Location::Table(at) => Happening::Update(at.handle.updates.recv().await),
                Location::Room { feed, .. } => {
                    feed.changed(&self.journey.lobby).await;
                    Happening::RoomChanged
                }
                Location::Lesson(_) | Location::Puzzle(_) | Location::Night(_) => {
                    std::future::pending().await
                }
            }
        };
        let held = async {
            match &mut self.journey.held {
                Some(held) => held.next().await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            // First, so that a visit that has been replaced does not come back for its seat.
            Some(notice) = self.journey.account.presence.notices.recv() => Happening::Notice(notice),
            happening = here => happening,
            () = self.journey.account.presence.online.nudged() => Happening::Nudged,
            news = self.coach.answer() => Happening::CoachAnswered(news),
            advance = held => Happening::HeldAdvanced(advance),
        }
    }

    pub async fn absorb(&mut self, happening: Happening) {
        match happening {
            Happening::Update(Some(update)) => self.journey.take_update(update).await,
            Happening::Update(None) => Box::pin(self.journey.rejoin()).await,
            Happening::Notice(Notice::Announcement(text)) => {
                self.journey.outbox.inform(format!("From the host: {text}"));
            }
            Happening::Notice(Notice::Dismissal(farewell)) => self.farewell = Some(farewell),
            Happening::Notice(Notice::Declined(text)) => {
                self.journey.outbox.inform(text);
                self.journey.nudge();
            }
            Happening::Notice(Notice::Erased(erasure)) => {
                let forget = self.journey.account.change_profile(|own| erasure.apply_to(own));
                let refusal = Box::pin(forget).await.err();
                self.journey.outbox.extend(refusal.map(News::Refused));
                self.journey.outbox.extend(erasure.traveler.map(News::Erased));
            }
            Happening::CoachAnswered(news) | Happening::HeldAdvanced(Advance::Progress(news)) => {
                self.journey.outbox.push(news);
            }
            Happening::HeldAdvanced(Advance::Ended(ended)) => match (self.journey.release(), ended)
            {
                (Some(command), Ok(())) => self.obey(command).await,
                (_, ended) => self.journey.outbox.extend(ended.err().map(News::Refused)),
            },
            Happening::RoomChanged => self.journey.look_at_room(),
            Happening::Nudged => Box::pin(self.journey.look_at_turns()).await,
        }
    }

    async fn make_move(&mut self, words: String, prompt: Option<u64>) -> Done {
        let news = match &mut self.journey.location {
            Location::Lesson(lesson) => lesson.answer(&words)?,
            Location::Puzzle(attempt) => attempt.answer(&words, &mut self.journey.account).await?,
            Location::Night(night) => {
                night.choose(&words, prompt).await?;
                let night = night.clone();
                return self.journey.go_on_with(night).await;
            }
            Location::Table(_) | Location::Room { .. } => {
                return self.journey.ask(Ask::Move { words, prompt }).await;
            }
        };
        self.journey.outbox.extend(news);
        Ok(())
    }

    async fn host(&mut self, game: GameChoice) -> Done {
        self.journey.account.presence.check_may_host()?;
        self.journey.open_table(game.setup(Some(self.journey.me().id))).await
    }

    /// At a table opened by `play`, this makes it a table for friends.
    async fn next_game(&mut self, NextGame { entry, settings }: NextGame) -> Done {
        if self.journey.outbox.seating().is_some_and(|seating| seating.host.is_none()) {
            self.journey.account.presence.check_may_host()?;
        }
        self.journey.ask(Ask::Next(entry, settings)).await
    }

    async fn invite(&mut self, name: &str) -> Done {
        self.journey.table()?;
        let (name, name_is_taken) = self.journey.lobby.check_name(name).await?;
        let (secret, hash) = crate::lobby::new_secret();
        self.journey.ask(Ask::Invite { name: name.clone(), hash, name_is_taken }).await?;
        let code = self.journey.outbox.seating().map_or("", |seating| &seating.code);
        self.journey.tell(News::Invitation {
            name,
            link: Link::with_secret(self.journey.lobby.config(), code, &secret),
        })
    }

    async fn again(&mut self) -> Done {
        match self.journey.location {
            Location::Night(_) => self.journey.night().await,
            Location::Table(_) if self.journey.outbox.night().is_some() => {
                self.journey.night().await
            }
            Location::Table(_) => self.journey.ask(Ask::Again).await,
            Location::Lesson(ref lesson) => {
                let mut lineup = Lineup::usual(self.journey.game_at_hand());
                lineup.game.settings = lesson.wanted.clone();
                self.journey.play(lineup).await
            }
            Location::Puzzle(_) => {
                self.journey.play(Lineup::usual(self.journey.game_at_hand())).await
            }
            Location::Room { .. } => Err(Refusal::illegal(
                "You are at no table to play again at. Start a game with play.",
            )),
        }
    }

    async fn learn(&mut self, wanted: Option<NextGame>) -> Done {
        let game = wanted.as_ref().map_or(self.journey.game_at_hand(), |wanted| wanted.entry);
        let settings = wanted.map(|wanted| wanted.settings).unwrap_or_default();
        self.journey.check_not_playing()?;
        let (lesson, news) =
            Lesson::begin(game, &settings, &self.journey.me().name, self.journey.on_screen)?;
        // While they learn, the bots get ready for the real game.
        game.rules.prepare();
        self.journey.go_to(Location::Lesson(Box::new(lesson)), Some(game)).await;
        self.journey.outbox.extend(news);
        self.journey.account.meet(game).await
    }

    async fn puzzle(&mut self) -> Done {
        self.journey.check_not_playing()?;
        let puzzle = self.journey.lobby.puzzle().await?;
        let game = puzzle.entry;
        let (attempt, news) =
            PuzzleAttempt::begin(puzzle, &self.journey.me().profile, self.journey.on_screen);
        self.journey.go_to(Location::Puzzle(attempt), Some(game)).await;
        self.journey.outbox.extend(news);
        Ok(())
    }

    /// Any seat stays theirs, as after a dropped line.
    fn quit(&mut self) -> Done {
        let kept = if self.journey.outbox.is_playing() { " Your game is kept." } else { "" };
        self.farewell = Some(Farewell::new(Why::Quit, format!("Safe road.{kept}")));
        Ok(())
    }

    async fn preview_erasing(&mut self) -> Done {
        let journey = &mut self.journey;
        journey.account.presence.check_may_erase()?;
        journey.account.recount().await?;
        let holdings = journey.lobby.store().holdings(journey.me().id).await?;
        journey.tell(News::ErasingPreview(Box::new(ErasingPreview::of(journey.me(), &holdings))))
    }

    async fn erase(&mut self) -> Done {
        self.journey.account.presence.erase(&self.journey.me().name).await?;
        let text = "You are erased. If you come again, it is as somebody new. Safe road.";
        self.farewell = Some(Farewell::new(Why::Erased, text));
        Ok(())
    }

    async fn say(&mut self, text: &str) -> Done {
        let text = self.journey.account.presence.check_chat(text)?;
        match self.journey.location {
            Location::Table(_) => self.journey.ask(Ask::Say(text)).await,
            Location::Room { .. } => {
                let (traveler, from) = (self.journey.me().id, self.journey.me().name.clone());
                let program = self.journey.me().program;
                self.journey.lobby.room.say(Chat { traveler, from, program, text });
                self.journey.look_at_room();
                Ok(())
            }
            Location::Lesson(_) | Location::Puzzle(_) | Location::Night(_) => {
                Err(Refusal::illegal("Nobody can hear you here. Type leave for the common room."))
            }
        }
    }

    async fn rename(&mut self, name: &str) -> Done {
        self.journey.account.rename(name).await?;
        let name = self.journey.me().name.clone();
        let later =
            if self.journey.outbox.is_playing() { " This game keeps the old name." } else { "" };
        self.journey.outbox.inform(format!("You are now {name}.{later}"));
        if self.journey.table().is_ok() {
            self.journey.ask(Ask::Rename(name)).await
        } else {
            Ok(())
        }
    }

    async fn hint(&mut self) -> Done {
        self.coach.check_free()?;
        let no_game = |_| Refusal::illegal("Hints are for a real game, on your turn.");
        let known = self.journey.table().map_err(no_game)?.handle.consult().await?;
        self.coach.start_hint(self.journey.game_at_hand(), known);
        self.journey.tell(News::Thinking)
    }

    fn recap(&mut self, past: Past, judged: bool) -> Done {
        self.coach.check_free()?;
        self.coach.start_recap(self.journey.me().id, past, judged);
        self.journey.tell(News::Thinking)
    }
}
