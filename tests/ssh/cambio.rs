//! Cambio's secrets and its clock, as they reach a visitor.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_seen_card_is_told_once_and_not_on_a_look_or_on_coming_back() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    ann.send("play cambio").expect("prompt");
    let seen = ann.events().into_iter().filter(|event| event["kind"] == "seen");
    let seen: Vec<String> = seen.map(|event| event["card"].to_string()).collect();
    assert_eq!(seen.len(), 2);
    assert_eq!(ann.send("look").expect("view")["view"]["hands"], json!(vec![[(); 4]; 2]));

    let mut again = tavern.program(&who);
    again.expect("prompt");
    assert!(seen.iter().all(|card| !again.client.text().contains(card)));
}

#[test]
fn a_wrong_stick_is_judged_when_the_clock_closes_the_window() {
    let tavern = Tavern::start();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| tavern.program(&Who::keyed(name)));
    let code = ann.host("cambio rules=full remember");
    bob.send(&format!("join {code}")).expect("table");
    let hand = ann.send("start").expect("prompt")["view"]["hands"][0].clone();
    let rank = |position: usize| hand[position - 1].as_str().unwrap().chars().next();
    assert_ne!(rank(3), rank(4), "the seed deals no pair");

    assert_eq!(ann.send("swap 3").expect("prompt")["seconds"], 3);
    ann.send("stick 4");
    // Bob lets the window pass, and his turn follows.
    let turn = bob.until(|line| line["view"]["drawn"].is_string());
    assert_eq!(turn["view"]["hands"][0], json!([null, null, null, hand[3], null]));
}

#[test]
fn a_game_is_played_to_its_end_with_keys() {
    let tavern = Tavern::start();
    let mut ann = tavern.screen(&Who::keyed("ann"), "cambio");
    ann.see("Remember these").press(ENTER).see("Your turn");
    ann.press("5").see("Call Cambio?").press(ENTER).see("◆");
}
