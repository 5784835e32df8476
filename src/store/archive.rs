//! Games, read for an export while a server may be writing.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::codes::SAME_TABLE;
use super::column::Statements;
use super::file::{DatabaseFile, OpenError, database, table_names};
use super::games;
use super::migrations::{MIGRATIONS, MigrationError, migrate};
use super::record::{GameId, Record};

/// How far a stored game has come.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum GameState {
    Finished,
    UnderWay,
    CalledOff,
}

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

    /// The games of a table, under this code or any other that it has had. Oldest first.
    pub fn games_at(&self, code: &str) -> Result<Vec<(GameId, GameState)>, OpenError> {
        self.games_where(&format!("code IN {SAME_TABLE}"), code)
    }

    /// The games that were played by this script, at any table. Oldest first.
    pub fn games_of_script(&self, name: &str) -> Result<Vec<(GameId, GameState)>, OpenError> {
        self.games_where("settings ->> 'script' = ?1", name)
    }

    /// The names of the scripts by which any game was played.
    pub fn scripts(&self) -> Result<Vec<String>, OpenError> {
        let sql = "SELECT DISTINCT settings ->> 'script' AS script FROM games
                   WHERE script IS NOT NULL ORDER BY script";
        self.db.all(sql, [], |row| row.get(0)).map_err(|fault| OpenError::of(&self.home, fault))
    }

    fn games_where(&self, test: &str, word: &str) -> Result<Vec<(GameId, GameState)>, OpenError> {
        let sql = format!(
            "SELECT id, ended IS NOT NULL, EXISTS (SELECT 1 FROM tables WHERE tables.game = id)
             FROM games WHERE {test} ORDER BY id"
        );
        let games = self.db.all(&sql, [word], |row| {
            let state = match (row.get(1)?, row.get(2)?) {
                (true, _) => GameState::Finished,
                (false, true) => GameState::UnderWay,
                (false, false) => GameState::CalledOff,
            };
            Ok((row.get(0)?, state))
        });
        games.map_err(|fault| OpenError::of(&self.home, fault))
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
