//! A backup made during play, and opened in another home.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tavern::catalog::GAMES;

use super::audit;
use crate::harness::*;

#[test]
fn a_backup_made_during_play_restores_with_its_unfinished_games() {
    let (old, mut new) = (Tavern::start(), Tavern::closed(""));
    let waiting = Vec::from_iter(GAMES.iter().map(|game| {
        let who = Who::keyed("ann");
        let mut ann = old.program(&who);
        let first = ann.send(&format!("play {}", game.name)).expect("prompt");
        let mut prompt = ann.answer(&first, first["moves"][0].as_str().unwrap()).expect("prompt");
        // A prompt with a clock would not wait for the backup.
        while !prompt["seconds"].is_null() {
            let last = prompt["moves"].as_array().unwrap().last().unwrap().as_str().unwrap();
            ann.answer(&prompt, last);
            // If the clock was quicker, the answer is refused, and no harm is done.
            prompt =
                std::iter::from_fn(|| ann.line()).find(|line| line["type"] == "prompt").unwrap();
        }
        (who, prompt, ann)
    }));

    let (mut busy, copied) = (old.program(&Who::keyed("busy")), AtomicBool::new(false));
    busy.send("play pig goal=10").play_out();
    let backup = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !copied.load(Relaxed) {
                busy.send("play pig goal=10").play_out();
            }
        });
        let backup = old.command(&["backup", new.path("tavern.db").to_str().unwrap()]);
        copied.store(true, Relaxed);
        backup
    });
    assert!(backup.status.success(), "{backup:?}");

    new.open();
    for (who, prompt, _) in &waiting {
        let mut ann = new.program(who);
        assert_eq!(ann.expect("prompt"), *prompt);
        ann.send("resign").expect("result");
    }
    new.kill();
    audit::assert_books_are_sound(&rusqlite::Connection::open(new.path("tavern.db")).unwrap());
}

#[test]
fn a_backup_is_not_opened_beside_the_log_of_the_database_that_it_replaced() {
    let (mut tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    let prompt = ann.send("play swindlestones").expect("prompt");
    let copy = tavern.path("copy");
    assert!(tavern.command(&["backup", copy.to_str().unwrap()]).status.success());
    ann.send("resign").expect("result");
    tavern.kill();
    std::fs::copy(&copy, tavern.path("tavern.db")).unwrap();

    // On a port that is taken, so that it ends whether or not it refuses.
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let refusal = tavern.command(&["--listen", &taken.local_addr().unwrap().to_string()]);
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("tavern.db-wal"), "{refusal:?}");
    std::fs::remove_file(tavern.path("tavern.db-wal")).unwrap();
    tavern.open();
    assert_eq!(tavern.program(&who).expect("prompt"), prompt);
}
