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
    assert!(first.contains("Have you played before?") && !second.contains("Have you played"));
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
fn guests_who_never_sat_down_leave_no_rows() {
    let tavern = Tavern::start();
    tavern.run(&Who::keyless("ann"), "plain", "name Annie\ndisplay ascii\nsay hello\nlearn\n");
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

#[test]
fn one_new_key_that_comes_several_times_at_once_is_one_traveler() {
    let tavern = Tavern::start();
    for round in 1..=10 {
        let who = Who::keyed(&format!("ann{}", "x".repeat(round)));
        let lines = [(); 3].map(|()| Connection::to(tavern.address).log_in(&who));
        let names = std::thread::scope(|threads| {
            let greet = |line: Connection| {
                Program::greeted(line.session("json", None)).hello["name"].clone()
            };
            lines
                .map(|line| threads.spawn(move || greet(line)))
                .map(|thread| thread.join().unwrap())
        });
        assert!(names.iter().all(|name| *name == names[0]), "{names:?}");
        assert_eq!(tavern.count("SELECT count(*) FROM travelers"), round as i64);
    }
}

#[test]
fn a_newcomer_whose_key_cannot_be_stored_is_told() {
    let tavern = Tavern::start();
    let db = rusqlite::Connection::open(tavern.path("tavern.db")).unwrap();
    let refuse = "CREATE TRIGGER full BEFORE INSERT ON keys BEGIN SELECT RAISE(FAIL, 'full'); END";
    db.execute_batch(refuse).unwrap();
    let (status, said) = tavern.run(&Who::keyed("ann"), "json", "");
    assert!(status == 1 && said.contains(r#""kind":"storage""#), "{said}");
    assert_eq!(tavern.count("SELECT count(*) FROM travelers"), 0);
}

#[test]
fn a_known_name_with_a_new_key_is_told_why_and_what_to_do() {
    let tavern = Tavern::start();
    tavern.run(&Who::keyed("ada"), "plain", "");
    let (_, said) = tavern.run(&Who::keyed("ada"), "plain", "");
    for wanted in ["You are ada 2", "This key is new here", "IdentitiesOnly", "type pass"] {
        assert!(said.contains(wanted), "{wanted}: {said}");
    }
}

#[test]
fn a_user_name_of_three_words_is_a_name_unless_it_is_a_mistyped_code() {
    let tavern = Tavern::start();
    assert_eq!(tavern.program(&Who::keyless("mary-jane-smith")).hello["name"], "mary-jane-smith");
    let mut ann = tavern.program(&Who::keyed("ann"));
    let mut friend = tavern.program(&Who::keyless(&(ann.host("pig") + "q")));
    assert!(!friend.hello["name"].as_str().unwrap().contains('-'));
    assert_eq!(friend.expect("error")["kind"], "unknown");
}

#[test]
fn reconnecting_gains_no_chat_for_a_traveler_or_an_address() {
    let tavern = Tavern::with("[limits]\nexempt_loopback = false\nchats_per_minute = 1");
    let is_heard = |who: &Who| tavern.run(who, "plain", "say hello\n").1.contains("says: hello");
    let (ann, began) = (Who::keyed("ann"), std::time::Instant::now());
    assert_eq!([(); 3].map(|()| is_heard(&ann)), [true, false, false]);
    let guests = (0..12).filter(|_| is_heard(&Who::keyless("guest"))).count() as u64;
    // An address has four lines at once, and one more every 15 seconds.
    assert!((3..=3 + began.elapsed().as_secs() / 15).contains(&guests), "{guests}");
}

#[test]
fn the_old_man_repeats_no_line_across_visits_and_restarts_and_remarks_on_a_slump() {
    let (mut tavern, ann) = (Tavern::start(), Who::keyed("ann"));
    let mut said = Vec::new();
    for _ in 0..5 {
        let (_, text) = tavern.run(&ann, "swindlestones", "resign\nleave\n");
        said.extend(
            text.lines().filter(|line| line.starts_with("The Old Man says")).map(String::from),
        );
        tavern.restart();
    }
    let distinct = std::collections::HashSet::<_>::from_iter(&said);
    assert!(said.len() >= 15 && distinct.len() == said.len(), "{said:#?}");
    let lines: toml::Table =
        include_str!("../../src/games/swindlestones/lines/old-man.toml").parse().unwrap();
    let slumps = lines["greet_slump"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let mut slumps = slumps.map(|line| line.replace("{name}", "ann").replace("{games}", "3"));
    assert!(slumps.any(|line| said.iter().any(|said| said.contains(&line))), "{said:#?}");
}
