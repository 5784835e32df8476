//! An evening among friends, on screens.

use crate::friends::gather;
use crate::harness::*;

/// A host on a screen at a new table, and its code.
fn hosting(tavern: &Tavern, size: (u16, u16), game: &str) -> (Screen, String) {
    let mut ann = tavern.screen_of(size, &Who::keyed("ann"), "");
    ann.see("Have you played").command(&format!("host {game}")).see("Enter start");
    let code = code_on(&ann);
    (ann, code)
}

fn code_on(screen: &Screen) -> String {
    screen.text().split_once("ssh ").unwrap().1.split_once('@').unwrap().0.into()
}

fn invited(tavern: &Tavern, code: &str, name: &str) -> Screen {
    let mut friend = tavern.screen(&Who::keyless(code), "");
    friend.see("What do your friends call you?").press(&format!("{name}\r"));
    friend.see(&format!("You are now {name}"));
    friend
}

#[test]
fn an_invited_friend_is_asked_their_name_until_one_will_do_and_enter_keeps_the_suggestion() {
    let tavern = Tavern::start();
    let (mut ann, code) = hosting(&tavern, (80, 24), "pig");
    let mut bob = tavern.screen(&Who::keyless(&code), "");
    bob.see("What do your friends call you?").press("ann\r").see("Your name> ann");
    bob.press("\x15Bob\r").see("You are now Bob");
    let mut shy = tavern.screen(&Who::keyless(&code), "");
    let asked = shy.see("just Enter for").text();
    let suggested = asked.split_once("just Enter for ").unwrap().1.split_once('.').unwrap().0;
    shy.press(ENTER).until(|now| !now.contains("call you?")).see("ann starts the game");
    ann.see("Bob").see(suggested);
}

#[test]
fn while_people_gather_every_letter_is_chat() {
    let tavern = Tavern::start();
    let (mut ann, code) = hosting(&tavern, (80, 24), "pig");
    let mut bob = invited(&tavern, &code, "Bob");
    bob.press("quite the fire\rthanks, 2 of us?\r");
    ann.see("Bob quite the fire").see("Bob thanks, 2 of us?");
}

#[test]
fn an_early_friend_sees_whom_they_wait_for() {
    let tavern = Tavern::start();
    let (ann, code) = hosting(&tavern, (80, 24), "pig");
    drop(ann);
    invited(&tavern, &code, "Bob").see("Waiting for ann, who is away");
}

#[test]
fn a_dropped_friend_is_offered_their_seat_and_one_key_lets_them_back() {
    let tavern = Tavern::start();
    let (mut ann, code) = hosting(&tavern, (40, 20), "swindlestones");
    let mut bob = invited(&tavern, &code, "Bob");
    ann.see("Bob").press(ENTER).see("Your turn");
    bob.see("Waiting for ann");
    drop(bob);
    ann.see("Bob has gone");
    let mut back = tavern.screen(&Who::keyless(&code), "");
    back.see("Were you here before?").press(DOWN).press(ENTER).see("your claim waits");
    ann.see("seat of").see("+ allow").press("+").until(|now| !now.contains("+ allow"));
    ann.press("1 gold\r");
    assert!(!back.see("Your turn").text().contains("call you?"));
}

#[test]
fn the_tally_is_shown_and_a_proposed_game_is_accepted_with_one_key() {
    let tavern = Tavern::with("games = ['pig', 'swindlestones']");
    let (mut ann, code) = hosting(&tavern, (80, 24), "pig");
    let mut bob = invited(&tavern, &code, "Bob");
    ann.see("Bob").press(ENTER).see("Your turn").command("resign").see("Won so far: Bob 1.");
    bob.see("Won so far: Bob 1.").press(RIGHT).press(ENTER).see("1 win");
    bob.press(DOWN).see("Enter propose").press(ENTER);
    ann.see("Bob proposes Swindlestones.").see("+ accept").press("+");
    for screen in [&mut ann, &mut bob] {
        screen.see("Swindlestones  between games").see("1 win");
    }
}

#[test]
fn the_host_sets_a_clock_locks_kicks_recodes_and_keeps_a_seat_from_the_menus() {
    let tavern = Tavern::start();
    let (mut ann, code) = hosting(&tavern, (100, 40), "pig");
    let mut bob = tavern.program(&Who::keyed("bob"));
    bob.send(&format!("join {code}")).expect("table");
    ann.see("bob")
        .with_mouse()
        .click("Run the table")
        .click("off ›")
        .see("‹ 15 s ›")
        .click("Locked");
    bob.until(|line| line["locked"] == true);
    ann.click("seated").click("Kick out").see("cannot come back").click("Kick out");
    ann.until(|now| !now.contains("Kick out")).click("Run the table").click("Change the code");
    ann.see("stop working").click("Change the code");
    ann.until(|now| now.contains("ssh ") && !now.contains(&code) && now.contains("Enter"));
    ann.click("Run the table").click("Keep a seat").see("Their name>").press("Cy\r");
    let personal = code_on(ann.see("Send this to Cy alone"));
    assert_eq!(tavern.program(&Who::keyless(&personal)).hello["name"], "Cy");
    assert!(!bob.refused(&format!("watch {code}")).is_empty());
}

#[test]
fn whoever_was_away_at_the_deal_is_told_that_they_sit_out_and_a_game_is_called_off_from_the_menu() {
    let tavern = Tavern::start();
    let people = ["ann", "bob", "cy"].map(Who::keyed);
    let (_, [ann, mut bob, cy]) = gather(&tavern, "pig", &people);
    drop((ann, cy));
    let mut ann = tavern.screen_of((130, 40), &people[0], "");
    ann.see("cy would sit this game out").press(ENTER).see("Sitting out: cy.");
    tavern.screen(&people[2], "").see("you sit this one out");
    bob.send("call-off");
    ann.with_mouse()
        .click("Esc menu")
        .click("Call the game off")
        .see("So far: bob.")
        .click("Call the game off");
    assert!(!ann.see("The game is called off.").see("Leave").text().contains("Review"));
}

#[test]
fn a_guests_pass_is_not_on_the_screen_during_play() {
    let tavern = Tavern::start();
    let mut ann = tavern.screen(&Who::keyless("ann"), "pig");
    let during = ann.see("Your turn").text() + &ann.press(ESC).see("At the table").text();
    ann.press("\x03").closed();
    assert!(!during.contains(&code_on(&ann)));
}
