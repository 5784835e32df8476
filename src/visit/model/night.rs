//! A visit's way through the night: finding its run, and what comes next in it.

use std::sync::Arc;

use crate::engine::{Refusal, RefusalKind, list};
use crate::lobby::{Lobby, today};
use crate::night::{Day, Plan, Run, TABLE_OPTION};
use crate::store::{Chair, Setup, StoredRun, TravelerId, now};
use crate::visit::pages::{NightChoice, NightReport};

/// A run that midnight has overtaken goes on, if it was played within so many seconds.
const STILL_WARM: i64 = 2 * 3600;

#[derive(Clone)]
pub struct Night {
    lobby: Arc<Lobby>,
    traveler: TravelerId,
    plan: Plan,
    stored: StoredRun,
}

pub enum Next {
    Choose(Arc<NightChoice>),
    /// The chosen game has yet to be dealt, under this code.
    Deal(String, Box<Setup>),
    /// The game under way at this table.
    Resume(String),
    Over,
}

impl Night {
    /// The run that `night` goes on with, or begins.
    pub async fn current(lobby: &Arc<Lobby>, traveler: TravelerId) -> Result<Self, Refusal> {
        let (store, today) = (lobby.store(), today());
        if store.night(traveler, today).await?.is_none() {
            let goes_on =
                |last: StoredRun| !last.run.is_over() && last.touched > now() - STILL_WARM;
            if store.night(traveler, today - 1).await?.is_some_and(goes_on) {
                return Self::of(lobby, traveler, today - 1).await;
            }
            store.begin_night(traveler, today).await?;
        }
        Self::of(lobby, traveler, today).await
    }

    pub async fn of(lobby: &Arc<Lobby>, traveler: TravelerId, day: Day) -> Result<Self, Refusal> {
        let none = || Refusal::unknown("None of this tavern's games has a part in the night.");
        let (plan, store) = (Plan::of(day, &lobby.games).ok_or_else(none)?, lobby.store());
        let load = async || {
            store
                .night(traveler, day)
                .await?
                .ok_or_else(|| Refusal::unknown("That night is long past."))
        };
        let mut stored = load().await?;
        if let Some(code) = stored.code.clone()
            && !store.is_new_code(code.clone()).await?
            && store.table_preview(code.clone()).await?.is_none()
        {
            store.lose_night_table(traveler, code).await?;
            stored = load().await?;
        }
        if stored.run.is_over() {
            lobby.refresh_night_board().await?;
        }
        Ok(Self { lobby: lobby.clone(), traveler, plan, stored })
    }

    pub fn run(&self) -> &Run {
        &self.stored.run
    }

    pub fn report(&self, follows_result: bool) -> Arc<NightReport> {
        Arc::new(NightReport::of(self.run().clone(), &self.plan, &self.lobby, follows_result))
    }

    pub fn choice(&self) -> NightChoice {
        NightChoice::of(self.run().clone(), &self.plan)
    }

    pub async fn next(&self) -> Result<Next, Refusal> {
        let run = self.run();
        let (Some(rival), Some(code)) = (run.rival, self.stored.code.clone()) else {
            return Ok(if run.is_over() {
                Next::Over
            } else {
                Next::Choose(Arc::new(self.choice()))
            });
        };
        if !self.lobby.store().is_new_code(code.clone()).await? {
            return Ok(Next::Resume(code));
        }
        let stage = self.plan.stage(run.stage());
        let mut setup = Setup::new(stage.game.name, None);
        setup.settings = stage.settings(run.has_favour)?;
        setup.house.set_number(TABLE_OPTION, run.day as u32);
        setup.chairs.extend(stage.bots(rival).iter().map(|&bot| Chair::Bot(bot.into())));
        Ok(Next::Deal(code, Box::new(setup)))
    }

    /// The choice is stored before its game is dealt, so that no drop can bring a second deal.
    pub async fn choose(&mut self, words: &str, prompt: Option<u64>) -> Result<(), Refusal> {
        let stale =
            || Refusal::new(RefusalKind::Stale, "That choice has been made. Type night to go on.");
        let open = self.choice().prompt;
        if prompt.is_some_and(|id| id != open.id) {
            return Err(stale());
        }
        let mut after = self.run().clone();
        let choice =
            after.choices().into_iter().find(|choice| choice.word().eq_ignore_ascii_case(words));
        after.choose(choice.ok_or_else(|| {
            Refusal::illegal(format!("The choice is {}.", list(&open.moves, "or")))
        })?);
        let code = if after.rival.is_some() { Some(self.lobby.new_code().await?) } else { None };
        let store = self.lobby.store();
        if !store
            .choose_at_night(self.traveler, self.run().clone(), after.clone(), code.clone())
            .await?
        {
            return Err(stale());
        }
        self.stored = StoredRun { run: after, code, touched: now() };
        Ok(())
    }
}
