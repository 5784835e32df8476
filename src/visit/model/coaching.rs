//! Hints and reviews. They are worked out beside the visit, one at a time, so keys still answer.

use std::sync::Arc;

use super::{Model, News, Recap};
use crate::engine::Illegal;

impl Model {
    pub(super) async fn hint(&mut self) -> Result<(), Illegal> {
        self.check_not_coaching()?;
        let entry = self.game_meant(None)?;
        let place =
            self.place().map_err(|_| Illegal::new("Hints are for a real game, on your turn."))?;
        let known = place.consult().await?;
        let tables = self.lobby.tables.clone();
        // The same question gets the same advice, however often it is asked.
        let salt = (self.presence.visit, known.events.len() as u64);
        let mut rng = rand::SeedableRng::seed_from_u64(salt.0 << 32 ^ salt.1);
        let advise = move || entry.rules.advise(&known, &mut rng).map(News::Hint);
        self.job.spawn(async move { tables.coach(advise).await });
        Ok(())
    }

    /// One of the traveler's own finished games, with each decision weighed if `judged`.
    pub(super) async fn recap(
        &mut self,
        number: Option<&str>,
        judged: bool,
    ) -> Result<(), Illegal> {
        self.check_not_coaching()?;
        let (lobby, me) = (self.lobby.clone(), self.me.id);
        let unknown = || Illegal::new("That is not the number of a game in your history.");
        let id = match number {
            Some(number) => number.trim_start_matches('#').parse().map_err(|_| unknown())?,
            None => {
                let none =
                    || Illegal::new("You have not finished a game yet. Start one with play.");
                lobby.store().history(me, 20).await?.first().ok_or_else(none)?.id
            }
        };
        self.job.spawn(async move {
            let record = lobby.store().record(id).await?.filter(|record| record.ended.is_some());
            let seat = record.as_ref().and_then(|record| record.seat_of(me));
            let (record, seat) = record.zip(seat).ok_or_else(unknown)?;
            Ok(News::Recap(Arc::new(Recap::of(&lobby.tables, record, seat, judged).await?)))
        });
        Ok(())
    }

    fn check_not_coaching(&self) -> Result<(), Illegal> {
        match self.is_coaching() {
            true => Err(Illegal::new("The master is still thinking about your last question.")),
            false => Ok(()),
        }
    }
}
