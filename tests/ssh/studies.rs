//! Studies as a researcher runs them: consent, blinding, ratings, and the sheet.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::*;

type Row = HashMap<String, String>;

/// The manual's script, for a deck of cards named 1 to 24.
pub fn pilot() -> &'static str {
    let manual = include_str!("../../docs/studies.md");
    manual.split("```toml").nth(1).unwrap().split("```").next().unwrap()
}

/// A tavern with that deck and `script` as `pilot`, and its researcher.
fn laboratory(script: &str) -> (Tavern, Program) {
    let tavern = Tavern::start();
    tavern.write_photos("scans", 24);
    tavern.write("scripts/pilot.toml", script);
    let ann = tavern.program(&Who::keyed("ann"));
    (tavern, ann)
}

/// Whoever comes by the invitation for this id.
pub fn invite(ann: &mut Program, id: &str) -> Who {
    let ssh = ann.send(&format!("invite {id}")).told("An invitation for")["data"]["ssh"].take();
    Who::keyless(ssh.as_str().unwrap().split(['@', ' ']).nth(1).unwrap())
}

fn until_subject(ann: &mut Program, text: &str) -> Value {
    ann.until(|line| line["study"]["subjects"][0]["text"] == text)["study"]["subjects"][0].take()
}

/// Opens a table, and starts it with one subject. Returns its code too.
pub fn begin(tavern: &Tavern, ann: &mut Program, id: &str) -> (Program, String) {
    ann.send("host dixit script=pilot");
    let code = ann.told("A table of Dixit")["data"]["code"].as_str().unwrap().to_owned();
    let subject = tavern.program(&invite(ann.send("add easy"), id));
    until_subject(ann, &format!("{id} is here."));
    ann.send("start");
    (subject, code)
}

fn answer(player: &mut Program, words: &str) -> Value {
    let prompt = player.expect("prompt");
    player.answer(&prompt, words);
    prompt
}

/// The subject agrees, rates every card 5, and gives `clue`. Returns their result.
pub fn play_through(ann: &mut Program, subject: &mut Program, clue: &str) -> Value {
    std::thread::scope(|scope| {
        scope.spawn(|| ann.play_out());
        loop {
            let line = subject.turn();
            let words = match line["view"]["phase"].as_str() {
                Some("tell") => &format!("tell 1 {clue}"),
                Some("rate") => "rate 5",
                Some(_) => line["moves"][0].as_str().unwrap(),
                None => return line,
            };
            subject.answer(&line, words);
        }
    })
}

/// What an export prints, and what it says on standard error.
fn export(tavern: &Tavern, words: &str) -> (String, String) {
    let output = tavern.command(&Vec::from_iter(["export"].into_iter().chain(words.split(' '))));
    assert_eq!(output.status.success(), !output.stdout.is_empty());
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn rows(sheet: &str) -> Vec<Row> {
    csv::Reader::from_reader(sheet.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// These columns, joined by spaces, of each row that has `value` under `key`.
fn columns(rows: &[Row], (key, value): (&str, &str), columns: &[&str]) -> Vec<String> {
    let cells = |row: &Row| Vec::from_iter(columns.iter().map(|&it| row[it].as_str())).join(" ");
    rows.iter().filter(|row| row[key] == value).map(cells).collect()
}

#[track_caller]
fn assert_blind(shown: &str) {
    for word in
        ["seer", "pilot", "script", "scans", "stupid", "easy", "master", "Parrot", "says", ".jpg"]
    {
        assert!(!shown.contains(word), "{word} in {shown}");
    }
}

#[test]
fn every_run_of_a_script_is_one_sheet_whether_finished_dropped_or_refused() {
    let (tavern, mut ann) = laboratory(pilot());
    let (mut first, code) = begin(&tavern, &mut ann, "Zoé");
    play_through(&mut ann, &mut first, "=été");

    let (mut second, _) = begin(&tavern, &mut ann, "S02");
    answer(&mut second, "agree");
    answer(&mut second, "offer 2");
    answer(&mut ann, "offer 2");
    second.expect("prompt");
    drop(second);
    assert_eq!(until_subject(&mut ann, "S02 is away, and has yet to vote.")["state"], "away");
    assert!(ann.refused("warm").contains("no bot stands in"));
    assert_eq!(ann.send("call-off").expect("result")["called_off"], true);

    let (mut third, _) = begin(&tavern, &mut ann, "Zoé");
    answer(&mut third, "refuse");
    assert_eq!(third.expect("result")["called_off"], true);
    assert!(!json!(third.heard).to_string().contains("\"photo\""));

    let (sheet, notes) = export(&tavern, "--script Pilot --excel");
    assert!(sheet.starts_with("\u{feff}step,seat,name,move,round,"));
    assert!(sheet.contains(",seconds,timed_out,by,rating,code,number,subject,bots,outcome\r\n"));
    assert!(notes.contains("Game 2 (S02) is included, with the outcome called-off"), "{notes}");
    let all = rows(&sheet);
    assert_eq!(all, rows(&export(&tavern, "--script pilot --csv").0));
    assert_eq!(
        columns(&all, ("phase", "consent"), &["number", "subject", "move", "outcome"]),
        ["1 Zoé agree finished", "2 S02 agree called-off", "3 Zoé refuse called-off"]
    );
    assert_eq!(columns(&all, ("number", "3"), &["by"]), ["person"]);
    assert_eq!(
        columns(&all, ("phase", "rate"), &["code", "round", "rating", "stupid", "clue"]),
        [format!("{code} 2 5 false so near and yet so far"), format!("{code} 3 5 true '=été")]
    );
    assert_eq!(columns(&all, ("stupid", "true"), &["card"]).last().unwrap(), "6");
    assert_eq!(columns(&all, ("phase", "tell"), &["card"])[..2], ["1", "9"]);
    assert!(all.iter().all(|row| row["by"] == if row["seat"] == "0" { "bot" } else { "person" }));

    let whole: Value = serde_json::from_str(&export(&tavern, "--script pilot").0).unwrap();
    assert_eq!(whole["games"][1]["decisions"][0]["subject"], "S02");
    assert!(export(&tavern, "--script pliot").1.contains("There are games of pilot."));
}

#[test]
fn an_export_says_when_a_later_game_was_not_finished() {
    let (tavern, mut ann) = laboratory(pilot());
    let (mut subject, code) = begin(&tavern, &mut ann, "S01");
    subject.expect("prompt");
    assert!(export(&tavern, &code).1.contains("is under way. Add --unfinished"));
    subject.send("agree");
    play_through(&mut ann, &mut subject, "far");
    assert_eq!(export(&tavern, &code).1, "");
    assert!(export(&tavern, &format!("{code} --unfinished")).1.contains("Leave out --unfinished"));

    ann.send("start");
    answer(&mut subject, "agree");
    subject.expect("prompt");
    let which = |flags: &str| {
        let (json, note) = export(&tavern, &format!("{code}{flags}"));
        let json: Value = serde_json::from_str(&json).unwrap();
        (json!([json["number"], json["outcome"]]), note)
    };
    assert_eq!(which(" --unfinished"), (json!([2, "under-way"]), String::new()));
    ann.send("call-off").expect("result");
    assert_eq!(which(" --unfinished").0, json!([2, "called-off"]));
    let (earlier, note) = which("");
    assert!(
        earlier == json!([1, null]) && note.contains("Game 2 at") && note.contains("called off")
    );
    assert_eq!(which(" --game 1").1, "");
}

#[test]
fn the_researcher_sees_the_design_and_a_blind_subject_nothing_of_it() {
    let (tavern, mut ann) = laboratory(pilot());
    let table = ann.send("host dixit script=pilot hints=on").expect("table");
    let options = ["deck=scans", "script=pilot", "seconds=60", "seer=on", "hints=on"];
    assert_eq!(table["options"], json!(options));
    assert!(table["study"]["summary"].as_str().unwrap().ends_with("stupid cards in round 3."));
    assert!(ann.refused("set clock=10").contains("no bot moves for a person"));
    let invited = invite(ann.send("add easy"), "S01");
    assert!(ann.refused("start").contains("waits for S01"));

    let mut subject = tavern.program(&invited);
    let mut watcher = tavern.ssh(&Who::keyed("cy"), "plain");
    watcher.send(format!("watch {}\nlook\nrules\n", table["code"].as_str().unwrap()));
    subject.send("look").send("rules").send("tables").send("turns").send("again");
    assert_eq!(subject.refused_as("propose pig"), "forbidden");
    assert_eq!(until_subject(&mut ann, "S01 is ready.")["state"], "ready");
    ann.send("start").told("The bots are seers");
    answer(&mut subject, "agree");
    assert_eq!(subject.refused_as("hint"), "forbidden");
    assert_eq!(subject.send("look").expect("view")["view"]["round"], 1);
    subject.send("offer 1");
    let result = play_through(&mut ann, &mut subject, "far");
    assert!(result["text"].as_str().unwrap().ends_with("Thank you for your time."));
    for words in ["review", "replay 1"] {
        assert_eq!(subject.refused_as(words), "forbidden");
    }
    assert!(ann.send("review").expect("review")["decisions"].is_array());

    drop(ann);
    subject.until(|line| line["away"] == json!([0]));
    assert_eq!(subject.refused_as("set wait"), "forbidden");
    subject.send("history").catch_up();
    assert_blind(&json!(subject.heard).to_string());
    watcher.send("look\n");
    watcher.end_input();
    watcher.exit_status();
    let text = watcher.text();
    let watched = text.split_once("A table of Dixit").unwrap().1;
    assert!(watched.contains("It was card"));
    assert_blind(watched);
}

#[test]
fn the_deck_of_a_blind_script_is_not_on_offer() {
    let (tavern, mut ann) = laboratory(pilot());
    tavern.write_photos("holiday", 1);
    let mut offers = || ann.send("host dixit").told("A table of Dixit")["text"].to_string();
    let blind = offers();
    assert!(blind.contains("deck=holiday") && !blind.contains("scans"), "{blind}");
    tavern.write("scripts/pilot.toml", pilot().replace("blind = true", ""));
    assert!(offers().contains("deck=scans"));
    assert!(!ann.refused("host dixit deck=scan").contains("scans"));
}

#[test]
fn the_host_is_warned_when_a_missing_scan_shifts_the_numbers() {
    let (tavern, mut ann) = laboratory(pilot());
    std::fs::rename(tavern.path("decks/scans/5.jpg"), tavern.path("decks/scans/25.jpg")).unwrap();
    let warning = ann.send("host dixit script=pilot").expect("table")["study"]["warning"].take();
    assert!(
        warning.as_str().unwrap().starts_with("Card 9 of this script is \"10\", and not \"9\"")
    );
}

#[test]
fn nothing_is_dealt_until_all_agree_and_a_host_without_a_seat_looks_on() {
    let script = pilot().replace("\"host\"", "\"subject\"");
    let (mut tavern, who) = (laboratory(&script).0, Who::keyed("eve"));
    let mut eve = tavern.program(&who);
    eve.host("dixit script=pilot");
    eve.send("add easy");
    let [mut one, mut other] = ["A1", "B1"].map(|id| tavern.program(&invite(&mut eve, id)));
    eve.until(|line| line["study"]["subjects"][1]["state"] == "here");
    let table = eve.send("start").until(|line| line["sitting_out"] == json!(["eve"]));
    assert_eq!(table["seats"], json!(["dreamer", "a1", "b1"]));

    let asked = one.expect("prompt");
    assert_eq!((&asked["moves"], &asked["seconds"]), (&json!(["agree", "refuse"]), &json!(null)));
    assert!(asked["view"]["consent"].as_str().unwrap().contains("computer.\n\nYour choices"));
    assert!(one.refused("offer 1").contains("agree, or refuse"));
    answer(&mut other, "agree");
    eve.until(|line| line["study"]["subjects"][1]["text"] == "B1 waits for A1.");
    assert_eq!(other.send("look").expect("view")["view"]["hand"], json!([]));

    let pass = one.last("table")["pass"].take();
    tavern.restart();
    let mut one = tavern.program(&Who::keyless(pass.as_str().unwrap()));
    assert_eq!(answer(&mut one, "agree")["id"], asked["id"]);
    assert_eq!(one.expect("prompt")["view"]["hand"][0]["id"], "9");
    assert_blind(&json!(one.heard).to_string());
    tavern.program(&who).send("call-off").expect("result");
    assert_eq!(rows(&export(&tavern, "--script pilot --csv").0)[0]["subject"], "A1 B1");
}

#[test]
fn numbers_count_as_text_unless_the_script_says_and_the_host_is_warned() {
    for (order, first_card, warnings) in
        [("", "17", 1), ("order = 'text'", "17", 0), ("order = 'natural'", "9", 0)]
    {
        let (tavern, mut ann) = laboratory(&pilot().replace("order = \"natural\"", order));
        let (mut subject, _) = begin(&tavern, &mut ann, "S01");
        answer(&mut subject, "agree");
        assert_eq!(ann.expect("prompt")["view"]["hand"][0]["id"], first_card);
        let texts = ann.heard.iter().filter_map(|line| line["text"].as_str());
        let warning = "Card 9 of this script is \"17\", and not \"9\"";
        assert_eq!(texts.filter(|text| text.starts_with(warning)).count(), warnings);
    }
}

#[test]
fn on_a_screen_an_answer_is_timed_from_when_the_reveal_is_put_away() {
    let (tavern, mut ann) = laboratory(&pilot().replace("\"host\"", "\"bot\""));
    ann.host("dixit script=pilot");
    let invited = invite(ann.send("add easy").send("add easy"), "S01");
    let mut subject = tavern.screen(&invited, "");
    subject.see("I am ready");
    ann.send("start");
    subject.see("You may stop").press(ENTER).press("a").see("Enter offer");
    subject.command("offer 1").see("Enter vote").command("resign").see("Thank you");
    assert_blind(&String::from_utf8_lossy(&subject.client.output));

    ann.send("start");
    subject.see("You may stop").press("a").see("Enter offer").command("offer 1").see("Enter vote");
    let own = subject.text().contains("(1)") || subject.text().contains("1 yours");
    subject.command(if own { "vote 2" } else { "vote 1" }).see("Enter go on");
    std::thread::sleep(Duration::from_millis(500));
    let put_away = Instant::now();
    subject.press(ENTER).see("How well did this card fit").command("rate 3");
    subject.see("Enter offer");
    let at_most = put_away.elapsed().as_secs_f64();
    let all = rows(&export(&tavern, "--script pilot --csv").0);
    let rating = all.iter().find(|row| row["phase"] == "rate").unwrap();
    assert!(rating["seconds"].parse::<f64>().unwrap() <= at_most, "{rating:?}");
    assert_eq!(rating["rating"], "3");
    assert_blind(&String::from_utf8_lossy(&subject.client.output));
}

#[test]
fn an_export_tells_a_stand_in_from_the_person() {
    let tavern = Tavern::start();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| tavern.program(&Who::keyed(name)));
    let code = ann.host("pig goal=20");
    bob.send(&format!("join {code}")).expect("table");
    let first = ann.send("add easy").send("start").expect("prompt");
    bob.send("resign").told("A bot plays the seat out");
    ann.answer(&first, "roll").play_out();
    let all = rows(&export(&tavern, &format!("{code} --csv")).0);
    for (name, by) in [("ann", "person"), ("bob", "stand-in")] {
        let mut theirs = columns(&all, ("name", name), &["by"]);
        theirs.dedup();
        assert_eq!(theirs, [by]);
    }
}
