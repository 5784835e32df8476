//! Brings a database to the latest format. Its format is its `user_version`.

use rusqlite::Connection;

use super::column::Statements;
use crate::engine::likeness;

/// Entry n leads from format n to n + 1. Append only: a released migration never changes.
pub const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    concat!(
        include_str!("migrations/2/travelers.sql"),
        include_str!("migrations/2/games.sql"),
        include_str!("migrations/2/tables.sql"),
        include_str!("migrations/2/nights.sql"),
        include_str!("migrations/2/characters.sql"),
        include_str!("migrations/2/challenges.sql"),
        include_str!("migrations/2/coins.sql"),
    ),
    include_str!("migrations/3/pictures.sql"),
];

#[derive(Debug, thiserror::Error)]
pub enum MigrationError {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error("{0} rows would have lost the rows that they refer to")]
    Orphans(usize),
}

/// Runs those of `migrations` that the database lacks, all or none.
///
/// This is the procedure of <https://sqlite.org/lang_altertable.html#otheralter>. With foreign keys
/// on, dropping a table in order to rebuild it would delete every row that refers to it. They are
/// left off, for the caller to turn on.
pub fn migrate(db: &mut Connection, migrations: &[&str]) -> Result<(), MigrationError> {
    db.pragma_update(None, "foreign_keys", false)?;
    let db = db.transaction()?;
    let format: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    // A host who has deleted rows by hand may have left some, and that database must still open.
    let before = orphans(&db)?;
    migrations.iter().skip(format as usize).try_for_each(|sql| db.execute_batch(sql))?;
    if format == 1 {
        refine_likenesses(&db)?;
    }
    db.pragma_update(None, "user_version", migrations.len() as u32)?;
    match orphans(&db)?.saturating_sub(before) {
        0 => Ok(db.commit()?),
        new => Err(MigrationError::Orphans(new)),
    }
}

/// Format 1 took more names to be alike, and SQL cannot work out the finer keys. Names that were
/// apart stay apart, so each traveler keeps theirs.
fn refine_likenesses(db: &Connection) -> rusqlite::Result<()> {
    let sql = "SELECT id, name FROM travelers WHERE likeness IS NOT NULL";
    let travelers: Vec<(i64, String)> = db.all(sql, [], |row| row.try_into())?;
    travelers.into_iter().try_for_each(|(id, name)| {
        let sql = "UPDATE OR IGNORE travelers SET likeness = ? WHERE id = ?";
        db.run(sql, (likeness(&name), id)).map(drop)
    })
}

fn orphans(db: &Connection) -> rusqlite::Result<usize> {
    Ok(db.all("PRAGMA foreign_key_check", [], |_| Ok(()))?.len())
}
