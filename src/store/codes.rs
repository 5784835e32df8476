//! The codes that a table has had. A game stays under the code at which it ended.

use rusqlite::{Connection, Result};

use super::column::Statements;

/// A subquery: every code of the table that has, or has had, the code `?1`.
pub const SAME_TABLE: &str = "(SELECT ?1 UNION SELECT code FROM codes
                               WHERE first = (SELECT first FROM codes WHERE code = ?1))";

pub fn add(db: &Connection, old: &str, new: &str) -> Result<()> {
    db.run("INSERT OR IGNORE INTO codes VALUES (?1, ?1)", [old])?;
    db.run("INSERT INTO codes SELECT ?, first FROM codes WHERE code = ?", [new, old]).map(drop)
}

/// Forgets the codes of tables that are gone and have left no game.
pub fn forget_unused(db: &Connection) -> Result<()> {
    let sql = "DELETE FROM codes WHERE first NOT IN (
                   SELECT first FROM codes
                   WHERE code IN (SELECT code FROM tables) OR code IN (SELECT code FROM games))";
    db.run(sql, []).map(drop)
}
