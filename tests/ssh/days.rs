//! Games across days: challenges, slow tables, and being told that somebody waits.

use serde_json::{Value, json};

use crate::harness::*;

/// Travelers who have been in once, and are out.
fn regulars<const N: usize>(tavern: &Tavern, names: [&str; N]) -> [Who; N] {
    let people = names.map(Who::keyed);
    for who in &people {
        assert_eq!(tavern.run(who, "json", "").0, 0);
    }
    people
}

#[track_caller]
fn challenge(program: &mut Program, words: &str) -> String {
    let table = program.send(&format!("challenge {words}")).catch_up().last("table");
    table["code"].as_str().unwrap().into()
}

fn turns(tavern: &Tavern, who: &Who) -> Value {
    serde_json::from_str::<Value>(&tavern.run(who, "turns --json", "").1).unwrap()["turns"].take()
}

#[test]
fn two_who_are_never_in_together_play_a_whole_game_through_restarts() {
    let mut tavern = Tavern::start();
    let [ann, bob] = regulars(&tavern, ["ann", "big pig"]);
    let code = challenge(&mut tavern.program(&ann), "Big Pig swindlestones slow dice=1");
    tavern.restart();
    assert_eq!(tavern.run(&bob, "turns", ""), (0, "Swindlestones waits for you\n".into()));
    assert_eq!(tavern.run(&ann, "turns", ""), (0, String::new()));

    let mut visit = tavern.program(&bob);
    let found = visit.expect("challenge");
    assert_eq!([&found["from"], &found["game"], &found["code"]], ["ann", "swindlestones", &code]);
    let table = visit.send(&format!("join {code}")).expect("table");
    assert_eq!((&table["seats"], &table["away"]), (&json!(["ann", "big-pig"]), &json!([])));
    visit.expect("event");
    tavern.restart();
    let waiting = json!([{ "code": code, "game": "swindlestones", "against": ["big pig"] }]);
    assert_eq!([turns(&tavern, &ann), turns(&tavern, &bob)], [waiting, json!([])]);

    let mut visit = tavern.program(&ann);
    visit.expect("prompt");
    visit.send("bid 1 gold").catch_up();
    assert_eq!(visit.refused_as("warm"), "illegal");
    visit.send("call-off").told("needs call-off from big pig");
    tavern.restart();
    assert_eq!(turns(&tavern, &bob)[0]["code"], code);
    assert_eq!(tavern.program(&bob).play_out()["called_off"], false);
    assert_eq!([turns(&tavern, &ann), turns(&tavern, &bob)], [json!([]), json!([])]);
}

#[test]
fn a_traveler_who_is_elsewhere_is_told_once_even_if_a_bot_moved_with_nobody_there() {
    let tavern = Tavern::start();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| tavern.program(&Who::keyed(name)));
    let code = ann.host("swindlestones slow");
    ann.send("add master").catch_up();
    bob.send(&format!("join {code}")).expect("table");
    ann.send("start").expect("prompt");
    bob.send("play pig").until(|line| line["type"] == "table" && line["game"] == "pig");
    ann.send("bid 1 copper").send("quit");
    let turn = bob.expect("turn");
    assert_eq!([&turn["code"], &turn["game"]], [&code, "swindlestones"]);
    bob.send("leave").send("turns").told(&format!("join {code}"));
    assert_eq!(bob.catch_up().heard.iter().filter(|line| line["type"] == "turn").count(), 1);
}

#[test]
fn declining_closes_the_table_and_tells_the_challenger_wherever_they_are() {
    let tavern = Tavern::start();
    let [mut ann, mut bob, mut cy] = ["ann", "bob", "cy"].map(|it| tavern.program(&Who::keyed(it)));
    for leaves in [false, true] {
        let code = challenge(&mut ann, "bob pig");
        if leaves {
            ann.send("leave").catch_up();
        }
        assert_eq!(bob.expect("challenge")["code"], code);
        assert_eq!(cy.refused_as(&format!("decline {code}")), "unknown");
        bob.send(&format!("decline {code}")).told("declined");
        ann.told("bob declines");
        assert_eq!(bob.refused_as(&format!("join {code}")), "unknown");
    }
    assert_eq!(tavern.count("SELECT count(*) FROM tables"), 0);
}

#[test]
fn challenges_are_limited_and_mute_stops_them() {
    let tavern = Tavern::with("[limits]\nchallenges = 2");
    let [bob] = regulars(&tavern, ["bob"]);
    let mut ann = tavern.program(&Who::keyed("ann"));
    for (words, kind) in [
        ("challenge nobody pig", "unknown"),
        ("challenge bob chess", "unknown"),
        ("challenge bob", "illegal"),
        ("challenge ann pig", "illegal"),
        ("challenge bob pig slow clock=30", "illegal"),
        ("play pig slow", "illegal"),
    ] {
        assert_eq!(ann.refused_as(words), kind, "{words}");
    }
    assert!(ann.refused("host cambio rules=full slow").contains("race"));
    challenge(&mut ann, "bob pig");
    challenge(&mut ann, "bob cambio slow");
    assert!(ann.refused("set rules=full").contains("race"));
    assert_eq!(ann.refused_as("challenge bob pig"), "limit");
    ann.send("remove bob").catch_up();
    assert_eq!(turns(&tavern, &bob).as_array().unwrap().len(), 1);

    tavern.program(&bob).send("mute ann").told("will not hear");
    assert_eq!(turns(&tavern, &bob), json!([]));
    assert_eq!(ann.refused_as("challenge bob pig"), "forbidden");
}

#[test]
fn under_invited_entry_only_a_member_challenges_and_that_lets_the_traveler_in() {
    let (ann, bob) = (Who::keyed("ann"), Who::keyed("bob"));
    let mut tavern = Tavern::closed("entry = \"invited\"");
    tavern.write("keys/members", ann.public_key());
    tavern.open();
    let mut member = tavern.program(&ann);
    let code = member.host("pig");
    let mut friend = tavern.program(&bob.as_user(&code));
    friend.send("name bob").send("leave").catch_up();
    assert_eq!(friend.refused_as("challenge ann pig"), "forbidden");
    drop(friend);
    let code = challenge(&mut member, "bob pig slow");
    assert_eq!(tavern.program(&bob).expect("challenge")["code"], code);
}

#[test]
fn a_slow_game_of_dixit_has_a_bot_for_its_third_seat_and_no_clock() {
    let tavern = Tavern::start();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| tavern.program(&Who::keyed(name)));
    let code = challenge(&mut ann, "bob dixit slow wait");
    let seats = bob.send(&format!("join {code}")).expect("table")["seats"].take();
    assert_eq!(seats.as_array().unwrap().len(), 3);
    std::thread::scope(|scope| {
        for player in [&mut ann, &mut bob] {
            scope.spawn(|| {
                for _ in 0..3 {
                    let prompt = player.expect("prompt");
                    assert_eq!(prompt["seconds"], Value::Null);
                    player.answer(&prompt, prompt["moves"][0].as_str().unwrap());
                }
            });
        }
    });
}

#[test]
fn the_screen_lists_what_waits_rings_for_it_and_goes_on_with_one_key() {
    let tavern = Tavern::start();
    let [ann] = regulars(&tavern, ["ann"]);
    let [mut bob, mut cy] = ["bob", "cy"].map(|name| tavern.program(&Who::keyed(name)));
    tavern.run(&ann, "plain", "");
    let mut screen = tavern.screen(&ann, "");
    screen.see("Who is in");
    challenge(&mut bob, "ann swindlestones slow");
    screen.see("challenge").press(">").see("Accept").press(ENTER).see("Round 1");
    challenge(&mut cy, "ann pig");
    screen.see("A challenge from cy: Pig.").press(">").see("Decline").press(DOWN).press(ENTER);
    cy.told("ann declines");
    screen.command("leave").see("their move");
    bob.send("bid 1 gold");
    screen.see("your move").press(">").see("Your turn").press("\x03").closed();
    let sent = screen.client.text();
    for wanted in [
        "\x1b]2;● Swindlestones waits for you · Common Room",
        "\x1b]2;● Your turn · Swindlestones",
        "\x1b]9;A challenge from cy: Pig.\x1b\\",
        "\x1b]9;Your move in Swindlestones with bob.\x1b\\",
        "\x1b[23;2t",
    ] {
        assert!(sent.contains(wanted), "{wanted:?}");
    }
}

#[test]
fn with_the_bell_off_only_the_title_tells() {
    let tavern = Tavern::start();
    let (ann, mut bob) = (Who::keyed("ann"), tavern.program(&Who::keyed("bob")));
    tavern.run(&ann, "plain", "display bell=off\n");
    let mut screen = tavern.screen(&ann, "");
    screen.see("Who is in");
    challenge(&mut bob, "ann pig");
    screen.see("challenge").press("\x03").closed();
    let sent = screen.client.text();
    assert!(
        sent.contains("\x1b]2;● Pig waits") && !sent.contains("\x1b]9;") && !sent.contains('\x07')
    );
}
