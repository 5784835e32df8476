//! The host's side: starting, keys, settings, members, admins and the arena.

use std::io::{BufRead, BufReader};
use std::process::{Output, Stdio};

use serde_json::Value;

use crate::harness::*;

#[track_caller]
fn complaint(output: Output) -> String {
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && said.lines().count() == 1, "{said}");
    said
}

#[test]
fn host_keys_are_made_private_reused_and_never_overwritten() {
    let mut tavern = Tavern::start();
    let first = tavern.opening.clone();
    assert!(
        first[1].contains("SHA256:")
            && first[2].contains("ssh 127.0.0.1 -p")
            && first[3].contains("ssh guest@")
    );
    #[cfg(unix)]
    for file in [
        "keys/ssh_host_ed25519_key",
        "keys/ssh_host_ecdsa_key",
        "keys/ssh_host_rsa_key",
        "tavern.db",
    ] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(
            tavern.path(file).metadata().unwrap().permissions().mode() & 0o777,
            0o600,
            "{file}"
        );
    }
    tavern.write("keys/ssh_host_rsa_key", "few clients need this one");
    tavern.restart();
    tavern.logged("ssh_host_rsa_key is damaged");
    assert_eq!(tavern.opening[1], first[1]);
    std::fs::remove_file(tavern.path("keys/ssh_host_rsa_key")).unwrap();
    tavern.kill();
    for damage in ["", "half a key"] {
        tavern.write("keys/ssh_host_ed25519_key", damage);
        assert!(
            complaint(tavern.command(&["--listen", "127.0.0.1:0"]))
                .contains("ssh_host_ed25519_key is damaged")
        );
        assert_eq!(
            std::fs::read_to_string(tavern.path("keys/ssh_host_ed25519_key")).unwrap(),
            damage
        );
    }
}

#[test]
fn a_flag_beats_the_environment_which_beats_the_file() {
    let taken = [(); 3].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let [file, environment, flag] = taken.each_ref().map(|socket| socket.local_addr().unwrap());
    let home = Tavern::closed(&format!("listen = '{file}'"));
    let mut command = tavern(home.home());
    let in_use =
        |address: std::net::SocketAddr| format!("Port {} is already in use", address.port());
    assert!(complaint(command.output().unwrap()).contains(&in_use(file)));
    assert!(
        complaint(command.env("TAVERN_LISTEN", environment.to_string()).output().unwrap())
            .contains(&in_use(environment))
    );
    assert!(
        complaint(command.args(["serve", "--listen", &flag.to_string()]).output().unwrap())
            .contains(&in_use(flag))
    );
}

#[test]
fn the_printed_settings_serve_and_a_wrong_one_is_named() {
    let mut tavern = Tavern::closed("");
    tavern.write("tavern.toml", tavern.command(&["config"]).stdout);
    tavern.open();
    tavern.write("tavern.toml", "\u{feff}# mine\r\n\r\nmotto = 'Hi'\r\n");
    assert!(
        complaint(tavern.command(&["--listen", "127.0.0.1:0"])).contains("line 3 (motto = 'Hi')")
    );
}

#[test]
fn the_name_the_message_and_the_open_games_are_the_hosts() {
    let tavern = Tavern::with("name = 'The Green Pig'\nmotd = 'Quiz on Friday'\ngames = ['pig']");
    let (_, text) = tavern.run(&Who::keyless("ann"), "plain", "play swindlestones");
    for wanted in [
        "The Green Pig.",
        "Quiz on Friday",
        "The game is Pig",
        "Have you played before?",
        "The games are pig.",
    ] {
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn a_closed_tavern_follows_its_file_of_members_and_stays_closed_without_one() {
    let (tavern, ann) = (Tavern::with("entry = 'members'"), Who::keyed("ann"));
    let enters = |who: &Who| {
        ["plain", "leaderboard"].map(|command| tavern.run(who, command, "").0) == [0, 0]
    };
    assert!(!enters(&ann) && tavern.run(&Who::keyless("guest"), "", "").1.contains("for members"));
    tavern.write(
        "keys/members",
        format!(
            "\u{feff}# friends\r\n\r\nno-pty,command=\"a b\" {} ann@home\r\n",
            ann.public_key()
        ),
    );
    assert!(enters(&ann) && !enters(&Who::keyed("bob")) && !enters(&Who::keyless("guest")));
    tavern.write("keys/members", format!("# {}", ann.public_key()));
    assert!(!enters(&ann));
    std::fs::remove_file(tavern.path("keys/members")).unwrap();
    std::fs::create_dir(tavern.path("keys/members")).unwrap();
    assert!(!enters(&ann) && !enters(&Who::keyless("guest")));
}

#[test]
fn members_get_in_however_their_file_was_saved() {
    let (tavern, ann, bob) = (Tavern::with("entry = 'members'"), Who::keyed("a"), Who::keyed("b"));
    let (a, b) = (ann.public_key(), bob.public_key());
    let (head, tail) = b.split(' ').nth(1).unwrap().split_at(64);
    let putty = format!(
        "---- BEGIN SSH2 PUBLIC KEY ----\r\nComment: \"bob\"\r\n{head}\r\n{tail}\r\n\
         ---- END SSH2 PUBLIC KEY ----\r\n{a}"
    );
    for file in [
        format!("{a}\r{b}\r").into_bytes(),
        format!("\u{feff}{a}\r\n\u{feff}{b}\r\n").into(),
        format!("\u{feff}{a}\r\n{b}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [a.as_bytes(), b" Ren\xe9\n# caf\xe9\n", b.as_bytes(), " “bob”".as_bytes()].concat(),
        putty.into(),
    ] {
        tavern.write("keys/members", &file);
        let statuses = [&ann, &bob].map(|who| tavern.run(who, "leaderboard", "").0);
        assert_eq!(statuses, [0, 0], "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_restriction_on_a_key_is_enforced_or_else_refuses_it_and_the_log_says_why() {
    let (tavern, host) = (Tavern::with("entry = 'members'"), Who::keyed("host"));
    for (options, refusal) in [
        (r#"from="127.0.0.0/8",expiry-time="29990101""#, None),
        (r#"from="192.0.2.1""#, Some("from= does not allow")),
        (r#"from="localhost""#, Some("from= takes addresses")),
        (r#"no-pty,expiry-time="20200101""#, Some("expiry-time has passed")),
        ("cert-authority", Some("cannot enforce cert-authority")),
    ] {
        tavern.write("keys/admins", format!("# mine\n{options} {}", host.public_key()));
        for command in ["admin who", "leaderboard"] {
            assert_eq!(tavern.run(&host, command, "").0 == 0, refusal.is_none(), "{options}");
        }
        assert!(refusal.is_none_or(|why| tavern.logged(why).contains("admins, line 2")));
    }
}

#[test]
fn the_web_port_is_printed_can_be_off_and_is_named_if_it_is_taken() {
    let tavern = Tavern::start();
    let address = tavern.opening[4].strip_prefix("web on ").unwrap();
    assert!(tavern.opening[5].ends_with(&format!("http://{address}/")));
    assert_eq!(Tavern::with("web = 'off'").opening.len(), 4);
    let second = Tavern::closed("").command(&["--listen", "127.0.0.1:0", "--web", address]);
    assert!(complaint(second).contains("--web off"));
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn a_log_that_nobody_reads_holds_up_no_visitor_and_no_closing() {
    let (home, host) = (Tavern::closed(""), Who::keyed("host"));
    home.write("keys/admins", host.public_key());
    let mut command = tavern(home.home());
    command.args(["--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = Stopped(command.spawn().unwrap());
    let first = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = first.strip_prefix("listening on ").unwrap().parse().unwrap();
    let connection = Connection::to(address).log_in(&host);
    // Each is logged whole, and together they are three times what a pipe holds.
    for _ in 0..200 {
        let mut admin = connection.session(&format!("admin announce {}", "a".repeat(1000)), None);
        assert_eq!(admin.exit_status(), Some(0));
    }
    Program::greeted(connection.session("json", None)).send("play pig goal=10").play_out();
    let kill = format!("kill {}", server.0.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(eventually(|| server.0.try_wait().unwrap()).success());
}

#[test]
fn an_admin_sees_announces_kicks_bans_and_unbans() {
    let (mut tavern, host, who) = (Tavern::start(), Who::keyed("host"), Who::keyed("bob"));
    assert_eq!(tavern.run(&host, "admin who", "").0, 1);
    tavern.write("keys/admins", host.public_key());
    assert_eq!(
        [&who, &Who::keyless("guest")].map(|who| tavern.run(who, "admin who", "").0),
        [1, 1]
    );
    let admin = |tavern: &Tavern, words: &str| {
        let (status, text) = tavern.run(&host, &format!("admin {words}"), "");
        assert_eq!(status, 0, "{text}");
        text
    };
    let mut bob = tavern.program(&who);
    assert!(admin(&tavern, "who").contains("bob"));
    admin(&tavern, "announce Last orders");
    bob.told("Last orders");
    admin(&tavern, "kick BOB");
    assert_eq!(bob.client.exit_status(), Some(1));

    let mut bob = tavern.program(&who);
    admin(&tavern, "ban bob");
    bob.told("barred");
    tavern.restart();
    assert_eq!(
        [&who.as_user("other"), &Who::keyed("friend")].map(|who| tavern.run(who, "plain", "").0),
        [1, 0]
    );
    admin(&tavern, "unban bob");
    let _bob = tavern.program(&who);
    admin(&tavern, "ban bob --address");
    assert_eq!(tavern.run(&Who::keyless("guest"), "plain", "").0, 1);
    admin(&tavern, "unban bob");
    assert_eq!(tavern.run(&Who::keyless("guest"), "plain", "").0, 0);
}

#[test]
fn logs_can_be_json_with_a_span_for_each_visit_and_table() {
    let tavern = Tavern::with("log = 'json'");
    tavern.run(&Who::keyless("ann"), "plain", "play pig\nresign\nquit");
    tavern.logged("Safe road.");
    tavern.logged("a game ends");
    let lines: Vec<Value> =
        tavern.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let find =
        |message: &str| lines.iter().find(|line| line["fields"]["message"] == message).unwrap();
    assert!(
        find("came in")["span"]["traveler"] == "ann"
            && find("left")["fields"]["why"] == "Safe road."
    );
    assert!(
        find("a game ends")["span"]["code"].is_string()
            && find("a game ends")["fields"]["why"] == "resigned"
    );
}

#[test]
fn a_table_is_exported_by_its_old_code_and_its_new_one() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    let old = ann.host("pig goal=10");
    ann.send("add easy").send("start").play_out();
    let new = ann.send("recode").until(|line| line["type"] == "table" && line["code"] != *old);
    ann.send("start").play_out();
    for code in [&old, new["code"].as_str().unwrap()] {
        for (words, number) in [(&["export", code][..], 2), (&["export", code, "--game", "1"], 1)] {
            let export: Value = serde_json::from_slice(&tavern.command(words).stdout).unwrap();
            assert_eq!(export["number"], number);
        }
    }
}

#[test]
fn after_game_days_a_game_has_its_result_and_says_that_its_moves_are_gone() {
    let (mut tavern, who) = (Tavern::with("[limits]\ngame_days = 1"), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    let code = ann.send("play pig goal=10").expect("table")["code"].as_str().unwrap().to_owned();
    let result = ann.play_out();
    tavern.kill();
    let db = rusqlite::Connection::open(tavern.path("tavern.db")).unwrap();
    db.execute("UPDATE games SET ended = ended - 2 * 86400", []).unwrap();
    tavern.open();
    tavern.logged("cleared old games");
    let export: Value = serde_json::from_slice(&tavern.command(&["export", &code]).stdout).unwrap();
    assert_eq!(export["winners"], result["winners"]);
    assert!(complaint(tavern.command(&["export", &code, "--csv"])).contains("game_days"));
    assert!(tavern.program(&who).refused("replay").contains("only the result"));
}

#[test]
fn the_arena_repeats_for_a_seed_and_classic_beats_easy_and_random() {
    let home = Tavern::closed("");
    let arena = |rival: &str| {
        home.command(&[
            "arena",
            "swindlestones",
            "classic",
            rival,
            "--games",
            "600",
            "--seed",
            "3",
            "--json",
        ])
        .stdout
    };
    let rate = |json: Vec<u8>| {
        serde_json::from_slice::<Value>(&json).unwrap()["bots"][0]["win_rate"].as_f64().unwrap()
    };
    assert_eq!(arena("easy"), arena("easy"));
    assert!(rate(arena("easy")) >= 0.6 && rate(arena("random")) >= 0.9);
    assert!(complaint(home.command(&["arena", "pig", "wizard", "easy"])).contains("medium"));
}

#[test]
fn it_tells_its_version_and_completes_its_commands() {
    let said =
        |words: &[&str]| String::from_utf8(Tavern::closed("").command(words).stdout).unwrap();
    assert_eq!(said(&["--version"]), concat!("tavern ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(said(&["completions", "bash"]).contains("--model-dir"));
}
