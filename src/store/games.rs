//! Games, step by step.

use rusqlite::{Connection, Result, params};

use super::column::{AsJson, Statements, json, optional_json};
use super::record::{GameId, Record, SeatRecord, Step};
use super::{Fault, Store, now, steps, travelers};
use crate::engine::Seat;

/// A step that does not end its game, and what must be stored together with it.
pub struct NewStep {
    pub game: GameId,
    pub number: usize,
    pub step: Step,
    /// The seats for which it holds the first secret that they have not seen.
    pub unseen: Vec<Seat>,
    /// By seat, if from this step on the game can be forfeited.
    pub strengths: Option<Vec<f64>>,
}

impl Store {
    pub async fn add_step(&self, code: String, new: NewStep) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            // A minute's slack spares nearly every move a second page to write.
            let sql = "UPDATE tables SET touched = ?1 WHERE code = ?2 AND touched < ?1 - 60";
            db.run(sql, params![now(), code])?;
            for &seat in &new.unseen {
                set_unseen(db, new.game, seat, Some(new.number))?;
            }
            if let Some(strengths) = &new.strengths {
                let sql = "UPDATE games SET strengths = ? WHERE id = ?";
                db.run(sql, params![AsJson(strengths), new.game])?;
            }
            steps::add(db, new.game, new.number, &new.step)
        };
        self.writer.run(work).await
    }

    pub async fn note_unseen(
        &self,
        game: GameId,
        seat: Seat,
        step: Option<usize>,
    ) -> Result<(), Fault> {
        self.writer.run(move |db| set_unseen(db, game, seat, step)).await
    }

    pub async fn note_unrated(&self, game: GameId) -> Result<(), Fault> {
        let sql = "UPDATE games SET hinted = 1 WHERE id = ?";
        self.writer.run(move |db| db.run(sql, [game]).map(drop)).await
    }

    pub async fn note_hint(&self, game: GameId, seat: Seat) -> Result<(), Fault> {
        let sql = "UPDATE seats SET hinted = 1 WHERE game = ? AND seat = ?";
        self.writer.run(move |db| db.run(sql, [game, seat as i64]).map(drop)).await
    }

    pub async fn note_resignation(&self, game: GameId, seat: Seat) -> Result<(), Fault> {
        let sql = "UPDATE seats SET resigned = 1 WHERE game = ? AND seat = ?";
        self.writer.run(move |db| db.run(sql, [game, seat as i64]).map(drop)).await
    }

    pub async fn record(&self, id: GameId) -> Result<Option<Record>, Fault> {
        self.reader.run(move |db| load(db, id)).await
    }
}

pub(super) fn insert(db: &Connection, record: &Record) -> Result<()> {
    let Record { id, code, game, study, hinted, wager, started, .. } = record;
    let (settings, options) = (AsJson(&record.settings), AsJson(&record.options));
    let memory = record.memory.as_ref().map(AsJson);
    let sql = "INSERT INTO games (id, code, game, settings, options, memory, kept, hinted, wager, started)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    db.run(sql, params![id, code, game, settings, options, memory, study, hinted, wager, started])?;
    for (seat, SeatRecord { name, traveler, bot, program, unseen, .. }) in (0..).zip(&record.seats)
    {
        traveler.map_or(Ok(()), |traveler| travelers::note_player(db, traveler, name))?;
        let sql = "INSERT INTO seats (game, seat, name, traveler, bot, program, unseen)
                   VALUES (?, ?, ?, ?, ?, ?, ?)";
        db.run(
            sql,
            params![id, seat, name, traveler, bot, program, unseen.map(|step| step as i64)],
        )?;
    }
    record.steps.iter().enumerate().try_for_each(|(number, step)| steps::add(db, *id, number, step))
}

fn set_unseen(db: &Connection, game: GameId, seat: Seat, step: Option<usize>) -> Result<()> {
    let sql = "UPDATE seats SET unseen = ? WHERE game = ? AND seat = ?";
    db.run(sql, params![step.map(|step| step as i64), game, seat as i64]).map(drop)
}

pub(super) fn last_id(db: &Connection) -> Result<GameId> {
    db.query_row("SELECT coalesce(max(id), 0) FROM games", [], |row| row.get(0))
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
            program: row.get("program")?,
            resigned: row.get("resigned")?,
            won: row.get::<_, Option<bool>>("won")?.unwrap_or(false),
            coins: row.get("coins")?,
            rated: row.get::<_, Option<f64>>("rating")?.is_some(),
            hinted: row.get("hinted")?,
            unseen: row.get::<_, Option<u32>>("unseen")?.map(|step| step as usize),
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
            wager: row.get("wager")?,
            started: row.get("started")?,
            ended: row.get("ended")?,
            seats: Vec::new(),
            steps: Vec::new(),
        })
    })?;
    Ok(record.map(|record| Record { seats, ..record }))
}
