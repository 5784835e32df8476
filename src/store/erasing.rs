//! Erasing a traveler from the database. Tables change their own rows, so here they are only found.

use rusqlite::{Connection, Result, params};
use serde::Serialize;

use super::column::{AsJson, Statements, json};
use super::erasure::Erasure;
use super::record::{GameId, Profile, Record, TravelerId};
use super::redaction::Redaction;
use super::setup::Setup;
use super::travelers::{self, Traveler};
use super::{Fault, Store, clearing, games, steps, summary};
use crate::catalog;
use crate::engine::{likeness, rough_likeness};

/// Games to one write, so that moves are stored in between.
const AT_ONCE: usize = 8;

/// A subquery: the games in which a seat is of the traveler `?1`, or has the name `?2`.
const THEIR_GAMES: &str =
    "(SELECT game FROM seats WHERE traveler = ?1 OR name = ?2 COLLATE NOCASE)";

/// What the store holds of one traveler, in numbers.
#[derive(Serialize)]
pub struct Holdings {
    pub keys: u32,
    /// Typed passes, and browsers' cookies.
    pub passes: u32,
    pub solo_games: u32,
    pub shared_games: u32,
    /// Those of the shared games that they would resign.
    pub under_way: u32,
}

/// What came of [`Store::forget`].
pub struct Forgotten {
    pub was_stored: bool,
    /// The name that a ban now goes by.
    pub banned_as: Option<String>,
}

impl Store {
    pub async fn holdings(&self, traveler: TravelerId) -> Result<Holdings, Fault> {
        let sql = "WITH own AS (
                       SELECT NOT resigned AND game IN (SELECT game FROM tables) AS is_on,
                              EXISTS (SELECT 1 FROM seats AS other WHERE other.game = seats.game
                                      AND other.seat != seats.seat AND other.bot IS NULL) AS is_shared
                       FROM seats WHERE traveler = ?1)
                   SELECT (SELECT count(*) FROM keys WHERE traveler = ?1),
                          (SELECT count(*) FROM passes WHERE traveler = ?1),
                          count(*) FILTER (WHERE NOT is_shared), count(*) FILTER (WHERE is_shared),
                          count(*) FILTER (WHERE is_shared AND is_on)
                   FROM own";
        let work = move |db: &Connection| {
            let (keys, passes, solo_games, shared_games, under_way) =
                db.query_row(sql, [traveler], |row| row.try_into())?;
            Ok(Holdings { keys, passes, solo_games, shared_games, under_way })
        };
        self.reader.run(work).await
    }

    /// The codes of the stored tables at which there is something to erase.
    pub async fn tables_to_erase_at(&self, erasure: Erasure) -> Result<Vec<String>, Fault> {
        let sql = format!(
            "SELECT code, setup, game FROM tables
             WHERE instr(setup, ?1) OR instr(lower(setup), lower(?2)) OR game IN {THEIR_GAMES}"
        );
        let work = move |db: &Connection| {
            let rows: Vec<(String, Setup, Option<GameId>)> =
                db.all(&sql, params![erasure.traveler, erasure.name], |row| {
                    Ok((row.get("code")?, json(row, "setup")?, row.get("game")?))
                })?;
            let mut codes = Vec::new();
            for (code, setup, game) in rows {
                let record = game.map_or(Ok(None), |id| games::outline(db, id))?;
                let is_in_game = record.is_some_and(|record| erasure.of_record(&record).is_some());
                codes.extend((is_in_game || erasure.of_setup(&setup) != setup).then_some(code));
            }
            Ok(codes)
        };
        self.reader.run(work).await
    }

    /// For the table at which this game is on.
    pub async fn erase_in_game(&self, erasure: Erasure, game: GameId) -> Result<(), Fault> {
        self.writer.run(move |db| erase_in(db, &erasure, game).map(drop)).await
    }

    /// Erases in every game that is not on at a table. Returns how many that changed.
    pub async fn erase_in_past_games(&self, erasure: &Erasure) -> Result<usize, Fault> {
        let sql = format!(
            "SELECT id FROM games WHERE id IN {THEIR_GAMES}
             AND NOT EXISTS (SELECT 1 FROM tables WHERE tables.game = games.id)"
        );
        let whom = (erasure.traveler, erasure.name.clone());
        let found: Vec<GameId> =
            self.reader.run(move |db| db.all(&sql, whom, |row| row.get(0))).await?;
        let mut changed = 0;
        for some in found.chunks(AT_ONCE).map(<[_]>::to_vec) {
            let erasure = erasure.clone();
            let work = move |db: &Connection| -> Result<usize> {
                some.iter().map(|&game| erase_in(db, &erasure, game).map(usize::from)).sum()
            };
            changed += self.writer.run(work).await?;
        }
        Ok(changed)
    }

    /// The last write of an erasure: the traveler, and with them every row that is theirs alone.
    pub async fn forget(&self, erasure: Erasure) -> Result<Forgotten, Fault> {
        let work = move |db: &Connection| {
            let banned_as = if erasure.by_host { keep_ban(db, &erasure)? } else { None };
            let muted = unmute(db, &erasure)?;
            // A guest whom format 1 stored without a pass has no likeness to be found by.
            let sql = "DELETE FROM travelers
                       WHERE id = ?1 OR likeness IS NULL AND name = ?2 COLLATE NOCASE";
            let rows = db.run(sql, params![erasure.traveler, erasure.name])?;
            Ok(Forgotten { was_stored: rows > 0 || muted || banned_as.is_some(), banned_as })
        };
        self.writer.run(work).await
    }

    /// Empties the write-ahead log, which holds old pages. Before that, it rewrites a database of
    /// up to `bytes`, since even with `secure_delete` a page can keep a copy of a row that has moved.
    /// No move is stored meanwhile.
    pub async fn drop_old_pages(&self, bytes: i64) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            let size = summary::bytes(db)?;
            let rewritten = if size <= bytes { db.execute_batch("VACUUM") } else { Ok(()) };
            let is_busy = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            rewritten.map(|()| is_busy)
        };
        match self.writer.run_alone(work).await? {
            true => Err(Fault("another program is reading it".into())),
            false => Ok(()),
        }
    }
}

/// Returns whether there was anything to erase.
fn erase_in(db: &Connection, erasure: &Erasure, game: GameId) -> Result<bool> {
    let Some(old) = games::outline(db, game)? else { return Ok(false) };
    let Some(new) = erasure.of_record(&old) else { return Ok(false) };
    match erasure.is_alone_in(&old) {
        true => clearing::remove(db, game)?,
        false => rename_seats(db, &old, &new)?,
    }
    Ok(true)
}

fn rename_seats(db: &Connection, old: &Record, new: &Record) -> Result<()> {
    for (seat, own) in (0..).zip(&new.seats) {
        let sql =
            "UPDATE seats SET name = ?1, traveler = ?2, rating = iif(traveler IS ?2, rating, NULL)
                   WHERE game = ?3 AND seat = ?4";
        db.run(sql, params![own.name, own.traveler, new.id, seat])?;
    }
    match catalog::find(&old.game, &*catalog::GAMES) {
        Ok(entry) => {
            let mut redaction = Redaction::new(&*entry.rules, old.names(), new.names());
            steps::rewrite(db, old.id, |step| redaction.apply_to(step))
        }
        // Without its rules, nobody can read the steps or find a name in them.
        Err(_) => clearing::remove_steps(db, old.id),
    }
}

/// Returns whether anybody had them muted.
fn unmute(db: &Connection, erasure: &Erasure) -> Result<bool> {
    let sql = "SELECT id, memory FROM travelers
               WHERE instr(memory, ?1) OR instr(lower(memory), lower(json_quote(?2)))";
    let profiles: Vec<(TravelerId, Profile)> =
        db.all(sql, params![erasure.traveler, erasure.name], |row| {
            Ok((row.get("id")?, json(row, "memory")?))
        })?;
    let mut was_muted = false;
    for (id, old) in profiles {
        let mut new = old.clone();
        erasure.apply_to(&mut new);
        if new != old {
            db.run("UPDATE travelers SET memory = ? WHERE id = ?", params![AsJson(new), id])?;
            was_muted = true;
        }
    }
    Ok(was_muted)
}

/// Moves banned keys, passes and addresses to a new name, which is returned, for `unban` to take.
fn keep_ban(db: &Connection, erasure: &Erasure) -> Result<Option<String>> {
    let name = loop {
        let name = format!("Stranger {}", rand::random_range(100_000..1_000_000));
        if !db.has("SELECT 1 FROM travelers WHERE likeness = ?", [likeness(&name)])? {
            break name;
        }
    };
    let sql = "UPDATE banned_addresses SET likeness = ? WHERE likeness IN (?, ?)";
    let (fine, rough) = (likeness(&erasure.name), rough_likeness(&erasure.name));
    let addresses = db.run(sql, [likeness(&name), fine, rough])?;
    let old = erasure.traveler.map_or(Ok(None), |id| travelers::load(db, id))?;
    let Some(old) = old.filter(|old| old.banned) else {
        return Ok((addresses > 0).then_some(name));
    };
    let id = rand::random_range(1..TravelerId::MAX);
    let stranger = Traveler { id, name: name.clone(), guest: old.guest, ..Traveler::default() };
    travelers::save(db, &stranger, &likeness(&name))?;
    db.run("UPDATE travelers SET banned = 1 WHERE id = ?", [id])?;
    db.run("UPDATE keys SET traveler = ? WHERE traveler = ?", [id, old.id])?;
    db.run("UPDATE passes SET traveler = ? WHERE traveler = ?", [id, old.id])?;
    Ok(Some(name))
}
