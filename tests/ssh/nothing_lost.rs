//! Dropped lines, killed servers, full disks and damaged files.

use std::process::Command;

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::harness::*;

const COINS_ADD_UP: &str = "SELECT (SELECT sum(coins - 100) FROM travelers)
    = (SELECT sum(coins) FROM seats WHERE traveler IS NOT NULL)
    AND NOT EXISTS (SELECT 1 FROM seats GROUP BY game HAVING sum(coins) != 0)";

#[test]
fn after_a_dropped_line_or_a_kill_every_game_has_the_same_question() {
    let (mut tavern, who) = (Tavern::start(), Who::keyed("ann"));
    for game in tavern::catalog::GAMES.iter().map(|game| game.name) {
        let mut ann = tavern.program(&who);
        let asked = |mut prompt: Value| {
            // Where others answer at the same time, the view shows who has, and a clock runs.
            if !prompt["seconds"].take().is_null() {
                prompt["view"] = prompt["view"]["hand"].take();
            }
            prompt
        };
        let prompt = asked(ann.send(&format!("play {game}")).expect("prompt"));
        drop(ann);
        assert_eq!(asked(tavern.program(&who).expect("prompt")), prompt);
        tavern.restart();
        let mut ann = tavern.program(&who);
        assert_eq!(asked(ann.expect("prompt")), prompt);
        ann.send("resign").expect("result");
    }
}

#[test]
fn a_kill_at_any_point_loses_no_move_that_was_shown_and_no_coin() {
    let (mut tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let (mut rng, mut shown) =
        (rand::rngs::StdRng::seed_from_u64(1), Vec::<(Value, Vec<Value>)>::new());
    for _ in 0..40 {
        let mut ann = tavern.program(&who);
        // Refused if a game is under way.
        ann.send("play swindlestones classic easy dice=2");
        let last = rng.random_range(2..25);
        for number in 0.. {
            if number == last {
                tavern.kill();
            }
            let Some(line) = ann.line() else { break };
            match line["type"].as_str().unwrap() {
                "table" if shown.last().is_none_or(|(code, _)| *code != line["code"]) => {
                    shown.push((line["code"].clone(), Vec::new()));
                }
                "event" => shown.last_mut().unwrap().1.push(line["data"].clone()),
                "prompt" => drop(ann.answer(&line, line["moves"][0].as_str().unwrap())),
                "result" => drop(ann.send("play swindlestones classic easy dice=2")),
                _ => {}
            }
        }
        tavern.open();
    }
    tavern.run(&who, "plain", "resign");
    assert!(shown.len() > 5 && tavern.count(COINS_ADD_UP) == 1);
    for (code, events) in shown {
        let export: Value =
            serde_json::from_slice(&tavern.command(&["export", code.as_str().unwrap()]).stdout)
                .unwrap();
        let mut stored = export["events"].as_array().unwrap().iter().map(|event| &event["data"]);
        assert!(
            events.iter().all(|event| stored.any(|kept| kept == event)),
            "{code} has lost a move"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn on_a_signal_visitors_are_told_and_a_guest_is_handed_a_way_back() {
    for signal in ["TERM", "INT"] {
        let mut tavern = Tavern::start();
        let mut ann = tavern.screen(&Who::keyless("ann"), "swindlestones");
        let mut bob = tavern.program(&Who::keyed("bob"));
        ann.see("Your turn");
        assert_eq!(tavern.stop_with(signal), Some(0));
        bob.told("closing");
        assert!(ann.closed() == Some(0) && ann.is_restored() && ann.text().contains("closing"));
        assert!(!tavern.path("tavern.db-wal").exists(), "all is in the one file");
        let farewell = ann.text().replace('\n', "");
        let pass = farewell.split_once("ssh ").unwrap().1.split('@').next().unwrap();
        tavern.open();
        tavern.screen(&Who::keyless(pass), "").see("Your turn");
    }
}

#[test]
#[ignore = "needs Linux, and GNU env"]
fn a_hangup_closes_the_tavern_unless_it_was_started_as_nohup_does() {
    for (option, closes) in [("--default-signal=HUP", true), ("--ignore-signal=HUP", false)] {
        let (mut tavern, mut env) = (Tavern::closed(""), Command::new("env"));
        env.args([option, env!("CARGO_BIN_EXE_tavern"), "--home"]).arg(tavern.home());
        tavern.open_by(env);
        let mut ann = tavern.program(&Who::keyed("ann"));
        if !closes {
            let hang_up = format!("kill -HUP {}", tavern.pid());
            assert!(Command::new("sh").args(["-c", &hang_up]).status().unwrap().success());
            ann.send("play pig goal=10").play_out();
        }
        assert_eq!(tavern.stop_with(if closes { "HUP" } else { "TERM" }), Some(0));
        ann.told("closing");
    }
}

#[test]
fn a_second_connection_takes_the_seat_and_the_first_is_told() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut first = tavern.program(&who);
    let prompt = first.send("play swindlestones").expect("prompt");
    let mut second = tavern.program(&who);
    assert_eq!(second.expect("prompt"), prompt);
    first.told("somewhere else");
    assert_eq!(first.client.exit_status(), Some(0));
    second.send("call").play_out();
}

#[test]
fn a_game_that_was_left_waits_under_its_code() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    let code = ann.send("play swindlestones").expect("table")["code"].as_str().unwrap().to_owned();
    let prompt = ann.expect("prompt");
    ann.send("leave").told(&format!("join {code}"));
    let mut ann = tavern.program(&who);
    assert_eq!(ann.send("tables").told("Yours")["data"]["yours"][0]["code"], json!(code));
    assert_eq!(ann.send(&format!("join {code}")).expect("prompt"), prompt);
}

#[test]
#[cfg_attr(windows, ignore = "needs ulimit")]
fn a_disk_that_takes_no_more_gives_a_clear_message_and_no_half_written_game() {
    let (mut tavern, who) = (Tavern::closed(""), Who::keyed("ann"));
    let mut limited = Command::new("sh");
    limited
        .args(["-c", r#"ulimit -f 800 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_tavern"), "--home"])
        .arg(tavern.home());
    tavern.open_by(limited);
    let mut ann = tavern.program(&who);
    ann.send("play pig goal=200");
    loop {
        let line = ann.until(|line| {
            line["type"] == "prompt"
                || line["text"].as_str().is_some_and(|text| text.contains("cannot keep its books"))
        });
        let Some(words) = line["moves"][0].as_str() else { break };
        ann.answer(&line, words);
    }
    let steps = ann.events().len() as i64;
    tavern.restart();
    assert_eq!(tavern.count("SELECT count(*) FROM steps"), 1 + steps);
    tavern.program(&who).play_out();
    assert_eq!(tavern.count(COINS_ADD_UP), 1);
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn a_second_server_a_damaged_database_and_a_newer_one_are_refused_untouched() {
    let mut tavern = Tavern::start();
    tavern.run(&Who::keyed("ann"), "plain", "play pig\nroll");
    let refusal = |tavern: &Tavern| {
        let before = std::fs::read(tavern.path("tavern.db")).unwrap();
        let output = tavern.command(&["--listen", "127.0.0.1:0"]);
        assert!(
            !output.status.success() && std::fs::read(tavern.path("tavern.db")).unwrap() == before
        );
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal(&tavern).contains("Another tavern"));
    tavern.stop_with("TERM");
    let whole = std::fs::read(tavern.path("tavern.db")).unwrap();
    let with = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    for (bytes, wanted) in [
        (b"not a database".to_vec(), "damaged"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (with(8192, &[0xff; 4096]), "damaged"),
        (with(68, b"else"), "not a tavern's"),
        (with(60, &99_u32.to_be_bytes()), "newer release"),
    ] {
        tavern.write("tavern.db", bytes);
        let said = refusal(&tavern);
        assert!(said.contains(wanted) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn a_game_that_no_longer_replays_is_called_off_and_costs_nothing() {
    let (mut tavern, who) = (Tavern::start(), Who::keyed("ann"));
    tavern.run(&who, "plain", "play pig\nroll");
    tavern.kill();
    let db = rusqlite::Connection::open(tavern.path("tavern.db")).unwrap();
    db.execute(
        "UPDATE steps SET step = json_set(step, '$.told[0].event.face', 7) WHERE number = 1",
        [],
    )
    .unwrap();
    drop(db);
    tavern.open();
    let mut ann = tavern.program(&who);
    ann.told("called off");
    assert_eq!(ann.send("play pig").send("resign").expect("result")["coins"], 95);
}
