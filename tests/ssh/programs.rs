//! Visitors' own bots.

use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn a_program_is_marked_added_like_a_bot_and_ranked_apart() {
    let tavern = Tavern::start();
    assert_eq!(tavern.program(&Who::keyless("gus")).refused_as("program on"), "forbidden");
    let key = Who::keyed("robo");
    tavern.program(&key).send("program on").told("marked as a program");
    let [mut ann, mut robo] = [Who::keyed("ann"), key].map(|who| tavern.program(&who));
    assert_eq!(robo.hello["program"], true);
    assert_eq!(robo.refused_as("program perhaps"), "illegal");
    ann.send("who").told("robo (program), in the common room");

    let code = ann.host("pig");
    ann.send("add robo").send("start").told("waits for robo (program)");
    assert_eq!(robo.expect("challenge")["code"], code);
    assert_eq!(robo.send(&format!("join {code}")).expect("table")["programs"], json!([1]));
    ann.expect("prompt");
    robo.send("say beep");
    assert_eq!(ann.expect("chat")["program"], true);
    ann.send("resign").expect("result");
    ann.send("history").told("against robo (program)");

    let board = ann.send("leaderboard pig").told("Pig, programs:\n1. robo (program)");
    let row = |at: usize| ["name", "program"].map(|field| &board["data"]["pig"][at][field]);
    assert_eq!(json!([row(0), row(1)]), json!([["ann", false], ["robo", true]]));
    robo.send("program off").told("not marked");
    ann.until(|line| line["programs"] == json!([]));
}

#[test]
fn a_program_that_declines_frees_its_seat_and_the_table_stays() {
    let tavern = Tavern::start();
    let [mut ann, mut robo] = ["ann", "robo"].map(|name| tavern.program(&Who::keyed(name)));
    let code = ann.host("pig");
    assert_eq!(ann.refused_as("add robo"), "unknown", "a person is challenged, not added");
    robo.send("program on").catch_up();
    assert_eq!(ann.send("add robo").refused_as("add robo"), "illegal");
    robo.send(&format!("decline {code}")).told("declined");
    assert_eq!(ann.expect("table")["seats"], json!(["ann"]));
}

fn ssh_options(tavern: &Tavern, name: &str) -> Vec<String> {
    let usual = "-Fnone -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oBatchMode=yes \
                 -oIdentitiesOnly=yes -oLogLevel=QUIET";
    let (key, port) = (tavern.path(name), tavern.address.port());
    let own = [format!("-i{}", key.display()), format!("-p{port}"), format!("{name}@127.0.0.1")];
    usual.split(' ').map(String::from).chain(own).collect()
}

/// `docs/bot.py --wait`, with a key of its own.
struct Waiting(Child);

impl Waiting {
    fn new(tavern: &Tavern, name: &str) -> Self {
        let key = tavern.path(name);
        let mut keygen = Command::new("ssh-keygen");
        assert!(
            keygen.args(["-qt", "ed25519", "-N", "", "-f"]).arg(&key).status().unwrap().success()
        );
        let mut python = Command::new("python3");
        python
            .args(["-c", include_str!("../../docs/bot.py"), "--wait"])
            .args(ssh_options(tavern, name));
        Self(python.stdout(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
#[ignore = "needs python3 and OpenSSH's ssh"]
fn two_of_the_manuals_bots_sit_at_one_table_and_come_back_after_a_drop() {
    let tavern = Tavern::start();
    let _bots = ["robo", "tin"].map(|name| Waiting::new(&tavern, name));
    let mut ann = tavern.program(&Who::keyed("ann"));
    let is_program = |traveler: &&Value| traveler["program"] == true;
    eventually(|| {
        let who = ann.catch_up().last("info");
        let programs = who["data"]["travelers"].as_array()?.iter().filter(is_program).count();
        (programs == 2).then_some(())
    });
    ann.send("challenge robo pig").told("robo (program) declines");
    ann.host("swindlestones dice=2");
    let prompt = ann.send("add robo").send("add tin").send("start").expect("prompt");
    assert_eq!(ann.last("table")["programs"], json!([1, 2]));

    // A second connection with the same key closes the first.
    for name in ["robo", "tin"] {
        let mut ssh = Command::new("ssh");
        ssh.args(ssh_options(&tavern, name)).arg("json").stdin(Stdio::null());
        assert!(ssh.output().unwrap().status.success());
    }
    assert_eq!(ann.answer(&prompt, "bid 1 copper").play_out()["called_off"], false);
}
