//! Tables, and who has a seat at each.

use rusqlite::{Connection, Result, params};

use super::column::{AsJson, Statements, json};
use super::{Chair, Fault, GameId, Record, Setup, Store, TravelerId, games, now};

/// A seat that is kept for a traveler.
#[derive(Clone, Debug)]
pub struct KeptSeat {
    pub code: String,
    pub setup: Setup,
    pub playing: bool,
    pub got_up: bool,
    pub touched: i64,
}

impl Store {
    /// Whether no table has ever had this code.
    pub async fn is_new_code(&self, code: String) -> Result<bool, Fault> {
        let sql = "SELECT 1 FROM tables WHERE code = ?1 UNION ALL
                   SELECT 1 FROM games WHERE code = ?1";
        self.reader.run(move |db| Ok(!db.has(sql, [code])?)).await
    }

    pub async fn save_table(
        &self,
        code: String,
        setup: Setup,
        game: Option<GameId>,
    ) -> Result<(), Fault> {
        self.writer.run(move |db| save(db, &code, &setup, game)).await
    }

    /// Any game that is on at the table is called off. No coins have moved for it.
    pub async fn put_away(&self, code: String) -> Result<(), Fault> {
        self.writer.run(move |db| remove(db, &code)).await
    }

    pub async fn load_table(&self, code: String) -> Result<Option<(Setup, Option<Record>)>, Fault> {
        let work = move |db: &Connection| {
            let sql = "SELECT setup, game FROM tables WHERE code = ?";
            let row = db.first(sql, [code], |row| Ok((json(row, "setup")?, row.get("game")?)))?;
            let Some((setup, game)): Option<(Setup, Option<GameId>)> = row else { return Ok(None) };
            Ok(Some((setup, game.map_or(Ok(None), |id| games::load(db, id))?)))
        };
        self.writer.run(work).await
    }

    /// The latest first.
    pub async fn kept_seats(&self, traveler: TravelerId) -> Result<Vec<KeptSeat>, Fault> {
        let sql = "SELECT * FROM places JOIN tables USING (code) WHERE traveler = ?
                   ORDER BY touched DESC, game DESC";
        let work = move |db: &Connection| {
            db.all(sql, [traveler], |row| {
                Ok(KeptSeat {
                    code: row.get("code")?,
                    setup: json(row, "setup")?,
                    playing: row.get::<_, Option<GameId>>("game")?.is_some(),
                    got_up: row.get("got_up")?,
                    touched: row.get("touched")?,
                })
            })
        };
        self.reader.run(work).await
    }

    /// Puts away the tables untouched since `stale`, and since `forsaken` those to which nobody
    /// could return. `in_use` is asked in the queue of writes, so no table wakes in between.
    pub async fn put_away_abandoned(
        &self,
        stale: i64,
        forsaken: i64,
        in_use: impl Fn(&str) -> bool + Send + 'static,
    ) -> Result<usize, Fault> {
        let sql = "SELECT code FROM tables WHERE touched < ? OR touched < ? AND NOT EXISTS (
                       SELECT 1 FROM places JOIN travelers ON id = traveler
                       WHERE places.code = tables.code AND likeness IS NOT NULL)";
        let work = move |db: &Connection| {
            let mut codes: Vec<String> = db.all(sql, [stale, forsaken], |row| row.get(0))?;
            codes.retain(|code| !in_use(code));
            codes.iter().try_for_each(|code| remove(db, code)).map(|()| codes.len())
        };
        self.writer.run(work).await
    }
}

pub(super) fn save(db: &Connection, code: &str, setup: &Setup, game: Option<GameId>) -> Result<()> {
    let sql = "INSERT INTO tables VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT (code) DO UPDATE SET setup = ?2, game = ?3, touched = ?4";
    db.run(sql, params![code, AsJson(setup), game, now()])?;
    db.run("DELETE FROM places WHERE code = ?", [code])?;
    for chair in &setup.chairs {
        if let Chair::Person { id, got_up, .. } = chair {
            let sql = "INSERT INTO places SELECT id, ?, ? FROM travelers WHERE id = ?";
            db.run(sql, params![code, got_up, id])?;
        }
    }
    Ok(())
}

pub(super) fn remove(db: &Connection, code: &str) -> Result<()> {
    db.run("DELETE FROM tables WHERE code = ?", [code]).map(drop)
}
