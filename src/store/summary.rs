//! Whether the database answers, and how much it holds.

use rusqlite::Connection;

use super::column::Statements;
use super::{Fault, Store};

pub struct Summary {
    pub bytes: i64,
    pub tables: i64,
    pub games_under_way: i64,
}

impl Store {
    pub async fn summary(&self) -> Result<Summary, Fault> {
        let work = |db: &Connection| {
            let sql = "SELECT count(*), count(game) FROM tables";
            let (tables, games_under_way) = db.query_row(sql, [], |row| row.try_into())?;
            Ok(Summary { bytes: bytes(db)?, tables, games_under_way })
        };
        self.reader.run(work).await
    }

    /// Succeeds if the database can be read. It is cheap, since anyone may ask.
    pub async fn ping(&self) -> Result<(), Fault> {
        self.reader.run(|db| db.has("SELECT 1 FROM tables LIMIT 1", []).map(drop)).await
    }
}

/// With the pages that are still in the log.
pub(super) fn bytes(db: &Connection) -> rusqlite::Result<i64> {
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    db.query_row(sql, [], |row| row.get(0))
}
