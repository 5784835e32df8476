//! Checks a database without making or changing a file, whether or not a server is using it.

use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::OpenFlags;

use super::file::{DatabaseFile, OpenError, connect, database};
use super::migrations::MIGRATIONS;
use super::opening::is_mispaired;
use super::summary;

/// Of a database that a server would open.
pub enum Condition {
    NotMade,
    Sound {
        bytes: u64,
        /// It is of an older format, and will be copied and migrated.
        is_old: bool,
    },
    /// It has a log without an index, which SQLite would have to make in order to read it.
    Unchecked,
}

/// Reads every page.
pub fn inspect(home: &Path) -> Result<Condition, OpenError> {
    let path = database(home);
    // Opened here first, since SQLite's own refusal would quote the escaped URI.
    match File::open(&path).and_then(|file| file.metadata()) {
        Ok(file) if file.len() > 0 => {}
        Err(fault) if fault.kind() != std::io::ErrorKind::NotFound => {
            return Err(OpenError::unusable(&path, fault));
        }
        _ => return Ok(Condition::NotMade),
    }
    if is_mispaired(&path) {
        return Err(OpenError::Mispaired(path));
    }
    // Even a read-only connection makes a log and its index, and leaves them behind.
    let log = path.with_extension("db-wal").metadata();
    let mode = match log.map(|log| log.len()) {
        Ok(_) if path.with_extension("db-shm").exists() => "readonly_shm=1",
        Ok(1..) => return Ok(Condition::Unchecked),
        _ => "immutable=1",
    };
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = connect(&uri(&path, mode), flags).map_err(|fault| OpenError::of(home, fault))?;
    let file = DatabaseFile::from_connection(db, home)?;
    file.check_every_page()?;
    let bytes =
        summary::bytes(&file.db).map_err(|fault| OpenError::of(home, fault))?.unsigned_abs();
    Ok(Condition::Sound { bytes, is_old: (1..MIGRATIONS.len()).contains(&file.format) })
}

fn uri(path: &Path, query: &str) -> PathBuf {
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}"));
    format!("file:{}?{query}", String::from_iter(escaped)).into()
}
