//! A table as a room that lasts, and the words with which its host and its friends run it.

use serde_json::{Value, json};

use crate::friends::gather;
use crate::harness::*;

/// Sends words that must be refused, and returns the kind of the refusal.
#[track_caller]
fn refusal(program: &mut Program, words: &str) -> Value {
    program.send(words).expect("error")["kind"].take()
}

#[test]
fn a_keyless_hosts_line_works_after_a_drop_and_a_kill_and_the_table_is_still_theirs() {
    let mut tavern = Tavern::start();
    let table = tavern.program(&Who::keyless("ann")).send("host pig").expect("table");
    tavern.restart();
    let mut early = tavern.program(&Who::keyless(table["code"].as_str().unwrap()));
    let seen = early.expect("table");
    assert_eq!((&seen["host"], &seen["away"]), (&json!("ann"), &json!([0])));
    assert_eq!(early.send("say anybody?").expect("chat")["text"], "anybody?");
    for words in ["start", "add easy", "lock", "recode", "kick ann", "invite cy"] {
        assert_eq!(refusal(&mut early, words), "forbidden", "{words}");
    }
    let mut ann = tavern.program(&Who::keyless(table["pass"].as_str().unwrap()));
    assert_eq!(ann.expect("table")["code"], table["code"]);
    ann.send("start").expect("prompt");
}

#[test]
fn a_host_kicks_locks_and_recodes_and_an_export_knows_both_codes() {
    let tavern = Tavern::start();
    let (old, [mut ann, mut bob, mut cy]) =
        gather(&tavern, "pig", &["ann", "bob", "cy"].map(Who::keyed));
    ann.send("kick cy");
    cy.told("sent you away");
    for words in [format!("join {old}"), format!("watch {old}")] {
        assert_eq!(refusal(&mut cy, &words), "forbidden");
    }
    let mut di = tavern.program(&Who::keyed("di"));
    ann.send("lock").until(|line| line["locked"] == true);
    assert_eq!(refusal(&mut di, &format!("join {old}")), "forbidden");

    ann.send("unlock").send("start").send("resign").expect("result");
    let table = ann.send("recode").until(|line| line["type"] == "table" && line["code"] != old);
    let new = table["code"].as_str().unwrap();
    assert_eq!(table["tally"], json!({ "bob": 1 }));
    bob.until(|line| line["code"] == new);
    assert_eq!(refusal(&mut di, &format!("join {old}")), "unknown");
    assert_eq!(di.send(&format!("join {new}")).expect("table")["seat"], 2);
    let [before, after] = [&old, new].map(|code| tavern.command(&["export", code]).stdout);
    assert!(!before.is_empty() && before == after);
}

#[test]
fn a_clock_is_in_the_prompt_and_a_game_that_all_call_off_costs_nothing() {
    let tavern = Tavern::start();
    let (_, [mut ann, mut bob]) = gather(&tavern, "pig clock=600", &["ann", "bob"].map(Who::keyed));
    assert_eq!(refusal(&mut ann, "set clock=9"), "illegal");
    assert_eq!(ann.send("start").expect("prompt")["seconds"], 600);
    ann.send("call-off");
    bob.told("would call the game off");
    let result = bob.send("call-off").expect("result");
    assert_eq!((&result["called_off"], &result["winners"]), (&json!(true), &json!([])));
    assert_eq!((&result["coins"], &result["rating"]), (&json!(100), &Value::Null));

    ann.send("set clock=off").send("again");
    assert_eq!(
        bob.expect("prompt")["seconds"],
        Value::Null,
        "and the first move has passed to Bob"
    );
}

#[test]
fn a_friend_proposes_the_next_game_and_the_host_accepts() {
    let tavern = Tavern::start();
    let (_, [mut ann, mut bob]) = gather(&tavern, "pig", &["ann", "bob"].map(Who::keyed));
    bob.send("propose swindlestones dice=2");
    ann.told("bob proposes Swindlestones");
    ann.send("accept");
    assert_eq!(bob.until(|line| line["game"] == "swindlestones")["options"], json!(["dice=2"]));
}

#[test]
fn looking_and_chatting_do_not_save_a_staller_and_joining_takes_a_warm_seat_back() {
    let tavern = Tavern::with("[limits]\naway_seconds = 1\nchats_per_minute = 1000000");
    let (code, [mut ann, mut bob]) = gather(&tavern, "pig", &["ann", "bob"].map(Who::keyed));
    ann.send("start").expect("prompt");
    eventually(|| {
        ann.send("say soon").send("look").expect("view");
        ann.heard.iter().any(|line| line["away"] == json!([0])).then_some(())
    });
    bob.send("warm").expect("prompt");
    ann.send(&format!("join {code}"));
    bob.told("ann is back");
}

#[test]
fn a_game_that_is_left_for_another_is_rated_as_lost_and_can_be_finished_for_coins() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    let left = ann.send("play pig goal=20").expect("table")["code"].as_str().unwrap().to_owned();
    assert_eq!(refusal(&mut ann, "call-off"), "forbidden");
    ann.send("roll").send("leave").send("play pig practice").told("rated as lost");
    ann.send("hint").expect("hint");
    assert_eq!(ann.send("resign").expect("result")["rating"], Value::Null);
    let result = ann.send(&format!("join {left}")).play_out();
    assert!(result["rating"].is_null() && result["gain"] != 0);
    assert_eq!(tavern.count("SELECT count(*) FROM standings WHERE rating < 25"), 1);
}

#[test]
fn a_screen_that_drops_during_the_first_look_is_shown_it_again_but_not_once_it_has_gone_on() {
    let (mut tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut first = tavern.screen(&who, "cambio");
    first.see("Remember these");
    tavern.restart();
    tavern
        .screen(&who, "")
        .see("Remember these")
        .press(ENTER)
        .see("Your turn")
        .command("say done")
        .see("done");
    let mut ann = tavern.program(&who);
    ann.expect("prompt");
    assert!(ann.events().is_empty());
}
