//! The database as a file: who may open it, and when it must be left alone.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::column::Statements;
use super::{GameId, Record, games};

/// Append only: a released migration never changes.
pub(super) const MIGRATIONS: &[M] =
    &[M::up(include_str!("migrations/1.sql")), M::up(include_str!("migrations/2.sql"))];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"TAVN");
/// A database up to this size is checked whole at start. In a larger one that would take seconds,
/// so only each table's way in is checked, and the rest by `tavern backup`.
const CHECKED_WHOLE: u64 = 32 << 20;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("Another tavern is serving from {0}. Stop it, or give this one its own --home.")]
    Taken(PathBuf),
    #[error(
        "{0} is damaged ({1}), and was left as it is. Put a backup in its place, or move it away to start afresh."
    )]
    Damaged(PathBuf, String),
    #[error("{0} is from a newer release (format {1}), and was left as it is. Upgrade tavern.")]
    Newer(PathBuf, i32),
    #[error(
        "{0} is a backup, but {0}-wal is left from the database that it replaced, and would damage it. Move that away, and {0}-shm too."
    )]
    Mispaired(PathBuf),
    #[error("There is no database at {0}. Give the --home of the tavern that you mean.")]
    Missing(PathBuf),
    #[error("{0} is already there. Give the backup a new name.")]
    Exists(PathBuf),
    #[error("Cannot use {0}: {1}. Check that it may be written, and that its disk has room.")]
    Unusable(PathBuf, String),
}

impl OpenError {
    pub(super) fn of(home: &Path, fault: rusqlite::Error) -> Self {
        match fault.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
                Self::Damaged(database(home), fault.to_string())
            }
            _ => Self::Unusable(database(home), fault.to_string()),
        }
    }

    fn unusable(path: &Path, fault: impl ToString) -> Self {
        Self::Unusable(path.into(), fault.to_string())
    }
}

fn database(home: &Path) -> PathBuf {
    home.join("tavern.db")
}

/// Returns the lock on the home, a connection that writes and one that reads.
pub(super) fn open(home: &Path) -> Result<(File, Connection, Connection), OpenError> {
    let (path, lock_path) = (database(home), home.join("tavern.lock"));
    let lock = create(&lock_path).map_err(|fault| OpenError::unusable(&lock_path, fault))?;
    lock.try_lock().map_err(|fault| match fault {
        TryLockError::WouldBlock => OpenError::Taken(home.into()),
        TryLockError::Error(fault) => OpenError::unusable(&lock_path, fault),
    })?;
    let file = create(&path).and_then(|file| file.metadata());
    let size = file.map_err(|fault| OpenError::unusable(&path, fault))?.len();
    if is_mispaired(&path) {
        return Err(OpenError::Mispaired(path));
    }
    if size > 0 {
        Archive::open(home)?.check(size <= CHECKED_WHOLE)?;
    }
    let sql = |fault| OpenError::of(home, fault);
    let mut writer = connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(sql)?;
    // FULL, because in WAL mode NORMAL may lose the last commits when the power fails.
    let pragmas = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
                   PRAGMA journal_size_limit = 16777216";
    writer.execute_batch(pragmas).map_err(sql)?;
    let migrated = Migrations::from_slice(MIGRATIONS).to_latest(&mut writer);
    migrated.map_err(|fault| OpenError::unusable(&path, fault))?;
    let reader = connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(sql)?;
    // SQLite opens the log at the first query, and temporary files at any. By then the server may
    // have no descriptor to spare.
    for db in [&writer, &reader] {
        db.execute_batch("PRAGMA temp_store = MEMORY").map_err(sql)?;
        db.has("SELECT 1 FROM tables", []).map_err(sql)?;
    }
    Ok((lock, writer, reader))
}

/// SQLite applies any log that it finds beside a database, without asking whose it is. The header
/// of a backup says, in its byte 18, that it has never had one.
fn is_mispaired(path: &Path) -> bool {
    let mut header = [0; 19];
    let log = path.with_extension("db-wal").metadata();
    log.is_ok_and(|log| log.len() > 0)
        && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[18] == 1
}

/// Opens a file that only the host may read, since the database holds the hands in play.
fn create(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)
}

fn connect(path: &Path, mode: OpenFlags) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, mode | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(Duration::from_secs(5))?;
    db.set_prepared_statement_cache_capacity(64);
    Ok(db)
}

/// A database that is only read, perhaps while a server writes to it.
pub struct Archive {
    db: Connection,
    home: PathBuf,
}

impl Archive {
    pub fn open(home: &Path) -> Result<Self, OpenError> {
        let (path, sql) = (database(home), |fault| OpenError::of(home, fault));
        if !path.exists() {
            return Err(OpenError::Missing(path));
        }
        let db = connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(sql)?;
        let number = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        let (owner, format) = (number("application_id").map_err(sql)?, number("user_version"));
        match (owner, format.map_err(sql)?, number("schema_version").map_err(sql)?) {
            (_, format, _) if format > MIGRATIONS.len() as i32 => {
                Err(OpenError::Newer(path, format))
            }
            // The second is a first start that was cut short.
            (APPLICATION_ID, 1.., _) | (0, 0, 0) => Ok(Self { db, home: home.into() }),
            _ => Err(OpenError::Damaged(path, "it is not a tavern's database".into())),
        }
    }

    fn check(&self, whole: bool) -> Result<(), OpenError> {
        let sql = |fault| OpenError::of(&self.home, fault);
        if whole {
            return verdict(&self.db, "quick_check(1)", &self.home);
        }
        let tables = "SELECT name FROM sqlite_schema WHERE type = 'table'";
        for name in self.db.all(tables, [], |row| row.get::<_, String>(0)).map_err(sql)? {
            self.db.has(&format!("SELECT * FROM \"{name}\" LIMIT 1"), []).map_err(sql)?;
        }
        Ok(())
    }

    /// The finished games of a table, oldest first.
    pub fn games_at(&self, code: &str) -> Result<Vec<GameId>, OpenError> {
        games::finished_at(&self.db, code).map_err(|fault| OpenError::of(&self.home, fault))
    }

    pub fn record(&self, id: GameId) -> Result<Option<Record>, OpenError> {
        games::load(&self.db, id).map_err(|fault| OpenError::of(&self.home, fault))
    }

    /// Writes a consistent copy, which gets its name only once it is whole and checked.
    pub fn back_up(&self, to: &Path) -> Result<(), OpenError> {
        if to.exists() {
            return Err(OpenError::Exists(to.into()));
        }
        let partial = to.with_added_extension("partial");
        let _ = std::fs::remove_file(&partial);
        let io = |fault| OpenError::unusable(to, fault);
        let copied = create(&partial).map_err(io).and_then(|file| {
            let sql = |fault| match OpenError::of(&self.home, fault) {
                OpenError::Unusable(_, fault) => OpenError::unusable(to, fault),
                damaged => damaged,
            };
            self.db.execute("VACUUM INTO ?", [partial.to_string_lossy()]).map_err(sql)?;
            let copy = connect(&partial, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(sql)?;
            verdict(&copy, "integrity_check(1)", &self.home)?;
            file.sync_all().and_then(|()| std::fs::rename(&partial, to)).map_err(io)
        });
        copied.inspect_err(|_| drop(std::fs::remove_file(&partial)))
    }
}

fn verdict(db: &Connection, check: &str, home: &Path) -> Result<(), OpenError> {
    match db.query_row(&format!("PRAGMA {check}"), [], |row| row.get::<_, String>(0)) {
        Ok(verdict) if verdict == "ok" => Ok(()),
        Ok(verdict) => Err(OpenError::Damaged(database(home), verdict.replace('\n', " "))),
        Err(fault) => Err(OpenError::of(home, fault)),
    }
}
