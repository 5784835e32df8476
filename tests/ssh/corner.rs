//! What a traveler has to show: the way up, higher stakes and keepsakes.

use serde_json::{Value, json};

use crate::harness::*;

/// A traveler who has been in before, and has this many coins.
fn with_coins(tavern: &Tavern, name: &str, coins: i64) -> Who {
    let who = Who::keyed(name);
    tavern.run(&who, "plain", "look");
    let db = rusqlite::Connection::open(tavern.path("tavern.db")).unwrap();
    assert_eq!(db.execute("UPDATE travelers SET coins = ? WHERE name = ?", (coins, name)), Ok(1));
    who
}

fn data(program: &mut Program, words: &str) -> Value {
    program.send(words).until(|line| line["type"] == "info" && line["data"].is_object())["data"]
        .take()
}

/// Plays until a game is won, and returns its result.
fn win(program: &mut Program, words: &str) -> Value {
    loop {
        let result = program.send(words).play_out();
        if result["winners"] == json!([0]) {
            return result;
        }
    }
}

#[test]
fn a_keepsake_is_paid_for_once_and_a_friend_sees_it_while_its_owner_is_out() {
    let mut tavern = Tavern::start();
    let mut ann = tavern.program(&with_coins(&tavern, "ann", 260));
    assert_eq!(data(&mut ann, "buy Tankard"), json!({ "bought": "tankard", "coins": 140 }));
    assert!(ann.refused("buy tankard").contains("already"));
    assert!(ann.refused("buy horseshoe").contains("costs 150, and you have 140 coins"));
    assert_eq!([ann.refused_as("buy moon"), ann.refused_as("corner nobody")], ["unknown"; 2]);
    let shop = data(&mut ann, "keepsakes");
    assert_eq!((&shop["coins"], &shop["keepsakes"][0]["owned"]), (&json!(140), &json!(true)));
    tavern.restart();
    let (_, seen) = tavern.run(&Who::keyless("bo"), "plain", "corner ann\ncorner\nbuy cat\n");
    for text in ["On the shelf: a pewter tankard.", "a bare shelf", "you have 100 coins"] {
        assert!(seen.contains(text), "{seen}");
    }
}

#[test]
fn a_win_moves_the_way_up_on_and_the_result_says_who_is_next() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    assert_eq!(data(&mut ann, "rivals")["pig"]["next"], "easy");
    let says_next =
        |result: Value| result["text"].to_string().contains("Next: 2 wins over the Miller.");
    assert!(says_next(win(&mut ann, "play pig easy goal=20")));
    assert!(!says_next(win(&mut ann, "play pig easy goal=20")), "that rival was beaten before");
    let rivals = data(&mut ann, "rivals");
    assert_eq!([&rivals["pig"]["next"], &rivals["cambio"]["next"]], ["medium", "easy"]);
    assert_eq!(data(&mut ann, "corner")["beaten"], json!([{ "game": "pig", "bot": "easy" }]));
}

#[test]
fn a_higher_stake_survives_a_restart_and_is_won_or_lost_whole() {
    let mut tavern = Tavern::start();
    let who = Who::keyed("ann");
    let mut ann = tavern.program(&who);
    assert!(ann.refused("play pig stake=7").contains("25, 50 or 100"));
    assert!(ann.refused("host pig stake=25").contains("no option stake"));
    ann.send("play swindlestones stake=50").expect("prompt");
    assert_eq!(ann.last("table")["seats"][1], "widow");
    tavern.restart();
    ann = tavern.program(&who);
    assert_eq!(ann.hello["coins"], 50);
    let result = ann.play_out();
    let gain = if result["winners"] == json!([0]) { 50 } else { -50 };
    assert_eq!((&result["gain"], &result["coins"]), (&json!(gain), &json!(100 + gain)));
    ann.send("again").expect("prompt");
    assert_eq!(ann.send("resign").expect("result")["coins"], 50 + gain);
}

#[test]
fn a_table_that_turns_to_friends_drops_its_higher_stake() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    ann.send("play swindlestones stake=25").send("resign").expect("result");
    ann.send("next pig").send("start").expect("prompt");
    assert_eq!(ann.send("resign").expect("result")["coins"], 70);
}

#[test]
fn a_screen_buys_a_keepsake_and_finds_the_next_rival_at_every_size() {
    let tavern = Tavern::start();
    for (name, size) in [("ann", (40, 20)), ("bo", (80, 24)), ("cy", (200, 60))] {
        let mut screen = tavern.screen_of(size, &with_coins(&tavern, name, 150), "");
        screen.see("Tables").command("keepsakes").see("120 coins").press(ENTER).see("Not tonight");
        screen.press(DOWN).press(ENTER).see("On the shelf: a pewter tankard.").press(ENTER);
        screen.see("Tables").command("rivals").see("Next: 1 win over the Pot Boy.").press(ENTER);
        screen.see("Your turn");
    }
}
