//! Holds the database to what travelers were shown.

use std::collections::HashMap;

use rusqlite::Connection;
use serde_json::Value;
use tavern::engine::{Told, Viewer};
use tavern::store::{Archive, FIRST_COINS};

use super::traveler::{Diary, Stretch};

const STEP_IS_MISSING: &str = "
    SELECT 1 FROM (SELECT game, last, last - first + 1 AS steps FROM step_pages
                   UNION ALL SELECT game, number, 1 FROM steps)
    GROUP BY game HAVING max(last) + 1 != sum(steps)";
const WRONG_STANDING: &str = "
    SELECT 1 FROM standings AS s WHERE NOT (
        SELECT s.played = count(won) AND s.won = total(won)
               AND coalesce(max(rating = s.rating), s.rating IS NULL)
        FROM seats JOIN games ON id = seats.game
        WHERE traveler = s.traveler AND games.game = s.game)";

/// Holds each rating to the one before it. A traveler's games of one kind are rated in order.
pub fn assert_ratings_follow_results(db: &Connection) {
    let changes = "SELECT won, resigned, (SELECT max(seat) FROM seats WHERE game = id) + 1 AS seats,
                       rating - lag(rating, 1, 25) OVER (PARTITION BY traveler, games.game ORDER BY id) AS gain
                   FROM seats JOIN games ON id = seats.game WHERE rating IS NOT NULL";
    let count = |which: &str| -> i64 {
        db.query_row(&format!("SELECT count(*) FROM ({changes}) WHERE {which}"), [], |row| {
            row.get(0)
        })
        .unwrap()
    };
    assert!(count("won AND gain > 0") > 0 && count("gain < 0") > 0, "no ratings moved");
    assert_eq!(count("gain > 0 AND (resigned OR seats = 2 AND NOT won)"), 0, "the last gained");
    assert_eq!(count("gain > 6"), 0, "one game moved a rating by more than 240 points");
}

pub fn assert_books_are_sound(db: &Connection) {
    let verdict: String = db.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
    let earned = "SELECT total(coins) FROM seats WHERE traveler = id";
    let purses = format!("SELECT 1 FROM travelers WHERE coins != {FIRST_COINS} + ({earned})");
    for (fault, sql) in [
        ("a row points at nothing", "PRAGMA foreign_key_check"),
        ("a game made or lost coins", "SELECT 1 FROM seats GROUP BY game HAVING sum(coins) != 0"),
        ("a purse is not the sum of its games", &purses),
        ("a step is missing", STEP_IS_MISSING),
        (
            "a finished game is not packed",
            "SELECT 1 FROM steps JOIN games ON id = steps.game AND ended",
        ),
        ("a standing is not the sum of its games", WRONG_STANDING),
    ] {
        assert!(!db.prepare(sql).unwrap().exists([]).unwrap(), "{fault}");
    }
}

/// The codes of the tables at which something was shown that is not stored.
pub fn losses<'a>(db: &Connection, archive: &Archive, diary: &'a Diary) -> Vec<&'a str> {
    let mut tables = HashMap::new();
    let mut lost = Vec::new();
    for stretch in diary.stretches.iter().filter(|stretch| !stretch.events.is_empty()) {
        let stored =
            tables.entry(&stretch.code).or_insert_with(|| events(db, archive, &stretch.code));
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
fn events(db: &Connection, archive: &Archive, code: &str) -> Vec<Told<Value>> {
    let mut games = db.prepare_cached("SELECT id FROM games WHERE code = ? ORDER BY id").unwrap();
    let games = games.query_map([code], |row| row.get(0)).unwrap();
    let steps = games.flat_map(|id| archive.record(id.unwrap()).unwrap().unwrap().steps);
    let parsed =
        |told: Told<_>| serde_json::from_str(&serde_json::to_string(&told).unwrap()).unwrap();
    steps.flat_map(|step| step.told).map(parsed).collect()
}
