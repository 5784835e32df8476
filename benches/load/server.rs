//! A server in a process of its own, and what the kernel says that it uses.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::Result;
use crate::client::Doors;

/// The tavern to measure, if not the one that Cargo has built.
pub static TAVERN: OnceLock<PathBuf> = OnceLock::new();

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
    pub doors: Doors,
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

/// By thread, the nanoseconds that it has run so far, and those that it has waited for a CPU.
pub struct CpuClock(HashMap<PathBuf, [u64; 2]>);

impl Server {
    /// `flags` are the tavern's.
    pub fn start(kind: Kind, flags: &[&str]) -> Result<Self> {
        Self::start_in(Self::new_home()?, kind, flags)
    }

    /// Not in /tmp, which may be in memory, where a commit costs nothing.
    pub fn new_home() -> Result<TempDir> {
        Ok(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?)
    }

    pub fn start_in(home: TempDir, kind: Kind, flags: &[&str]) -> Result<Self> {
        let mut command = Command::new(match kind {
            Kind::Tavern => tavern_program(),
            _ => std::env::current_exe()?,
        });
        command.args(flags);
        Self::run(command, home, kind)
    }

    /// Runs a command that names the server's program, and returns once that listens.
    pub fn run(mut command: Command, home: TempDir, kind: Kind) -> Result<Self> {
        command.args(match kind {
            Kind::Tavern => ["--listen", "127.0.0.1:0"],
            _ => ["--serve", kind.name()],
        });
        let log = home.path().join("log");
        // No language model is fetched, so bots that would use it match words.
        command.env_clear().env("HF_HUB_OFFLINE", "1").arg("--home").arg(home.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&log)?);
        let program = command.get_program().display().to_string();
        let child = command.spawn().map_err(|fault| format!("cannot run {program}: {fault}"))?;
        let mut process = Process(child);
        let output = BufReader::new(process.0.stdout.as_mut().ok_or("no output")?);
        let mut lines = output.lines().map_while(std::io::Result::ok);
        let mut address = |prefix| lines.find_map(|line| line.strip_prefix(prefix)?.parse().ok());
        let Some((ssh, web)) = address("listening on ").zip(address("web on ")) else {
            let why = fs::read_to_string(log)?;
            return Err(format!("the {} did not start: {why}", kind.name()).into());
        };
        Ok(Self { kind, doors: Doors { ssh, web }, process, home })
    }

    /// The end of its log, to go with a failure.
    pub fn last_words(&self) -> String {
        let log = fs::read_to_string(self.home().join("log")).unwrap_or_default();
        let lines = Vec::from_iter(log.lines());
        lines[lines.len().saturating_sub(30)..].join("\n")
    }

    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    pub fn stop(self) -> TempDir {
        self.home
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Resident kibibytes, without the program's own file.
    pub fn memory(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
        Ok(line.ok_or("/proc gives no RssAnon")?.trim_end_matches("kB").trim().parse()?)
    }

    /// From `schedstat`, since `stat` counts in steps of 10 ms.
    pub fn cpu_clock(&self) -> Result<CpuClock> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.id()))?;
        let times = threads.filter_map(|thread| {
            let path = thread.ok()?.path().join("schedstat");
            let text = fs::read_to_string(&path).ok()?;
            let mut numbers = text.split(' ').map(|number| number.parse().ok());
            Some((path, [numbers.next()??, numbers.next()??]))
        });
        let times = HashMap::from_iter(times);
        if times.is_empty() { Err("/proc gives no schedstat".into()) } else { Ok(CpuClock(times)) }
    }

    pub fn cpu_since(&self, then: &CpuClock) -> Result<Duration> {
        Ok(self.ran_and_waited(then)?[0])
    }

    /// Waits until it has next to nothing to do: until its pictures are encoded, for instance.
    pub async fn settle(&self) -> Result<()> {
        const WATCH: Duration = Duration::from_millis(100);
        const AT_MOST: Duration = Duration::from_secs(120);
        let begun = Instant::now();
        while begun.elapsed() < AT_MOST {
            let clock = self.cpu_clock()?;
            tokio::time::sleep(WATCH).await;
            if self.ran_and_waited(&clock)?.iter().sum::<Duration>() < WATCH / 4 {
                return Ok(());
            }
        }
        Err(format!("the {} does not come to rest", self.kind.name()).into())
    }

    fn ran_and_waited(&self, CpuClock(then): &CpuClock) -> Result<[Duration; 2]> {
        let now = self.cpu_clock()?.0;
        Ok([0, 1].map(|which| {
            let before = |thread| then.get(thread).map_or(0, |nanos| nanos[which]);
            let spent = now.iter().map(|(thread, nanos)| nanos[which] - before(thread));
            Duration::from_nanos(spent.sum())
        }))
    }
}

pub fn tavern_program() -> PathBuf {
    TAVERN.get_or_init(|| env!("CARGO_BIN_EXE_tavern").into()).clone()
}
