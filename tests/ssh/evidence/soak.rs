//! A crowd plays every game while the server is killed again and again, and then left to run.

use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use tavern::catalog::GAMES;
use tavern::store::Archive;
use tokio::sync::watch;

use super::traveler::{Company, Diary, Traveler};
use super::{audit, megabytes};
use crate::harness::*;

struct Size {
    travelers: u64,
    kills: u32,
    /// The kills come in the first half. Memory is watched in the second.
    lasts: Duration,
    pause: Duration,
}

const SHORT: Size = Size {
    travelers: 30,
    kills: 5,
    lasts: Duration::from_secs(20),
    pause: Duration::from_millis(100),
};
const FULL: Size = Size {
    travelers: 500,
    kills: 50,
    lasts: Duration::from_secs(600),
    pause: Duration::from_secs(3),
};

const BETWEEN_FRIENDS: &str = "SELECT count(*) FROM (
    SELECT 1 FROM seats WHERE won IS NOT NULL GROUP BY game HAVING count(traveler) > 1)";

const PACKED_STEPS: &str = "SELECT sum(last - first + 1) FROM step_pages";
const STEP_ROWS: &str = "SELECT count(*) FROM steps";
const BYTES_IN_USE: &str = "SELECT sum(pgsize) FROM dbstat";

/// Twice the text of the games under way, since a row may leave half its page empty.
const BYTES_UNDER_WAY: &str = "SELECT 2 * coalesce(sum(length(step)), 0) FROM steps JOIN games ON id = steps.game AND ended IS NULL";

/// Beside those, the database may take this much, and more for each game and each packed step.
const EMPTY_BYTES: i64 = 300_000;
const BYTES_PER_GAME: i64 = 2000;
const BYTES_PER_STEP: i64 = 200;

#[test]
#[ignore = "takes twenty seconds, or with SOAK=full ten minutes"]
fn nothing_that_was_shown_is_lost() {
    let is_full = std::env::var("SOAK").is_ok_and(|size| size == "full");
    let size = if is_full { FULL } else { SHORT };
    let mut tavern = Tavern::start();
    let (runtime, door) = (tokio::runtime::Runtime::new().unwrap(), watch::Sender::new(None));
    let travelers =
        Vec::from_iter(crowd(&size).map(|one| runtime.spawn(one.travel(door.subscribe()))));

    for _ in 0..size.kills {
        door.send_replace(Some(tavern.address));
        sleep(size.lasts / 2 / size.kills);
        door.send_replace(None);
        tavern.restart();
    }
    door.send_replace(Some(tavern.address));
    let memory = [(); 10].map(|()| {
        sleep(size.lasts / 20);
        megabytes(&tavern, "VmRSS")
    });
    // However slow the machine, every game is in the evidence.
    let finished = "SELECT count(DISTINCT game) FROM games WHERE ended IS NOT NULL";
    eventually(|| (tavern.count(finished) == GAMES.len() as i64).then_some(()));
    eventually(|| (tavern.count(BETWEEN_FRIENDS) > 0).then_some(()));
    drop(door);
    let diaries = Vec::from_iter(travelers.into_iter().map(|one| runtime.block_on(one).unwrap()));
    tavern.kill();
    report(&tavern, &diaries, &memory);

    let db = rusqlite::Connection::open(tavern.path("tavern.db")).unwrap();
    let losses = || {
        let archive = Archive::open(tavern.home()).unwrap();
        Vec::from_iter(diaries.iter().flat_map(|diary| audit::losses(&db, &archive, diary)))
    };
    assert_eq!(losses(), [""; 0]);
    audit::assert_books_are_sound(&db);
    audit::assert_ratings_follow_results(&db);
    assert!(diaries.iter().all(|diary| diary.stale_reads == 0), "a read missed a write");
    assert!(diaries.iter().any(|diary| diary.reads > 0));
    let allowed = EMPTY_BYTES
        + BYTES_PER_STEP * tavern.count(PACKED_STEPS)
        + BYTES_PER_GAME * tavern.count("SELECT count(*) FROM games")
        + tavern.count(BYTES_UNDER_WAY);
    println!("{allowed} bytes allowed");
    assert!(tavern.count(BYTES_IN_USE) < allowed, "the database is larger than {allowed} bytes");
    assert!(!tavern.log().contains("ERROR"));
    // In the short run the caches of pictures and of the bots are still filling.
    assert!(!is_full || memory[9] < memory[4] * 1.1, "memory still grows");

    db.execute("DELETE FROM step_pages WHERE game % 2", []).unwrap();
    assert!(!losses().is_empty(), "the audit would not notice a lost move");
}

/// One in five plays with a friend.
fn crowd(size: &Size) -> impl Iterator<Item = Traveler> {
    let mut code = Arc::default();
    (0..size.travelers).map(move |number| {
        let company = match number % 10 {
            0 => Company::Host(Arc::clone(&code)),
            1 => Company::Friend(std::mem::take(&mut code)),
            _ => Company::Bots,
        };
        Traveler::new(number, company, size.pause)
    })
}

fn report(tavern: &Tavern, diaries: &[Diary], memory: &[f64]) {
    let all = |count: fn(&Diary) -> usize| diaries.iter().map(count).sum::<usize>();
    println!(
        "{} visits, {} drops, {} stalls, {} resizes, {} bursts of garbage",
        all(|diary| diary.visits),
        all(|diary| diary.drops),
        all(|diary| diary.stalls),
        all(|diary| diary.resizes),
        all(|diary| diary.garbage),
    );
    println!(
        "{} events and {} results shown, {} steps stored",
        all(|diary| diary.stretches.iter().map(|stretch| stretch.events.len()).sum()),
        all(|diary| diary.results.len()),
        tavern.count(PACKED_STEPS) + tavern.count(STEP_ROWS),
    );
    println!(
        "{} reads after a result, {} of them stale; {} bytes in use, {} steps not yet packed",
        all(|diary| diary.reads),
        all(|diary| diary.stale_reads),
        tavern.count(BYTES_IN_USE),
        tavern.count(STEP_ROWS),
    );
    for game in GAMES.iter().map(|game| game.name) {
        let sql = format!("SELECT count(ended) FROM games WHERE game = '{game}'");
        println!("{game}: {} finished", tavern.count(&sql));
    }
    println!("between friends: {} finished", tavern.count(BETWEEN_FRIENDS));
    println!("megabytes resident: {memory:.0?}");
}
