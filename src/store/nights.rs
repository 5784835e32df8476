//! Each traveler's run of each night, and the board of a day.

use rusqlite::{Connection, Result, params};

use super::column::{AsJson, Statements, json};
use super::{Fault, Store, TravelerId, now};
use crate::engine::marked;
use crate::night::{Day, Run};

/// A run as it is stored.
#[derive(Clone, PartialEq, Debug)]
pub struct StoredRun {
    pub run: Run,
    /// The code of the table at which the chosen game is played, or is about to be.
    pub code: Option<String>,
    pub touched: i64,
}

/// A finished run.
#[derive(Clone, PartialEq, Debug, serde::Serialize)]
pub struct NightScore {
    pub name: String,
    pub score: i64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub program: bool,
}

impl NightScore {
    /// The name as it is shown.
    pub fn marked(&self) -> String {
        marked(&self.name, self.program)
    }
}

impl Store {
    /// Begins the run if there is none.
    pub async fn begin_night(&self, traveler: TravelerId, day: Day) -> Result<(), Fault> {
        let sql = "INSERT OR IGNORE INTO nights (traveler, day, run, touched) VALUES (?, ?, ?, ?)";
        let work = move |db: &Connection| {
            db.run(sql, params![traveler, day, AsJson(Run::new(day)), now()])
        };
        self.writer.run(work).await.map(drop)
    }

    pub async fn night(&self, traveler: TravelerId, day: Day) -> Result<Option<StoredRun>, Fault> {
        self.reader.run(move |db| load(db, traveler, day)).await
    }

    /// Returns false, and stores nothing, if the run is no longer as it was `before`. So two visits
    /// cannot both choose, and keep the better result.
    pub async fn choose_at_night(
        &self,
        traveler: TravelerId,
        before: Run,
        after: Run,
        code: Option<String>,
    ) -> Result<bool, Fault> {
        let work = move |db: &Connection| {
            if load(db, traveler, before.day)?.is_none_or(|stored| stored.run != before) {
                return Ok(false);
            }
            save(db, traveler, &after, code).map(|()| true)
        };
        self.writer.run(work).await
    }

    /// For a table that is gone with no result, such as one that was put away.
    pub async fn lose_night_table(&self, traveler: TravelerId, code: String) -> Result<(), Fault> {
        self.writer.run(move |db| settle(db, traveler, &code, false)).await
    }

    /// The best first, and among equals the first to finish.
    pub async fn night_board(&self, day: Day, most: u32) -> Result<Vec<NightScore>, Fault> {
        let sql = "SELECT name, score, program FROM nights JOIN travelers ON id = traveler
                   WHERE day = ? AND score IS NOT NULL AND NOT banned
                   ORDER BY score DESC, touched LIMIT ?";
        let read = |row: &rusqlite::Row| {
            Ok(NightScore { name: row.get(0)?, score: row.get(1)?, program: row.get(2)? })
        };
        self.reader.run(move |db| db.all(sql, params![day, most], read)).await
    }

    pub async fn forget_nights_before(&self, day: Day) -> Result<usize, Fault> {
        self.writer.run(move |db| db.run("DELETE FROM nights WHERE day < ?", [day])).await
    }
}

/// Gives the result of a game to the run that waits for it, if any does. A run that this ends pays
/// its score in coins.
pub(super) fn settle(db: &Connection, traveler: TravelerId, code: &str, won: bool) -> Result<()> {
    let sql = "SELECT run FROM nights WHERE traveler = ? AND code = ?";
    let Some(mut run) = db.first(sql, params![traveler, code], |row| json::<Run>(row, "run"))?
    else {
        return Ok(());
    };
    run.settle(won);
    if run.is_over() {
        db.run("UPDATE travelers SET coins = coins + ? WHERE id = ?", [run.score, traveler])?;
    }
    save(db, traveler, &run, None)
}

fn load(db: &Connection, traveler: TravelerId, day: Day) -> Result<Option<StoredRun>> {
    db.first("SELECT * FROM nights WHERE traveler = ? AND day = ?", [traveler, day], |row| {
        Ok(StoredRun {
            run: json(row, "run")?,
            code: row.get("code")?,
            touched: row.get("touched")?,
        })
    })
}

fn save(db: &Connection, traveler: TravelerId, run: &Run, code: Option<String>) -> Result<()> {
    let sql = "UPDATE nights SET run = ?, code = ?, score = ?, touched = ? WHERE traveler = ? AND day = ?";
    let score = run.is_over().then_some(run.score);
    db.run(sql, params![AsJson(run), code, score, now(), traveler, run.day]).map(drop)
}
