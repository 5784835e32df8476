//! A higher stake is held from the deal to the end, so that its coins cannot be spent or staked
//! meanwhile. That of an abandoned game is never released.

use rusqlite::{Connection, Result};

use super::column::Statements;
use super::record::GameId;

/// Fails if the purse is too small, since coins cannot go below zero.
pub(super) fn hold(db: &Connection, game: GameId) -> Result<()> {
    move_coins(db, game, -1)
}

pub(super) fn release(db: &Connection, game: GameId) -> Result<()> {
    move_coins(db, game, 1)
}

/// Releases the wager of any game that is on at this table.
pub(super) fn release_at(db: &Connection, code: &str) -> Result<()> {
    let sql = "SELECT game FROM tables WHERE code = ? AND game IS NOT NULL";
    db.first(sql, [code], |row| row.get(0))?.map_or(Ok(()), |game| release(db, game))
}

fn move_coins(db: &Connection, game: GameId, sign: i64) -> Result<()> {
    let sql = "UPDATE travelers SET coins = travelers.coins + ?2 * wager
               FROM games JOIN seats ON seats.game = games.id
               WHERE games.id = ?1 AND wager > 0 AND travelers.id = seats.traveler";
    db.run(sql, [game, sign]).map(drop)
}
