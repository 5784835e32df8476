//! Look-ups of what may be waiting for a traveler, which wake no table.

use rusqlite::{Connection, Result};

use super::column::{Statements, json, optional_json};
use super::{Fault, GameId, Record, Setup, Store, TravelerId, games};
use crate::engine::Seat;

/// A game among people that is under way.
pub struct SharedGame {
    pub setup: Setup,
    /// Without its steps.
    pub record: Record,
    /// The seats that are to move.
    pub waiting: Vec<Seat>,
}

impl Store {
    /// Those that the traveler has not resigned, the longest untouched first.
    pub async fn shared_games(&self, traveler: TravelerId) -> Result<Vec<SharedGame>, Fault> {
        let sql = "SELECT setup, game,
                          (SELECT step -> 'waiting' FROM steps WHERE steps.game = seats.game
                           ORDER BY number DESC LIMIT 1) AS waiting
                   FROM places CROSS JOIN tables USING (code) CROSS JOIN seats USING (game, traveler)
                   WHERE traveler = ? AND NOT resigned
                   AND (SELECT count(*) FROM seats AS people
                        WHERE people.game = seats.game AND people.bot IS NULL) > 1
                   ORDER BY touched, game";
        let work = move |db: &Connection| -> Result<_> {
            let rows: Vec<(Setup, GameId, Option<Vec<Seat>>)> = db.all(sql, [traveler], |row| {
                Ok((json(row, "setup")?, row.get("game")?, optional_json(row, "waiting")?))
            })?;
            let mut shared = Vec::new();
            for (setup, id, waiting) in rows {
                let waiting = waiting.unwrap_or_default();
                let record = games::outline(db, id)?;
                shared.extend(record.map(|record| SharedGame { setup, record, waiting }));
            }
            Ok(shared)
        };
        self.reader.run(work).await
    }

    /// The code and setup of each table to which the traveler is challenged, the oldest first.
    pub async fn challenges_to(&self, traveler: TravelerId) -> Result<Vec<(String, Setup)>, Fault> {
        let sql = "SELECT code, setup FROM challenges JOIN tables USING (code)
                   WHERE traveler = ? ORDER BY touched";
        let work = move |db: &Connection| {
            db.all(sql, [traveler], |row| Ok((row.get("code")?, json(row, "setup")?)))
        };
        self.reader.run(work).await
    }
}
