//! A rated game against bots that its one person has moved in, and then walks away from, is rated
//! as lost. Otherwise nobody would ever finish a game that they were losing.

use rusqlite::{Connection, Result, params};

use super::column::{Statements, json};
use super::record::{GameId, TravelerId};
use super::{games, rating};

/// An unfinished game that has just been rated as lost.
#[derive(Debug)]
pub struct Forfeit {
    pub code: String,
    /// Afterwards.
    pub rating: i64,
}

/// The traveler starts another game of this kind against bots.
pub fn of_kind(db: &Connection, traveler: TravelerId, kind: &str) -> Result<Vec<Forfeit>> {
    let sql = "SELECT tables.code FROM places JOIN tables USING (code)
               JOIN games ON games.id = tables.game JOIN seats ON seats.game = games.id
               WHERE places.traveler = ?1 AND seats.traveler = ?1 AND games.game = ?2
               AND seats.rating IS NULL";
    let codes: Vec<String> = db.all(sql, params![traveler, kind], |row| row.get(0))?;
    codes.iter().filter_map(|code| at_table(db, code).transpose()).collect()
}

/// The game at this table, if it is one that can be forfeited and has not been.
pub fn at_table(db: &Connection, code: &str) -> Result<Option<Forfeit>> {
    let sql = "SELECT id, strengths FROM tables JOIN games ON id = tables.game
               WHERE tables.code = ? AND strengths IS NOT NULL";
    let found = db.first(sql, [code], |row| Ok((row.get("id")?, json(row, "strengths")?)))?;
    let Some((id, strengths)): Option<(GameId, Vec<f64>)> = found else { return Ok(None) };
    let Some(record) = games::outline(db, id)? else { return Ok(None) };
    let Some(seat) = record.seats.iter().position(|seat| seat.bot.is_none()) else {
        return Ok(None);
    };
    let rated = rating::rate_as_lost(db, &record, seat, &strengths)?;
    Ok(rated.map(|(_, rating)| Forfeit { code: code.into(), rating }))
}
