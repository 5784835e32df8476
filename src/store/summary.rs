//! Whether the database answers, and how much it holds.

use super::column::Statements;
use super::{Fault, Store};

pub struct Summary {
    pub bytes: i64,
    pub tables: i64,
    pub games_under_way: i64,
}

impl Store {
    pub async fn summary(&self) -> Result<Summary, Fault> {
        let sql = "SELECT (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size),
                          count(*), count(game) FROM tables";
        let counts = self.reader.run(|db| db.query_row(sql, [], |row| row.try_into()));
        let (bytes, tables, games_under_way) = counts.await?;
        Ok(Summary { bytes, tables, games_under_way })
    }

    /// Succeeds if the database can be read. It is cheap, since anyone may ask.
    pub async fn ping(&self) -> Result<(), Fault> {
        self.reader.run(|db| db.has("SELECT 1 FROM tables LIMIT 1", []).map(drop)).await
    }
}
