//! Migrations, tried on the database of the first release.

use rusqlite::Connection;

use super::super::migrations::{MIGRATIONS, migrate};
use super::*;
use crate::engine::{likeness, rough_likeness};

const COPY: &str = "tavern.db.before-upgrade";
/// Rebuilds the table to which most others refer, in the way that SQLite's manual gives.
const REBUILD: &str = "
    CREATE TABLE new (id INTEGER PRIMARY KEY, name TEXT NOT NULL, likeness TEXT) STRICT;
    INSERT INTO new SELECT id, name, likeness FROM travelers;
    DROP TABLE travelers;
    ALTER TABLE new RENAME TO travelers;";

fn counts(db: &Connection) -> [i64; 7] {
    ["travelers", "games", "steps", "places", "standings", "rivalries", "seats WHERE traveler"]
        .map(|rows| count(db, rows))
}

fn counts_in(home: &tempfile::TempDir, file: &str) -> [i64; 7] {
    counts(&Connection::open(home.path().join(file)).unwrap())
}

#[test]
fn rebuilding_a_table_deletes_nothing_that_refers_to_it() {
    let home = home_of_format_1();
    let before = counts_in(&home, "tavern.db");
    let (db, _) = opening::open(home.path(), &[MIGRATIONS[0], REBUILD]).unwrap();
    assert!(counts(&db) == before && !before.contains(&0), "{before:?}");
    assert!(!home.path().join(COPY).exists());
    db.execute("DELETE FROM travelers", []).unwrap();
    assert_eq!(count(&db, "standings"), 0, "foreign keys are on again");
}

#[test]
fn a_migration_that_fails_or_leaves_orphans_changes_nothing_and_leaves_a_copy() {
    let home = home_of_format_1();
    let before = counts_in(&home, "tavern.db");
    for wrong in ["DELETE FROM travelers", "DELETE FROM steps; not SQL"] {
        let refusal = opening::open(home.path(), &[MIGRATIONS[0], REBUILD, wrong]).unwrap_err();
        assert!(matches!(refusal, OpenError::NotMigrated(..)), "{refusal}");
        assert_eq!([counts_in(&home, "tavern.db"), counts_in(&home, COPY)], [before; 2]);
        assert_eq!(DatabaseFile::open(home.path()).unwrap().format, 1);
    }
    Store::open(home.path()).unwrap();
    assert!(!home.path().join(COPY).exists());
}

#[test]
fn orphans_that_the_host_left_do_not_stop_an_upgrade() {
    let home = home_of_format_1();
    let by_hand = "PRAGMA foreign_keys = OFF; DELETE FROM games WHERE id = 1";
    Connection::open(home.path().join("tavern.db")).unwrap().execute_batch(by_hand).unwrap();
    Store::open(home.path()).unwrap();
}

#[test]
fn games_can_be_exported_before_the_upgrade_which_does_not_change_them() {
    let home = home_of_format_1();
    let games = || {
        let archive = Archive::open(home.path()).unwrap();
        Vec::from_iter((1..=5).map(|id| {
            let record = archive.record(id).unwrap().unwrap();
            assert_eq!(
                archive.games_at(&record.code).unwrap(),
                [(id, crate::store::GameState::Finished)]
            );
            format!("{record:?}")
        }))
    };
    let before = games();
    assert_eq!(DatabaseFile::open(home.path()).unwrap().format, 1);
    Store::open(home.path()).unwrap();
    assert_eq!(games(), before);
}

#[test]
fn names_that_were_stored_are_found_by_their_new_likeness() {
    let home = home_of_format_1();
    let mut db = rusqlite::Connection::open(home.path().join("tavern.db")).unwrap();
    let names = [(-1, "Hùng"), (-2, "Ian"), (-3, "Mimi"), (-4, "İlker"), (-5, "Инна")];
    for (id, name) in names {
        let sql = "INSERT INTO travelers (id, name, likeness, coins, guest, seen) VALUES (?, ?, ?, 0, 0, 0)";
        db.execute(sql, (id, name, rough_likeness(name))).unwrap();
    }
    migrate(&mut db, MIGRATIONS).unwrap();
    for (id, name) in names {
        let owner = format!("travelers WHERE id = {id} AND likeness = '{}'", likeness(name));
        assert_eq!(count(&db, &owner), 1, "{name}");
    }
}

#[test]
fn a_rated_win_of_format_1_counts_once_on_the_way_up() {
    let home = home_of_format_1();
    let won = "UPDATE seats SET won = bot IS NULL WHERE won IS NOT NULL;
               UPDATE seats SET rating = NULL WHERE game IN (SELECT id FROM games WHERE game = 'pig')";
    Connection::open(home.path().join("tavern.db")).unwrap().execute_batch(won).unwrap();
    let (db, _) = opening::open(home.path(), MIGRATIONS).unwrap();
    let rows = ["victories WHERE game = 'pig'", "victories WHERE game = 'dixit' AND wins = 1"];
    assert_eq!(rows.map(|rows| count(&db, rows)), [0, 1]);
}
