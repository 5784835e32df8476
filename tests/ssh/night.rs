//! The night, from the first choice to the board.

use serde_json::{Value, json};

use crate::harness::*;

/// Games with no clock, so that nothing waits.
const QUICK: &str = "games = ['swindlestones', 'pig']\n";

/// Goes on to the next table, and returns its first prompt.
fn sit(program: &mut Program, choice: &str) -> Value {
    let prompt = program.send("night").expect("prompt");
    program.answer(&prompt, choice).expect("prompt")
}

fn board(tavern: &Tavern) -> Value {
    tavern.run(&Who::keyless("guest"), "leaderboard night --json", "").1.parse().unwrap()
}

#[test]
fn three_lost_tables_end_the_night_and_there_is_no_second_try() {
    let (tavern, who) = (Tavern::with(QUICK), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    for candles in [2, 1, 0] {
        assert_eq!(board(&tavern), json!({ "night": [] }));
        sit(&mut ann, "rich");
        assert_eq!([ann.refused_as("hint"), ann.refused_as("call-off")], ["forbidden"; 2]);
        let result = ann.send("resign").expect("result");
        assert_eq!((&result["coins"], &result["rating"]), (&json!(100), &Value::Null));
        let night = ann.expect("night");
        assert_eq!((&night["candles"], &night["over"]), (&json!(candles), &json!(candles == 0)));
        assert_eq!([ann.refused_as("start"), ann.refused_as("next pig")], ["forbidden"; 2]);
    }
    assert_eq!(board(&tavern), json!({ "night": [{ "name": "ann", "score": 0 }] }));
    let mut again = tavern.program(&who);
    let night = again.send("night").expect("night");
    assert!(night["over"] == true && again.catch_up().last("prompt").is_null());
    let share = night["share"].to_string().to_lowercase();
    assert!(share.contains("[x][x][x][ ]") && !share.contains("pig"), "{share}");
    assert!(tavern.run(&who, "plain", "look").1.contains("The best so far: ann 0."));
}

#[test]
fn everyone_gets_the_same_tables_and_choices_and_their_own_rolls() {
    let tavern = Tavern::with("games = ['swindlestones']\n");
    let seen = ["ann", "bo", "cy", "di", "ed"].map(|name| {
        let mut program = tavern.program(&Who::keyless(name));
        let choice = program.send("night").expect("prompt");
        let dice = program.answer(&choice, "safe").expect("prompt")["view"]["dice"].clone();
        let table = program.last("table");
        (
            program.last("night")["day"].clone(),
            json!([choice, table["options"], table["seats"][1]]),
            dice,
        )
    });
    assert!(seen.iter().all(|(day, terms, _)| *day != seen[0].0 || *terms == seen[0].1));
    assert!(seen.iter().any(|(.., dice)| *dice != seen[0].2));
}

#[test]
fn a_run_survives_a_drop_and_a_restart_and_pays_its_score() {
    let mut tavern = Tavern::with(QUICK);
    let mut ann = tavern.program(&Who::keyless("ann"));
    let hand = sit(&mut ann, "safe");
    let pass = Who::keyless(ann.last("table")["pass"].as_str().unwrap());
    ann.send("leave").send("night");
    assert_eq!(ann.expect("prompt"), hand, "getting up brings no second deal");
    tavern.restart();
    ann = tavern.program(&pass);
    assert_eq!(ann.expect("prompt"), hand);
    let night = loop {
        let first = ann.last("prompt");
        ann.answer(&first, first["moves"][0].as_str().unwrap()).play_out();
        let night = ann.expect("night");
        if night["over"] == true {
            break night;
        }
        tavern.restart();
        ann = tavern.program(&pass);
        let resumed = ann.send("night").expect("night");
        assert!(["stage", "candles", "score"].iter().all(|field| resumed[field] == night[field]));
        let choice = ann.expect("prompt");
        assert_eq!(ann.answer(&hand, "safe").expect("error")["kind"], "stale");
        ann.answer(&choice, "safe").expect("prompt");
    };
    assert_eq!(tavern.program(&pass).hello["coins"], 100 + night["score"].as_i64().unwrap());
}

#[test]
fn a_favour_is_paid_from_the_nights_winnings_alone_and_shown_at_the_table() {
    let (tavern, who) = (Tavern::with(QUICK), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    assert_eq!(ann.send("night").expect("prompt")["moves"], json!(["safe", "rich"]));
    assert_eq!(ann.refused_as("favour"), "illegal", "the hundred coins in their purse buy nothing");
    let db = rusqlite::Connection::open(tavern.path("tavern.db")).unwrap();
    db.execute("UPDATE nights SET run = json_set(run, '$.score', 12)", []).unwrap();
    let mut ann = tavern.program(&who);
    let choice = ann.send("night").expect("prompt");
    let choice = ann.answer(&choice, "favour").expect("prompt");
    assert_eq!(choice["moves"], json!(["safe", "rich"]));
    let table = ann.answer(&choice, "rich").expect("table");
    assert!(table["options"].as_array().unwrap().contains(&json!("favour=1")), "{table}");
    assert_eq!(ann.send("resign").expect("night")["score"], 2);
}

#[test]
fn the_night_is_played_on_a_screen_from_the_first_choice_to_the_lines_to_paste() {
    let tavern = Tavern::with(QUICK);
    let mut screen = tavern.screen(&Who::keyed("ann"), "night");
    for stage in 1..=3 {
        screen.see(&format!("table {stage} of 6")).see("The safer table").command("safe");
        screen.see("Your turn").command("resign").see("Go on").command("again");
    }
    screen.see("[x][x][x][ ][ ][ ] lost, score 0").press(ESC).see("Tonight").see("ann 0");
}
