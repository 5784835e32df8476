//! What a server does before it may write: lock the home, check the database, and migrate it.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::column::Statements;
use super::file::{DatabaseFile, OpenError, connect, create, database};
use super::migrations::migrate;

/// A database up to this size is checked whole at start. In a larger one that would take seconds,
/// so only the first row of each table is read, and the rest is left to `tavern backup`.
const CHECKED_WHOLE: u64 = 32 << 20;

/// In WAL mode only FULL keeps the last commits through a power cut, and on macOS only with fullfsync.
const DURABILITY: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                          PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 16777216";

pub fn lock_file(home: &Path) -> PathBuf {
    home.join("tavern.lock")
}

/// Keeps other servers out of the home until it is dropped.
pub fn lock(home: &Path) -> Result<File, OpenError> {
    let path = lock_file(home);
    let lock = create(&path).map_err(|fault| OpenError::unusable(&path, fault))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenError::Taken(home.into())),
        Err(TryLockError::Error(fault)) => Err(OpenError::unusable(&path, fault)),
    }
}

/// Returns a connection that writes, and one that reads.
pub fn open(home: &Path, migrations: &[&str]) -> Result<(Connection, Connection), OpenError> {
    let (path, sql) = (database(home), |fault| OpenError::of(home, fault));
    let file = create(&path).and_then(|file| file.metadata());
    let size = file.map_err(|fault| OpenError::unusable(&path, fault))?.len();
    if is_mispaired(&path) {
        return Err(OpenError::Mispaired(path));
    }
    let file = DatabaseFile::open(home)?;
    if size <= CHECKED_WHOLE {
        file.check_every_page()?
    } else {
        file.check_first_rows()?
    }
    let (format, copy) = (file.format, path.with_added_extension("before-upgrade"));
    if (1..migrations.len()).contains(&format) {
        tracing::info!(format, "copying the database, and then upgrading it");
        remove(&copy)?;
        file.back_up(&copy)?;
    }
    drop(file);

    let mut writer = connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(sql)?;
    writer.execute_batch(DURABILITY).map_err(sql)?;
    // What is deleted is overwritten, so that an erased name does not stay in a free page.
    writer.pragma_update(None, "secure_delete", true).map_err(sql)?;
    if format < migrations.len() {
        migrate(&mut writer, migrations).map_err(|fault| match format {
            0 => OpenError::unusable(&path, fault),
            _ => OpenError::NotMigrated(path.clone(), fault.to_string(), copy.clone()),
        })?;
        remove(&copy)?;
    }
    writer.pragma_update(None, "foreign_keys", true).map_err(sql)?;
    let reader = connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(sql)?;
    // SQLite opens the log at the first query, and temporary files at any. By then the server may
    // have no descriptor to spare.
    for db in [&writer, &reader] {
        db.execute_batch("PRAGMA temp_store = MEMORY").map_err(sql)?;
        db.has("SELECT 1 FROM tables", []).map_err(sql)?;
    }
    Ok((writer, reader))
}

fn remove(path: &Path) -> Result<(), OpenError> {
    match std::fs::remove_file(path) {
        Err(fault) if path.exists() => Err(OpenError::unusable(path, fault)),
        _ => Ok(()),
    }
}

/// SQLite applies any log that it finds beside a database, without asking whose it is. The header
/// of a backup says, in its byte 18, that it has never had one.
pub fn is_mispaired(path: &Path) -> bool {
    let mut header = [0; 19];
    let log = path.with_extension("db-wal").metadata();
    log.is_ok_and(|log| log.len() > 0)
        && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[18] == 1
}
