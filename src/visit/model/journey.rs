//! Where the visitor is, and how they get from place to place: the common room, a table, a lesson, the
//! puzzle or the night. What a table tells them comes in here, since it can move them too.

use std::sync::Arc;

use super::account::Account;
use super::at_table::AtTable;
use super::held::{self, Held};
use super::lesson::Lesson;
use super::night::{Next, Night};
use super::outbox::Outbox;
use super::puzzle::PuzzleAttempt;
use super::room_feed::RoomFeed;
use super::waiting::Waiting;
use crate::engine::{Refusal, RefusalKind};
use crate::lobby::{Lobby, household};
use crate::store::{Chair, Setup, Traveler, TravelerId};
use crate::table::{self, Ask, TableHandle, Turn, Update, Visitor, Wants};
use crate::visit::command::{Command, Expecting, Game, Lineup, Situation};
use crate::visit::news::News;
use crate::visit::pages::{self, Page};

pub type Done = Result<(), Refusal>;

pub struct Journey {
    pub lobby: Arc<Lobby>,
    /// Dropped before `location`, so that a table which is left can offer the seat to a claim.
    pub account: Account,
    pub location: Location,
    pub outbox: Outbox,
    /// [`Front::paces`](crate::visit::Front::paces).
    pub on_screen: bool,
    pub held: Option<Box<Held>>,
    waiting: Waiting,
}

pub enum Location {
    Room {
        feed: RoomFeed,
        /// The story has asked whether they have played before.
        asked: bool,
    },
    Table(AtTable),
    Lesson(Box<Lesson>),
    Puzzle(PuzzleAttempt),
    /// Between two tables of the night.
    Night(Box<Night>),
}

impl Location {
    fn room(lobby: &Lobby) -> Self {
        Self::Room { feed: RoomFeed::new(lobby), asked: false }
    }
}

impl Journey {
    /// It starts in the common room.
    pub fn new(account: Account, outbox: Outbox, on_screen: bool) -> Self {
        let lobby = account.presence.lobby.clone();
        Self {
            location: Location::room(&lobby),
            lobby,
            account,
            outbox,
            on_screen,
            held: None,
            waiting: Waiting::default(),
        }
    }

    pub fn me(&self) -> &Traveler {
        self.account.traveler()
    }

    /// The game in front of the visitor, or else the tavern's first.
    pub fn game_at_hand(&self) -> Game {
        self.outbox.seating().map_or(self.lobby.games[0], |seating| seating.entry)
    }

    /// What a line that answers `prompt` can mean just now.
    pub fn situation(&self, prompt: Option<u64>) -> Situation<'_> {
        let is_dealt = self.outbox.seating().is_some_and(|seating| seating.game.is_some());
        let expecting = match self.location {
            Location::Room { asked: true, .. } => Expecting::YesOrNo,
            Location::Room { .. } => Expecting::Nothing,
            Location::Table(_) if !is_dealt && prompt.is_none() => Expecting::Deal,
            Location::Table(_) | Location::Lesson(_) | Location::Puzzle(_) | Location::Night(_) => {
                Expecting::Move
            }
        };
        let moves = self.outbox.moves(prompt.is_some());
        Situation { games: &self.lobby.games, expecting, moves }
    }

    pub fn table(&mut self) -> Result<&mut AtTable, Refusal> {
        match &mut self.location {
            Location::Table(at) => Ok(at),
            _ => Err(Refusal::illegal(
                "That is for when you are at a table. Try play, host or join.",
            )),
        }
    }

    /// Somebody in the middle of a game must say what is to become of it before they start another.
    /// A slow one just waits.
    pub fn check_not_playing(&self) -> Done {
        let text = "You are in a game. First resign it, or leave it to finish later.";
        let is_held = self.outbox.seating().is_some_and(|it| it.is_playing && !it.is_slow());
        if is_held { Err(Refusal::illegal(text)) } else { Ok(()) }
    }

    /// Whether `command` is done with for now: held until its photographs are ready, or a `leave`
    /// that only stops the wait for them.
    pub async fn holds(&mut self, command: &Command) -> Result<bool, Refusal> {
        let seating = self.outbox.seating();
        if self.held.is_some() && held::sets_up_a_game(command, seating) {
            return Err(Refusal::limit("The pictures are not ready yet. Wait for them, or leave."));
        }
        if self.held.is_some() {
            let has_stopped = held::goes_elsewhere(command) && self.release().is_some();
            let is_in_room = matches!(self.location, Location::Room { .. });
            return Ok(has_stopped && is_in_room && matches!(command, Command::Leave));
        }
        if self.check_not_playing().is_ok() {
            self.held = Held::start(command, seating, &self.lobby.tables, self.on_screen).await;
            self.outbox.extend(self.held.as_ref().map(|held| held.progress()));
        }
        Ok(self.held.is_some())
    }

    /// Ends the wait, and returns the command that was held.
    pub fn release(&mut self) -> Option<Command> {
        let held = self.held.take()?;
        self.outbox.push(News::Progress(None));
        Some(held.command)
    }

    pub async fn play(&mut self, Lineup { game, bots }: Lineup) -> Done {
        let bots = match game.house.get(table::STAKE.key) {
            _ if !bots.is_empty() => bots,
            Some(_) => table::masters(game.entry),
            None => game.entry.usual_bots.to_vec(),
        };
        let mut setup = game.setup(None);
        setup.chairs.extend(bots.iter().map(|&bot| Chair::Bot(bot.into())));
        self.open_table(setup).await
    }

    pub async fn open_table(&mut self, setup: Setup) -> Done {
        self.check_not_playing()?;
        let (code, visitor) = (self.lobby.new_code().await?, self.visitor());
        let table = table::open(&self.lobby.tables, &code, setup, visitor).await?;
        self.sit(table).await;
        Ok(())
    }

    pub async fn join(&mut self, code: &str, wants: Wants) -> Done {
        let code = as_code(code);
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

    pub async fn night(&mut self) -> Done {
        if self.outbox.is_playing() && self.outbox.night().is_some() {
            return self.look();
        }
        self.check_not_playing()?;
        self.store_first_sitting(None).await?;
        let night = Box::new(Night::current(&self.lobby, self.me().id).await?);
        if night.run().is_over() && !matches!(self.location, Location::Room { .. }) {
            self.enter_room().await?;
        }
        self.outbox.push(News::Night(night.report(false)));
        self.go_on_with(night).await
    }

    pub async fn go_on_with(&mut self, night: Box<Night>) -> Done {
        match night.next().await? {
            Next::Choose(choice) => {
                self.go_to(Location::Night(night), Some(choice.game)).await;
                self.outbox.push(News::NightChoice(choice));
            }
            Next::Deal(code, setup) => {
                let table = table::open(&self.lobby.tables, &code, *setup, self.visitor()).await?;
                self.sit(table).await;
            }
            Next::Resume(code) => self.join(&code, Wants::Seat).await?,
            Next::Over => {}
        }
        Ok(())
    }

    pub async fn leave(&mut self) -> Done {
        if matches!(self.location, Location::Room { asked: false, .. }) {
            return Err(Refusal::illegal("You are in the common room. Type quit to go home."));
        }
        let kept = self.outbox.seating().filter(|seating| seating.is_playing && !self.on_screen);
        let kept =
            kept.map(|seating| format!("Your seat is kept. To go back: join {}", seating.code));
        if let Some(seating) =
            self.outbox.seating().filter(|_| !self.outbox.moves(false).is_empty())
        {
            self.waiting.note_known(&seating.code);
        }
        self.enter_room().await?;
        self.outbox.extend(kept.map(News::Info));
        Ok(())
    }

    pub fn look(&mut self) -> Done {
        match (&self.location, self.outbox.look()) {
            (Location::Night(night), _) => self.show(night.choice().page()),
            (_, Some(table)) => self.tell(table),
            (_, None) => self.show(pages::room(&self.lobby, self.me())),
        }
    }

    pub async fn ask(&mut self, ask: Ask) -> Done {
        self.table()?.ask(ask).await?;
        self.take_waiting_updates().await;
        Ok(())
    }

    pub async fn take_update(&mut self, update: Update) {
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
                // A higher stake leaves the purse at the deal.
                if seating.is_playing && seating.house.get(table::STAKE.key).is_some() {
                    let counted = Box::pin(self.account.recount()).await;
                    self.outbox.extend(counted.err().map(News::Refused));
                }
                News::Seating(seating)
            }
            Update::StepView(step) => News::StepView(step),
            Update::Ended(ended) => {
                ended.settlement.iter().for_each(|own| self.account.set_coins(own.purse));
                self.outbox.push(News::Ended(ended));
                let Some(day) = self.outbox.night() else { return };
                Box::pin(self.report_night(day)).await.unwrap_or_else(News::Refused)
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

    /// The table has let go: this visit fell too far behind, or the table has panicked.
    pub async fn rejoin(&mut self) {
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

    /// Gets up from any table first. If that cannot be stored, the seat stays theirs.
    pub async fn go_to(&mut self, location: Location, game: Option<Game>) {
        if let Location::Table(mut old) = std::mem::replace(&mut self.location, location) {
            let left = old.ask(Ask::Leave).await;
            let unstored = left.err().filter(|refusal| refusal.kind == RefusalKind::Storage);
            self.outbox.extend(unstored.map(News::Refused));
        }
        self.release();
        self.outbox.forget_game();
        self.account.presence.go_to(game.map(|game| game.title));
        self.nudge();
    }

    pub async fn turns(&self) -> Result<Vec<Turn>, Refusal> {
        Ok(table::turns(&self.lobby.tables, self.me()).await?)
    }

    /// Has [`Journey::look_at_turns`] called, once the command in hand is answered.
    pub fn nudge(&self) {
        self.lobby.tables.nudge(self.me().id);
    }

    /// Nobody asked, so a failure is left to the store's log, and to the next nudge.
    pub async fn look_at_turns(&mut self) {
        if let Ok(turns) = self.turns().await {
            let here = self.outbox.seating().map(|seating| seating.code.as_str());
            let news = self.waiting.update(turns, here);
            self.outbox.extend(news);
        }
        if self.on_screen && matches!(self.location, Location::Room { .. }) {
            let kept = self.lobby.store().kept_seats(self.me().id).await;
            self.outbox.extend(kept.ok().map(News::Kept));
        }
    }

    async fn enter_room(&mut self) -> Done {
        self.go_to(Location::room(&self.lobby), None).await;
        self.outbox.push(News::Left);
        self.look_at_room();
        self.account.recount().await?;
        self.tell(News::Kept(self.lobby.store().kept_seats(self.me().id).await?))
    }

    pub fn look_at_room(&mut self) {
        let Location::Room { feed, .. } = &mut self.location else { return };
        let chat = feed.look(&self.lobby).into_iter().filter(|chat| self.account.hears(chat));
        self.outbox.extend(chat.map(News::Chat));
        self.outbox.extend(self.on_screen.then(|| News::Room(self.lobby.room_view())));
    }

    async fn sit(&mut self, table: TableHandle) {
        self.go_to(Location::Table(AtTable::new(table)), None).await;
        self.take_waiting_updates().await;
    }

    /// Takes in all that is waiting, so that a move and its outcome make one frame.
    async fn take_waiting_updates(&mut self) {
        while let Some(update) = self.table().ok().and_then(AtTable::waiting_update) {
            self.take_update(update).await;
        }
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

    /// After one of its games. A run that has ended has also paid its coins.
    async fn report_night(&mut self, day: crate::night::Day) -> Result<News, Refusal> {
        let night = Night::of(&self.lobby, self.me().id, day).await?;
        self.account.recount().await?;
        Ok(News::Night(night.report(true)))
    }

    /// Goes to the common room without a word to the table, and says why.
    async fn lose_table(&mut self, why: News) {
        self.location = Location::room(&self.lobby);
        let entered = self.enter_room().await;
        self.outbox.extend([why].into_iter().chain(entered.err().map(News::Refused)));
    }

    pub fn visitor(&self) -> Visitor {
        let (me, presence) = (self.me(), &self.account.presence);
        Visitor {
            visit: presence.visit,
            traveler: me.id,
            name: me.name.clone(),
            guest: me.guest,
            program: me.program,
            address: household(presence.address),
            paces: self.on_screen,
        }
    }

    pub fn tell(&mut self, news: News) -> Done {
        self.outbox.push(news);
        Ok(())
    }

    pub fn show(&mut self, page: Page) -> Done {
        self.tell(News::Page(Box::new(page)))
    }
}

/// A table's code, however it was typed.
pub fn as_code(typed: &str) -> String {
    typed.to_lowercase().replace(' ', "-")
}
