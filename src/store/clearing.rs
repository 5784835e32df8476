//! Clears the games, and the steps, that nobody needs any longer.

use rusqlite::{Connection, Result};

use super::column::Statements;
use super::{Fault, GameId, Store, steps};
use crate::config::Limits;

const DAY: i64 = 86_400;
/// Games to one write, so that moves are stored in between.
const AT_ONCE: usize = 16;

const CALLED_OFF: &str = "SELECT id FROM games WHERE called_off < ? AND ended IS NULL AND NOT kept
                          AND NOT EXISTS (SELECT 1 FROM tables WHERE tables.game = games.id)";
const FORGOTTEN: &str = "SELECT DISTINCT id FROM seats INDEXED BY forgotten_seats
                         JOIN games ON id = seats.game
                         WHERE traveler IS NULL AND bot IS NULL AND ended IS NOT NULL AND NOT kept
                         AND NOT EXISTS (SELECT 1 FROM seats AS other
                                         WHERE other.game = id AND other.traveler IS NOT NULL)";
const OUTDATED: &str = "SELECT id FROM games WHERE ended < ? AND NOT cleared";

impl Store {
    /// Removes the games that were called off `table_days` ago or whose people are all forgotten,
    /// and the steps of those that ended `game_days` ago. Returns how many games that touched.
    pub async fn clear_games(&self, limits: &Limits, now: i64) -> Result<usize, Fault> {
        let days_ago = |days: u32| now - i64::from(days) * DAY;
        let mut cleared =
            self.clear(CALLED_OFF, Some(days_ago(limits.table_days.0.get())), remove).await?;
        cleared += self.clear(FORGOTTEN, None, remove).await?;
        if limits.game_days > 0 {
            cleared += self.clear(OUTDATED, Some(days_ago(limits.game_days)), remove_steps).await?;
        }
        Ok(cleared)
    }

    /// The reader searches, and the writer only removes. No game that is found can come back into use.
    async fn clear(
        &self,
        search: &'static str,
        before: Option<i64>,
        clear: fn(&Connection, GameId) -> Result<()>,
    ) -> Result<usize, Fault> {
        let search = move |db: &Connection| {
            db.all(search, rusqlite::params_from_iter(before), |row| row.get(0))
        };
        let found: Vec<GameId> = self.reader.run(search).await?;
        for some in found.chunks(AT_ONCE).map(<[_]>::to_vec) {
            self.writer.run(move |db| some.into_iter().try_for_each(|id| clear(db, id))).await?;
        }
        Ok(found.len())
    }
}

pub(super) fn remove(db: &Connection, game: GameId) -> Result<()> {
    steps::remove(db, game)?;
    db.run("DELETE FROM seats WHERE game = ?", [game])?;
    db.run("DELETE FROM games WHERE id = ?", [game]).map(drop)
}

pub(super) fn remove_steps(db: &Connection, game: GameId) -> Result<()> {
    steps::remove(db, game)?;
    db.run("DELETE FROM game_pictures WHERE game = ?", [game])?;
    db.run("UPDATE games SET cleared = 1 WHERE id = ?", [game]).map(drop)
}
