//! A server in a process of its own, and what the kernel says that it uses.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::Result;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Floor,
    Baseline,
    Tavern,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Floor, Self::Baseline, Self::Tavern];

    pub fn name(self) -> &'static str {
        ["floor", "baseline", "tavern"][self as usize]
    }
}

pub struct Server {
    pub kind: Kind,
    pub address: SocketAddr,
    process: Process,
    home: TempDir,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Nanoseconds on a CPU so far, by thread.
pub struct CpuClock(HashMap<PathBuf, u64>);

impl Server {
    /// `flags` are the tavern's.
    pub fn start(kind: Kind, flags: &[&str]) -> Result<Self> {
        // Not in /tmp, which may be in memory, where a commit costs nothing.
        Self::start_in(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?, kind, flags)
    }

    /// Returns once it listens.
    pub fn start_in(home: TempDir, kind: Kind, flags: &[&str]) -> Result<Self> {
        let (program, words) = match kind {
            Kind::Tavern => (
                env!("CARGO_BIN_EXE_tavern").into(),
                [&["--listen", "127.0.0.1:0"], flags].concat(),
            ),
            _ => (std::env::current_exe()?, vec!["--serve", kind.name()]),
        };
        let (mut command, log) = (Command::new(program), home.path().join("log"));
        command.env_clear().args(words).arg("--home").arg(home.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&log)?);
        let (mut process, mut line) = (Process(command.spawn()?), String::new());
        BufReader::new(process.0.stdout.as_mut().ok_or("no output")?).read_line(&mut line)?;
        let Some(address) = line.trim().strip_prefix("listening on ") else {
            let why = fs::read_to_string(log)?;
            return Err(format!("the {} did not start: {why}", kind.name()).into());
        };
        Ok(Self { kind, address: address.parse()?, process, home })
    }

    pub fn stop(self) -> TempDir {
        self.home
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Resident kibibytes, without the program's own file.
    pub fn memory(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
        Ok(line.ok_or("/proc gives no RssAnon")?.trim_end_matches("kB").trim().parse()?)
    }

    /// From `schedstat`, since `stat` counts in steps of 10 ms.
    pub fn cpu_clock(&self) -> Result<CpuClock> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process.0.id()))?;
        let times = threads.filter_map(|thread| {
            let path = thread.ok()?.path().join("schedstat");
            let nanos = fs::read_to_string(&path).ok()?.split(' ').next()?.parse().ok()?;
            Some((path, nanos))
        });
        let times = HashMap::from_iter(times);
        if times.is_empty() { Err("/proc gives no schedstat".into()) } else { Ok(CpuClock(times)) }
    }

    pub fn cpu_since(&self, CpuClock(then): &CpuClock) -> Result<Duration> {
        let now = self.cpu_clock()?.0;
        let spent = now.iter().map(|(thread, nanos)| nanos - then.get(thread).unwrap_or(&0));
        Ok(Duration::from_nanos(spent.sum()))
    }
}
