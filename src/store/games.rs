//! Games, step by step.

use rusqlite::{Connection, Result, params};

use super::column::{AsJson, Statements, json, optional_json};
use super::{Fault, GameId, Record, SeatRecord, Setup, Step, Store, now, steps, tables, travelers};
use crate::engine::Seat;

impl Store {
    /// Stores a game that has just been dealt, and its table.
    pub async fn begin_game(&self, record: Record, setup: Setup) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            let Record { id, code, game, settings, options, memory, study, started, .. } = &record;
            let sql = "INSERT INTO games (id, code, game, settings, options, memory, kept, started)
                       VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
            let (settings, options) = (AsJson(settings), AsJson(options));
            db.run(
                sql,
                params![
                    id,
                    code,
                    game,
                    settings,
                    options,
                    memory.as_ref().map(AsJson),
                    study,
                    started
                ],
            )?;
            for (seat, SeatRecord { name, traveler, bot, .. }) in (0..).zip(&record.seats) {
                traveler.map_or(Ok(()), |traveler| travelers::note_player(db, traveler, name))?;
                let sql =
                    "INSERT INTO seats (game, seat, name, traveler, bot) VALUES (?, ?, ?, ?, ?)";
                db.run(sql, params![id, seat, name, traveler, bot])?;
            }
            record
                .steps
                .iter()
                .enumerate()
                .try_for_each(|(at, step)| steps::add(db, *id, at, step))?;
            tables::save(db, code, &setup, Some(*id))
        };
        self.writer.run(work).await
    }

    pub async fn add_step(
        &self,
        code: String,
        game: GameId,
        number: usize,
        step: Step,
    ) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            // A minute's slack spares nearly every move a second page to write.
            let sql = "UPDATE tables SET touched = ?1 WHERE code = ?2 AND touched < ?1 - 60";
            db.run(sql, params![now(), code])?;
            steps::add(db, game, number, &step)
        };
        self.writer.run(work).await
    }

    pub async fn note_hint(&self, game: GameId) -> Result<(), Fault> {
        let sql = "UPDATE games SET hinted = 1 WHERE id = ?";
        self.writer.run(move |db| db.run(sql, [game]).map(drop)).await
    }

    pub async fn note_resignation(&self, game: GameId, seat: Seat) -> Result<(), Fault> {
        self.writer.run(move |db| resign(db, game, seat)).await
    }

    pub async fn record(&self, id: GameId) -> Result<Option<Record>, Fault> {
        self.reader.run(move |db| load(db, id)).await
    }
}

pub(super) fn resign(db: &Connection, game: GameId, seat: Seat) -> Result<()> {
    db.run("UPDATE seats SET resigned = 1 WHERE game = ? AND seat = ?", [game, seat as i64])
        .map(drop)
}

pub(super) fn last_id(db: &Connection) -> Result<GameId> {
    db.query_row("SELECT coalesce(max(id), 0) FROM games", [], |row| row.get(0))
}

pub(super) fn finished_at(db: &Connection, code: &str) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games WHERE code = ? AND ended IS NOT NULL ORDER BY id";
    db.all(sql, [code], |row| row.get(0))
}

pub(super) fn load(db: &Connection, id: GameId) -> Result<Option<Record>> {
    let Some(mut record) = outline(db, id)? else { return Ok(None) };
    record.steps = steps::all(db, id)?;
    Ok(Some(record))
}

/// A record without its steps.
pub(super) fn outline(db: &Connection, id: GameId) -> Result<Option<Record>> {
    let seats = db.all("SELECT * FROM seats WHERE game = ? ORDER BY seat", [id], |row| {
        Ok(SeatRecord {
            name: row.get("name")?,
            traveler: row.get("traveler")?,
            bot: row.get("bot")?,
            resigned: row.get("resigned")?,
            won: row.get::<_, Option<bool>>("won")?.unwrap_or(false),
            coins: row.get("coins")?,
            rated: row.get::<_, Option<f64>>("rating")?.is_some(),
        })
    })?;
    let record = db.first("SELECT * FROM games WHERE id = ?", [id], |row| {
        Ok(Record {
            id: row.get("id")?,
            code: row.get("code")?,
            game: row.get("game")?,
            settings: json(row, "settings")?,
            options: json(row, "options")?,
            memory: optional_json(row, "memory")?,
            study: row.get("kept")?,
            hinted: row.get("hinted")?,
            started: row.get("started")?,
            ended: row.get("ended")?,
            seats: Vec::new(),
            steps: Vec::new(),
        })
    })?;
    Ok(record.map(|record| Record { seats, ..record }))
}
