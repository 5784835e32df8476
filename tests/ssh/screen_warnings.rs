//! What a screen says before something is lost: a rating, a game, a secret or a turn.

use crate::harness::*;

const HINTS: &str = "SELECT (SELECT sum(hinted) FROM games) + (SELECT sum(hinted) FROM seats)";

#[test]
fn the_first_hint_waits_for_a_yes_to_what_it_costs_however_it_is_asked_for() {
    let tavern = Tavern::start();
    let mut ann = tavern.screen(&Who::keyed("ann"), "swindlestones");
    ann.see("Your turn").press("i").see("this game is not").press(DOWN).press(ENTER);
    ann.command("hint").see("Take the hint");
    assert_eq!(tavern.count(HINTS), 0);
    ann.press(ENTER).see("Hint: ").press(LEFT).until(|now| !now.contains("Hint: "));
    ann.press("i").see("Hint: ");
}

#[test]
fn in_practice_a_hint_is_free() {
    let tavern = Tavern::start();
    let mut ann = tavern.screen(&Who::keyed("ann"), "");
    ann.with_mouse()
        .click("Let me look around")
        .click("1 Swindlestones")
        .click("Practice")
        .see("‹ on ›");
    ann.click("Play the Old Man").see("Your turn").press("i").see("Hint: ");
}

#[test]
fn an_unfinished_game_is_offered_before_another_of_its_kind() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut ann = tavern.screen(&who, "swindlestones");
    ann.see("Your turn").press("9 gold\r").command("leave").see("your game waits");
    ann.command("play swindlestones").see("to finish").press(DOWN).see("rated as lost");
    ann.press(UP).press(ENTER).see("Esc menu");
    assert_eq!(tavern.count("SELECT count(*) FROM games"), 1);
}

#[test]
fn a_new_key_under_a_known_name_is_told_before_the_story() {
    let tavern = Tavern::start();
    drop(tavern.program(&Who::keyed("ada")));
    let mut ada = tavern.screen_of((40, 20), &Who::keyed("ada"), "");
    ada.see("A new key").see("Go on").press(ENTER).see("Have you played before?");
}

#[test]
fn keys_that_were_typed_ahead_do_not_skip_a_first_look() {
    let tavern = Tavern::start();
    tavern.screen(&Who::keyed("ann"), "").press("/play cambio\rxxx").see("Remember these");
}

#[test]
fn a_first_look_comes_again_until_a_key_has_answered_it() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let unseen = || tavern.count("SELECT count(unseen) FROM seats WHERE traveler IS NOT NULL");
    // These keys come while the window is too small to show the cards.
    let mut ann = tavern.screen_of((30, 10), &who, "cambio");
    ann.see("Needs 40x20").press("\r\r\x03").closed();
    tavern.screen(&who, "").see("Remember these");
    assert_eq!(unseen(), 1);
    let mut ann = tavern.screen(&who, "");
    ann.see("Remember these").press(ENTER).see("Your turn");
    eventually(|| (unseen() == 0).then_some(()));
    assert!(!tavern.screen(&who, "").see("Your turn").client.text().contains("Remember"));
}

#[test]
fn alone_with_bots_the_clock_stands_still_behind_the_help_and_the_menu() {
    let tavern = Tavern::start();
    let playing = |name: &str, then: &str| {
        let mut screen = tavern.screen(&Who::keyed(name), "");
        screen.press(&format!("/play dixit seconds=10\r{then}"));
        screen
    };
    let mut waiting = [playing("ann", "?"), playing("bob", "q")];
    waiting.iter_mut().for_each(|screen| _ = screen.see("Esc back"));
    // This clock starts last, so by its end the others would have run out too.
    playing("cy", "").see("offer a decoy").until(|now| now.contains("vote"));
    for screen in &mut waiting {
        let resumed = screen.press("q").see("Esc menu").text();
        assert!(resumed.contains("offer a decoy") && resumed.contains("round 1"), "{resumed}");
    }
}
