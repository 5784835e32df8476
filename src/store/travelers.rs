//! Travelers, and the keys and passes by which they are known.

use rusqlite::{Connection, Result, Row, params};

use super::column::{AsJson, Statements, json};
use super::{Fault, Profile, Store, TravelerId, now};

pub const FIRST_COINS: i64 = 100;

#[derive(Clone, Debug)]
pub struct Traveler {
    pub id: TravelerId,
    pub name: String,
    pub coins: i64,
    /// They have no key.
    pub guest: bool,
    pub has_pass: bool,
    pub banned: bool,
    pub profile: Profile,
}

impl Traveler {
    /// Whether they could be known again on another visit.
    pub fn can_return(&self) -> bool {
        !self.guest || self.has_pass
    }

    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            coins: row.get("coins")?,
            guest: row.get("guest")?,
            has_pass: row.get::<_, Option<Vec<u8>>>("pass")?.is_some(),
            banned: row.get("banned")?,
            profile: json(row, "memory")?,
        })
    }
}

/// Look-ups that decide who someone is queue behind the writes, so that they see all of them.
impl Store {
    pub async fn traveler(&self, id: TravelerId) -> Result<Option<Traveler>, Fault> {
        let sql = "SELECT * FROM travelers WHERE id = ?";
        self.reader.run(move |db| db.first(sql, [id], Traveler::read)).await
    }

    pub async fn traveler_with_key(&self, key: String) -> Result<Option<Traveler>, Fault> {
        let sql = "SELECT travelers.* FROM keys JOIN travelers ON id = traveler
                   WHERE key = ?";
        self.writer.run(move |db| db.first(sql, [key], Traveler::read)).await
    }

    pub async fn traveler_with_pass(&self, hash: [u8; 32]) -> Result<Option<Traveler>, Fault> {
        let sql = "SELECT * FROM travelers WHERE pass = ?";
        self.writer.run(move |db| db.first(sql, [hash], Traveler::read)).await
    }

    pub async fn traveler_like(&self, likeness: String) -> Result<Option<Traveler>, Fault> {
        let sql = "SELECT * FROM travelers WHERE likeness = ?";
        self.reader.run(move |db| db.first(sql, [likeness], Traveler::read)).await
    }

    /// Stores a newcomer who has a key, without keeping them waiting.
    pub fn enrol(&self, traveler: Traveler, likeness: String, key: String) {
        drop(self.writer.run(move |db| {
            save(db, &traveler, &likeness)?;
            link(db, traveler.id, &key)
        }));
    }

    /// Stores the name and the memory of a traveler who can return, and a new pass if one is given.
    /// Coins are left alone: they move only when a game ends.
    pub fn save_traveler(
        &self,
        traveler: Traveler,
        likeness: String,
        pass: Option<[u8; 32]>,
    ) -> impl Future<Output = Result<(), Fault>> + use<> {
        self.writer.run(move |db| {
            save(db, &traveler, &likeness)?;
            let sql = "UPDATE travelers SET pass = coalesce(?, pass) WHERE id = ?";
            db.run(sql, params![pass, traveler.id]).map(drop)
        })
    }

    /// Makes `key` open the door as this traveler, unless it belongs to another who has played.
    pub async fn link_key(&self, id: TravelerId, key: String) -> Result<bool, Fault> {
        let work = move |db: &Connection| {
            let owner = "SELECT traveler FROM keys WHERE key = ?";
            if let Some(owner) = db.first(owner, [&key], |row| row.get::<_, TravelerId>(0))? {
                if db.has("SELECT 1 FROM seats WHERE traveler = ?", [owner])? {
                    return Ok(false);
                }
                db.run("DELETE FROM travelers WHERE id = ?", [owner])?;
            }
            link(db, id, &key).map(|()| true)
        };
        self.writer.run(work).await
    }

    pub async fn ban(
        &self,
        id: TravelerId,
        likeness: String,
        address: Option<String>,
    ) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            db.run("UPDATE travelers SET banned = 1 WHERE id = ?", [id])?;
            let sql = "INSERT OR REPLACE INTO banned_addresses VALUES (?, ?)";
            address.map_or(Ok(()), |address| db.run(sql, [address, likeness]).map(drop))
        };
        self.writer.run(work).await
    }

    /// Returns whether there was a ban.
    pub async fn unban(&self, likeness: String) -> Result<bool, Fault> {
        let work = move |db: &Connection| {
            let sql = "UPDATE travelers SET banned = 0 WHERE banned AND likeness = ?";
            let addresses =
                db.run("DELETE FROM banned_addresses WHERE likeness = ?", [&likeness])?;
            Ok(db.run(sql, [&likeness])? + addresses > 0)
        };
        self.writer.run(work).await
    }

    pub async fn banned_addresses(&self) -> Result<Vec<String>, Fault> {
        let sql = "SELECT address FROM banned_addresses";
        self.reader.run(|db| db.all(sql, [], |row| row.get(0))).await
    }

    /// Forgets all but `keep` guests: those without a pass first, and the longest unseen first.
    /// Those who are `present` or have a seat stay. Their games stay too, under their names.
    pub async fn forget_guests(&self, keep: u32, present: Vec<TravelerId>) -> Result<usize, Fault> {
        let sql = "DELETE FROM travelers
                   WHERE id IN (SELECT id FROM travelers WHERE guest
                                ORDER BY pass IS NOT NULL DESC, seen DESC LIMIT -1 OFFSET ?)
                   AND NOT banned AND id NOT IN (SELECT traveler FROM places)
                   AND id NOT IN (SELECT value FROM json_each(?))";
        self.writer.run(move |db| db.run(sql, params![keep, AsJson(present)])).await
    }
}

fn save(db: &Connection, traveler: &Traveler, likeness: &str) -> Result<()> {
    let sql = "INSERT INTO travelers (id, name, likeness, memory, seen, coins, guest)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
               ON CONFLICT (id) DO UPDATE SET name = ?2, likeness = ?3, memory = ?4, seen = ?5";
    let Traveler { id, name, profile, guest, .. } = traveler;
    db.run(sql, params![id, name, likeness, AsJson(profile), now(), FIRST_COINS, guest]).map(drop)
}

fn link(db: &Connection, id: TravelerId, key: &str) -> Result<()> {
    db.run("INSERT INTO keys VALUES (?, ?)", params![key, id])?;
    db.run("UPDATE travelers SET guest = 0 WHERE id = ?", [id]).map(drop)
}

/// A guest gets a row when they first play.
pub(super) fn note_player(db: &Connection, id: TravelerId, name: &str) -> Result<()> {
    let sql = "INSERT INTO travelers (id, name, coins, guest, seen) VALUES (?1, ?2, ?3, 1, ?4)
               ON CONFLICT (id) DO UPDATE SET seen = ?4, name = iif(likeness IS NULL, ?2, name)";
    db.run(sql, params![id, name, FIRST_COINS, now()]).map(drop)
}
