//! On a slow line, how long a key's answer waits behind a picture or an animation.
//!
//! A key brings the picture or starts the animation. The visitor then opens the command line and
//! types letters that nothing else on the screen has, so each answer is known by its letter.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::try_join_all;
use serde_json::Value;
use tavern::catalog::{self, GAMES};
use tavern::term::Key;
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout, timeout_at};

use crate::client::{Client, Session};
use crate::crowd::seating::seat_client;
use crate::line::{Line, ROUND_TRIP};
use crate::mix::{DEVICES, Device, Role};
use crate::plan::Plan;
use crate::report::{Report, Runs};
use crate::server::{Kind, Server};
use crate::{Result, photographs};

const GOAL_SECONDS: f64 = 0.3;
const LETTERS: RangeInclusive<char> = 'α'..='μ';
const BETWEEN_LETTERS: Duration = Duration::from_millis(120);
/// After this much silence the first screen is taken to have come whole.
const SILENCE: Duration = Duration::from_millis(700);
/// Between the visitors' first keys, so that none waits for the server to serve another.
const STAGGER: Duration = Duration::from_millis(30);
const LONGEST: Duration = Duration::from_secs(180);
/// A photograph is scaled down before it is sent, so it need not be larger.
const PHOTOGRAPH_PIXELS: (u32, u32) = (1200, 800);

struct Scene {
    name: String,
    role: Role,
    options: String,
    first_key: Key,
}

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    eprintln!("Typing on slow lines");
    let tavern = Server::start(Kind::Tavern, &[])?;
    let deck = photographs::make_decks(tavern.home(), 1, PHOTOGRAPH_PIXELS).await?.remove(0);
    let (scenes, stagger) = (scenes(&deck)?, Mutex::new(()));
    let waits = try_join_all(scenes.iter().map(async |scene| {
        let runs = try_join_all((0..plan.runs).map(|_| longest_wait(&tavern, scene, &stagger)));
        runs.await.map_err(|fault| format!("on a slow line, {}: {fault}", scene.name))
    }));
    let waits = timeout(LONGEST, waits).await.map_err(|_| "a slow line never cleared")??;
    for (scene, runs) in scenes.iter().zip(&waits) {
        report.figure(format!("slow_line_{}_wait_ms", scene.name), runs.iter().map(|it| it * 1e3));
    }
    for (door, is_web) in [("ssh", false), ("web", true)] {
        let worst = |run: usize| {
            let own = scenes.iter().zip(&waits).filter(|(it, _)| it.role.device.is_web() == is_web);
            own.map(|(_, runs)| runs[run]).fold(0.0, f64::max)
        };
        let name = format!("slow_line_wait_seconds_{door}");
        report.ratio(name, Runs::from_iter((0..plan.runs).map(worst)), GOAL_SECONDS);
    }
    Ok(())
}

/// The next card on every device, the next photograph on the small ones, and a move in each game.
fn scenes(deck: &str) -> Result<Vec<Scene>> {
    let cards = catalog::find(photographs::GAME, GAMES.iter()).map_err(|refusal| refusal.text)?;
    let scene = |what, role: Role, options: &str, first_key| Scene {
        name: format!("{what}_{role}"),
        role,
        options: options.into(),
        first_key,
    };
    let mut scenes = Vec::new();
    for (device, _) in DEVICES {
        let role = Role::choosing(cards, device);
        scenes.push(scene("picture", role, "", Key::Right));
        if device.size <= Device::SMALL.size {
            scenes.push(scene("photograph", role, &format!("deck={deck}"), Key::Right));
        }
    }
    // There, Enter only opens the line for a clue.
    for game in GAMES.iter().filter(|game| game.name != cards.name) {
        for device in [Device::SMALL, Device::PHONE] {
            scenes.push(scene("animation", Role::choosing(game, device), "", Key::Enter));
        }
    }
    Ok(scenes)
}

/// In seconds beyond the round trip, from when a letter was due.
async fn longest_wait(tavern: &Server, scene: &Scene, stagger: &Mutex<()>) -> Result<f64> {
    let line = Line::to(tavern.doors).await?;
    let client = Client::new(line.doors, scene.role.device).await?;
    let mut session = seat_client(&client, scene.role, &scene.options).await?;
    session.drain(SILENCE).await?;
    stagger.lock().then(async |_turn| sleep(STAGGER).await).await;

    let mut viewer = Viewer::new(session, client);
    viewer.session.press(std::slice::from_ref(&scene.first_key)).await?;
    let dues = (1..).map({
        let start = Instant::now();
        move |number| start + BETWEEN_LETTERS * number
    });
    let (keys, mut typed) = (['/'].into_iter().chain(LETTERS), Vec::new());
    for (letter, due) in keys.zip(dues) {
        while let Ok(read) = timeout_at(due.into(), viewer.read()).await {
            read?;
        }
        viewer.session.press(&[Key::Char(letter)]).await?;
        typed.push((letter, due));
    }
    let mut longest = Duration::ZERO;
    for &(letter, due) in &typed[1..] {
        longest = longest.max(viewer.first_saw(letter).await? - due);
    }
    Ok(longest.saturating_sub(ROUND_TRIP).as_secs_f64())
}

/// Notes when each letter first comes. In a browser, it fetches the pictures that it is told of.
struct Viewer {
    session: Session,
    /// Each packet, after the last byte of the one before, since a letter has two.
    packets: Vec<(Instant, String)>,
    last_byte: Option<u8>,
    client: Client,
    fetched: HashSet<String>,
    fetches: JoinSet<Result<Vec<u8>>>,
}

impl Viewer {
    fn new(session: Session, client: Client) -> Self {
        let (packets, fetched, fetches) = Default::default();
        Self { session, packets, last_byte: None, client, fetched, fetches }
    }

    async fn read(&mut self) -> Result<()> {
        let packet = self.session.packet().await?;
        let joined = [self.last_byte.as_slice(), &packet].concat();
        self.packets.push((Instant::now(), String::from_utf8_lossy(&joined).into()));
        self.last_byte = packet.last().copied();
        let message: Value = serde_json::from_slice(&packet).unwrap_or_default();
        let pictures = message["pictures"].as_array().into_iter().flatten();
        for address in pictures.filter_map(|picture| picture[5].as_str()) {
            if let Client::Web(browser) = &self.client
                && self.fetched.insert(address.into())
            {
                let (browser, path) = (browser.clone(), format!("/pictures/{address}"));
                self.fetches.spawn(async move { browser.get(&path).await });
            }
        }
        Ok(())
    }

    async fn first_saw(&mut self, letter: char) -> Result<Instant> {
        loop {
            self.fetches.try_join_next().transpose()?.transpose()?;
            match self.packets.iter().find(|(_, text)| text.contains(letter)) {
                Some((came, _)) => return Ok(*came),
                None => self.read().await?,
            }
        }
    }
}
