//! Look-ups of who has a place at which table.

use rusqlite::{Connection, params};

use super::codes::SAME_TABLE;
use super::column::{Statements, json};
use super::record::TravelerId;
use super::setup::{Chair, Setup};
use super::tokens::SecretHash;
use super::{Fault, Store};

/// A place that is kept for a traveler.
#[derive(Clone, Debug)]
pub struct KeptSeat {
    pub code: String,
    pub setup: Setup,
    /// A game is on there.
    pub playing: bool,
    /// In that game they are alone against bots.
    pub alone: bool,
    /// Starting another of its kind against bots would rate it as lost.
    pub at_stake: bool,
    /// They chose to leave, so a new visit does not start here.
    pub got_up: bool,
    pub touched: i64,
}

/// A personal invitation that has not been used.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub code: String,
    pub name: String,
    /// In a study, `name` labels the seat and is not given to the traveler.
    pub labels_only: bool,
}

impl Store {
    /// The latest first.
    pub async fn kept_seats(&self, traveler: TravelerId) -> Result<Vec<KeptSeat>, Fault> {
        let sql = "SELECT tables.code, setup, got_up, touched, tables.game IS NOT NULL AS playing,
                          seat IS NOT NULL AND
                          (SELECT count(*) FROM seats AS people
                           WHERE people.game = tables.game AND people.bot IS NULL) = 1 AS alone,
                          strengths IS NOT NULL AND rating IS NULL AS at_stake
                   FROM places JOIN tables USING (code)
                   LEFT JOIN seats ON seats.game = tables.game AND seats.traveler = ?1
                   LEFT JOIN games ON games.id = seats.game
                   WHERE places.traveler = ?1 ORDER BY touched DESC, tables.game DESC";
        let work = move |db: &Connection| {
            db.all(sql, [traveler], |row| {
                Ok(KeptSeat {
                    code: row.get("code")?,
                    setup: json(row, "setup")?,
                    playing: row.get("playing")?,
                    alone: row.get("alone")?,
                    at_stake: row.get("at_stake")?,
                    got_up: row.get("got_up")?,
                    touched: row.get("touched")?,
                })
            })
        };
        self.reader.run(work).await
    }

    /// Whether a traveler has a place, or has ever been dealt a game, at any table but this one.
    pub async fn has_sat_elsewhere(
        &self,
        traveler: TravelerId,
        code: String,
    ) -> Result<bool, Fault> {
        let sql = format!(
            "SELECT 1 FROM places WHERE traveler = ?2 AND code != ?1 UNION ALL
             SELECT 1 FROM seats JOIN games ON id = seats.game
             WHERE traveler = ?2 AND code NOT IN {SAME_TABLE}"
        );
        self.reader.run(move |db| db.has(&sql, params![code, traveler])).await
    }

    pub async fn invitation(&self, hash: SecretHash) -> Result<Option<Invitation>, Fault> {
        let sql = "SELECT code, setup FROM invitations JOIN tables USING (code) WHERE hash = ?";
        let work = move |db: &Connection| {
            db.first(sql, [hash], |row| Ok((row.get("code")?, json::<Setup>(row, "setup")?)))
        };
        let Some((code, setup)) = self.reader.run(work).await? else { return Ok(None) };
        let kept = setup.chairs.iter().filter_map(Chair::reserved).find(|kept| kept.hash == hash);
        Ok(kept.map(|kept| Invitation {
            code,
            name: kept.name.clone(),
            labels_only: kept.labels_only,
        }))
    }

    /// The public keys of the owners of the tables at which a traveler has a place or a challenge.
    pub async fn owner_keys_for(&self, traveler: TravelerId) -> Result<Vec<String>, Fault> {
        let sql = "SELECT DISTINCT key FROM tables JOIN keys ON keys.traveler = setup ->> 'host'
                   WHERE code IN (SELECT code FROM places WHERE traveler = ?1 UNION
                                  SELECT code FROM challenges WHERE traveler = ?1)";
        self.reader.run(move |db| db.all(sql, [traveler], |row| row.get(0))).await
    }

    /// The public keys of a table's owner.
    pub async fn owner_keys_at(&self, code: String) -> Result<Vec<String>, Fault> {
        let sql = "SELECT key FROM tables JOIN keys ON traveler = setup ->> 'host' WHERE code = ?";
        self.reader.run(move |db| db.all(sql, [code], |row| row.get(0))).await
    }
}
