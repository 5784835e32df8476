//! Swindlestones and Pig, through real SSH.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn a_place_on_the_ladder_carries_over_from_format_1_and_a_game_under_way_still_moves_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tavern.db");
    std::fs::write(&path, include_bytes!("../fixtures/format-1.db")).unwrap();
    let climb = "UPDATE standings SET ladder = 7 WHERE game = 'swindlestones';
                 UPDATE games SET ladder = 7 WHERE game = 'swindlestones' AND ended IS NULL;";
    rusqlite::Connection::open(&path).unwrap().execute_batch(climb).unwrap();
    let mut tavern = Tavern::closed("");
    tavern.write("tavern.db", std::fs::read(path).unwrap());
    tavern.open();

    let mut ann = tavern.program(&Who::keyless("10z9-6mrp-nbmp-b5ft"));
    let own = |rows: &Value| {
        rows.as_array().unwrap().iter().find(|row| row["game"] == "swindlestones").unwrap().clone()
    };
    assert_eq!(own(&ann.send("stats").told("The figures")["data"]["standings"])["ladder"], 7);
    let table = own(&ann.send("tables").told("Yours")["data"]["yours"]);
    ann.send(&format!("join {}", table["code"].as_str().unwrap())).expect("prompt");
    ann.send("resign").expect("result");
    assert_eq!(ann.send("play swindlestones").expect("prompt")["view"]["counts"], json!([6, 6]));
}

#[test]
fn five_bots_of_one_level_are_five_characters() {
    let tavern = Tavern::start();
    for game in ["swindlestones", "pig"] {
        let mut ann = tavern.program(&Who::keyless("ann"));
        let table = ann.send(&format!("play {game}{}", " easy".repeat(5))).expect("table");
        let names = table["seats"].as_array().unwrap()[1..].iter();
        let names = BTreeSet::from_iter(names.map(|seat| seat.as_str().unwrap()));
        assert_eq!(names.len(), 5, "{names:?}");
        assert!(!names.iter().any(|name| name.contains(char::is_numeric)), "{names:?}");
    }
}
