//! What one visit knows and can do, whichever front end shows it.
//!
//! The model carries out each command, and moves the visitor from place to place. Its parts keep
//! their own state: who the visitor is, the table or lesson that they are at, and the coach.

mod account;
mod at_table;
mod coach;
mod lesson;
mod opening;
mod outbox;
mod puzzle;
mod recap;
mod room_feed;

use std::sync::Arc;

use account::Account;
use at_table::AtTable;
use coach::Coach;
use lesson::Lesson;
pub use opening::Opening;
use outbox::Outbox;
use puzzle::PuzzleAttempt;
use room_feed::RoomFeed;

use super::command::{Command, Expecting, Game, GameChoice, Lineup, NextGame, Past, Situation};
use super::news::News;
use super::pages::{self, History, Page};
use super::story::Story;
use crate::engine::{Refusal, RefusalKind};
use crate::lobby::{Admitted, Farewell, Link, Lobby, Notice, Why, household};
use crate::store::{Chair, Setup, Traveler, TravelerId};
use crate::table::{self, Ask, Chat, TableHandle, Update, Visitor, Wants};

type Done = Result<(), Refusal>;

pub struct Model {
    lobby: Arc<Lobby>,
    /// Dropped before `location`, so that a table which is left can offer the seat to a claim.
    account: Account,
    location: Location,
    outbox: Outbox,
    coach: Coach,
    /// [`Front::paces`](super::Front::paces).
    on_screen: bool,
    /// Once set, the visit ends.
    farewell: Option<Farewell>,
}

enum Location {
    Room {
        feed: RoomFeed,
        /// The story has asked whether they have played before.
        asked: bool,
    },
    Table(AtTable),
    Lesson(Box<Lesson>),
    Puzzle(PuzzleAttempt),
}

impl Location {
    fn room(lobby: &Lobby) -> Self {
        Self::Room { feed: RoomFeed::new(lobby), asked: false }
    }
}

/// Something that comes to the model from outside its front end.
pub enum Happening {
    /// `None` if the table has let go of this visit.
    Update(Option<Update>),
    Notice(Notice),
    CoachAnswered(News),
    RoomChanged,
}

impl Model {
    pub async fn open(mut admitted: Admitted, on_screen: bool, opening: Opening) -> Box<Self> {
        let (lobby, mut outbox) = (admitted.presence.lobby.clone(), Outbox::default());
        outbox.push(News::Hello);
        outbox.extend(std::mem::take(&mut admitted.notes).into_iter().map(News::Info));
        outbox.extend(admitted.new_key.take().map(News::NewKey));
        outbox.extend(admitted.pass.take().map(|pass| News::WayBack(Arc::new(pass))));
        let (is_new, is_unnamed) = (admitted.new, admitted.unnamed);
        let invitation = admitted.invitation.take();
        let mut model = Box::new(Self {
            coach: Coach::new(lobby.tables.clone(), admitted.presence.visit),
            account: Account::new(admitted),
            location: Location::room(&lobby),
            outbox,
            on_screen,
            farewell: None,
            lobby,
        });
        let asks_name = is_unnamed && matches!(opening, Opening::Join(_));
        let begun = match invitation {
            Some((code, hash)) => model.join(&code, Wants::Invited(hash)).await,
            None => model.begin(opening, is_new).await,
        };
        match begun {
            Ok(()) => model.outbox.extend(asks_name.then_some(News::AskName)),
            Err(refusal) => model.outbox.push(News::Refused(refusal)),
        }
        model.look_at_room();
        model
    }

    async fn begin(&mut self, opening: Opening, is_new: bool) -> Done {
        let store = self.lobby.store();
        let kept = if is_new { Vec::new() } else { store.kept_seats(self.me().id).await? };
        let resumed = opening.seat_to_resume(&kept).map(|seat| seat.code.clone());
        self.outbox.push(News::Kept(kept));
        match (resumed, opening) {
            (Some(code), _) => self.join(&code, Wants::Seat).await,
            (None, Opening::Join(code)) => self.join(&code, Wants::Either).await,
            (None, Opening::Watch(code)) => self.join(&code, Wants::Watch).await,
            (None, Opening::Play(lineup)) => self.play(lineup?).await,
            (None, Opening::Usual { story: true }) => self.welcome().await,
            (None, Opening::Usual { story: false }) => Ok(()),
        }
    }

    /// The story for a stranger, and a word from the corner for anyone else.
    async fn welcome(&mut self) -> Done {
        let profile = &self.me().profile;
        if profile.story_seen || !profile.met.is_empty() {
            let greeting = opening::greet(&self.lobby, self.me()).await?;
            self.outbox.push(greeting);
            return Ok(());
        }
        self.outbox.push(News::Story(Box::new(Story::new(&self.lobby, self.me()))));
        self.location = Location::Room { feed: RoomFeed::new(&self.lobby), asked: true };
        self.account.change_profile(|profile| profile.story_seen = true).await
    }

    pub fn take_news(&mut self) -> Vec<News> {
        let mut news = self.outbox.take();
        news.splice(..0, self.account.take_change().map(News::Traveler));
        news
    }

    pub fn take_farewell(&mut self) -> Option<Farewell> {
        self.farewell.take()
    }

    /// Whether the last command has yet to be answered in full.
    pub fn is_busy(&self) -> bool {
        self.coach.is_thinking()
            || matches!(&self.location, Location::Table(at) if at.is_settling())
    }

    /// What a line that answers `prompt` can mean just now.
    pub fn situation(&self, prompt: Option<u64>) -> Situation<'_> {
        let is_dealt = self.outbox.seating().is_some_and(|seating| seating.game.is_some());
        let expecting = match self.location {
            Location::Room { asked: true, .. } => Expecting::YesOrNo,
            Location::Room { .. } => Expecting::Nothing,
            Location::Table(_) if !is_dealt && prompt.is_none() => Expecting::Deal,
            Location::Table(_) | Location::Lesson(_) | Location::Puzzle(_) => Expecting::Move,
        };
        let moves = self.outbox.moves(prompt.is_some());
        Situation { games: &self.lobby.games, expecting, moves }
    }

    pub fn caught_up(&self, step: usize) {
        if let Location::Table(at) = &self.location {
            at.handle.caught_up(step);
        }
    }

    pub fn stir(&mut self) {
        if let (Location::Table(at), Some(seating)) = (&mut self.location, self.outbox.seating()) {
            at.stir(seating);
        }
    }

    pub fn pause(&self, paused: bool) {
        if let Location::Table(at) = &self.location {
            at.handle.pause(paused);
        }
    }

    pub async fn obey(&mut self, command: Command) {
        // Boxed, so that only a command pays for the room that commands take.
        let done = Box::pin(self.run(command)).await;
        self.outbox.extend(done.err().map(News::Refused));
    }

    async fn run(&mut self, command: Command) -> Done {
        let lobby = &self.lobby.clone();
        match command {
            Command::Move { words, prompt } => self.make_move(words, prompt).await,
            Command::Play(lineup) => self.play(lineup).await,
            Command::Learn(game) => self.learn(game.unwrap_or(self.game_at_hand())).await,
            Command::Rules(game) => self.show(pages::rules(game.unwrap_or(self.game_at_hand()))),
            Command::Look => match self.outbox.look() {
                Some(table) => self.tell(table),
                None => self.show(pages::room(lobby, self.me())),
            },
            Command::Hint => self.hint().await,
            Command::Again => self.again().await,
            Command::Resign => self.ask(Ask::Resign).await,
            Command::Leave => self.leave().await,
            Command::Puzzle => self.puzzle().await,
            Command::Host(game) => self.host(game).await,
            Command::Join(code) => self.join(&code, Wants::Seat).await,
            Command::Watch(code) => self.join(&code, Wants::Watch).await,
            Command::Add(bot) => self.ask(Ask::Add(bot)).await,
            Command::Remove(name) => self.ask(Ask::Remove(name)).await,
            Command::Set(options) => self.ask(Ask::Set(options)).await,
            Command::Next(game) => self.next_game(game).await,
            Command::Propose(game) => self.ask(Ask::Propose(game.entry, game.settings)).await,
            Command::Accept => self.ask(Ask::Accept).await,
            Command::Claim(name) => self.ask(Ask::Claim(name)).await,
            Command::Allow(name) => self.ask(Ask::Allow(name)).await,
            Command::Deny(name) => self.ask(Ask::Deny(name)).await,
            Command::CallOff => self.ask(Ask::CallOff).await,
            Command::Invite(name) => self.invite(&name).await,
            Command::Kick(name) => self.ask(Ask::Kick(name)).await,
            Command::Lock => self.ask(Ask::Lock(true)).await,
            Command::Unlock => self.ask(Ask::Lock(false)).await,
            Command::Recode => self.ask(Ask::Recode(lobby.new_code().await?)).await,
            Command::Start => self.ask(Ask::Start).await,
            Command::Warm(name) => self.ask(Ask::Warm(name)).await,
            Command::Say(text) => self.say(&text).await,
            Command::Mute(name) => {
                let done = self.account.mute(&name).await?;
                self.tell(News::Info(done))
            }
            Command::Unmute(name) => {
                let done = self.account.unmute(&name).await?;
                self.tell(News::Info(done))
            }
            Command::Who => self.show(pages::who(lobby)),
            Command::Tables => {
                let kept = lobby.store().kept_seats(self.me().id).await?;
                self.show(pages::tables(lobby, &kept))
            }
            Command::Review(past) => self.recap(past, true),
            Command::Replay(past) => self.recap(past, false),
            Command::History => self.tell(News::History(History::of(lobby, self.me().id).await?)),
            Command::Stats => self.show(pages::figures(lobby, self.me()).await?),
            Command::Leaderboard(game) => self.show(pages::leaderboard(lobby, game).await?),
            Command::Name(name) => self.rename(&name).await,
            Command::Pass => {
                let pass = self.account.issue_pass().await?;
                self.tell(News::Pass(pass))
            }
            Command::Display(changes) => {
                // A screen shows a change by itself.
                let is_silent = self.on_screen && changes != Default::default();
                let all = self.account.set_display(changes).await?;
                if is_silent { Ok(()) } else { self.tell(News::Info(all)) }
            }
            Command::Help => self.show(pages::help()),
            Command::Quit => self.quit(),
        }
    }

    /// Waits for something to happen. Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> Happening {
        let here = async {
            match &mut self.location {
                Location::Table(at) => Happening::Update(at.handle.updates.recv().await),
                Location::Room { feed, .. } => {
                    feed.changed(&self.lobby).await;
                    Happening::RoomChanged
                }
                Location::Lesson(_) | Location::Puzzle(_) => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            // First, so that a visit that has been replaced does not come back for its seat.
            Some(notice) = self.account.presence.notices.recv() => Happening::Notice(notice),
            happening = here => happening,
            news = self.coach.answer() => Happening::CoachAnswered(news),
        }
    }

    pub async fn absorb(&mut self, happening: Happening) {
        match happening {
            Happening::Update(Some(update)) => self.take_update(update).await,
            Happening::Update(None) => Box::pin(self.rejoin()).await,
            Happening::Notice(Notice::Announcement(text)) => {
                self.outbox.inform(format!("From the host: {text}"));
            }
            Happening::Notice(Notice::Dismissal(farewell)) => self.farewell = Some(farewell),
            Happening::CoachAnswered(news) => self.outbox.push(news),
            Happening::RoomChanged => self.look_at_room(),
        }
    }

    async fn take_update(&mut self, update: Update) {
        let news = match update {
            Update::Seating(seating) => {
                self.account.presence.go_to(Some(seating.entry.title));
                let is_new_to_it = seating.is_playing && !self.account.has_met(seating.entry);
                let needs_pass = seating.has_place && self.account.needs_pass();
                if is_new_to_it || needs_pass {
                    let game = seating.is_playing.then_some(seating.entry);
                    let stored = Box::pin(self.store_first_sitting(game)).await;
                    self.outbox.extend(stored.err().map(News::Refused));
                }
                News::Seating(seating)
            }
            Update::StepView(step) => News::StepView(step),
            Update::Ended(ended) => {
                ended.settlement.iter().for_each(|own| self.account.set_coins(own.purse));
                News::Ended(ended)
            }
            Update::Clock(ends) => News::Clock(ends),
            Update::ClockStopped(left) => News::ClockStopped(left),
            Update::Claim(claim) => News::Claim(claim),
            Update::Becomes(guest) => return Box::pin(self.become_guest(guest)).await,
            Update::Dismissed(why) => return Box::pin(self.lose_table(News::Info(why))).await,
            Update::Chat(chat) if self.account.hears(&chat) => News::Chat(chat),
            Update::Chat(_) => return,
            Update::Notice(text) => News::Info(text),
            Update::Settled => return self.table().into_iter().for_each(AtTable::note_settled),
        };
        self.outbox.push(news);
    }

    /// A guest gets their pass before they see the seat that it keeps.
    async fn store_first_sitting(&mut self, game: Option<Game>) -> Done {
        if let Some(game) = game {
            self.account.meet(game).await?;
        }
        if self.account.needs_pass() {
            let pass = self.account.issue_pass().await?;
            self.outbox.push(News::WayBack(pass));
        }
        Ok(())
    }

    async fn become_guest(&mut self, guest: TravelerId) {
        match self.account.become_guest(guest).await {
            Ok(pass) => self.outbox.push(News::WayBack(pass)),
            Err(refusal) => self.lose_table(News::Refused(refusal)).await,
        }
    }

    /// Goes to the common room without a word to the table, and says why.
    async fn lose_table(&mut self, why: News) {
        self.location = Location::room(&self.lobby);
        let entered = self.enter_room().await;
        self.outbox.extend([why].into_iter().chain(entered.err().map(News::Refused)));
    }

    /// Takes in all that is waiting, so that a move and its outcome make one frame.
    async fn take_waiting_updates(&mut self) {
        while let Some(update) = self.table().ok().and_then(AtTable::waiting_update) {
            self.take_update(update).await;
        }
    }

    async fn ask(&mut self, ask: Ask) -> Done {
        self.table()?.ask(ask).await?;
        self.take_waiting_updates().await;
        Ok(())
    }

    async fn make_move(&mut self, words: String, prompt: Option<u64>) -> Done {
        let news = match &mut self.location {
            Location::Lesson(lesson) => lesson.answer(&words)?,
            Location::Puzzle(attempt) => attempt.answer(&words, &mut self.account).await?,
            Location::Table(_) | Location::Room { .. } => {
                return self.ask(Ask::Move { words, prompt }).await;
            }
        };
        self.outbox.extend(news);
        Ok(())
    }

    async fn play(&mut self, Lineup { game, bots }: Lineup) -> Done {
        let bots = if bots.is_empty() { game.entry.usual_bots } else { &bots };
        let mut setup = game.setup(None);
        setup.chairs.extend(bots.iter().map(|&bot| Chair::Bot(bot.into())));
        self.open_table(setup).await
    }

    async fn host(&mut self, game: GameChoice) -> Done {
        self.account.presence.check_may_host()?;
        self.open_table(game.setup(Some(self.me().id))).await
    }

    /// At a table opened by `play`, this makes it a table for friends.
    async fn next_game(&mut self, NextGame { entry, settings }: NextGame) -> Done {
        if self.outbox.seating().is_some_and(|seating| seating.host.is_none()) {
            self.account.presence.check_may_host()?;
        }
        self.ask(Ask::Next(entry, settings)).await
    }

    async fn open_table(&mut self, setup: Setup) -> Done {
        self.check_not_playing()?;
        let (code, visitor) = (self.lobby.new_code().await?, self.visitor());
        let table = table::open(&self.lobby.tables, &code, setup, visitor).await?;
        self.sit(table).await;
        Ok(())
    }

    async fn invite(&mut self, name: &str) -> Done {
        self.table()?;
        let (name, name_is_taken) = self.lobby.check_name(name).await?;
        let (secret, hash) = crate::lobby::new_secret();
        self.ask(Ask::Invite { name: name.clone(), hash, name_is_taken }).await?;
        let code = self.outbox.seating().map_or("", |seating| &seating.code);
        self.tell(News::Invitation {
            name,
            link: Link::with_secret(self.lobby.config(), code, &secret),
        })
    }

    async fn again(&mut self) -> Done {
        match self.location {
            Location::Table(_) => self.ask(Ask::Again).await,
            Location::Lesson(_) | Location::Puzzle(_) => {
                self.play(Lineup::usual(self.game_at_hand())).await
            }
            Location::Room { .. } => Err(Refusal::illegal(
                "You are at no table to play again at. Start a game with play.",
            )),
        }
    }

    async fn join(&mut self, code: &str, wants: Wants) -> Done {
        let code = code.to_lowercase().replace(' ', "-");
        if self.outbox.seating().is_some_and(|seating| seating.code == code) {
            return match wants {
                Wants::Seat => self.ask(Ask::Sit).await,
                _ => Err(Refusal::illegal("You are at that table already. Type look to see it.")),
            };
        }
        self.check_not_playing()?;
        let visitor = self.visitor();
        let table = self.account.presence.join_table(&code, visitor, wants).await?;
        self.sit(table).await;
        Ok(())
    }

    /// The table has let go: this visit fell too far behind, or the table has panicked.
    async fn rejoin(&mut self) {
        let code = self.outbox.seating().map_or(String::new(), |seating| seating.code.clone());
        self.location = Location::room(&self.lobby);
        let refusal =
            match table::join(&self.lobby.tables, &code, self.visitor(), Wants::Watch).await {
                Ok(Some(table)) => return self.sit(table).await,
                Ok(None) => Refusal::internal(
                    "A fault in the tavern has ended that table. Its game is called off, and every \
                 stake is returned.",
                ),
                Err(refusal) => refusal,
            };
        self.lose_table(News::Refused(refusal)).await;
    }

    async fn learn(&mut self, game: Game) -> Done {
        self.check_not_playing()?;
        let (lesson, news) = Lesson::begin(game, &self.me().name, self.on_screen)?;
        // While they learn, the bots get ready for the real game.
        game.rules.prepare();
        self.go_to(Location::Lesson(Box::new(lesson)), Some(game)).await;
        self.outbox.extend(news);
        self.account.meet(game).await
    }

    async fn puzzle(&mut self) -> Done {
        self.check_not_playing()?;
        let puzzle = self.lobby.puzzle().await?;
        let game = puzzle.entry;
        let (attempt, news) = PuzzleAttempt::begin(puzzle, &self.me().profile);
        self.go_to(Location::Puzzle(attempt), Some(game)).await;
        self.outbox.extend(news);
        Ok(())
    }

    async fn leave(&mut self) -> Done {
        if matches!(self.location, Location::Room { asked: false, .. }) {
            return Err(Refusal::illegal("You are in the common room. Type quit to go home."));
        }
        let kept = self.outbox.seating().filter(|seating| seating.is_playing && !self.on_screen);
        let kept =
            kept.map(|seating| format!("Your seat is kept. To go back: join {}", seating.code));
        self.enter_room().await?;
        self.outbox.extend(kept.map(News::Info));
        Ok(())
    }

    /// Any seat stays theirs, as after a dropped line.
    fn quit(&mut self) -> Done {
        let kept = if self.outbox.is_playing() { " Your game is kept." } else { "" };
        self.farewell = Some(Farewell::new(Why::Quit, format!("Safe road.{kept}")));
        Ok(())
    }

    async fn sit(&mut self, table: TableHandle) {
        self.go_to(Location::Table(AtTable::new(table)), None).await;
        self.take_waiting_updates().await;
    }

    async fn enter_room(&mut self) -> Done {
        self.go_to(Location::room(&self.lobby), None).await;
        self.outbox.push(News::Left);
        self.look_at_room();
        self.account.recount_coins().await?;
        self.tell(News::Kept(self.lobby.store().kept_seats(self.me().id).await?))
    }

    /// Gets up from any table first. If that cannot be stored, the seat stays theirs.
    async fn go_to(&mut self, location: Location, game: Option<Game>) {
        if let Location::Table(mut old) = std::mem::replace(&mut self.location, location) {
            let left = old.ask(Ask::Leave).await;
            let unstored = left.err().filter(|refusal| refusal.kind == RefusalKind::Storage);
            self.outbox.extend(unstored.map(News::Refused));
        }
        self.outbox.forget_game();
        self.account.presence.go_to(game.map(|game| game.title));
    }

    fn look_at_room(&mut self) {
        let Location::Room { feed, .. } = &mut self.location else { return };
        let chat = feed.look(&self.lobby).into_iter().filter(|chat| self.account.hears(chat));
        self.outbox.extend(chat.map(News::Chat));
        self.outbox.extend(self.on_screen.then(|| News::Room(self.lobby.room_view())));
    }

    async fn say(&mut self, text: &str) -> Done {
        let text = self.account.presence.check_chat(text)?;
        match self.location {
            Location::Table(_) => self.ask(Ask::Say(text)).await,
            Location::Room { .. } => {
                let (traveler, from) = (self.me().id, self.me().name.clone());
                self.lobby.room.say(Chat { traveler, from, text });
                self.look_at_room();
                Ok(())
            }
            Location::Lesson(_) | Location::Puzzle(_) => {
                Err(Refusal::illegal("Nobody can hear you here. Type leave for the common room."))
            }
        }
    }

    async fn rename(&mut self, name: &str) -> Done {
        self.account.rename(name).await?;
        let name = self.me().name.clone();
        let later = if self.outbox.is_playing() { " This game keeps the old name." } else { "" };
        self.outbox.inform(format!("You are now {name}.{later}"));
        if self.table().is_ok() { self.ask(Ask::Rename(name)).await } else { Ok(()) }
    }

    async fn hint(&mut self) -> Done {
        self.coach.check_free()?;
        let no_game = |_| Refusal::illegal("Hints are for a real game, on your turn.");
        let known = self.table().map_err(no_game)?.handle.consult().await?;
        self.coach.start_hint(self.game_at_hand(), known);
        self.tell(News::Thinking)
    }

    fn recap(&mut self, past: Past, judged: bool) -> Done {
        self.coach.check_free()?;
        self.coach.start_recap(self.me().id, past, judged);
        self.tell(News::Thinking)
    }

    fn tell(&mut self, news: News) -> Done {
        self.outbox.push(news);
        Ok(())
    }

    fn show(&mut self, page: Page) -> Done {
        self.tell(News::Page(Box::new(page)))
    }

    /// Somebody in the middle of a game must say what is to become of it before they start another.
    fn check_not_playing(&self) -> Done {
        let text = "You are in a game. First resign it, or leave it to finish later.";
        if self.outbox.is_playing() { Err(Refusal::illegal(text)) } else { Ok(()) }
    }

    fn table(&mut self) -> Result<&mut AtTable, Refusal> {
        match &mut self.location {
            Location::Table(at) => Ok(at),
            _ => Err(Refusal::illegal(
                "That is for when you are at a table. Try play, host or join.",
            )),
        }
    }

    /// The game in front of the visitor, or else the tavern's first.
    fn game_at_hand(&self) -> Game {
        self.outbox.seating().map_or(self.lobby.games[0], |seating| seating.entry)
    }

    fn me(&self) -> &Traveler {
        self.account.traveler()
    }

    fn visitor(&self) -> Visitor {
        let (me, presence) = (self.me(), &self.account.presence);
        Visitor {
            visit: presence.visit,
            traveler: me.id,
            name: me.name.clone(),
            guest: me.guest,
            address: household(presence.address),
            paces: self.on_screen,
        }
    }
}
