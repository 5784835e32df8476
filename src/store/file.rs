//! The database as a file: how it is opened, checked and copied, and why that may be refused.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::column::Statements;
use super::migrations::MIGRATIONS;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"TAVN");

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
    #[error(
        "Cannot bring {0} to this release's format: {1}. It was left as it is, and {2} is a copy."
    )]
    NotMigrated(PathBuf, String, PathBuf),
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

    pub(super) fn unusable(path: &Path, fault: impl ToString) -> Self {
        Self::Unusable(path.into(), fault.to_string())
    }
}

pub fn database(home: &Path) -> PathBuf {
    home.join("tavern.db")
}

/// Opens a file that only the host may read, since the database holds the hands in play. It is not
/// opened for appending: Windows cannot lock a file through such a handle.
pub fn create(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
}

pub fn connect(path: &Path, mode: OpenFlags) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, mode | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(Duration::from_secs(5))?;
    db.set_prepared_statement_cache_capacity(128);
    Ok(db)
}

/// A tavern's database in any format that this release knows, open for reading only. A server may be
/// writing to it.
pub struct DatabaseFile {
    pub(super) db: Connection,
    pub(super) home: PathBuf,
    /// 0 if a first start was cut short.
    pub(super) format: usize,
}

impl DatabaseFile {
    pub fn open(home: &Path) -> Result<Self, OpenError> {
        let (path, sql) = (database(home), |fault| OpenError::of(home, fault));
        if !path.exists() {
            return Err(OpenError::Missing(path));
        }
        Self::from_connection(connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(sql)?, home)
    }

    pub(super) fn from_connection(db: Connection, home: &Path) -> Result<Self, OpenError> {
        let (path, sql) = (database(home), |fault| OpenError::of(home, fault));
        let number =
            |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).map_err(sql);
        let (owner, format) = (number("application_id")?, number("user_version")?);
        match (owner, format, number("schema_version")?) {
            _ if format > MIGRATIONS.len() as i32 => Err(OpenError::Newer(path, format)),
            (APPLICATION_ID, 1.., _) | (0, 0, 0) => {
                Ok(Self { db, home: home.into(), format: format as usize })
            }
            _ => Err(OpenError::Damaged(path, "it is not a tavern's database".into())),
        }
    }

    pub(super) fn check_every_page(&self) -> Result<(), OpenError> {
        check(&self.db, "quick_check(1)", &self.home)
    }

    pub(super) fn check_first_rows(&self) -> Result<(), OpenError> {
        let sql = |fault| OpenError::of(&self.home, fault);
        for name in table_names(&self.db).map_err(sql)? {
            self.db.has(&format!("SELECT * FROM \"{name}\" LIMIT 1"), []).map_err(sql)?;
        }
        Ok(())
    }

    /// Writes a consistent copy, which gets its name only once it is whole and checked.
    pub fn back_up(&self, to: &Path) -> Result<(), OpenError> {
        if to.exists() {
            return Err(OpenError::Exists(to.into()));
        }
        let partial = to.with_added_extension("partial");
        // Windows cannot rename a file that is open, so `copy` has closed it by then.
        let rename =
            |()| std::fs::rename(&partial, to).map_err(|fault| OpenError::unusable(to, fault));
        let written = self.copy(&partial, to).and_then(rename);
        // The fault that is reported is the first one, whether or not this works.
        written.inspect_err(|_| drop(std::fs::remove_file(&partial)))?;
        // The name too must outlast a power cut. Not every system can sync a folder.
        let _ = File::open(to.with_file_name(".")).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn copy(&self, partial: &Path, name: &Path) -> Result<(), OpenError> {
        let io = |fault| OpenError::unusable(name, fault);
        let sql = |fault| match OpenError::of(&self.home, fault) {
            OpenError::Unusable(_, fault) => OpenError::unusable(name, fault),
            damaged => damaged,
        };
        let file = create(partial).map_err(io)?;
        file.set_len(0).map_err(io)?;
        self.db.execute("VACUUM INTO ?", [partial.to_string_lossy()]).map_err(sql)?;
        let copy = connect(partial, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(sql)?;
        check(&copy, "integrity_check(1)", &self.home)?;
        file.sync_all().map_err(io)
    }
}

pub fn table_names(db: &Connection) -> rusqlite::Result<Vec<String>> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    db.all(sql, [], |row| row.get(0))
}

fn check(db: &Connection, pragma: &str, home: &Path) -> Result<(), OpenError> {
    match db.query_row(&format!("PRAGMA {pragma}"), [], |row| row.get::<_, String>(0)) {
        Ok(verdict) if verdict == "ok" => Ok(()),
        Ok(verdict) => Err(OpenError::Damaged(database(home), verdict.replace('\n', " "))),
        Err(fault) => Err(OpenError::of(home, fault)),
    }
}
