//! A database of each released format opens whole, and so does the rest of a home.
//!
//! Each database holds a traveler, Ann, with a finished game and an unfinished one of every game of its
//! release. A fixture is never made again: it stands for what hosts have on their disks.

use include_dir::{Dir, include_dir};
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, EcdsaCurve, HashAlg, PrivateKey};
use serde_json::{Value, json};

use crate::harness::*;

/// The file, Ann's pass, her coins, and how many games there were.
const FORMATS: &[(&[u8], &str, i64, usize)] = &[
    (include_bytes!("../fixtures/format-1.db"), "10z9-6mrp-nbmp-b5ft", 75, 5),
    (FORMAT_2, "c82v-bz7j-pr2s-edxr", 75, 5),
    (FORMAT_3, "x067-2dmp-j5na-xfk3", 75, 5),
];
const FORMAT_2: &[u8] = include_bytes!("../fixtures/format-2.db");
const FORMAT_3: &[u8] = include_bytes!("../fixtures/format-3.db");

#[test]
fn a_database_of_each_format_opens_whole() {
    for &(file, pass, coins, games) in FORMATS {
        let mut tavern = Tavern::closed("");
        tavern.write("tavern.db", file);
        tavern.open();
        let mut ann = tavern.program(&Who::keyless(pass));
        assert_eq!((&ann.hello["name"], &ann.hello["coins"]), (&json!("Ann"), &json!(coins)));
        ann.send("display").told("bell=off");
        let mut rows = |words: &str, title: &str, field: &str| -> Vec<Value> {
            let rows = ann.send(words).told(title)["data"][field].as_array().unwrap().clone();
            assert_eq!(rows.len(), games, "{words}");
            rows
        };
        rows("stats", "The figures", "standings");
        let (finished, unfinished) =
            (rows("history", "finished games", "games"), rows("tables", "Yours", "yours"));
        for game in finished {
            ann.send(&format!("review {}", game["number"])).expect("review");
            let replay = ann.send(&format!("replay {}", game["number"])).told("Replay");
            assert!(!replay.to_string().contains("cannot be read"));
            assert!(
                tavern
                    .command(&["export", game["code"].as_str().unwrap(), "--csv"])
                    .status
                    .success()
            );
        }
        for table in unfinished {
            ann.send(&format!("join {}", table["code"].as_str().unwrap())).play_out();
        }
    }
}

#[test]
fn a_room_and_a_night_of_format_2_go_on() {
    let mut tavern = Tavern::closed("");
    tavern.write("tavern.db", FORMAT_2);
    tavern.open();
    let table = tavern.program(&Who::keyless("b09z-82vs-tatn-h9wr")).expect("table");
    assert_eq!((&table["tally"], &table["seats"]), (&json!({ "bo": 1 }), &json!(["bo", "di"])));
    let mut cy = tavern.program(&Who::keyless("vax3-3byk-t1ej-ga5b"));
    cy.expect("prompt");
    assert_eq!(cy.send("resign").expect("night")["candles"], 1);
}

#[test]
fn a_study_of_format_3_goes_on_with_its_photographs_though_its_files_are_gone() {
    let mut tavern = Tavern::closed("");
    tavern.write("tavern.db", FORMAT_3);
    tavern.open();
    let [mut bo, mut subject] = ["v56h-20ep-nm1q-ag45", "ptr3-dhz8-8h4f-jt6g"]
        .map(|pass| tavern.program(&Who::keyless(pass)));
    Program::play_out_together([&mut bo, &mut subject]);
    let sheet = tavern.command(&["export", "--script", "pilot", "--csv"]).stdout;
    let sheet = String::from_utf8(sheet).unwrap();
    for wanted in ["S01,agree", "Bo,offer 2", "S01,rate 7", "S01,easy,finished"] {
        assert!(sheet.contains(wanted), "{wanted}: {sheet}");
    }
    assert_eq!(
        tavern.count("SELECT count(*) FROM game_pictures JOIN pictures ON id = picture"),
        24
    );
}

/// As release 0.1.0 left it when it was killed, with the last move still in the log. Ann is an admin,
/// Bo a guest and Cy banned. It lacks only the host keys, since no private key is committed.
static HOME_1: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/home-1");
const PASS_OF_BO: &str = "5v7q-yw0b-9maj-84rt";

fn files_in<'a>(folder: &Dir<'a>) -> Vec<(String, &'a [u8])> {
    let own = folder.files().map(|file| (file.path().display().to_string(), file.contents()));
    own.chain(folder.dirs().flat_map(files_in)).collect()
}

fn home_1() -> Tavern {
    let tavern = Tavern::closed("");
    files_in(&HOME_1).into_iter().for_each(|(path, contents)| tavern.write(&path, contents));
    tavern
}

#[test]
fn a_home_of_format_1_keeps_its_keys_settings_admins_and_bans() {
    let mut tavern = home_1();
    let ecdsa = Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 };
    let keys =
        [Algorithm::Ed25519, ecdsa].map(|it| PrivateKey::random(&mut rand::rng(), it).unwrap());
    for (key, kind) in keys.iter().zip(["ed25519", "ecdsa"]) {
        let path = tavern.path(&format!("keys/ssh_host_{kind}_key"));
        key.write_openssh_file(&path, LineEnding::LF).unwrap();
    }
    tavern.open();
    assert_eq!(tavern.opening[1], format!("host key {}", keys[0].fingerprint(HashAlg::Sha256)));
    assert_eq!(tavern.opening[2], "friends type: ssh tavern.example.org -p 2222");
    for (path, contents) in files_in(&HOME_1).iter().filter(|(path, _)| !path.contains(".db")) {
        assert_eq!(std::fs::read(tavern.path(path)).unwrap(), *contents, "{path}");
    }
    let (ann, cy) = (Who::seeded("anybody", 1), Who::seeded("anybody", 2));
    let greeting = tavern.run(&ann, "plain", "").1;
    assert!(greeting.starts_with("The Drowned Rat. You are Ann, with 107 coins"), "{greeting}");
    assert!(tavern.run(&cy, "plain", "").1.contains("barred"));
    assert_eq!(tavern.run(&ann, "admin unban Cy", "").0, 0);
    assert_eq!(tavern.program(&cy).hello["name"], "Cy");
}

#[test]
fn two_friends_finish_the_games_of_a_home_of_format_1_and_its_deck_and_script_deal_as_before() {
    let mut tavern = home_1();
    tavern.open();
    let [mut ann, mut bo] =
        [Who::seeded("Ann", 1), Who::keyless(PASS_OF_BO)].map(|who| tavern.program(&who));
    let [result, _] = Program::play_out_together([&mut ann, &mut bo]);
    assert_eq!(result["gain"].as_i64().unwrap().abs(), 7);
    let dice = tavern.command(&["export", "gentle-ladybug-maple", "--csv"]).stdout;
    assert!(String::from_utf8(dice).unwrap().lines().nth(1).unwrap().contains("Ann,bid 1 gold"));
    // Buckshot, whose moves name a player; Dixit with the home's deck; and a study by its script.
    for code in ["rusty-rhino-mug", "merry-zebra-gate", "plump-trout-biscuit"] {
        for person in [&mut ann, &mut bo] {
            person.send(&format!("join {code}")).until(|line| line["code"] == code);
        }
        assert_eq!(Program::play_out_together([&mut ann, &mut bo])[0]["called_off"], false);
        assert!(tavern.command(&["export", code, "--csv"]).status.success());
    }

    let code = ann.catch_up().host("dixit script=pilot");
    bo.send(&format!("join {code}")).until(|line| line["code"] == code);
    let hand = ann.send("add easy").send("start").expect("prompt")["view"]["hand"].take();
    let ids = Vec::from_iter(hand.as_array().unwrap().iter().map(|card| &card["id"]));
    assert_eq!(ids, ["17", "18", "19", "2", "20", "21"]);
}

#[test]
fn a_traveler_is_erased_from_a_home_of_format_1() {
    let tavern = home_1();
    assert_eq!(tavern.command(&["erase", "Bo"]).stdout, b"Bo is erased.\n");
    // Only the Dixit of three goes on, since a bot can play Bo's seat out.
    assert_eq!(tavern.count("SELECT count(*) FROM games WHERE ended IS NULL"), 1);
    assert_eq!(tavern.count("SELECT count(*) FROM seats WHERE name = 'Someone' AND resigned"), 4);
    let record =
        String::from_utf8(tavern.command(&["export", "cuddly-tuna-riddle"]).stdout).unwrap();
    assert!(record.contains("shoot someone") && !record.contains("shoot bo"), "{record}");
}
