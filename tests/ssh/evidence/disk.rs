//! What a finished game takes on the disk.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rusqlite::Connection;
use tavern::store::Archive;

use crate::harness::*;

/// The bytes of every page that holds a step.
const STEPS_ON_DISK: &str =
    "SELECT sum(pgsize) FROM dbstat WHERE name IN ('steps', 'step_pages') AND payload > 0";

/// Plays to the end, picking among the first few moves. Returns the table's code.
fn play(tavern: &Tavern, words: &str) -> String {
    let (mut ann, mut rng) = (tavern.program(&Who::keyed("ann")), StdRng::seed_from_u64(1));
    let code = ann.send(words).expect("table")["code"].as_str().unwrap().into();
    loop {
        let line = ann.line().unwrap();
        match line["moves"].as_array() {
            _ if line["type"] == "result" => return code,
            Some(moves) if line["type"] == "prompt" => {
                let words = moves[..moves.len().min(6)].choose(&mut rng).unwrap();
                ann.answer(&line, words.as_str().unwrap());
            }
            _ => {}
        }
    }
}

#[test]
fn a_finished_game_takes_a_tenth_of_its_rows_and_exports_the_same() {
    for words in
        ["play dixit easy easy easy easy easy", "play swindlestones easy easy easy easy easy"]
    {
        let mut tavern = Tavern::start();
        let code = play(&tavern, words);
        tavern.kill();
        let exports = || {
            [&["export", &code][..], &["export", &code, "--csv"]].map(|words| {
                let output = tavern.command(words);
                assert!(output.status.success() && output.stdout.len() > 1000, "{output:?}");
                output.stdout
            })
        };
        let (packed, from_pages) = (tavern.count(STEPS_ON_DISK), exports());

        let steps = Archive::open(tavern.home()).unwrap().record(1).unwrap().unwrap().steps;
        let mut db = Connection::open(tavern.path("tavern.db")).unwrap();
        let unpacking = db.transaction().unwrap();
        unpacking.execute("DELETE FROM step_pages", []).unwrap();
        for (number, step) in (0..).zip(&steps) {
            let step = serde_json::to_string(step).unwrap();
            unpacking.execute("INSERT INTO steps VALUES (1, ?, ?)", (number, step)).unwrap();
        }
        unpacking.commit().unwrap();
        let in_rows = tavern.count(STEPS_ON_DISK);
        println!("{words}: {} steps, {in_rows} bytes in rows, {packed} packed", steps.len());
        assert!(packed * 10 <= in_rows && exports() == from_pages);
    }
}
