//! The binary, with a home of its own.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use super::{Client, Connection, Program, Screen, Who};

pub struct Tavern {
    home: tempfile::TempDir,
    child: Option<Child>,
    pub address: SocketAddr,
    /// What it printed on starting.
    pub opening: Vec<String>,
}

/// Ends a server when its test does.
pub struct Stopped(pub Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// The binary, with an empty environment. It downloads nothing.
pub fn tavern(home: &Path) -> Command {
    at_home(Command::new(env!("CARGO_BIN_EXE_tavern")), home)
}

/// [`tavern`] under a `ulimit`, such as `-n 64`.
pub fn tavern_under(limit: &str, home: &Path) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!(r#"ulimit {limit} && exec "$0" "$@""#)]);
    shell.arg(env!("CARGO_BIN_EXE_tavern"));
    at_home(shell, home)
}

fn at_home(mut command: Command, home: &Path) -> Command {
    command.env_clear().env("HF_HUB_OFFLINE", "1").arg("--home").arg(home);
    // Without this, Windows opens no socket.
    command.envs(std::env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
    command
}

impl Tavern {
    /// With a seed, and no pauses.
    pub fn start() -> Self {
        Self::with("")
    }

    /// `settings` are lines of `tavern.toml`. They may set the seed or the pace.
    pub fn with(settings: &str) -> Self {
        let mut tavern = Self::closed(settings);
        tavern.open();
        tavern
    }

    /// A home, with no server yet.
    pub fn closed(settings: &str) -> Self {
        let (home, address) = (tempfile::tempdir().unwrap(), ([127, 0, 0, 1], 0).into());
        let usual =
            ["seed = 1\n", "pace = 0\n"].into_iter().filter(|line| !settings.contains(&line[..6]));
        let tavern = Self { home, child: None, address, opening: Vec::new() };
        tavern.write("tavern.toml", String::from_iter(usual) + settings);
        tavern
    }

    pub fn open(&mut self) {
        self.open_by(tavern(self.home()));
    }

    /// `command` is [`tavern`], with more flags or inside a shell.
    pub fn open_by(&mut self, mut command: Command) {
        let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
        command.args(["--listen", "127.0.0.1:0"]).stdin(Stdio::null()).stderr(log);
        let child = self.child.insert(command.stdout(Stdio::piped()).spawn().unwrap());
        // The opening lines are written at once, so they are read at once.
        let mut output = BufReader::new(child.stdout.take().unwrap());
        self.opening = output.fill_buf().unwrap().lines().map(Result::unwrap).collect();
        let address = self.opening.first().and_then(|line| line.strip_prefix("listening on "));
        self.address = address.unwrap_or_else(|| panic!("{}", self.log())).parse().unwrap();
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.kill();
            child.wait().unwrap();
        }
    }

    pub fn restart(&mut self) {
        self.kill();
        self.open();
    }

    /// Sends a signal such as `TERM`, and returns the exit code.
    pub fn stop_with(&mut self, signal: &str) -> Option<i32> {
        let kill = format!("kill -{signal} {}", self.pid());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.child.take().unwrap().wait().unwrap().code()
    }

    pub fn pid(&self) -> u32 {
        self.child.as_ref().unwrap().id()
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.home().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), contents).unwrap();
    }

    /// Waits for a line of the log that holds `text`, since the log is written in its own time.
    #[track_caller]
    pub fn logged(&self, text: &str) -> String {
        super::eventually(|| self.log().lines().find(|line| line.contains(text)).map(String::from))
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.path("log")).unwrap()
    }

    /// Runs a command such as `export` on this home.
    pub fn command(&self, words: &[&str]) -> Output {
        tavern(self.home()).args(words).output().unwrap()
    }

    /// The number that a query of the database gives.
    pub fn count(&self, sql: &str) -> i64 {
        let flags = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
        let db = rusqlite::Connection::open_with_flags(self.path("tavern.db"), flags).unwrap();
        db.query_row(sql, [], |row| row.get(0)).unwrap()
    }

    /// `ssh HOST COMMAND`, with no terminal.
    pub fn ssh(&self, who: &Who, command: &str) -> Client {
        Connection::to(self.address).log_in(who).session(command, None)
    }

    /// The exit status and all output of a command that is given `input`.
    pub fn run(&self, who: &Who, command: &str, input: &str) -> (u32, String) {
        let mut client = self.ssh(who, command);
        client.send(input);
        client.end_input();
        (client.exit_status().unwrap(), client.text())
    }

    pub fn program(&self, who: &Who) -> Program {
        Program::greeted(self.ssh(who, "json"))
    }

    /// `ssh -t HOST COMMAND`, at 80x24.
    pub fn screen(&self, who: &Who, command: &str) -> Screen {
        self.screen_of((80, 24), who, command)
    }

    pub fn screen_of(&self, size: (u16, u16), who: &Who, command: &str) -> Screen {
        let connection = Connection::to(self.address).log_in(who);
        Screen::new(connection.session(command, Some(("xterm-256color", size))), size)
    }
}

impl Drop for Tavern {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!(
                "The server's log:\n{}",
                std::fs::read_to_string(self.path("log")).unwrap_or_default()
            );
        }
    }
}
