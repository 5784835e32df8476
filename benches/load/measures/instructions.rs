//! Instructions for a key and for a whole frame, counted by callgrind in the real server. They
//! repeat on a noisy machine, and leave out what the kernel does.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use tavern::catalog::GAMES;
use tavern::term::Key;

use crate::Result;
use crate::client::Session;
use crate::crowd::seating::seat;
use crate::mix::{Activity, DEVICES, Role};
use crate::report::Report;
use crate::server::{Kind, Server, tavern_program};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/callgrind");
/// Whole rounds of two arrows, and of a line of chat.
const KEYS: usize = 18;
const FRAMES: usize = 3;
/// The silence that ends an answer, from a server that runs some fifty times slower.
const SILENCE: Duration = Duration::from_millis(30);

pub async fn measure(report: &mut Report) -> Result<()> {
    eprintln!("Counting instructions");
    fs::create_dir_all(FOLDER)?;
    let (home, mut command) = (Server::new_home()?, Command::new("valgrind"));
    command.args(["--tool=callgrind", "--instr-atstart=no"]);
    command.arg(format!("--vgdb-prefix={}", home.path().join("vgdb").display()));
    command.arg(format!("--callgrind-out-file={}", home.path().join("counts").display()));
    command.arg(tavern_program());
    let mut callgrind = Callgrind { tavern: Server::run(command, home, Kind::Tavern)?, dumps: 0 };

    let mut visitors = Vec::new();
    for role in roles() {
        let mut session = seat(&callgrind.tavern, role).await?;
        for beat in 0..2 {
            callgrind.tavern.settle().await?;
            session.drain(SILENCE).await?;
            answer(&mut session, &role.keys(beat)).await?;
        }
        visitors.push((role, session));
    }
    callgrind.tell(&["instrumentation", "on"]).await?;
    while let Some((role, session)) = visitors.last_mut() {
        let keys = (2..2 + KEYS).map(|beat| role.keys(beat)).collect();
        callgrind.count(&format!("{role}_key"), session, keys, report).await?;
        // A page has no key that repaints it.
        if !role.device.is_web() {
            let repaints = vec![vec![Key::Ctrl('l')]; FRAMES];
            callgrind.count(&format!("{role}_frame"), session, repaints, report).await?;
        }
        visitors.pop();
    }
    report.note(format!(
        "For callgrind_annotate, {FOLDER} has a file for each count: of {KEYS} keys, or {FRAMES} frames."
    ));
    Ok(())
}

/// Every place on every device. Those in the common room come first and leave last, so that
/// they alone are there by the time that they are counted.
fn roles() -> Vec<Role> {
    let elsewhere = [Activity::Browsing, Activity::Chatting].map(|activity| (activity, &GAMES[0]));
    let places = elsewhere.into_iter().chain(GAMES.iter().map(|game| (Activity::Choosing, game)));
    let roles = places
        .flat_map(|(activity, game)| DEVICES.map(|(device, _)| Role { activity, game, device }));
    roles.filter(|role| role.activity != Activity::Chatting || !role.device.is_web()).collect()
}

/// Returns the bytes of the answer.
async fn answer(session: &mut Session, keys: &[Key]) -> Result<usize> {
    session.press(keys).await?;
    Ok(session.packet().await?.len() + session.drain(SILENCE).await?)
}

struct Callgrind {
    tavern: Server,
    dumps: usize,
}

impl Callgrind {
    /// Reports the mean instructions and bytes of these presses, and keeps callgrind's file.
    async fn count(
        &mut self,
        name: &str,
        session: &mut Session,
        presses: Vec<Vec<Key>>,
        report: &mut Report,
    ) -> Result<()> {
        self.tavern.settle().await?;
        session.drain(SILENCE).await?;
        self.tell(&["zero"]).await?;
        let mut bytes = 0;
        for keys in &presses {
            bytes += answer(session, keys).await.map_err(|fault| format!("{name}: {fault}"))?;
        }
        self.tell(&["dump"]).await?;
        self.dumps += 1;
        let file = Path::new(FOLDER).join(format!("{name}.out"));
        fs::rename(self.tavern.home().join(format!("counts.{}", self.dumps)), &file)?;
        let counts = fs::read_to_string(file)?;
        let total = counts.lines().find_map(|line| line.strip_prefix("totals:"));
        let total: f64 = total.ok_or("callgrind gave no total")?.trim().parse()?;
        report.figure(format!("{name}_instructions"), [total / presses.len() as f64]);
        report.figure(format!("{name}_bytes"), [bytes as f64 / presses.len() as f64]);
        Ok(())
    }

    async fn tell(&self, words: &[&str]) -> Result<()> {
        let mut vgdb = Command::new("vgdb");
        vgdb.arg(format!("--vgdb-prefix={}", self.tavern.home().join("vgdb").display()));
        vgdb.arg(format!("--pid={}", self.tavern.id())).args(words);
        let output = tokio::task::spawn_blocking(move || vgdb.output()).await??;
        match output.status.success() {
            true => Ok(()),
            false => {
                Err(format!("vgdb failed: {}", String::from_utf8_lossy(&output.stderr)).into())
            }
        }
    }
}
