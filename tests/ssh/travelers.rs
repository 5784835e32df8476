//! Who somebody is, and what is remembered of them.

use serde_json::{Value, json};

use crate::harness::*;

fn pass_of(program: &mut Program) -> String {
    program.send("pass").told("Your pass")["data"]["pass"].as_str().unwrap().into()
}

#[test]
fn a_key_is_remembered_with_its_name_coins_story_and_display() {
    let (mut tavern, ann) = (Tavern::start(), Who::keyed("ann"));
    let (_, first) =
        tavern.run(&ann, "plain", "name Annie\ndisplay ascii\nplay swindlestones\nresign\n");
    tavern.restart();
    let (_, second) = tavern.run(&ann.as_user("other"), "plain", "display\nstats\n");
    assert!(first.contains("So you've not played") && !second.contains("So you've not played"));
    for wanted in [
        "You are Annie, with 95 coins",
        "ascii=on",
        "Against the Old Man: won 0, lost 1",
        "ladder at 4",
    ] {
        assert!(second.contains(wanted), "{wanted}: {second}");
    }
    let lines: toml::Table =
        include_str!("../../src/games/swindlestones/lines/old-man.toml").parse().unwrap();
    let mut greetings =
        lines["greet_loser"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    assert!(greetings.any(|line| second.contains(&line.replace("{name}", "Annie"))), "{second}");
}

#[test]
fn a_pass_brings_a_guest_back_and_is_kept_nowhere() {
    let mut tavern = Tavern::closed("");
    let mut command = crate::harness::tavern(tavern.home());
    command.env("RUST_LOG", "trace");
    tavern.open_by(command);
    let mut ann = tavern.program(&Who::keyless("ann"));
    ann.send("play pig").told("Type pass");
    let (old, pass) = (pass_of(&mut ann), pass_of(&mut ann));
    let mut back = tavern.program(&Who::keyless(&pass.to_uppercase()));
    assert_eq!((&back.hello["name"], &back.hello["guest"]), (&json!("ann"), &json!(true)));
    back.expect("prompt");
    let (status, text) = tavern.run(&Who::keyless(&old), "plain", "");
    assert!(status == 1 && text.contains("not known"), "{text}");
    for file in ["log", "tavern.db", "tavern.db-wal"] {
        let kept =
            String::from_utf8_lossy(&std::fs::read(tavern.path(file)).unwrap()).to_lowercase();
        assert!(!kept.contains(&pass) && !kept.contains(&old), "{file} holds a pass");
    }
}

#[test]
fn a_pass_links_a_second_key_but_takes_none_from_somebody_who_has_played() {
    let tavern = Tavern::start();
    let (laptop, bob) = (Who::keyed("laptop"), Who::keyed("bob"));
    tavern.run(&laptop, "plain", "");
    tavern.run(&bob, "plain", "play pig\nresign");
    let pass = pass_of(&mut tavern.program(&Who::keyed("ann")));
    tavern.program(&laptop.as_user(&pass)).told("this key brings you in as ann");
    tavern.program(&bob.as_user(&pass)).told("stays with bob");
    assert_eq!(
        [&laptop, &bob].map(|who| tavern.program(who).hello["name"].clone()),
        ["ann", "bob"]
    );
}

#[test]
fn wrong_codes_and_passes_are_rate_limited_and_right_ones_are_not() {
    let tavern = Tavern::with("[limits]\nexempt_loopback = false\nwrong_guesses_per_minute = 1");
    let mut ann = tavern.program(&Who::keyless("ann"));
    let (code, mut bob) = (ann.host("pig"), tavern.program(&Who::keyless("bob")));
    for _ in 0..5 {
        bob.send(&format!("join {code}")).expect("table");
        bob.send("leave").told("common room");
    }
    assert!((0..9).any(|_| bob.refused("join no-such-table").contains("Too many")));
    let guess = || tavern.run(&Who::keyless("aaaa-bbbb-cccc-1234"), "plain", "").1;
    assert!((0..9).any(|_| guess().contains("Too many")));
}

#[test]
fn guests_who_never_played_leave_no_rows() {
    let tavern = Tavern::start();
    tavern.run(
        &Who::keyless("ann"),
        "plain",
        "name Annie\ndisplay ascii\nsay hello\nlearn\nhost pig\n",
    );
    eventually(|| (tavern.count("SELECT count(*) FROM tables") == 0).then_some(()));
    assert_eq!(tavern.count("SELECT count(*) FROM travelers"), 0);
}

#[test]
fn two_roots_both_get_in_and_look_alikes_are_refused_with_the_reason() {
    let tavern = Tavern::start();
    let mut roots = [(); 2].map(|()| tavern.program(&Who::keyed("root")));
    assert_eq!([&roots[0].hello["name"], &roots[1].hello["name"]], ["root", "root 2"]);
    assert!(roots[1].refused("name R00T").contains("looks too like root"));
    assert!(roots[1].refused("name 0ld Man").contains("the Old Man"));
    tavern.run(&Who::keyed("Alice"), "plain", "");
    eventually(|| (tavern.count("SELECT count(*) FROM travelers") == 3).then_some(()));
    assert!(roots[1].refused("name \u{410}lice").contains("looks too like Alice"));
    tavern.program(&Who::keyless("dealer")).told("the Dealer, who is a bot");
}

#[test]
fn nobody_is_locked_out_for_want_of_coins() {
    let tavern = Tavern::with("stake = 60");
    let mut ann = tavern.program(&Who::keyless("ann"));
    let purses =
        [(); 3].map(|()| ann.send("play pig").send("resign").expect("result")["coins"].clone());
    assert_eq!(purses, [40, 0, 0]);
}

#[test]
fn the_leaderboard_and_the_history_print_and_exit_without_taking_the_seat() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    let result = ann.send("play swindlestones").play_out();
    let ask =
        |command: &str| serde_json::from_str::<Value>(&tavern.run(&who, command, "").1).unwrap();
    let best = &ask("leaderboard --json")["swindlestones"][0];
    assert_eq!(
        (&best["name"], &best["rating"], &best["played"]),
        (&json!("ann"), &result["rating"], &json!(1))
    );
    assert_eq!(ask("history --json")["games"][0]["against"], json!(["Old Man"]));
    for (command, status, wanted) in [
        ("leaderboard", 0, "1. ann"),
        ("history", 0, "Old Man"),
        ("help", 0, "guest@"),
        ("ls", 127, "help"),
    ] {
        let answer = tavern.run(&who, command, "");
        assert!(answer.0 == status && answer.1.contains(wanted), "{answer:?}");
    }
    ann.send("again").expect("prompt");
}
