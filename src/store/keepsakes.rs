//! The keepsakes that travelers have bought.

use rusqlite::{Connection, Result, params};

use super::column::Statements;
use super::{Fault, Store, TravelerId};

/// How an attempt to buy ended. Only `Made` has changed anything.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Purchase {
    Made,
    AlreadyOwned,
    TooDear,
}

impl Store {
    /// Takes the coins and gives the keepsake, both or neither.
    pub async fn buy(
        &self,
        traveler: TravelerId,
        keepsake: &'static str,
        price: i64,
    ) -> Result<Purchase, Fault> {
        let work = move |db: &Connection| {
            if load(db, traveler)?.iter().any(|owned| owned == keepsake) {
                return Ok(Purchase::AlreadyOwned);
            }
            let sql = "UPDATE travelers SET coins = coins - ?1 WHERE id = ?2 AND coins >= ?1";
            if db.run(sql, [price, traveler])? == 0 {
                return Ok(Purchase::TooDear);
            }
            db.run("INSERT INTO keepsakes VALUES (?, ?)", params![traveler, keepsake])?;
            Ok(Purchase::Made)
        };
        self.writer.run(work).await
    }
}

pub(super) fn load(db: &Connection, traveler: TravelerId) -> Result<Vec<String>> {
    db.all("SELECT keepsake FROM keepsakes WHERE traveler = ?", [traveler], |row| row.get(0))
}
