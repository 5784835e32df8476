//! What each character remembers of each traveler, beyond wins and losses.

use rusqlite::{Connection, params};

use super::column::{AsJson, Statements, json};
use super::{Fault, Store, TravelerId};
use crate::engine::Acquaintance;

impl Store {
    pub async fn acquaintance(
        &self,
        traveler: TravelerId,
        character: &'static str,
    ) -> Result<Acquaintance, Fault> {
        let sql = "SELECT memory FROM acquaintances WHERE traveler = ? AND character = ?";
        let work = move |db: &Connection| {
            db.first(sql, params![traveler, character], |row| json(row, "memory"))
        };
        Ok(self.reader.run(work).await?.unwrap_or_default())
    }

    /// Those of a traveler who has been forgotten are left out.
    pub async fn save_acquaintances(
        &self,
        all: Vec<(TravelerId, &'static str, Acquaintance)>,
    ) -> Result<(), Fault> {
        let sql =
            "INSERT OR REPLACE INTO acquaintances SELECT id, ?, ? FROM travelers WHERE id = ?";
        let work = move |db: &Connection| {
            all.iter().try_for_each(|(traveler, character, memory)| {
                db.run(sql, params![character, AsJson(memory), traveler]).map(drop)
            })
        };
        self.writer.run(work).await
    }
}
