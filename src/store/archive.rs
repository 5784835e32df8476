//! Finished games, read for an export while a server may be writing.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::file::{DatabaseFile, OpenError, database, table_names};
use super::games;
use super::migrations::{MIGRATIONS, MigrationError, migrate};
use super::record::{GameId, Record};

pub struct Archive {
    db: Connection,
    home: PathBuf,
}

impl Archive {
    /// Sees the database as it is now, whatever is written or packed later.
    pub fn open(home: &Path) -> Result<Self, OpenError> {
        let (DatabaseFile { mut db, home, format }, path) =
            (DatabaseFile::open(home)?, database(home));
        db.execute_batch("BEGIN").map_err(|fault| OpenError::of(&home, fault))?;
        if format < MIGRATIONS.len() {
            db = migrated_copy(&db, format).map_err(|fault| OpenError::unusable(&path, fault))?;
        }
        Ok(Self { db, home })
    }

    /// The finished games of a table, oldest first.
    pub fn games_at(&self, code: &str) -> Result<Vec<GameId>, OpenError> {
        games::finished_at(&self.db, code).map_err(|fault| OpenError::of(&self.home, fault))
    }

    pub fn record(&self, id: GameId) -> Result<Option<Record>, OpenError> {
        games::load(&self.db, id).map_err(|fault| OpenError::of(&self.home, fault))
    }
}

/// A temporary copy in the latest format. The file itself is left alone, since an older release may
/// be serving from it.
fn migrated_copy(old: &Connection, format: usize) -> Result<Connection, MigrationError> {
    let mut copy = Connection::open("")?;
    migrate(&mut copy, &MIGRATIONS[..format])?;
    let filling = copy.transaction()?;
    for table in table_names(&filling)? {
        let mut select = old.prepare(&format!("SELECT * FROM {table}"))?;
        let columns = select.column_count();
        let marks = vec!["?"; columns].join(",");
        let mut insert = filling.prepare(&format!("INSERT INTO {table} VALUES ({marks})"))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            for column in 0..columns {
                insert.raw_bind_parameter(
                    column + 1,
                    row.get::<_, rusqlite::types::Value>(column)?,
                )?;
            }
            insert.raw_execute()?;
        }
    }
    filling.commit()?;
    migrate(&mut copy, MIGRATIONS)?;
    Ok(copy)
}
