//! How often each traveler has beaten each bot of each game.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, Result, params};

use super::column::Statements;
use super::{Record, TravelerId};

/// One traveler's rated wins without a hint, by game and bot.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Victories(BTreeMap<(String, String), u32>);

impl Victories {
    pub fn over(&self, game: &str, bot: &str) -> u32 {
        self.0.get(&(game.into(), bot.into())).copied().unwrap_or(0)
    }
}

pub(super) fn load(db: &Connection, traveler: TravelerId) -> Result<Victories> {
    let sql = "SELECT game, bot, wins FROM victories WHERE traveler = ?";
    let rows = db.all(sql, [traveler], |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)))?;
    Ok(Victories(rows.into_iter().collect()))
}

/// Counts one win over each kind of bot that lost this game. Returns all of the traveler's.
pub(super) fn add(db: &Connection, traveler: TravelerId, record: &Record) -> Result<Victories> {
    let losers = record.seats.iter().filter(|seat| !seat.won);
    for bot in BTreeSet::from_iter(losers.filter_map(|seat| seat.bot.as_ref())) {
        let sql =
            "INSERT INTO victories VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET wins = wins + 1";
        db.run(sql, params![traveler, record.game, bot])?;
    }
    load(db, traveler)
}
