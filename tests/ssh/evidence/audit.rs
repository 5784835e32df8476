//! Holds the database to what travelers were shown.

use std::collections::HashMap;

use rusqlite::Connection;
use serde_json::Value;
use tavern::engine::{Told, Viewer};
use tavern::store::FIRST_COINS;

use super::traveler::{Diary, Stretch};

pub fn assert_books_are_sound(db: &Connection) {
    let verdict: String = db.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
    let earned = "SELECT total(coins) FROM seats WHERE traveler = id";
    let purses = format!("SELECT 1 FROM travelers WHERE coins != {FIRST_COINS} + ({earned})");
    for (fault, sql) in [
        ("a row points at nothing", "PRAGMA foreign_key_check"),
        ("a game made or lost coins", "SELECT 1 FROM seats GROUP BY game HAVING sum(coins) != 0"),
        ("a purse is not the sum of its games", &purses),
        ("a step is missing", "SELECT 1 FROM steps GROUP BY game HAVING max(number) >= count(*)"),
    ] {
        assert!(!db.prepare(sql).unwrap().exists([]).unwrap(), "{fault}");
    }
}

/// The codes of the tables at which something was shown that is not stored.
pub fn losses<'a>(db: &Connection, diary: &'a Diary) -> Vec<&'a str> {
    let mut tables = HashMap::new();
    let mut lost = Vec::new();
    for stretch in diary.stretches.iter().filter(|stretch| !stretch.events.is_empty()) {
        let stored = tables.entry(&stretch.code).or_insert_with(|| events(db, &stretch.code));
        match end_of(stretch, stored) {
            // So a move that was lost and then made again cannot be found twice.
            Some(end) => drop(stored.drain(..end)),
            None => lost.push(stretch.code.as_str()),
        }
    }
    let sql = "SELECT count(*) FROM games JOIN seats ON seats.game = id
               WHERE code = ? AND ended IS NOT NULL AND seat = ? AND won";
    let mut wins = HashMap::new();
    for (code, result) in &diary.results {
        for winner in result["winners"].as_array().unwrap() {
            *wins.entry((code, winner.as_i64().unwrap())).or_insert(0) += 1;
        }
    }
    wins.retain(|&key, &mut seen| db.query_row(sql, key, |row| row.get(0)).unwrap_or(0) < seen);
    lost.extend(wins.keys().map(|(code, _)| code.as_str()));
    lost
}

/// Where in `stored` the stretch first ends, if it stands there whole and unbroken.
fn end_of(stretch: &Stretch, stored: &[Told<Value>]) -> Option<usize> {
    let viewer = stretch.seat.map_or(Viewer::Watcher, Viewer::Seat);
    let seen = Vec::from_iter((1..).zip(stored).filter(|(_, told)| told.audience.includes(viewer)));
    let mut runs = seen.windows(stretch.events.len());
    let run = runs.find(|run| run.iter().map(|(_, told)| &told.event).eq(&stretch.events))?;
    run.last().map(|(end, _)| *end)
}

/// Of every game at a table, in order.
fn events(db: &Connection, code: &str) -> Vec<Told<Value>> {
    let sql = "SELECT step -> 'told' FROM games JOIN steps ON steps.game = id
               WHERE code = ? ORDER BY id, number";
    let mut steps = db.prepare_cached(sql).unwrap();
    let steps = steps.query_map([code], |row| row.get::<_, String>(0)).unwrap();
    steps.flat_map(|told| serde_json::from_str::<Vec<_>>(&told.unwrap()).unwrap()).collect()
}
