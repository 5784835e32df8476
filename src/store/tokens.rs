//! The keys, passes and cookies by which travelers are known. Of a secret, only a hash is stored.
//!
//! Whoever is allowed to claim a guest's seat gets a pass of a later generation. Coming in with
//! anything of an earlier generation voids it, and every key and cookie that it linked.

use rusqlite::{Connection, Error, Result, params};

use super::column::Statements;
use super::travelers::{self, Traveler};
use super::{Fault, Store, TravelerId, now};

/// Browsers that one traveler may be known by. Past it, the first that was linked is signed out.
const COOKIES: u32 = 8;
/// Beside a guest's own passes, those of this many claims are kept.
const CLAIMS: Generation = 3;

/// SHA-256.
pub type SecretHash = [u8; 32];
/// 0 for a traveler's own tokens, and one more with each claim.
pub type Generation = u32;

#[derive(Clone)]
pub enum Token {
    /// A public key, in base64.
    Key(String),
    Pass(SecretHash),
    Cookie(SecretHash),
}

/// The traveler whom a token names.
#[derive(Clone)]
pub struct SignedIn {
    pub traveler: Traveler,
    pub generation: Generation,
    /// Somebody holds a token of a later generation.
    pub is_claimed: bool,
}

#[derive(PartialEq, Debug)]
pub enum Enrolled {
    AsNew,
    /// The token names a traveler already, and nothing was stored.
    AsAnother,
}

impl Store {
    pub async fn traveler_with(&self, token: Token) -> Result<Option<SignedIn>, Fault> {
        let work = move |db: &Connection| {
            holder(db, &token)?.map(|(id, generation)| signed_in(db, id, generation)).transpose()
        };
        self.reader.run(work).await
    }

    pub async fn keys_of(&self, id: TravelerId) -> Result<Vec<String>, Fault> {
        let sql = "SELECT key FROM keys WHERE traveler = ?";
        self.reader.run(move |db| db.all(sql, [id], |row| row.get(0))).await
    }

    /// Stores a newcomer under their key or cookie.
    pub async fn enrol(
        &self,
        traveler: Traveler,
        likeness: String,
        token: Token,
    ) -> Result<Enrolled, Fault> {
        let work = move |db: &Connection| {
            if holder(db, &token)?.is_some() {
                return Ok(Enrolled::AsAnother);
            }
            travelers::save(db, &traveler, &likeness)?;
            add(db, traveler.id, &token, 0).map(|()| Enrolled::AsNew)
        };
        self.writer.run(work).await
    }

    /// Voids the typed passes of this generation and later ones. Cookies stay.
    pub async fn replace_pass(
        &self,
        traveler: Traveler,
        likeness: String,
        pass: SecretHash,
        generation: Generation,
    ) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            travelers::save(db, &traveler, &likeness)?;
            let sql = "DELETE FROM passes WHERE traveler = ? AND generation >= ? AND NOT is_cookie";
            db.run(sql, params![traveler.id, generation])?;
            add(db, traveler.id, &Token::Pass(pass), generation)
        };
        self.writer.run(work).await
    }

    /// Makes a key or a cookie name this traveler. Returns false for a key of another who has
    /// played; one who has not is forgotten.
    pub async fn link(
        &self,
        id: TravelerId,
        token: Token,
        generation: Generation,
    ) -> Result<bool, Fault> {
        let work = move |db: &Connection| {
            match holder(db, &token)? {
                Some((owner, _)) if owner == id => return Ok(true),
                Some((owner, _)) if matches!(token, Token::Key(_)) => {
                    if db.has("SELECT 1 FROM seats WHERE traveler = ?", [owner])? {
                        return Ok(false);
                    }
                    db.run("DELETE FROM travelers WHERE id = ?", [owner])?;
                }
                _ => {}
            }
            add(db, id, &token, generation).map(|()| true)
        };
        self.writer.run(work).await
    }

    /// Gives a guest `tokens` of a new generation. One whom an older release stored with no pass
    /// gets their name kept too, unless another has taken it.
    pub async fn grant_claim(
        &self,
        id: TravelerId,
        likeness: String,
        tokens: Vec<Token>,
    ) -> Result<SignedIn, Fault> {
        let work = move |db: &Connection| {
            let sql =
                "UPDATE OR IGNORE travelers SET likeness = ? WHERE id = ? AND likeness IS NULL";
            db.run(sql, params![likeness, id])?;
            let generation = latest_generation(db, id)? + 1;
            let sql = "DELETE FROM passes WHERE traveler = ? AND generation BETWEEN 1 AND ?";
            db.run(sql, params![id, generation.saturating_sub(CLAIMS)])?;
            tokens.iter().try_for_each(|token| add(db, id, token, generation))?;
            signed_in(db, id, generation)
        };
        self.writer.run(work).await
    }

    /// Returns the traveler as that leaves them: a guest again, if the only keys were a claimant's.
    pub async fn void_later_claims(&self, holder: SignedIn) -> Result<SignedIn, Fault> {
        let (id, generation) = (holder.traveler.id, holder.generation);
        let work = move |db: &Connection| {
            db.run(
                "DELETE FROM passes WHERE traveler = ? AND generation > ?",
                params![id, generation],
            )?;
            db.run(
                "DELETE FROM keys WHERE traveler = ? AND generation > ?",
                params![id, generation],
            )?;
            let sql = "UPDATE travelers SET guest = id NOT IN (SELECT traveler FROM keys WHERE traveler = ?1)
                       WHERE id = ?1";
            db.run(sql, [id])?;
            signed_in(db, id, generation)
        };
        self.writer.run(work).await
    }
}

fn holder(db: &Connection, token: &Token) -> Result<Option<(TravelerId, Generation)>> {
    let read = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(1)?));
    match token {
        Token::Key(key) => {
            db.first("SELECT traveler, generation FROM keys WHERE key = ?", [key], read)
        }
        Token::Pass(hash) | Token::Cookie(hash) => {
            let sql = "SELECT traveler, generation FROM passes WHERE hash = ? AND is_cookie = ?";
            db.first(sql, params![hash, matches!(token, Token::Cookie(_))], read)
        }
    }
}

fn signed_in(db: &Connection, id: TravelerId, generation: Generation) -> Result<SignedIn> {
    let traveler = travelers::load(db, id)?.ok_or(Error::QueryReturnedNoRows)?;
    Ok(SignedIn { traveler, generation, is_claimed: latest_generation(db, id)? > generation })
}

fn latest_generation(db: &Connection, id: TravelerId) -> Result<Generation> {
    let sql = "SELECT generation FROM passes WHERE traveler = ?1
               UNION ALL SELECT generation FROM keys WHERE traveler = ?1 ORDER BY 1 DESC";
    Ok(db.first(sql, [id], |row| row.get(0))?.unwrap_or(0))
}

fn add(db: &Connection, id: TravelerId, token: &Token, generation: Generation) -> Result<()> {
    match token {
        Token::Key(key) => {
            db.run("INSERT INTO keys VALUES (?, ?, ?)", params![key, id, generation])?;
            db.run("UPDATE travelers SET guest = 0 WHERE id = ?", [id])?;
        }
        Token::Pass(hash) | Token::Cookie(hash) => {
            let is_cookie = matches!(token, Token::Cookie(_));
            let sql = "INSERT OR REPLACE INTO passes VALUES (?, ?, ?, ?, ?)";
            db.run(sql, params![hash, id, is_cookie, generation, now()])?;
            let sql = "DELETE FROM passes WHERE hash IN (
                           SELECT hash FROM passes WHERE traveler = ? AND generation = ? AND is_cookie
                           ORDER BY hash = ? DESC, issued DESC LIMIT -1 OFFSET ?)";
            db.run(sql, params![id, generation, hash, COOKIES])?;
        }
    }
    Ok(())
}
