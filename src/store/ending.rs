//! The one transaction that ends a game: its last step, coins, ratings, memory and deeds.

use rusqlite::{Connection, Result, params};

use super::column::{AsJson, Statements};
use super::nights;
use super::rating::{self, Placing, Rated};
use super::victories::{self, Victories};
use super::{Fault, Record, Setup, Step, Store, TravelerId, now, steps, tables, wagers};
use crate::engine::{Json, Seat};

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
    /// By seat.
    pub placings: Vec<Placing>,
    /// By seat.
    pub deeds: Vec<Vec<&'static str>>,
    /// The characters who sat at the table, and whether each won.
    pub characters: Vec<(&'static str, bool)>,
    /// The game's new memory of its one traveler, if it has changed.
    pub memory: Option<Json>,
}

/// What one seat gained or lost by a game.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Settlement {
    pub gain: i64,
    pub purse: i64,
    /// Before and after, if the game was rated.
    pub rating: Option<(i64, i64)>,
    /// Those not earned before.
    pub deeds: Vec<&'static str>,
    /// All of the traveler's, if the game was a rated win without a hint.
    pub victories: Option<Victories>,
}

impl Store {
    /// Returns a settlement for each seat.
    pub async fn end_game(&self, ending: Ending) -> Result<Vec<Settlement>, Fault> {
        self.writer.run(move |db| ending.write(db)).await
    }
}

impl Ending {
    fn write(&self, db: &Connection) -> Result<Vec<Settlement>> {
        let Record { id, code, seats, .. } = &self.record;
        // Finds no row, and so fails, rather than pay for one game twice.
        let sql = "UPDATE games SET ended = ? WHERE id = ? AND ended IS NULL RETURNING id";
        db.prepare_cached(sql)?.query_row([now(), *id], |_| Ok(()))?;
        self.last.as_ref().map_or(Ok(()), |(number, step)| steps::add(db, *id, *number, step))?;
        steps::pack(db, *id)?;
        match &self.setup {
            Some(setup) => tables::save(db, code, setup, None)?,
            None => tables::remove(db, code)?,
        }
        wagers::release(db, *id)?;
        let stake = match self.record.wager {
            _ if self.practice => 0,
            0 => self.stake,
            wager => wager,
        };
        let purses = seats.iter().map(|seat| {
            let sql = "SELECT coins FROM travelers WHERE id = ?";
            Ok(db.first(sql, [seat.traveler], |row| row.get(0))?.unwrap_or(stake))
        });
        let purses: Vec<i64> = purses.collect::<Result<_>>()?;
        let won: Vec<bool> = seats.iter().map(|seat| seat.won).collect();
        let gains = gains(&purses, &won, stake);
        let ratings = match self.practice {
            true => vec![None; seats.len()],
            false => rating::rate(db, &self.record, &self.placings)?,
        };
        let settle = |seat: Seat| {
            let (gain, rating) = (gains[seat], ratings[seat]);
            let sql =
                "UPDATE seats SET won = ?, resigned = ?, coins = ? WHERE game = ? AND seat = ?";
            db.run(sql, params![won[seat], seats[seat].resigned, gain, id, seat as i64])?;
            let Some(traveler) = seats[seat].traveler else { return Ok(Settlement::default()) };
            db.run("UPDATE travelers SET coins = coins + ? WHERE id = ?", [gain, traveler])?;
            nights::settle(db, traveler, code, won[seat])?;
            let deeds = self.add_to_standing(db, traveler, seat)?;
            let counts = won[seat] && self.placings[seat].rated == Rated::Fully;
            let victories =
                counts.then(|| victories::add(db, traveler, &self.record)).transpose()?;
            Ok(Settlement { gain, purse: purses[seat] + gain, rating, deeds, victories })
        };
        (0..seats.len()).map(settle).collect()
    }

    /// Adds the game to a traveler's standing, rivalries and deeds. Returns the new deeds.
    fn add_to_standing(
        &self,
        db: &Connection,
        traveler: TravelerId,
        seat: Seat,
    ) -> Result<Vec<&'static str>> {
        let (game, won, mut new) = (&self.record.game, self.record.seats[seat].won, Vec::new());
        if self.practice {
            return Ok(new);
        }
        let sql = "INSERT INTO standings (traveler, game, played, won, memory)
                   VALUES (?1, ?2, 1, ?3, ?4)
                   ON CONFLICT DO UPDATE
                   SET played = played + 1, won = won + ?3, memory = coalesce(?4, memory)";
        db.run(sql, params![traveler, game, won, self.memory.as_ref().map(AsJson)])?;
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
