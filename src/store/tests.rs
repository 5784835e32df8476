mod keeping;
mod upgrading;

use super::column::Statements;
use super::*;

fn guest(id: TravelerId) -> Traveler {
    let (name, profile) = (format!("Guest {id}"), Profile::default());
    Traveler {
        id,
        name,
        coins: FIRST_COINS,
        guest: true,
        has_pass: true,
        profile,
        ..Traveler::default()
    }
}

fn setup_for(id: TravelerId) -> Setup {
    let chairs = vec![Chair::Person(Person::new(id, "", true))];
    Setup { chairs, ..Setup::new("any", Some(id)) }
}

#[tokio::test]
async fn a_job_that_fails_leaves_nothing_and_does_not_take_its_batch_with_it() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    let half = store.writer.run(|db| {
        travelers::note_player(db, 1, "Half")?;
        db.run("UPDATE travelers SET coins = -1", [])
    });
    let whole = store.writer.run(|db| travelers::note_player(db, 2, "Whole"));
    assert!(half.await.is_err() && whole.await.is_ok());
    assert!(
        store.traveler(1).await.unwrap().is_none() && store.traveler(2).await.unwrap().is_some()
    );
}

#[tokio::test]
async fn on_a_full_disk_exactly_the_jobs_that_said_so_are_stored() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    let limit =
        |pages: u32| store.writer.run(move |db| db.pragma_update(None, "max_page_count", pages));
    limit(40).await.unwrap();
    let write = |id| store.writer.run(move |db| travelers::note_player(db, id, &"x".repeat(3000)));
    let mut refused = 0;
    for (id, written) in (1..).zip(Vec::from_iter((1..60).map(write))) {
        let written = written.await.inspect_err(|_| refused += 1);
        assert_eq!(store.traveler(id).await.unwrap().is_some(), written.is_ok());
    }
    assert!(refused > 0);
    limit(1000).await.unwrap();
    write(99).await.unwrap();
}

#[tokio::test]
async fn abandoned_tables_are_put_away_sooner_where_nobody_could_return() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    store.replace_pass(guest(1), "one".into(), [1; 32], 0).await.unwrap();
    for (code, traveler) in [("kept", 1), ("forsaken", 2), ("awake", 3)] {
        store.save_table(code.into(), setup_for(traveler), None).await.unwrap();
    }
    let sweep = |untouched_since, unreachable_since| {
        let which = Abandoned { untouched_since, unreachable_since, guests_tables_kept: 9 };
        store.put_away_abandoned(which, |code| code == "awake")
    };
    assert_eq!(sweep(0, 0).await.unwrap(), 0);
    assert_eq!(
        (sweep(0, now() + 1).await.unwrap(), store.kept_seats(1).await.unwrap().len()),
        (1, 1)
    );
    assert_eq!(
        (sweep(now() + 1, 0).await.unwrap(), store.kept_seats(1).await.unwrap().len()),
        (1, 0)
    );
}

#[tokio::test]
async fn past_the_limit_guests_without_a_pass_are_forgotten_first_and_nobody_who_is_in() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    store.replace_pass(guest(1), "one".into(), [1; 32], 0).await.unwrap();
    store
        .enrol(Traveler { guest: false, ..guest(2) }, "two".into(), Token::Key("key".into()))
        .await
        .unwrap();
    store
        .writer
        .run(|db| (3..=5).try_for_each(|id| travelers::note_player(db, id, "Guest")))
        .await
        .unwrap();
    store.save_table("seated".into(), setup_for(3), None).await.unwrap();
    assert_eq!(store.forget_guests(1, vec![4]).await.unwrap(), 1);
    assert!(store.traveler(5).await.unwrap().is_none());
}

#[tokio::test]
async fn a_read_that_waits_behind_another_sees_a_write_that_was_answered_meanwhile() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    let is_stored = |db: &rusqlite::Connection| db.has("SELECT 1 FROM travelers", []);
    let ((begun, has_begun), (go_on, may_go_on)) =
        (tokio::sync::oneshot::channel(), std::sync::mpsc::channel());
    let slow = store.reader.run(move |db| {
        let seen = is_stored(db);
        begun.send(()).unwrap();
        may_go_on.recv().map(|()| seen).unwrap()
    });
    has_begun.await.unwrap();
    store.writer.run(|db| travelers::note_player(db, 1, "Ann")).await.unwrap();
    let later = store.reader.run(is_stored);
    go_on.send(()).unwrap();
    assert_eq!((slow.await.unwrap(), later.await.unwrap()), (false, true));
}

/// A home as the first release left it: games 1 to 5 are finished, and 6 to 10 under way.
fn home_of_format_1() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    let fixture = include_bytes!("../../tests/fixtures/format-1.db");
    std::fs::write(home.path().join("tavern.db"), fixture).unwrap();
    home
}

fn count(db: &rusqlite::Connection, rows: &str) -> i64 {
    db.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
}
