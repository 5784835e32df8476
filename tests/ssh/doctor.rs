//! `tavern doctor`. Every run of it here also shows that it has changed nothing.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::Write;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use serde_json::Value;

use crate::harness::*;
use crate::studies::pilot;

/// Settings under which a port on loopback is no fault.
const TUNNEL: &str = "public_address = '203.0.113.7'\n[limits]\nexempt_loopback = false";
const ANY_PORT: [&str; 2] = ["--listen", "127.0.0.1:0"];

#[derive(Debug)]
struct Checks(Vec<Value>);

impl Checks {
    fn of(home: &Tavern, flags: &[&str]) -> Self {
        Self::by(tavern(home.home()), home.home(), flags)
    }

    fn by(command: Command, folder: &Path, flags: &[&str]) -> Self {
        Self::sparing(command, folder, flags, &[])
    }

    /// A running server writes to these in its own time, and to the last also when it is probed.
    fn while_serving(home: &Tavern, flags: &[&str]) -> Self {
        Self::sparing(tavern(home.home()), home.home(), flags, &["tavern.db-wal", "tavern.db-shm"])
    }

    fn sparing(mut command: Command, folder: &Path, flags: &[&str], may_change: &[&str]) -> Self {
        let before = contents(folder);
        let output = command.args(["doctor", "--json"]).args(flags).output().unwrap();
        let after = contents(folder);
        for path in before.keys().chain(after.keys()) {
            let is_spared = may_change.iter().any(|name| path.ends_with(name));
            assert!(is_spared || before.get(path) == after.get(path), "{path:?} has changed");
        }
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let checks = Self(report["checks"].as_array().unwrap().clone());
        assert_eq!(
            output.status.code(),
            Some(i32::from(!checks.faults().is_empty())),
            "{checks:#?}"
        );
        checks
    }

    fn faults(&self) -> Vec<&str> {
        let failed = self.0.iter().filter(|check| check["ok"] == false);
        failed.map(|check| check["name"].as_str().unwrap()).collect()
    }

    #[track_caller]
    fn says(&self, name: &str, level: &str, text: &str) -> &Self {
        let mut named = self.0.iter().filter(|c| c["name"] == name && c["level"] == level);
        assert!(named.any(|c| c["text"].as_str().unwrap().contains(text)), "{text}: {self:#?}");
        self
    }
}

/// Everything below a folder, with its time of change. A server adds to its log in its own time.
fn contents(path: &Path) -> BTreeMap<PathBuf, (SystemTime, Vec<u8>)> {
    let below = fs::read_dir(path).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut all =
        BTreeMap::from_iter(below.filter(|p| !p.ends_with("log")).flat_map(|p| contents(&p)));
    let changed = path.metadata().unwrap().modified().unwrap();
    all.insert(path.into(), (changed, fs::read(path).unwrap_or_default()));
    all
}

fn web_address(tavern: &Tavern) -> &str {
    tavern.opening[4].strip_prefix("web on ").unwrap()
}

#[test]
fn a_home_that_is_not_there_yet_is_not_made() {
    let parent = tempfile::tempdir().unwrap();
    let checks = Checks::by(tavern(&parent.path().join("new/home")), parent.path(), &ANY_PORT);
    checks.says("home", "fine", "made at the first start").says("outside", "unknown", "router");
    checks.says("listen", "fault", "loopback").says("public_address", "fault", "not set");
    assert_eq!(checks.faults(), ["listen", "web", "public_address"]);
}

#[test]
fn a_sound_home_passes_while_it_serves_after_a_crash_and_when_closed() {
    let mut home = Tavern::with(TUNNEL);
    home.run(&Who::keyed("ann"), "plain", "quit");
    let checks = Checks::while_serving(&home, &ANY_PORT);
    checks.says("listen", "fine", &format!("running, and serves {}", home.address));
    checks.says("web", "fine", web_address(&home)).says("database", "fine", "sound");
    assert!(checks.faults().is_empty(), "{checks:#?}");
    Checks::while_serving(&home, &["--listen", "127.0.0.1:0", "--web", "off"])
        .says("web", "warning", "Restart");

    home.kill();
    assert!(Checks::of(&home, &ANY_PORT).says("database", "fine", "sound").faults().is_empty());
    home.open();
    home.stop_with("TERM");
    assert!(!home.path("tavern.db-wal").exists());
    assert!(Checks::of(&home, &ANY_PORT).says("database", "fine", "sound").faults().is_empty());
    let plain = home.command(&["doctor", "--listen", "127.0.0.1:0"]);
    assert!(String::from_utf8(plain.stdout).unwrap().contains("Nothing was found"));
}

#[test]
fn a_stranger_on_the_port_is_named() {
    let (home, other) = (Tavern::closed(TUNNEL), Tavern::start());
    Checks::of(&home, &["--listen", &other.address.to_string(), "--web", web_address(&other)])
        .says("listen", "fault", "another tavern")
        .says("web", "fault", "already in use");

    let sshd = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, greeter) = (sshd.local_addr().unwrap().to_string(), sshd.try_clone().unwrap());
    std::thread::spawn(move || greeter.accept()?.0.write_all(b"SSH-2.0-Open\x1bSSH\r\n"));
    Checks::of(&home, &["--listen", &address, "--web", "off"]).says(
        "listen",
        "fault",
        "SSH-2.0-OpenSSH",
    );
}

#[test]
fn every_fault_is_named_in_one_run() {
    let mut home = Tavern::start();
    home.stop_with("TERM");
    // No resolver asks anybody about a name with an empty label.
    let settings = "mtod = 'hi'\nentry = 'members'\nstake = -1\npublic_address = 'inn..example'\n\
                    proxy_listen = '127.0.0.1:0'\nweb = 'off'";
    home.write("tavern.toml", settings);
    home.write("keys/members", "# friends\nssh-ed25519 AAAA ann");
    home.write("keys/admins", format!("expiry-time=\"20200101\" {}", Who::keyed("a").public_key()));
    home.write("keys/ssh_host_ecdsa_key", "half a key");
    for (file, mode) in [("keys/ssh_host_ed25519_key", 0o644), ("keys/admins", 0o666)] {
        fs::set_permissions(home.path(file), Permissions::from_mode(mode)).unwrap();
    }
    let mut database = fs::read(home.path("tavern.db")).unwrap();
    database[3 * 4096..6 * 4096].fill(7);
    home.write("tavern.db", database);

    Checks::by(tavern_under("-n 64", home.home()), home.home(), &ANY_PORT)
        .says("settings", "fault", "line 1 (mtod")
        .says("settings", "fault", "line 3 (stake")
        .says("database", "fault", "damaged")
        .says("descriptors", "fault", "Only 64 files")
        .says("host keys", "fault", "chmod 600")
        .says("host keys", "fault", "ecdsa_key is damaged")
        .says("members", "fault", "members, line 2: not a public key")
        .says("members", "fault", "has no keys")
        .says("members", "fault", "chmod go-w")
        .says("members", "warning", "admins, line 1: its expiry-time")
        .says("proxy_listen", "fault", "trusted_proxies")
        .says("public_address", "fault", "does not resolve");
}

#[test]
fn an_older_database_is_checked_and_not_upgraded_and_lost_keys_are_missed() {
    let parent = Tavern::closed("");
    let name = "a home? 100% #1";
    parent.write(&format!("{name}/tavern.db"), include_bytes!("../fixtures/format-1.db"));
    Checks::by(tavern(&parent.path(name)), parent.home(), &ANY_PORT)
        .says("database", "fine", "older format")
        .says("host keys", "warning", "impostor");
}

#[test]
fn an_address_that_friends_cannot_use_is_named() {
    for (setting, value, level, text) in [
        ("public_address", "192.168.1.7:22", "warning", "private"),
        ("public_address", "localhost", "fault", "their own machine"),
        ("public_url", "https://[2001:db8::7]:8443", "fine", "public"),
        ("public_url", "https://203.0.113.7", "warning", "trusted_proxies"),
    ] {
        let home = Tavern::closed(&format!("{setting} = '{value}'"));
        Checks::of(&home, &ANY_PORT).says(setting, level, text);
    }
}

#[test]
fn decks_scripts_and_the_model_are_checked_for_the_games_that_are_open() {
    let home = Tavern::closed(TUNNEL);
    home.write_photos("scans", 24);
    home.write("scripts/pilot.toml", pilot());
    let checks = Checks::of(&home, &ANY_PORT);
    checks.says("dixit", "fine", "decks/scans has 24 cards").says(
        "dixit",
        "warning",
        "decks/scans",
    );
    checks.says("dixit", "fine", "pilot.toml can be played");
    checks.says("dixit", "warning", "model is not here");
    assert!(checks.faults().is_empty(), "{checks:#?}");

    home.write("decks/scans/7.jpg", "half a picture");
    home.write("scripts/typo.toml", "rounds = three");
    Checks::of(&home, &ANY_PORT).says("dixit", "fault", "7.jpg").says(
        "dixit",
        "fault",
        "typo.toml, line 1",
    );
    home.write("tavern.toml", format!("games = ['pig']\n{TUNNEL}"));
    assert!(Checks::of(&home, &ANY_PORT).faults().is_empty());
}
