//! The clients that people really use. On Debian: openssh-client, putty-tools, dropbear-bin and
//! python3-paramiko. Each runs in a folder of its own, and never sees the user's keys or agent.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use russh::keys::PrivateKey;
use serde_json::{Value, json};

use crate::harness::*;

struct Clients {
    tavern: Tavern,
    folder: tempfile::TempDir,
    port: u16,
}

impl Clients {
    fn new() -> Self {
        let (tavern, folder) = (Tavern::start(), tempfile::tempdir().unwrap());
        let port = tavern.address.port();
        let known = ["ed25519", "ecdsa", "rsa"].map(|kind| {
            let key = std::fs::read(tavern.path(&format!("keys/ssh_host_{kind}_key"))).unwrap();
            let key = PrivateKey::from_openssh(key).unwrap().public_key().to_openssh().unwrap();
            format!("[127.0.0.1]:{port} {key}\n")
        });
        std::fs::write(folder.path().join("known"), known.concat()).unwrap();
        let config = format!(
            "HostName 127.0.0.1\nPort {port}\nUser ann\nIdentityFile none\nIdentityAgent none\n\
             UserKnownHostsFile known\nGlobalKnownHostsFile none\nStrictHostKeyChecking yes\n"
        );
        std::fs::write(folder.path().join("config"), config).unwrap();
        Self { tavern, folder, port }
    }

    /// A program and its arguments, which is ended if it hangs.
    fn command(&self, words: &str) -> Command {
        let mut command = Command::new("timeout");
        command.arg(PATIENCE.as_secs().to_string()).args(words.split_whitespace());
        command.env_clear().env("PATH", env!("PATH")).env("HOME", self.folder.path());
        command.current_dir(self.folder.path()).env("SSH_AUTH_SOCK", "agent");
        command
    }

    fn spawn(mut command: Command) -> Child {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }

    #[track_caller]
    fn run(&self, words: &str) {
        let output = self.command(words).output().unwrap();
        assert!(output.status.success(), "{words}: {output:?}");
    }

    fn make_key(&self, file: &str, kind: &str) {
        let mut keygen = self.command(&format!("ssh-keygen -q -t {kind} -f {file} -N"));
        assert!(keygen.arg("").status().unwrap().success());
    }

    /// Plays a game to its end through a command that asks for `json`. Returns the hello.
    #[track_caller]
    fn play(&self, command: Command) -> Value {
        let (what, mut client) = (format!("{command:?}"), Self::spawn(command));
        let mut input = client.stdin.take().unwrap();
        let mut say = |words: &Value| writeln!(input, "{}", json!({ "do": words })).unwrap();
        let mut lines = BufReader::new(client.stdout.take().unwrap()).lines();
        let mut next = || -> Value {
            serde_json::from_str(&lines.next().expect(&what).unwrap()).expect(&what)
        };
        let hello = next();
        say(&json!("play swindlestones dice=3"));
        loop {
            let line = next();
            match line["type"].as_str().unwrap() {
                "prompt" => say(line["moves"].as_array().unwrap().last().unwrap()),
                "result" => break,
                kind => assert_ne!(kind, "error", "{line}"),
            }
        }
        drop(input);
        assert!(client.wait().unwrap().success(), "{what}");
        hello
    }

    #[track_caller]
    fn plays_as_guest(&self, words: &str) -> bool {
        self.play(self.command(words))["guest"] == true
    }

    /// Through a command that asks for a terminal.
    #[track_caller]
    fn sees_a_screen_and_leaves(&self, words: &str) {
        let mut command = self.command(words);
        command.env("TERM", "xterm");
        let (mut client, mut terminal) = (Self::spawn(command), vt100::Parser::default());
        let mut output = BufReader::new(client.stdout.take().unwrap()).bytes();
        while !terminal.screen().contents().contains("100 coins") {
            terminal.process(&[output.next().expect(words).unwrap()]);
        }
        assert!(terminal.screen().alternate_screen());
        client.stdin.as_ref().unwrap().write_all(b"\x03").unwrap();
        terminal.process(&Vec::from_iter(output.map(Result::unwrap)));
        assert!(client.wait().unwrap().success() && !terminal.screen().alternate_screen());
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_plays_without_a_key() {
    let clients = Clients::new();
    for words in [
        "tavern",
        "-o BatchMode=yes guest@tavern",
        "-C tavern",
        "-o HostKeyAlgorithms=rsa-sha2-256 tavern",
        "-C -o RekeyLimit=1K tavern",
        "-o HostKeyAlgorithms=ecdsa-sha2-nistp256 -o KexAlgorithms=ecdh-sha2-nistp256 tavern",
    ] {
        assert!(clients.plays_as_guest(&format!("ssh -F config {words} json")));
    }
    clients.sees_a_screen_and_leaves("ssh -F config -C -tt tavern");
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_plays_with_each_kind_of_key_and_not_with_half_of_one() {
    let clients = Clients::new();
    for kind in ["ed25519", "ecdsa", "rsa"] {
        clients.make_key(kind, kind);
        let words = format!("ssh -F config -o BatchMode=yes -i {kind} tavern json");
        assert!(!clients.plays_as_guest(&words));
    }
    std::fs::remove_file(clients.folder.path().join("ed25519")).unwrap();
    assert!(clients.plays_as_guest("ssh -F config -i ed25519.pub tavern json"));
}

#[test]
#[ignore = "needs OpenSSH"]
fn an_agent_with_eight_keys_is_the_same_traveler_each_time() {
    let clients = Clients::new();
    let socket = clients.folder.path().join("agent");
    let mut agent =
        Clients::spawn(clients.command(&format!("ssh-agent -D -a {}", socket.display())));
    eventually(|| clients.command("ssh-add -D").output().unwrap().status.success().then_some(()));
    for number in 1..=8 {
        clients.make_key(&format!("key{number}"), "ed25519");
        clients.run(&format!("ssh-add key{number}"));
    }
    let visit =
        || clients.play(clients.command("ssh -F config -o IdentityAgent=agent tavern json"));
    let (first, second) = (visit(), visit());
    assert_eq!((&first["name"], &second["name"]), (&json!("ann"), &json!("ann")));
    assert!(second["guest"] == false && second["coins"] != first["coins"]);
    // Not `Child::kill`, which would end `timeout` and leave the agent.
    Command::new("sh").args(["-c", &format!("kill {}", agent.id())]).status().unwrap();
    agent.wait().unwrap();
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_is_refused_files_and_forwarding_at_once() {
    let (clients, ours) = (Clients::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (ours, file) = (ours.local_addr().unwrap(), clients.tavern.path("tavern.toml"));
    let file = file.display();
    for (words, told) in [
        ("sftp -F config tavern".into(), "This is a tavern"),
        (format!("scp -F config tavern:{file} copy"), "This is a tavern"),
        (format!("scp -F config -O tavern:{file} copy"), "This is a tavern"),
        (format!("ssh -F config -W {ours} tavern"), "administratively prohibited"),
        (format!("ssh -F config -N -o ExitOnForwardFailure=yes -R {ours}:{ours} tavern"), "failed"),
        ("ssh -F config tavern ls".into(), "This is a tavern"),
    ] {
        let output = clients.command(&words).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && complaint.contains(told), "{words}: {output:?}");
    }
    assert!(!clients.folder.path().join("copy").exists());
}

#[test]
#[ignore = "needs PuTTY"]
fn plink_plays() {
    let clients = Clients::new();
    let fingerprint = clients.tavern.opening[1].strip_prefix("host key ").unwrap();
    let plink =
        format!("plink -batch -noagent -noshare -hostkey {fingerprint} -P {}", clients.port);
    clients.make_key("key", "ed25519");
    clients.run("puttygen key -o key.ppk");
    assert!(clients.plays_as_guest(&format!("{plink} ann@127.0.0.1 json")));
    assert!(!clients.plays_as_guest(&format!("{plink} -C -i key.ppk ann@127.0.0.1 json")));
    clients.sees_a_screen_and_leaves(&format!("{plink} -t ann@127.0.0.1"));
}

#[test]
#[ignore = "needs Dropbear"]
fn dbclient_plays() {
    let clients = Clients::new();
    // Twice -y keeps it from any file of known hosts.
    let dbclient = format!("dbclient -y -y -p {}", clients.port);
    clients.run("dropbearkey -t ecdsa -f key");
    assert!(clients.plays_as_guest(&format!("{dbclient} ann@127.0.0.1 json")));
    assert!(!clients.plays_as_guest(&format!("{dbclient} -i key ann@127.0.0.1 json")));
}

#[test]
#[ignore = "needs paramiko"]
fn paramiko_plays() {
    let clients = Clients::new();
    std::fs::write(clients.folder.path().join("client.py"), include_str!("paramiko_client.py"))
        .unwrap();
    let paramiko = format!("/usr/bin/python3 client.py {} ann", clients.port);
    clients.make_key("key", "rsa");
    assert!(clients.plays_as_guest(&paramiko));
    assert!(!clients.plays_as_guest(&format!("{paramiko} key")));
}

#[test]
#[ignore = "needs paramiko"]
fn paramikos_second_attempt_to_log_in_is_answered_with_the_reason() {
    let clients = Clients::new();
    std::fs::write(clients.folder.path().join("client.py"), include_str!("paramiko_twice.py"))
        .unwrap();
    let output =
        clients.command(&format!("/usr/bin/python3 client.py {}", clients.port)).output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(log.contains("one attempt to log in") && output.status.code() == Some(1), "{log}");
}

#[test]
#[ignore = "needs OpenSSH, and takes 35 seconds"]
fn openssh_gets_in_after_a_passphrase_that_took_longer_than_a_keepalive() {
    let clients = Clients::new();
    clients.run("ssh-keygen -q -t ed25519 -f key -N secret");
    let typist = clients.folder.path().join("typist");
    std::fs::write(&typist, "#!/bin/sh\nsleep 33\necho secret\n").unwrap();
    clients.run("chmod +x typist");
    let mut ssh = clients.command("ssh -F config -i key tavern json");
    ssh.env("SSH_ASKPASS", typist).env("SSH_ASKPASS_REQUIRE", "force");
    assert_eq!(clients.play(ssh)["guest"], false);
}
