//! How games are packed, rated before their end, and cleared.

use super::*;
use crate::config::Limits;

const DAY: i64 = 86_400;

async fn execute(store: &Store, sql: &'static str) {
    store.writer.run(|db| db.execute_batch(sql)).await.unwrap();
}

async fn rows(store: &Store, rows: &'static str) -> i64 {
    store.reader.run(|db| Ok(count(db, rows))).await.unwrap()
}

async fn in_pages(store: &Store, id: GameId) -> Vec<Step> {
    let mut all = Vec::new();
    loop {
        match store.steps(id, all.len()).await.unwrap() {
            page if page.is_empty() => return all,
            page => all.extend(page),
        }
    }
}

#[tokio::test]
async fn a_long_game_reads_back_the_same_from_rows_and_pages() {
    let home = home_of_format_1();
    let store = Store::open(home.path()).unwrap();
    let all = Vec::from_iter((0..700).map(|n| Step { chance: vec![n], ..Step::default() }));
    let written = all.clone();
    let write = store.writer.run(move |db| {
        written.iter().enumerate().try_for_each(|(number, step)| {
            // As if each write had reached the disk, been reported as failed, and been made again.
            steps::add(db, 6, number, &Step::default())?;
            steps::add(db, 6, number, step)
        })
    });
    write.await.unwrap();
    for loose in [700 - 512, 0] {
        assert_eq!(rows(&store, "steps WHERE game = 6").await, loose);
        assert_eq!(store.reader.run(|db| steps::all(db, 6)).await.unwrap(), all);
        assert_eq!(in_pages(&store, 6).await, all);
        assert_eq!(store.steps(6, 250).await.unwrap(), all[250..256]);
        store.writer.run(|db| steps::pack(db, 6)).await.unwrap();
    }
}

#[tokio::test]
async fn an_unfinished_game_is_rated_as_lost_only_once() {
    let home = home_of_format_1();
    let store = Store::open(home.path()).unwrap();
    let record = store.outline(6).await.unwrap().unwrap();
    let lose = |record: Record| {
        store.writer.run(move |db| rating::rate_as_lost(db, &record, 0, &[0.0, 25.0]))
    };
    let (before, after) = lose(record.clone()).await.unwrap().unwrap();
    assert!(after < before && lose(record).await.unwrap().is_none());
    assert!(store.outline(6).await.unwrap().unwrap().seats[0].rated);
    assert_eq!(store.leaderboard("swindlestones", 1).await.unwrap()[0].rating, after);
}

#[tokio::test]
async fn the_leaderboard_puts_a_proven_player_above_a_lucky_newcomer() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(home.path()).unwrap();
    execute(&store, "INSERT INTO travelers (id, name, coins, guest, seen) VALUES (1, 'Lucky', 0, 0, 0), (2, 'Proven', 0, 0, 0);
                     INSERT INTO standings (traveler, game, played, won, rating, uncertainty)
                     VALUES (1, 'pig', 1, 1, 30, 8), (2, 'pig', 50, 30, 27, 3)").await;
    let lines = store.leaderboard("pig", 9).await.unwrap();
    let lines =
        Vec::from_iter(lines.iter().map(|line| (line.rating, line.cautious, line.provisional)));
    assert_eq!(lines, [(1080, 840, false), (1200, 560, true)]);
}

#[tokio::test]
async fn called_off_and_forgotten_games_are_cleared_unless_they_are_kept() {
    let home = home_of_format_1();
    let (store, limits) = (Store::open(home.path()).unwrap(), Limits::default());
    let clear = |days: i64| store.clear_games(&limits, now() + days * DAY);
    // As if 1, 2, 6, 7 and 8 were ordinary games of this release, and a second person sat in 2.
    execute(&store, "UPDATE games SET kept = 0 WHERE id IN (1, 2, 6, 7, 8);
                     INSERT INTO travelers (id, name, coins, guest, seen) VALUES (1, 'Bob', 0, 1, 0);
                     UPDATE seats SET traveler = 1, bot = NULL WHERE game = 2 AND seat = 1;
                     UPDATE tables SET game = NULL WHERE game = 6;
                     DELETE FROM tables WHERE game IN (7, 9)").await;
    assert_eq!((clear(13).await.unwrap(), clear(15).await.unwrap()), (0, 2));
    execute(&store, "DELETE FROM travelers WHERE name = 'Ann'").await;
    assert_eq!((clear(0).await.unwrap(), clear(9999).await.unwrap()), (1, 0));
    assert_eq!(
        (rows(&store, "games WHERE id IN (1, 6, 7)").await, rows(&store, "games").await),
        (0, 7)
    );
    execute(&store, "DELETE FROM travelers").await;
    assert_eq!((clear(0).await.unwrap(), rows(&store, "steps WHERE game = 2").await), (1, 0));
}

#[tokio::test]
async fn after_game_days_the_steps_go_and_the_result_stays() {
    let home = home_of_format_1();
    let (store, limits) =
        (Store::open(home.path()).unwrap(), Limits { game_days: 30, ..Limits::default() });
    let before = store.outline(1).await.unwrap().unwrap();
    store.writer.run(|db| steps::pack(db, 1)).await.unwrap();
    for (days, cleared) in [(29, 0), (31, 5), (32, 0)] {
        let then = before.ended.unwrap() + days * DAY;
        assert_eq!(store.clear_games(&limits, then).await.unwrap(), cleared);
    }
    assert!(in_pages(&store, 1).await.is_empty() && !in_pages(&store, 6).await.is_empty());
    assert_eq!(store.outline(1).await.unwrap().unwrap().winners(), before.winners());
}
