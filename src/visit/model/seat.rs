//! Sitting down at a table, hearing from it, and getting up.

use super::{At, Model, News};
use crate::engine::{Illegal, Settings};
use crate::erased::GameEntry;
use crate::store::{Chair, Setup};
use crate::table::{Ask, TableHandle, Update, Visitor, Wants};

impl Model {
    pub(super) async fn play(&mut self, words: &str) -> Result<(), Illegal> {
        let (entry, words) = self.game_and_rest(words)?;
        let mut setup = self.setup(entry, false);
        for word in words {
            let is_option = word.contains('=') || setup.clone().set(word, entry).is_ok();
            match is_option {
                true => setup.set(word, entry)?,
                false => setup.chairs.push(Chair::Bot(entry.bot(word)?.name.into())),
            }
        }
        if setup.chairs.is_empty() {
            setup.chairs.extend(entry.usual_bots.iter().map(|&bot| Chair::Bot(bot.into())));
        }
        self.open_table(entry, setup).await
    }

    pub(super) async fn host(&mut self, words: &str) -> Result<(), Illegal> {
        let (entry, mut words) = self.game_and_rest(words)?;
        let mut setup = self.setup(entry, true);
        words.try_for_each(|word| setup.set(word, entry))?;
        self.open_table(entry, setup).await
    }

    pub(super) async fn next_game(&mut self, words: &str) -> Result<(), Illegal> {
        let (entry, words) = self.game_and_rest(words)?;
        self.ask(Ask::Next(entry, Settings::parse(words, entry.options)?)).await
    }

    pub(super) async fn set(&mut self, words: &str) -> Result<(), Illegal> {
        self.ask(Ask::Set(words.split(' ').map(String::from).collect())).await
    }

    pub(super) async fn again(&mut self) -> Result<(), Illegal> {
        match &self.at {
            At::Table(_) => self.ask(Ask::Again).await,
            At::Lesson(_) | At::Puzzle(_) => self.play(self.game_meant(None)?.name).await,
            _ => Err(Illegal::new("You are at no table to play again at. Start a game with play.")),
        }
    }

    pub(super) async fn join(&mut self, code: &str, wants: Wants) -> Result<(), Illegal> {
        if matches!(&self.at, At::Table(place) if place.code.eq_ignore_ascii_case(code)) {
            let seated = self.seating.as_ref().is_some_and(|seating| seating.names.me.is_some());
            return match wants {
                Wants::Seat if !seated => self.ask(Ask::Sit).await,
                _ => Err(Illegal::new("You are at that table already. Type look to see it.")),
            };
        }
        self.check_free()?;
        let place =
            self.presence.find_table(self.visitor(), code, wants, &mut self.guesses).await?;
        self.sit(place).await;
        Ok(())
    }

    pub(super) async fn ask(&mut self, ask: Ask) -> Result<(), Illegal> {
        self.place()?.ask(ask).await?;
        self.settling = true;
        self.take_updates();
        Ok(())
    }

    pub(super) fn place(&self) -> Result<&TableHandle, Illegal> {
        match &self.at {
            At::Table(place) => Ok(place),
            _ => Err(Illegal::new("That is for when you are at a table. Try play, host or join.")),
        }
    }

    pub(super) async fn leave(&mut self) -> Result<(), Illegal> {
        if matches!(self.at, At::Room) {
            return Err(Illegal::new("You are in the common room. Type quit to go home."));
        }
        let kept =
            self.seating.as_ref().filter(|seating| seating.is_playing).map(|s| s.code.clone());
        self.vacate().await;
        self.enter_room().await;
        if let Some(code) = kept.filter(|_| !self.paces) {
            self.inform(format!("Your seat is kept. To go back: join {code}"));
        }
        Ok(())
    }

    /// Somebody in the middle of a game must say what is to become of it before they start another.
    pub(super) fn check_free(&self) -> Result<(), Illegal> {
        match &self.seating {
            Some(seating) if seating.is_playing => Err(Illegal::new(
                "You are in a game. First resign it, or leave it to finish later.",
            )),
            _ => Ok(()),
        }
    }

    pub(super) async fn vacate(&mut self) {
        if let At::Table(place) = std::mem::replace(&mut self.at, At::Room) {
            // If the store fails, the seat stays theirs, as after a dropped line.
            let _ = place.ask(Ask::Leave).await;
        }
        (self.seating, self.game, self.settling, self.look_at) = (None, None, false, None);
    }

    async fn enter_room(&mut self) {
        // A game that a bot played out for them may have moved their coins.
        if let Ok(Some(stored)) = self.lobby.store().traveler(self.me.id).await {
            self.me.coins = stored.coins;
        }
        self.kept = self.lobby.store().kept_seats(self.me.id).await.unwrap_or_default();
        self.heard = self.lobby.chat_since(usize::MAX).1;
        self.presence.go_to(None);
        self.news.push(News::Left);
    }

    async fn open_table(&mut self, entry: &'static GameEntry, setup: Setup) -> Result<(), Illegal> {
        self.check_free()?;
        let too_fast = |_| Illegal::new("You are opening tables too fast. Wait a moment.");
        self.table_limit.check().map_err(too_fast)?;
        let place = self.presence.open_table(self.visitor(), entry, setup).await?;
        self.sit(place).await;
        Ok(())
    }

    async fn sit(&mut self, mut place: TableHandle) {
        self.vacate().await;
        place.for_good = !self.me.can_return();
        (self.at, self.settling, self.kept) = (At::Table(place), true, Vec::new());
        self.take_updates();
    }

    /// The table has let go: this visit fell too far behind, or the table has come to grief.
    pub(super) async fn come_again(&mut self) {
        let At::Table(mut old) = std::mem::replace(&mut self.at, At::Room) else { return };
        old.for_good = false;
        let code = old.code.clone();
        drop(old);
        let again = self.lobby.tables.approach(&code, None, self.visitor(), Wants::Watch).await;
        let why = match again {
            Ok(Some(place)) => return self.sit(place).await,
            Ok(None) => "A fault in the tavern has ended that table. Its game is called off, and every stake is returned.".into(),
            Err(why) => why.0,
        };
        self.vacate().await;
        self.enter_room().await;
        self.news.push(News::Error(why));
    }

    /// Takes in all that is waiting, so that a move and its outcome make one frame.
    fn take_updates(&mut self) {
        while let At::Table(place) = &mut self.at
            && let Ok(update) = place.updates.try_recv()
        {
            self.take_update(update);
        }
    }

    pub(super) fn take_update(&mut self, update: Update) {
        let news = match update {
            Update::Seating(seating) => {
                self.presence.go_to(Some(seating.entry.title));
                let same_company = |old: &crate::table::Seating| {
                    old.entry.name == seating.entry.name && old.names == seating.names
                };
                self.game.take_if(|(old, _)| !same_company(old));
                self.seating = Some(seating.clone());
                News::Seating(seating)
            }
            Update::StepView(step_view) => {
                let Some(seating) = self.seating.clone() else { return };
                if step_view.fresh && seating.is_playing {
                    self.meet(seating.entry);
                    if !self.me.can_return() && !std::mem::replace(&mut self.told_of_pass, true) {
                        self.news.push(News::PassTip);
                    }
                }
                self.game = Some((seating, step_view.clone()));
                News::StepView(step_view)
            }
            Update::Ended(ended) => {
                self.me.coins = ended.settlement.as_ref().map_or(self.me.coins, |s| s.purse);
                News::Ended(ended)
            }
            Update::Clock(ends) => News::Clock(ends),
            Update::Chat(chat) => return self.hear(chat),
            Update::Notice(text) => News::Info(text),
            Update::Settled => return self.settling = false,
        };
        self.news.push(news);
    }

    pub(super) fn meet(&mut self, entry: &GameEntry) {
        if !self.me.profile.met.iter().any(|game| game == entry.name) {
            self.me.profile.met.push(entry.name.into());
            drop(self.lobby.remember(&self.me));
        }
    }

    /// The game that is named, or else the one at hand, or else the tavern's first.
    pub(super) fn game_meant(&self, word: Option<&str>) -> Result<&'static GameEntry, Illegal> {
        let at_hand = self.seating.as_ref().map_or(self.lobby.games[0], |seating| seating.entry);
        word.map_or(Ok(at_hand), |word| self.lobby.game(word))
    }

    fn game_and_rest<'w>(
        &self,
        words: &'w str,
    ) -> Result<(&'static GameEntry, std::str::Split<'w, char>), Illegal> {
        let mut words = words.split(' ');
        Ok((self.lobby.game(words.next().unwrap_or(""))?, words))
    }

    fn setup(&self, entry: &GameEntry, hosted: bool) -> Setup {
        let (settings, house) = Default::default();
        Setup {
            game: entry.name.into(),
            settings,
            house,
            chairs: Vec::new(),
            host: hosted.then_some(self.me.id),
        }
    }

    fn visitor(&self) -> Visitor {
        let (traveler, name) = (self.me.id, self.me.name.clone());
        Visitor { visit: self.presence.visit, traveler, name, paces: self.paces }
    }
}
