//! Erasing a traveler: what goes, what stays for the others, and what is left on the disk.

use std::path::Path;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::*;
use crate::studies::{begin, invite, pilot, play_through};

/// In each name that is erased here, and in nothing else that a tavern stores.
const MARK: &str = "quill";

fn holds_mark(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).to_lowercase().contains(MARK)
}

fn packed_steps_hold_mark(database: &Path) -> bool {
    let db = Connection::open(database).unwrap();
    let mut pages = db.prepare("SELECT steps FROM step_pages").unwrap();
    let mut pages = pages.query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap();
    pages.any(|page| {
        holds_mark(&miniz_oxide::inflate::decompress_to_vec_zlib(&page.unwrap()).unwrap())
    })
}

/// Those of the database, its log and a new backup in which the name stands.
fn files_with_mark(tavern: &Tavern) -> Vec<&'static str> {
    let backup = tavern.path("backup");
    assert!(tavern.command(&["backup", backup.to_str().unwrap()]).status.success());
    let mut files = vec!["tavern.db", "tavern.db-wal", "backup"];
    files.retain(|file| holds_mark(&std::fs::read(tavern.path(file)).unwrap_or_default()));
    files.extend(packed_steps_hold_mark(&backup).then_some("the backup's packed steps"));
    std::fs::remove_file(backup).unwrap();
    files
}

#[track_caller]
fn assert_no_trace(tavern: &Tavern) {
    assert_eq!(files_with_mark(tavern), [""; 0]);
}

#[track_caller]
fn erase(mut program: Program) {
    program.send("erase me now").told("You are erased");
    assert_eq!(program.client.exit_status(), Some(0));
}

fn with_admin(tavern: &Tavern) -> impl Fn(&Tavern, &str) -> (u32, String) + use<> {
    let host = Who::keyed("host");
    tavern.write("keys/admins", host.public_key());
    move |tavern, words| tavern.run(&host, &format!("admin {words}"), "")
}

/// The first is the table's host. Returns the table's code.
fn gather(people: &mut [&mut Program], game: &str) -> String {
    let code = people[0].host(game);
    for friend in &mut people[1..] {
        friend.send(&format!("join {code}")).until(|line| line["code"] == code);
    }
    code
}

fn export(tavern: &Tavern, code: &str) -> Value {
    assert!(tavern.command(&["export", code, "--csv"]).status.success());
    serde_json::from_slice(&tavern.command(&["export", code]).stdout).unwrap()
}

#[test]
fn all_that_is_a_travelers_own_goes_and_their_name_is_free() {
    let (tavern, who) = (Tavern::start(), Who::keyed("Old Quill"));
    let [mut quill, mut ann] = [&who, &Who::keyed("ann")].map(|who| tavern.program(who));
    quill.send("play swindlestones dice=1").play_out();
    quill.send("name Zed Quill").send("play pig stake=25").expect("prompt");
    quill.send("leave").send("night").expect("prompt");
    let pass = quill.send("pass").until(|line| line["data"]["pass"].is_string())["data"].take();
    ann.send("mute zed quill").told("You will not hear");
    assert!(files_with_mark(&tavern).contains(&"the backup's packed steps"));

    let preview = quill.send("erase me").told("erase me now")["data"].take();
    assert_eq!([&preview["keys"], &preview["passes"], &preview["solo_games"]], [1, 1, 2]);
    assert_eq!([quill.refused_as("erase ann"), quill.refused_as("erase")], ["illegal"; 2]);
    erase(quill);
    assert_eq!(ann.refused("unmute nobody"), "You have muted nobody.");
    ann.send("display bell=off").told("bell=off");
    assert_no_trace(&tavern);
    for table in ["games", "tables", "steps", "step_pages", "passes", "standings", "nights"] {
        assert_eq!(tavern.count(&format!("SELECT count(*) FROM {table}")), 0, "{table}");
    }
    assert_eq!(tavern.run(&Who::keyless(pass["pass"].as_str().unwrap()), "json", "").0, 1);
    let back = tavern.program(&who.as_user("newcomer"));
    assert_eq!((&back.hello["name"], &back.hello["coins"]), (&json!("newcomer"), &json!(100)));
    ann.send("name Zed Quill").told("You are now Zed Quill");
}

#[test]
fn a_finished_game_stays_whole_for_the_other_under_no_name() {
    let tavern = Tavern::start();
    let [mut ann, mut quill] = ["ann", "Old Quill"].map(|name| tavern.program(&Who::keyed(name)));
    let code = gather(&mut [&mut quill, &mut ann], "buckshot");
    quill.send("start");
    ann.expect("event");
    let shoot = |person: &mut Program, whom: &str| loop {
        match person.turn() {
            prompt if prompt["type"] == "prompt" => {
                person.answer(&prompt, &format!("shoot {whom}"))
            }
            _ => break,
        };
    };
    std::thread::scope(|scope| {
        scope.spawn(|| shoot(&mut ann, "old-quill"));
        shoot(&mut quill, "ann");
    });
    let before = export(&tavern, &code).to_string();
    assert!(before.contains("shoot old-quill"));

    quill.send("name Zed Quill").told("You are now");
    erase(quill);
    assert_no_trace(&tavern);
    let renamed = before.replace("Old Quill", "Someone").replace("old-quill", "someone");
    assert_eq!(export(&tavern, &code).to_string(), renamed);
    let table = ann.catch_up().last("table");
    assert_eq!((&table["host"], &table["seats"]), (&json!("ann"), &json!(["ann"])));
    let review = ann.send("review").expect("review");
    assert!(review.to_string().contains("shoot someone"), "{review}");
    let replay = ann.send("replay").told("Replay").to_string();
    assert!(replay.contains("Someone: ") && !holds_mark(replay.as_bytes()), "{replay}");
}

#[test]
fn a_duel_under_way_is_won_by_the_other_even_if_the_tavern_is_closed() {
    let (mut tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let [mut ann, mut quill] = [&who, &Who::keyless("Zed Quill")].map(|who| tavern.program(who));
    let code = gather(&mut [&mut ann, &mut quill], "swindlestones");
    ann.send("start").expect("prompt");
    let refused = tavern.command(&["erase", "Zed Quill"]);
    assert!(!refused.status.success());
    assert!(String::from_utf8_lossy(&refused.stderr).contains(r#"admin erase "Zed Quill""#));

    tavern.kill();
    assert_eq!(tavern.command(&["erase", "zed", "quill"]).stdout, b"Zed Quill is erased.\n");
    assert_no_trace(&tavern);
    let again = tavern.command(&["erase", "Zed Quill"]);
    assert!(String::from_utf8_lossy(&again.stderr).starts_with("Nothing is stored"), "{again:?}");
    assert_eq!(export(&tavern, &code)["winners"], json!([0]));
    tavern.open();
    assert_eq!(tavern.program(&who).hello["coins"], 105);
}

#[test]
fn a_game_of_three_goes_on_with_a_bot_in_the_seat_and_replays_after_a_restart() {
    let (mut tavern, who) = (Tavern::start(), ["ann", "bob", "Zed Quill"].map(Who::keyed));
    let [mut ann, mut bob, mut quill] = who.each_ref().map(|who| tavern.program(who));
    let code = gather(&mut [&mut ann, &mut bob, &mut quill], "buckshot rules=double");
    ann.send("start").expect("prompt");
    ann.send("shoot zed-quill").catch_up();
    assert_eq!(quill.send("erase me").told("You resign")["data"]["under_way"], 1);
    erase(quill);
    ann.until(|line| line["seats"] == json!(["ann", "bob", "someone"]));
    assert_no_trace(&tavern);

    tavern.restart();
    let [mut ann, mut bob] = [&who[0], &who[1]].map(|who| tavern.program(who));
    Program::play_out_together([&mut ann, &mut bob]);
    let record = export(&tavern, &code);
    assert_eq!(record["decisions"][0]["move"], "shoot someone");
    assert_eq!(record["seats"][2]["won"], false);
    assert_no_trace(&tavern);
}

#[test]
fn a_name_is_taken_out_of_a_clue_and_the_round_goes_on() {
    let (mut tavern, who) = (Tavern::start(), ["ann", "bob", "Quill"].map(Who::keyed));
    let [mut ann, mut bob, mut quill] = who.each_ref().map(|who| tavern.program(who));
    gather(&mut [&mut ann, &mut bob, &mut quill], "dixit seconds=300");
    ann.send("start").expect("prompt");
    ann.send("tell 1 quill's long way home");
    quill.expect("prompt");
    quill.send("offer 1").catch_up();
    erase(quill);
    bob.until(|line| line["view"]["clue"] == "X's long way home");
    ann.send("say still here");
    bob.expect("chat");

    tavern.restart();
    assert_eq!(tavern.program(&who[1]).expect("prompt")["view"]["clue"], "X's long way home");
    assert_no_trace(&tavern);
}

/// A tavern with the manual's study, of photographs.
fn laboratory() -> Tavern {
    let tavern = Tavern::start();
    tavern.write_photos("scans", 24);
    tavern.write("scripts/pilot.toml", pilot());
    tavern
}

/// Every run of the study, as a sheet. Its JSON is searched too.
#[track_caller]
fn sheet_without_mark(tavern: &Tavern) -> String {
    let [sheet, json] = [&["--csv"][..], &[]]
        .map(|form| tavern.command(&[&["export", "--script", "pilot"], form].concat()));
    for output in [&sheet, &json] {
        assert!(output.status.success(), "{output:?}");
        assert!(!holds_mark(&output.stdout) && !holds_mark(&output.stderr), "{output:?}");
    }
    String::from_utf8(sheet.stdout).unwrap()
}

#[test]
fn a_subjects_answers_stay_in_the_sheet_under_no_name() {
    let tavern = laboratory();
    let (admin, mut ann) = (with_admin(&tavern), tavern.program(&Who::keyed("ann")));
    let (mut first, _) = begin(&tavern, &mut ann, "Quill");
    play_through(&mut ann, &mut first, "Quill at sea");
    let before = tavern.command(&["export", "--script", "pilot", "--csv"]).stdout;
    erase(first);
    assert_no_trace(&tavern);
    let before = String::from_utf8(before).unwrap().replace("Quill at", "X at");
    assert_eq!(sheet_without_mark(&tavern), before.replace("Quill", "Someone"));

    let (mut second, _) = begin(&tavern, &mut ann, "Quill 2");
    second.expect("prompt");
    second.send("agree").expect("prompt");
    assert_eq!(admin(&tavern, "erase quill 2"), (0, "quill 2 is erased.\n".into()));
    assert_no_trace(&tavern);
    assert!(sheet_without_mark(&tavern).contains("under-way"));
}

#[test]
fn a_blind_study_ends_with_its_researcher_whether_they_play_or_look_on() {
    for (seat, bots, outcome) in [("host", 1, "resigned"), ("bot", 2, "called-off")] {
        let tavern = laboratory();
        tavern.write("scripts/pilot.toml", pilot().replace("\"host\"", &format!("'{seat}'")));
        let mut quill = tavern.program(&Who::keyed("Dr Quill"));
        quill.host("dixit script=pilot");
        for _ in 0..bots {
            quill.send("add easy");
        }
        let mut subject = tavern.program(&invite(&mut quill, "S01"));
        quill.until(|line| line["study"]["subjects"][0]["state"] == "here");
        quill.send("start");
        subject.expect("prompt");
        subject.send("agree").expect("prompt");
        erase(quill);
        subject.told("has left the tavern for good");
        assert!(!json!(subject.heard).to_string().contains("stupid"));
        assert_eq!(tavern.count("SELECT count(*) FROM tables"), 0);
        assert_no_trace(&tavern);
        let sheet = sheet_without_mark(&tavern);
        assert!(sheet.contains("S01,agree") && sheet.contains(outcome), "{sheet}");
    }
}

#[test]
fn challenges_and_invitations_are_withdrawn() {
    let tavern = Tavern::start();
    let [mut ann, mut bob, mut cy] = ["ann", "bob", "cy"].map(|it| tavern.program(&Who::keyed(it)));
    cy.host("pig");
    cy.send("invite Quill").catch_up();
    let mut quill = tavern.program(&Who::keyed("Quill"));
    ann.send("challenge quill pig").catch_up();
    quill.send("challenge bob pig slow").catch_up();
    bob.expect("challenge");
    erase(quill);
    ann.told("declines");
    bob.send("turns").told("Nobody is waiting");
    assert_eq!(cy.catch_up().last("table")["seats"], json!(["cy"]));
    assert_eq!(tavern.count("SELECT count(*) FROM tables"), 1);
    assert_no_trace(&tavern);
}

#[test]
fn a_watcher_cannot_bring_back_the_player_of_a_table_that_was_not_stored() {
    let tavern = Tavern::start();
    let [mut ann, mut quill] = ["ann", "Quill"].map(|name| tavern.program(&Who::keyed(name)));
    let code = quill.send("play pig").expect("table")["code"].take();
    ann.send(&format!("watch {}", code.as_str().unwrap())).expect("table");
    quill.send("resign").expect("result");
    erase(quill);
    ann.told("has left the tavern for good");
    assert_eq!(ann.refused_as(&format!("join {}", code.as_str().unwrap())), "unknown");
    assert_no_trace(&tavern);
}

#[test]
fn an_admin_erases_one_who_is_in_and_a_banned_key_stays_banned() {
    let (mut tavern, banned) = (Tavern::start(), Who::keyed("Bad Quill"));
    let admin = with_admin(&tavern);
    let mut guest = tavern.ssh(&Who::keyless("Quill"), "plain");
    guest.send("play pig\n");
    guest.expect("You are a guest");
    assert_eq!(tavern.run(&banned, "admin erase Quill", "").0, 1);
    assert_eq!(admin(&tavern, "erase quill"), (0, "Quill is erased.\n".into()));
    guest.exit_status();
    assert!(guest.text().ends_with("The host has erased you from this tavern.\n"));
    assert_eq!(admin(&tavern, "erase quill").0, 1);

    let _in = tavern.program(&banned);
    admin(&tavern, "ban bad quill --address");
    let (_, done) = admin(&tavern, "erase bad quill");
    let unban = done.trim().split_once("admin ").unwrap().1;
    assert_no_trace(&tavern);
    assert_eq!(
        tavern.count("SELECT count(*) FROM keys JOIN travelers ON id = traveler WHERE banned"),
        1
    );
    tavern.restart();
    assert!(tavern.run(&banned, "plain", "").1.contains("barred"));
    assert_eq!(admin(&tavern, unban).0, 0);
    assert_eq!(tavern.run(&banned, "plain", "").0, 0);
}

#[test]
fn the_host_erases_the_name_of_a_guest_who_was_forgotten_long_ago() {
    let mut tavern = Tavern::start();
    let [mut ann, mut quill] =
        [Who::keyed("ann"), Who::keyless("Quill")].map(|who| tavern.program(&who));
    gather(&mut [&mut ann, &mut quill], "pig");
    ann.send("mute quill").send("start").send("resign").expect("result");
    quill.send("leave").catch_up();
    tavern.kill();
    let forget = "PRAGMA foreign_keys = ON; DELETE FROM travelers WHERE guest";
    Connection::open(tavern.path("tavern.db")).unwrap().execute_batch(forget).unwrap();
    assert!(tavern.command(&["erase", "quill"]).status.success());
    assert_no_trace(&tavern);
}

#[test]
fn a_claim_gives_no_right_to_erase_the_guest() {
    let tavern = Tavern::start();
    let [mut ann, mut bo] = [Who::keyed("ann"), Who::keyless("bo")].map(|who| tavern.program(&who));
    let code = gather(&mut [&mut ann, &mut bo], "pig");
    drop(bo);
    let mut stranger = tavern.program(&Who::keyless(&code));
    stranger.until(|line| line["claimable"] == json!(["bo"]));
    stranger.send("claim bo").catch_up();
    ann.send("allow bo").catch_up();
    assert_eq!(stranger.catch_up().refused_as("erase me now"), "forbidden");
}

#[test]
fn the_screen_asks_first_and_other_screens_drop_what_was_said() {
    let tavern = Tavern::start();
    let [mut ann, mut quill] = ["ann", "Quill"].map(|name| {
        let who = Who::keyed(name);
        tavern.run(&who, "plain", "");
        tavern.screen(&who, "")
    });
    ann.see("Your corner");
    quill.see("Your corner").command("say my secret");
    ann.see("my secret");
    quill.with_mouse().click("Your corner").click("Erase me").see("the name Quill, 1 key");
    quill.press(ENTER).until(|shown| !shown.contains("for good"));
    quill.click("Erase me").see("for good").press(DOWN).see("cannot be undone").press(ENTER);
    assert_eq!(quill.closed(), Some(0));
    assert!(quill.is_restored() && quill.text().contains("You are erased"));
    ann.until(|shown| !shown.contains("my secret") && !shown.contains("Quill"));
    assert_no_trace(&tavern);
}

#[test]
fn the_database_is_rewritten_only_for_somebody_who_was_in_it() {
    let tavern = Tavern::start();
    // Rewriting it raises this.
    let version = || tavern.count("PRAGMA schema_version");
    let before = version();
    erase(tavern.program(&Who::keyless("quill")));
    assert_eq!(version(), before);
    erase(tavern.program(&Who::keyed("quill")));
    assert!(version() > before);
}
