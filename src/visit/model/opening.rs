//! Where a visit begins, and what it is told when it ends.

use governor::{Quota, RateLimiter};
use tokio::time::Instant;

use super::{At, Model, News};
use crate::engine::{Illegal, Voice};
use crate::lobby::{Admitted, Guesses};
use crate::store::{KeptSeat, now};
use crate::table::{Wants, greeting};
use crate::visit::story::Story;

/// For this many seconds, a visit also starts at a table where no game is on.
const RECENT: i64 = 1800;

pub enum Opening {
    /// In their seat if they have one, or else in the common room.
    Usual {
        story: bool,
    },
    Code(String),
    /// The words after `play`.
    Game(String),
}

impl Model {
    pub async fn open(admitted: Admitted, paces: bool, opening: Opening) -> Box<Self> {
        let Admitted { traveler, presence, new, notes } = admitted;
        let lobby = presence.lobby.clone();
        let config = lobby.config();
        let mut model = Box::new(Self {
            me: traveler,
            kept: Vec::new(),
            ending: None,
            presence,
            paces,
            at: At::Room,
            seating: None,
            game: None,
            news: vec![News::Hello],
            settling: false,
            job: Default::default(),
            room: lobby.tables.stirred.subscribe(),
            look_at: None,
            heard: lobby.chat_since(usize::MAX).1,
            stirred: Instant::now(),
            told_of_pass: false,
            chats: RateLimiter::direct(Quota::per_minute(config.limits.chats_per_minute.0)),
            table_limit: RateLimiter::direct(Quota::per_minute(config.limits.tables_per_minute.0)),
            guesses: Guesses::new(&config.limits),
            lobby: lobby.clone(),
        });
        let motd = Some(config.motd.clone()).filter(|motd| !motd.is_empty());
        let seed =
            config.seed.map(|_| "The host has set a seed, so chance here repeats.".to_owned());
        motd.into_iter().chain(seed).chain(notes).for_each(|note| model.inform(note));
        if let Err(why) = model.begin(opening, new).await {
            model.news.push(News::Error(why.0));
        }
        model
    }

    async fn begin(&mut self, opening: Opening, new: bool) -> Result<(), Illegal> {
        if !new {
            self.kept = self.lobby.store().kept_seats(self.me.id).await?;
        }
        let code_of = |wanted: &dyn Fn(&&KeptSeat) -> bool| {
            self.kept.iter().find(wanted).map(|p| p.code.clone())
        };
        match opening {
            Opening::Code(code) => self.join(&code, Wants::Either).await?,
            Opening::Game(words) => {
                match code_of(&|place| {
                    place.playing && place.setup.game.eq_ignore_ascii_case(&words)
                }) {
                    Some(code) => self.join(&code, Wants::Seat).await?,
                    None => self.play(&words).await?,
                }
            }
            Opening::Usual { story } => {
                let playing = code_of(&|place| place.playing && !place.got_up);
                match playing.or(code_of(&|place| !place.playing && place.touched > now() - RECENT))
                {
                    Some(code) => self.join(&code, Wants::Seat).await?,
                    None if story => self.welcome().await?,
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// The story for a stranger, and a word from the corner for anyone else.
    async fn welcome(&mut self) -> Result<(), Illegal> {
        let story = Story::new(&self.lobby, &self.me);
        if !self.me.profile.story_seen && self.me.profile.met.is_empty() {
            self.me.profile.story_seen = true;
            drop(self.lobby.remember(&self.me));
            self.at = At::Door;
            self.news.push(News::Story(Box::new(story)));
            return Ok(());
        }
        let rivalries = self.lobby.store().rivalries(self.me.id).await?;
        let rivalry = rivalries.iter().find(|rivalry| rivalry.character == story.host.name);
        let cue = rivalry.map(|rivalry| greeting(&self.me.name, Some(rivalry)));
        let line = cue
            .and_then(|cue| Voice::of(story.host).say(&cue, &mut self.lobby.tables.rng("welcome")));
        self.news.push(News::Greeting(story.host.name, line.unwrap_or(story.words.returning)));
        Ok(())
    }

    /// A guest who goes in the middle of a game is handed a pass, without which it would be lost.
    pub async fn way_back(&mut self) -> Option<String> {
        self.seating.as_ref().filter(|seating| seating.is_playing && !self.me.can_return())?;
        let page = self.pass().await.ok()?;
        Some(format!("This brings you back to your seat:\n{}", page.data["ssh"].as_str()?))
    }

    pub(super) async fn quit(&mut self) -> Result<(), Illegal> {
        let playing = self.seating.as_ref().is_some_and(|seating| seating.is_playing);
        if !playing {
            self.vacate().await;
        }
        let farewell = if playing { "Safe road. Your game is kept." } else { "Safe road." };
        self.ending = Some((farewell.into(), 0));
        Ok(())
    }
}
