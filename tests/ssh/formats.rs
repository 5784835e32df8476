//! A database of each released format opens, whole.
//!
//! Each holds a traveler, Ann, with a finished game and an unfinished one of every game of its
//! release. A fixture is never made again: it stands for what hosts have on their disks.

use serde_json::{Value, json};

use crate::harness::*;

/// The file, Ann's pass, her coins, and how many games there were.
const FORMATS: &[(&[u8], &str, i64, usize)] = &[
    (include_bytes!("../fixtures/format-1.db"), "10z9-6mrp-nbmp-b5ft", 75, 5),
    (FORMAT_2, "c82v-bz7j-pr2s-edxr", 75, 5),
];
const FORMAT_2: &[u8] = include_bytes!("../fixtures/format-2.db");

#[test]
fn a_database_of_each_format_opens_whole() {
    for &(file, pass, coins, games) in FORMATS {
        let mut tavern = Tavern::closed("");
        tavern.write("tavern.db", file);
        tavern.open();
        let mut ann = tavern.program(&Who::keyless(pass));
        assert_eq!((&ann.hello["name"], &ann.hello["coins"]), (&json!("Ann"), &json!(coins)));
        ann.send("display").told("bell=off");
        let mut rows = |words: &str, title: &str, field: &str| -> Vec<Value> {
            let rows = ann.send(words).told(title)["data"][field].as_array().unwrap().clone();
            assert_eq!(rows.len(), games, "{words}");
            rows
        };
        rows("stats", "The figures", "standings");
        let (finished, unfinished) =
            (rows("history", "finished games", "games"), rows("tables", "Yours", "yours"));
        for game in finished {
            ann.send(&format!("review {}", game["number"])).expect("review");
            let replay = ann.send(&format!("replay {}", game["number"])).told("Replay");
            assert!(!replay.to_string().contains("cannot be read"));
            assert!(
                tavern
                    .command(&["export", game["code"].as_str().unwrap(), "--csv"])
                    .status
                    .success()
            );
        }
        for table in unfinished {
            ann.send(&format!("join {}", table["code"].as_str().unwrap())).play_out();
        }
    }
}

#[test]
fn a_room_and_a_night_of_format_2_go_on() {
    let mut tavern = Tavern::closed("");
    tavern.write("tavern.db", FORMAT_2);
    tavern.open();
    let table = tavern.program(&Who::keyless("b09z-82vs-tatn-h9wr")).expect("table");
    assert_eq!((&table["tally"], &table["seats"]), (&json!({ "bo": 1 }), &json!(["bo", "di"])));
    let mut cy = tavern.program(&Who::keyless("vax3-3byk-t1ej-ga5b"));
    cy.expect("prompt");
    assert_eq!(cy.send("resign").expect("night")["candles"], 1);
}
