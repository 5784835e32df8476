//! Travelers: their names and profiles, bans, and forgetting old guests.

use rusqlite::{Connection, Result, Row, params};

use super::column::{AsJson, Statements, json};
use super::victories::{self, Victories};
use super::{Fault, Profile, Store, TravelerId, keepsakes, now};

pub const FIRST_COINS: i64 = 100;

#[derive(Clone, Debug, Default)]
pub struct Traveler {
    pub id: TravelerId,
    pub name: String,
    pub coins: i64,
    /// They have no key.
    pub guest: bool,
    /// They have said that a program plays under their name.
    pub program: bool,
    /// They have a pass that can be typed.
    pub has_pass: bool,
    /// They have a key, a pass or a cookie, so their name and profile are stored.
    pub remembered: bool,
    pub banned: bool,
    pub profile: Profile,
    /// The words of those that they have bought.
    pub keepsakes: Vec<String>,
    pub victories: Victories,
}

impl Traveler {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            coins: row.get("coins")?,
            guest: row.get("guest")?,
            program: row.get("program")?,
            has_pass: row.get("has_pass")?,
            remembered: row.get::<_, Option<String>>("likeness")?.is_some(),
            banned: row.get("banned")?,
            profile: json(row, "memory")?,
            ..Self::default()
        })
    }
}

impl Store {
    pub async fn traveler(&self, id: TravelerId) -> Result<Option<Traveler>, Fault> {
        self.reader.run(move |db| load(db, id)).await
    }

    pub async fn traveler_like(&self, likeness: String) -> Result<Option<Traveler>, Fault> {
        let work = move |db: &Connection| {
            let sql = "SELECT id FROM travelers WHERE likeness = ?";
            db.first(sql, [likeness], |row| row.get(0))?.map_or(Ok(None), |id| load(db, id))
        };
        self.reader.run(work).await
    }

    /// Stores the name and the profile. Coins, keepsakes and victories are left alone.
    pub async fn save_traveler(&self, traveler: Traveler, likeness: String) -> Result<(), Fault> {
        self.writer.run(move |db| save(db, &traveler, &likeness)).await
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

    /// Returns whether there was a ban. Format 1 kept a banned address under the `rough` likeness.
    pub async fn unban(&self, likeness: String, rough: String) -> Result<bool, Fault> {
        let work = move |db: &Connection| {
            let sql = "DELETE FROM banned_addresses WHERE likeness IN (?, ?)";
            let addresses = db.run(sql, [&likeness, &rough])?;
            let sql = "UPDATE travelers SET banned = 0 WHERE banned AND likeness = ?";
            Ok(db.run(sql, [&likeness])? + addresses > 0)
        };
        self.writer.run(work).await
    }

    pub async fn banned_addresses(&self) -> Result<Vec<String>, Fault> {
        let sql = "SELECT address FROM banned_addresses";
        self.reader.run(|db| db.all(sql, [], |row| row.get(0))).await
    }

    /// Forgets all but `keep` guests. Those who could not come back go first, then those who never
    /// finished a game, and among equals the longest unseen. Those who are `present`, are banned or
    /// have a seat stay.
    pub async fn forget_guests(&self, keep: u32, present: Vec<TravelerId>) -> Result<usize, Fault> {
        let sql = "DELETE FROM travelers
                   WHERE id IN (SELECT id FROM travelers WHERE guest
                                ORDER BY likeness IS NULL, id NOT IN (SELECT traveler FROM standings),
                                         seen DESC LIMIT -1 OFFSET ?)
                   AND NOT banned AND id NOT IN (SELECT traveler FROM places)
                   AND id NOT IN (SELECT value FROM json_each(?))";
        self.writer.run(move |db| db.run(sql, params![keep, AsJson(present)])).await
    }
}

pub(super) fn load(db: &Connection, id: TravelerId) -> Result<Option<Traveler>> {
    let sql =
        "SELECT *, EXISTS (SELECT 1 FROM passes WHERE traveler = id AND NOT is_cookie) AS has_pass
               FROM travelers WHERE id = ?";
    let Some(traveler) = db.first(sql, [id], Traveler::read)? else { return Ok(None) };
    let (keepsakes, victories) = (keepsakes::load(db, id)?, victories::load(db, id)?);
    Ok(Some(Traveler { keepsakes, victories, ..traveler }))
}

pub(super) fn save(db: &Connection, traveler: &Traveler, likeness: &str) -> Result<()> {
    let sql = "INSERT INTO travelers (id, name, likeness, memory, seen, coins, guest, program)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
               ON CONFLICT (id) DO UPDATE
               SET name = ?2, likeness = ?3, memory = ?4, seen = ?5, program = ?8";
    let Traveler { id, name, profile, guest, program, .. } = traveler;
    db.run(sql, params![id, name, likeness, AsJson(profile), now(), FIRST_COINS, guest, program])
        .map(drop)
}

/// A guest gets a row when they first sit down.
pub(super) fn note_player(db: &Connection, id: TravelerId, name: &str) -> Result<()> {
    let sql = "INSERT INTO travelers (id, name, coins, guest, seen) VALUES (?1, ?2, ?3, 1, ?4)
               ON CONFLICT (id) DO UPDATE SET seen = ?4, name = iif(likeness IS NULL, ?2, name)";
    db.run(sql, params![id, name, FIRST_COINS, now()]).map(drop)
}
