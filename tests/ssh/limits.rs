//! Each limit, set low: past it the refusal says why, and everything else goes on. Those on
//! connections and their output are in `network`.

use std::time::{Duration, Instant};

use crate::harness::*;

fn limited(limits: &str) -> Tavern {
    Tavern::with(&format!("[limits]\n{limits}"))
}

#[test]
fn a_full_tavern_says_so_and_goes_on_serving_those_inside() {
    for (limit, why) in [
        ("visits = 2", "The tavern is full"),
        ("visits_per_address = 2\nexempt_loopback = false", "from your address"),
    ] {
        let (tavern, [ann, bob, cy]) = (limited(limit), ["ann", "bob", "cy"].map(Who::keyed));
        let (_ann, mut bob) = (tavern.program(&ann), tavern.program(&bob));
        for command in ["", "json"] {
            let (status, text) = tavern.run(&cy, command, "");
            assert!(status == 1 && text.contains(why), "{text}");
        }
        assert_eq!(tavern.screen(&cy, "").see(why).closed(), Some(1));
        // Somebody whose line hangs takes their own place.
        let _again = tavern.program(&ann);
        bob.send("play pig goal=10").play_out();
        assert_eq!(bob.send("quit").client.exit_status(), Some(0));
        tavern.program(&cy);
    }
}

#[test]
fn this_machine_is_free_of_the_limits_on_one_address() {
    let tavern = limited("visits_per_address = 1\nhandshakes_per_address = 1");
    let connections = [(); 3].map(|()| Connection::to(tavern.address));
    let _in = connections
        .map(|line| Program::greeted(line.log_in(&Who::keyless("guest")).session("json", None)));
}

#[test]
fn a_connection_has_only_so_many_channels_at_once_and_in_all() {
    let tavern = limited("channels = 2");
    let connection = Connection::to(tavern.address).log_in(&Who::keyed("ann"));
    let mut ann = Program::greeted(connection.session("json", None));
    let second = connection.channel().unwrap();
    assert!(matches!(connection.channel(), Err(russh::Error::ChannelOpenFailure(_))));
    assert_eq!(second.start("help", None).exit_status(), Some(0));

    let errand = |_| connection.channel().ok()?.start("nonsense", None).exit_status();
    let errands = (0..1000).map_while(errand).count();
    assert!((200..300).contains(&errands), "{errands}");
    ann.send("play pig").expect("prompt");
}

#[test]
fn a_long_line_costs_only_itself() {
    let tavern = limited("line_bytes = 40\ntyped_characters = 5");
    let mut ann = tavern.program(&Who::keyless("ann"));
    assert!(ann.refused(&format!("quit{:40}", "")).contains("at most 40 bytes"));
    assert!(ann.refused("say 日本語日本語").contains("at most 5 characters"));
    assert_eq!(ann.send("say 日本語日本").expect("chat")["text"], "日本語日本");
}

#[test]
fn lines_that_come_too_fast_wait_their_turn() {
    let (tavern, start) = (limited("inputs_per_second = 10"), Instant::now());
    let (status, text) = tavern.run(&Who::keyless("ann"), "plain", &"nonsense\n".repeat(22));
    assert_eq!((status, text.matches("not a command").count()), (0, 22));
    // A lower bound, which no slow machine can break.
    assert!(start.elapsed() >= Duration::from_secs(1));
}

#[test]
fn a_client_that_runs_far_ahead_is_told_and_closed() {
    let tavern = limited("inputs_per_second = 1\nqueued_bytes = 1000");
    let (status, text) = tavern.run(&Who::keyless("ann"), "plain", &"who\n".repeat(1000));
    assert!(status == 1 && text.contains("Too many lines"), "{text}");
}

#[test]
fn a_flood_of_keys_is_dropped_but_never_ctrl_c() {
    let tavern = limited("inputs_per_second = 1");
    let mut ann = tavern.screen(&Who::keyed("ann"), "swindlestones");
    ann.see("Old Man").press(&format!("{}/resign\r\x03", LEFT.repeat(50)));
    assert_eq!(ann.closed(), Some(0));
    assert_eq!(tavern.count("SELECT count(ended) FROM games"), 0);
}

#[test]
fn a_storm_of_resizes_is_drawn_a_few_times_and_ends_at_the_last_size() {
    let tavern = limited("resizes_per_second = 1");
    let (start, mut ann) = (Instant::now(), tavern.screen(&Who::keyless("ann"), ""));
    ann.see("100 coins");
    for columns in 81..200 {
        ann.resize(columns, 30);
    }
    ann.resize(30, 10).see("40");
    let repaints = ann.client.text().matches("\x1b[2J").count() as u64;
    assert!(repaints <= 2 + start.elapsed().as_secs(), "{repaints}");
}

/// Asks until it is refused, since on a slow machine a rate may allow one more.
fn refusal(visitor: &mut Program, words: &str, granted: &str) -> String {
    let answer = (0..10).find_map(|_| {
        let line =
            visitor.send(words).until(|line| line["type"] == granted || line["type"] == "error");
        (line["type"] == "error").then_some(line)
    });
    answer.unwrap()["text"].as_str().unwrap().into()
}

#[test]
fn chat_and_new_tables_have_a_rate() {
    let tavern = limited("chats_per_minute = 2\ntables_per_minute = 2");
    let mut ann = tavern.program(&Who::keyless("ann"));
    assert!(refusal(&mut ann, "say hello", "chat").contains("talking too fast"));
    assert!(refusal(&mut ann, "host pig", "table").contains("opening tables too fast"));
}

#[test]
fn wrong_codes_and_passes_have_a_rate_that_a_new_visit_does_not_reset() {
    let tavern = limited("wrong_guesses_per_minute = 1\nexempt_loopback = false");
    let page = tavern.program(&Who::keyless("ann")).send("pass").told("brings you back");
    let mut pass = Vec::from_iter(page["data"]["pass"].as_str().unwrap().split('-'));
    pass.rotate_left(1);
    let wrong_pass = Who::keyless(&pass.join("-"));
    let guess = || tavern.program(&Who::keyless("bob")).refused("join amber-fox-lantern");
    assert!(guess().contains("No table"));
    assert!((0..5).any(|_| guess().contains("Too many wrong")));
    assert!((0..5).any(|_| tavern.run(&wrong_pass, "help", "").1.contains("Too many wrong")));
}

#[test]
fn a_traveler_has_only_so_many_tables_and_may_always_go_back_to_one() {
    let tavern = limited("tables_per_traveler = 1");
    let mut ann = tavern.program(&Who::keyed("ann"));
    let table = ann.send("play swindlestones").expect("table");
    let join = format!("join {}", table["code"].as_str().unwrap());
    assert!(ann.send("leave").refused("play pig").contains(&join));
    ann.send(&join).play_out();
    assert_eq!(ann.send("play pig").expect("table")["game"], "pig");
}

#[test]
fn a_table_has_only_so_many_watchers_and_still_seats_a_player() {
    let tavern = limited("watchers = 1");
    let [mut ann, mut bob, mut cy] =
        ["ann", "bob", "cy"].map(|name| tavern.program(&Who::keyless(name)));
    let code = ann.host("pig");
    bob.send(&format!("watch {code}")).expect("table");
    assert!(cy.refused(&format!("watch {code}")).contains("all the watchers"));
    assert_eq!(cy.send(&format!("join {code}")).expect("table")["seat"], 1);
}
