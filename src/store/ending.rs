//! The one transaction that ends a game: its last step, coins, ratings, memory and deeds.

use rusqlite::{Connection, Result, params};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::column::{AsJson, Statements};
use super::figures::points;
use super::{Fault, Record, Setup, Step, Store, TravelerId, games, now, tables};
use crate::engine::{Json, Seat};

/// A bot's strength is taken as known, so that it anchors the travelers' ratings.
const BOT_UNCERTAINTY: f64 = 2.0;

pub struct Ending {
    /// Without its steps, and with `won` and `resigned` filled in.
    pub record: Record,
    /// The step that ended the game, and its number. `None` after a resignation.
    pub last: Option<(usize, Step)>,
    /// The table as it goes on, if it does.
    pub setup: Option<Setup>,
    /// Played for no coins or rating.
    pub practice: bool,
    pub stake: i64,
    /// By seat: the strength of its bot.
    pub strengths: Vec<f64>,
    /// By seat.
    pub deeds: Vec<Vec<&'static str>>,
    /// The characters who sat at the table, and whether each won.
    pub characters: Vec<(&'static str, bool)>,
    /// The game's new memory of its one traveler, if it has changed.
    pub memory: Option<Json>,
}

/// What a game came to for one seat.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Settlement {
    pub gain: i64,
    pub purse: i64,
    /// Before and after, if the game was rated.
    pub rating: Option<(i64, i64)>,
    /// Those not earned before.
    pub deeds: Vec<&'static str>,
}

impl Store {
    /// Returns a settlement for each seat.
    pub async fn end_game(&self, ending: Ending) -> Result<Vec<Settlement>, Fault> {
        self.writer.run(move |db| ending.write(db)).await
    }
}

impl Ending {
    fn write(&self, db: &Connection) -> Result<Vec<Settlement>> {
        let Record { id, code, seats, hinted, .. } = &self.record;
        // Finds no row, and so fails, rather than pay for one game twice.
        let sql = "UPDATE games SET ended = ? WHERE id = ? AND ended IS NULL RETURNING id";
        db.prepare_cached(sql)?.query_row([now(), *id], |_| Ok(()))?;
        self.last.as_ref().map_or(Ok(()), |(number, step)| games::add(db, *id, *number, step))?;
        match &self.setup {
            Some(setup) => tables::save(db, code, setup, None)?,
            None => tables::remove(db, code)?,
        }
        let stake = if self.practice { 0 } else { self.stake };
        let purses = seats.iter().map(|seat| {
            let sql = "SELECT coins FROM travelers WHERE id = ?";
            Ok(db.first(sql, [seat.traveler], |row| row.get(0))?.unwrap_or(stake))
        });
        let purses: Vec<i64> = purses.collect::<Result<_>>()?;
        let won: Vec<bool> = seats.iter().map(|seat| seat.won).collect();
        let gains = gains(&purses, &won, stake);
        let ratings = if self.practice || *hinted { Vec::new() } else { self.ratings(db)? };
        let settle = |seat: Seat| {
            let (gain, rating) = (gains[seat], ratings.get(seat));
            let sql = "UPDATE seats SET won = ?, resigned = ?, coins = ?, rating = ?
                       WHERE game = ? AND seat = ?";
            let (resigned, after) = (seats[seat].resigned, rating.map(|(_, after)| *after));
            let rated = after.map(|after| after.rating);
            db.run(sql, params![won[seat], resigned, gain, rated, id, seat as i64])?;
            let Some(traveler) = seats[seat].traveler else { return Ok(Settlement::default()) };
            db.run("UPDATE travelers SET coins = coins + ? WHERE id = ?", [gain, traveler])?;
            let deeds = self.remember(db, traveler, seat, after)?;
            let rating =
                rating.map(|(before, after)| (points(before.rating), points(after.rating)));
            Ok(Settlement { gain, purse: purses[seat] + gain, rating, deeds })
        };
        (0..seats.len()).map(settle).collect()
    }

    /// By seat, before and after.
    fn ratings(&self, db: &Connection) -> Result<Vec<(WengLinRating, WengLinRating)>> {
        let sql = "SELECT rating, uncertainty FROM standings
                   WHERE traveler = ? AND game = ? AND rating IS NOT NULL";
        let seats = &self.record.seats;
        let before = seats.iter().zip(&self.strengths).map(|(seat, &rating)| {
            let Some(traveler) = seat.traveler else {
                return Ok(WengLinRating { rating, uncertainty: BOT_UNCERTAINTY });
            };
            let stored = db.first(sql, params![traveler, self.record.game], |row| {
                Ok(WengLinRating { rating: row.get(0)?, uncertainty: row.get(1)? })
            })?;
            Ok(stored.unwrap_or_default())
        });
        let before: Vec<WengLinRating> = before.collect::<Result<_>>()?;
        let ranks = seats.iter().map(|seat| MultiTeamOutcome::new(if seat.won { 1 } else { 2 }));
        let teams: Vec<_> = before.iter().map(std::slice::from_ref).zip(ranks).collect();
        let after = weng_lin_multi_team(&teams, &WengLinConfig::new());
        Ok(before.iter().copied().zip(after.into_iter().flatten()).collect())
    }

    /// Adds the game to a traveler's standing, rivalries and deeds. Returns the new deeds.
    fn remember(
        &self,
        db: &Connection,
        traveler: TravelerId,
        seat: Seat,
        rating: Option<WengLinRating>,
    ) -> Result<Vec<&'static str>> {
        let (game, won, mut new) = (&self.record.game, self.record.seats[seat].won, Vec::new());
        if self.practice {
            return Ok(new);
        }
        let sql = "INSERT INTO standings VALUES (?1, ?2, 1, ?3, ?4, ?5, ?6)
                   ON CONFLICT DO UPDATE SET played = played + 1, won = won + ?3,
                       rating = coalesce(?4, rating), uncertainty = coalesce(?5, uncertainty),
                       memory = coalesce(?6, memory)";
        let (rating, uncertainty) = rating.map(|r| (r.rating, r.uncertainty)).unzip();
        db.run(
            sql,
            params![traveler, game, won, rating, uncertainty, self.memory.as_ref().map(AsJson)],
        )?;
        for (character, _) in self.characters.iter().filter(|(_, they_won)| *they_won != won) {
            let sql = "INSERT INTO rivalries VALUES (?1, ?2, ?3, 1 - ?3, ?3)
                       ON CONFLICT DO UPDATE
                       SET wins = wins + ?3, losses = losses + 1 - ?3, won_last = ?3";
            db.run(sql, params![traveler, character, won])?;
        }
        for &deed in &self.deeds[seat] {
            let sql = "INSERT OR IGNORE INTO deeds VALUES (?, ?, ?, ?)";
            if db.run(sql, params![traveler, game, deed, now()])? > 0 {
                new.push(deed);
            }
        }
        Ok(new)
    }
}

/// Each loser pays the stake, or all that they have. The winners share it, odd coins to the first.
fn gains(purses: &[i64], won: &[bool], stake: i64) -> Vec<i64> {
    let mut winners = won.iter().filter(|&&won| won).count() as i64;
    let paid = |seat: Seat| if won[seat] || winners == 0 { 0 } else { stake.min(purses[seat]) };
    let mut gains: Vec<i64> = (0..won.len()).map(|seat| -paid(seat)).collect();
    let mut pot = -gains.iter().sum::<i64>();
    for (gain, _) in gains.iter_mut().zip(won).filter(|(_, won)| **won) {
        *gain = (pot + winners - 1) / winners;
        (pot, winners) = (pot - *gain, winners - 1);
    }
    gains
}

#[cfg(test)]
mod tests {
    use super::gains;

    #[test]
    fn coins_change_hands_and_none_is_made_or_lost() {
        assert_eq!(gains(&[100, 100], &[true, false], 5), [5, -5]);
        assert_eq!(gains(&[0, 2, 100], &[true, false, false], 5), [7, -2, -5]);
        assert_eq!(gains(&[9, 9, 9], &[true, false, true], 5), [3, -5, 2]);
        assert_eq!(gains(&[9, 9], &[true, true], 5), [0, 0]);
    }
}
