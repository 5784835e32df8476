//! A game's steps. The latest are a row each, so that a move is one small write. Earlier ones, and
//! all of a finished game, are packed into compressed pages.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Result, params};

use super::column::{AsJson, Statements, json};
use super::record::{GameId, Step};

/// Steps to a page. It bounds how long packing or reading one holds up the jobs behind it.
const PAGE: usize = 256;
const COMPRESSION_LEVEL: u8 = 6;

/// Replaces, because a commit that was reported as failed may yet have reached the disk. For the
/// same reason a page is packed only when the step after it comes.
pub fn add(db: &Connection, game: GameId, number: usize, step: &Step) -> Result<()> {
    if number > 0 && number.is_multiple_of(PAGE) {
        pack_before(db, game, number as i64)?;
    }
    let sql = "INSERT OR REPLACE INTO steps VALUES (?, ?, ?)";
    db.run(sql, params![game, number as i64, AsJson(step)]).map(drop)
}

/// For a game that will get no more steps.
pub fn pack(db: &Connection, game: GameId) -> Result<()> {
    pack_before(db, game, i64::MAX)
}

fn pack_before(db: &Connection, game: GameId, end: i64) -> Result<()> {
    let sql =
        "SELECT number, step FROM steps WHERE game = ? AND number < ? ORDER BY number LIMIT ?";
    loop {
        let rows: Vec<(i64, String)> =
            db.all(sql, [game, end, PAGE as i64], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let (numbers, steps): (Vec<i64>, Vec<String>) = rows.into_iter().unzip();
        let Some((first, last)) = numbers.first().zip(numbers.last()) else { return Ok(()) };
        let array = format!("[{}]", steps.join(","));
        let packed = compress_to_vec_zlib(array.as_bytes(), COMPRESSION_LEVEL);
        db.run("INSERT INTO step_pages VALUES (?, ?, ?, ?)", params![game, first, last, packed])?;
        db.run("DELETE FROM steps WHERE game = ? AND number <= ?", [game, *last])?;
    }
}

/// At most a page of steps, starting with number `from`. Empty past the last.
pub fn page(db: &Connection, game: GameId, from: usize) -> Result<Vec<Step>> {
    let sql = "SELECT first, steps FROM step_pages WHERE game = ? AND last >= ? ORDER BY last";
    let packed: Option<(u32, Packed)> =
        db.first(sql, [game, from as i64], |row| Ok((row.get(0)?, row.get(1)?)))?;
    if let Some((first, Packed(steps))) = packed {
        return Ok(steps.into_iter().skip(from.saturating_sub(first as usize)).collect());
    }
    let sql = "SELECT step FROM steps WHERE game = ? AND number >= ? ORDER BY number LIMIT ?";
    db.all(sql, [game, from as i64, PAGE as i64], |row| json(row, "step"))
}

pub fn all(db: &Connection, game: GameId) -> Result<Vec<Step>> {
    let sql = "SELECT steps FROM step_pages WHERE game = ? ORDER BY last";
    let pages = db.all(sql, [game], |row| row.get::<_, Packed>(0))?;
    let sql = "SELECT step FROM steps WHERE game = ? ORDER BY number";
    let latest = db.all(sql, [game], |row| json(row, "step"))?;
    Ok(pages.into_iter().flat_map(|page| page.0).chain(latest).collect())
}

/// Passes each step through `change`, in order, and stores it again where it was.
pub fn rewrite(db: &Connection, game: GameId, mut change: impl FnMut(&mut Step)) -> Result<()> {
    let sql = "SELECT last FROM step_pages WHERE game = ? ORDER BY last";
    for last in db.all(sql, [game], |row| row.get::<_, i64>(0))? {
        let sql = "SELECT steps FROM step_pages WHERE game = ? AND last = ?";
        let Packed(mut steps) = db.query_row(sql, [game, last], |row| row.get(0))?;
        steps.iter_mut().for_each(&mut change);
        let array = serde_json::to_vec(&steps).expect("steps that were read can be written");
        let sql = "UPDATE step_pages SET steps = ? WHERE game = ? AND last = ?";
        db.run(sql, params![compress_to_vec_zlib(&array, COMPRESSION_LEVEL), game, last])?;
    }
    let sql = "SELECT number, step FROM steps WHERE game = ? ORDER BY number";
    let latest: Vec<(i64, Step)> =
        db.all(sql, [game], |row| Ok((row.get(0)?, json(row, "step")?)))?;
    latest.into_iter().try_for_each(|(number, mut step)| {
        change(&mut step);
        let sql = "UPDATE steps SET step = ? WHERE game = ? AND number = ?";
        db.run(sql, params![AsJson(step), game, number]).map(drop)
    })
}

pub fn remove(db: &Connection, game: GameId) -> Result<()> {
    db.run("DELETE FROM step_pages WHERE game = ?", [game])?;
    db.run("DELETE FROM steps WHERE game = ?", [game]).map(drop)
}

/// A JSON array of steps, compressed with zlib.
struct Packed(Vec<Step>);

impl FromSql for Packed {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let array = decompress_to_vec_zlib(value.as_blob()?)
            .map_err(|fault| FromSqlError::Other(fault.to_string().into()))?;
        serde_json::from_slice(&array).map(Self).map_err(FromSqlError::other)
    }
}
