//! What finished games add up to. Every query reads a bounded number of rows by an index.

use rusqlite::{Connection, Result, params};
use serde::Serialize;
use skillratings::weng_lin::WengLinRating;

use super::column::{Statements, optional_json};
use super::rating::{cautious, is_provisional, points};
use super::{Fault, Record, Store, TravelerId, games};
use crate::engine::Json;

/// How far back a traveler's page of figures looks.
const RECENT: u32 = 200;

/// A line of the leaderboard.
#[derive(Debug, Serialize)]
pub struct LeaderboardRow {
    pub name: String,
    pub rating: i64,
    pub played: u32,
    pub won: u32,
    pub coins: i64,
    pub guest: bool,
    pub program: bool,
    /// The rating is still very uncertain.
    pub provisional: bool,
    /// The rating less twice its uncertainty. The lines are in this order.
    pub cautious: i64,
}

#[derive(Debug)]
pub struct Standing {
    pub game: String,
    pub played: u32,
    pub won: u32,
    pub rating: Option<i64>,
    /// What the game remembers of the traveler.
    pub memory: Option<Json>,
}

/// A traveler's wins and losses against one character.
#[derive(Clone, Debug, Serialize)]
pub struct Rivalry {
    pub character: String,
    pub wins: u32,
    pub losses: u32,
    pub won_last: bool,
}

/// One recent game of a traveler.
#[derive(Debug)]
pub struct RecentGame {
    pub game: String,
    pub won: bool,
    pub rating: Option<i64>,
}

pub struct Figures {
    pub standings: Vec<Standing>,
    pub rivalries: Vec<Rivalry>,
    /// The game, and the deed's id.
    pub deeds: Vec<(String, String)>,
    /// Oldest first.
    pub recent: Vec<RecentGame>,
}

impl Store {
    /// The best `count` people, and after them the best `count` programs.
    pub async fn leaderboard(
        &self,
        game: &'static str,
        count: u32,
    ) -> Result<Vec<LeaderboardRow>, Fault> {
        // Programs are few, so they are found by their own index and not among all standings.
        let sql = "WITH people AS (
                       SELECT * FROM standings JOIN travelers ON id = traveler
                       WHERE game = ?1 AND rating IS NOT NULL AND NOT banned AND NOT program
                       ORDER BY rating - 2 * uncertainty DESC LIMIT ?2),
                   programs AS (
                       SELECT standings.*, travelers.* FROM travelers CROSS JOIN standings ON id = traveler
                       WHERE game = ?1 AND rating IS NOT NULL AND NOT banned AND program
                       ORDER BY rating - 2 * uncertainty DESC LIMIT ?2)
                   SELECT * FROM (SELECT * FROM people UNION ALL SELECT * FROM programs)
                   ORDER BY program, rating - 2 * uncertainty DESC";
        let work = move |db: &Connection| {
            db.all(sql, params![game, count], |row| {
                let estimate = WengLinRating {
                    rating: row.get("rating")?,
                    uncertainty: row.get("uncertainty")?,
                };
                Ok(LeaderboardRow {
                    name: row.get("name")?,
                    rating: points(estimate.rating),
                    played: row.get("played")?,
                    won: row.get("won")?,
                    coins: row.get("coins")?,
                    guest: row.get("guest")?,
                    program: row.get("program")?,
                    provisional: is_provisional(estimate),
                    cautious: points(cautious(estimate)),
                })
            })
        };
        self.reader.run(work).await
    }

    /// A traveler's finished games without their steps, the last to end first.
    pub async fn history(&self, traveler: TravelerId, count: u32) -> Result<Vec<Record>, Fault> {
        let sql = "SELECT game FROM seats WHERE traveler = ? AND won IS NOT NULL
                   ORDER BY game DESC LIMIT ?";
        let work = move |db: &Connection| {
            let ids = db.all(sql, params![traveler, count], |row| row.get(0))?;
            let outlines = ids.into_iter().filter_map(|id| games::outline(db, id).transpose());
            let mut records: Vec<Record> = outlines.collect::<Result<_>>()?;
            records.sort_by_key(|record| std::cmp::Reverse(record.ended));
            Ok(records)
        };
        self.reader.run(work).await
    }

    pub async fn standings(&self, traveler: TravelerId) -> Result<Vec<Standing>, Fault> {
        self.reader.run(move |db| standings(db, traveler)).await
    }

    pub async fn rivalries(&self, traveler: TravelerId) -> Result<Vec<Rivalry>, Fault> {
        self.reader.run(move |db| rivalries(db, traveler)).await
    }

    pub async fn figures(&self, traveler: TravelerId) -> Result<Figures, Fault> {
        let work = move |db: &Connection| {
            let sql = "SELECT games.game, won, rating FROM seats JOIN games ON id = seats.game
                       WHERE traveler = ? AND won IS NOT NULL ORDER BY seats.game DESC LIMIT ?";
            let mut recent = db.all(sql, params![traveler, RECENT], |row| {
                let rating = row.get::<_, Option<f64>>(2)?.map(points);
                Ok(RecentGame { game: row.get(0)?, won: row.get(1)?, rating })
            })?;
            recent.reverse();
            let sql = "SELECT game, deed FROM deeds WHERE traveler = ?";
            let deeds = db.all(sql, [traveler], |row| Ok((row.get(0)?, row.get(1)?)))?;
            let (standings, rivalries) = (standings(db, traveler)?, rivalries(db, traveler)?);
            Ok(Figures { standings, rivalries, deeds, recent })
        };
        self.reader.run(work).await
    }
}

fn standings(db: &Connection, traveler: TravelerId) -> Result<Vec<Standing>> {
    db.all("SELECT * FROM standings WHERE traveler = ?", [traveler], |row| {
        Ok(Standing {
            game: row.get("game")?,
            played: row.get("played")?,
            won: row.get("won")?,
            rating: row.get::<_, Option<f64>>("rating")?.map(points),
            memory: optional_json(row, "memory")?,
        })
    })
}

fn rivalries(db: &Connection, traveler: TravelerId) -> Result<Vec<Rivalry>> {
    db.all("SELECT * FROM rivalries WHERE traveler = ?", [traveler], |row| {
        Ok(Rivalry {
            character: row.get("character")?,
            wins: row.get("wins")?,
            losses: row.get("losses")?,
            won_last: row.get("won_last")?,
        })
    })
}
