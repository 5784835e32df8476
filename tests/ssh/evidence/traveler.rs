//! One traveler of the soak, who plays, misbehaves, and notes all that they are shown.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use russh::client::{self, Msg};
use russh::keys::PrivateKeyWithHashAlg;
use russh::{Channel, ChannelMsg};
use serde_json::{Value, json};
use tavern::catalog::GAMES;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout_at};

use crate::harness::{Trusting, Who};

/// Options that let a game end within a few minutes.
const SHORT: [(&str, &str); 3] =
    [("dixit", "goal=10"), ("pig", "goal=30"), ("swindlestones", "dice=2")];

/// What one connection was shown from one seat, with no gap.
pub struct Stretch {
    pub code: String,
    pub seat: Option<usize>,
    pub events: Vec<Value>,
}

#[derive(Default)]
pub struct Diary {
    pub stretches: Vec<Stretch>,
    /// Each with the code of its table.
    pub results: Vec<(String, Value)>,
    /// How often `stats` was read straight after a result, and how often it lacked that game.
    pub reads: usize,
    pub stale_reads: usize,
    pub visits: usize,
    pub drops: usize,
    pub stalls: usize,
    pub resizes: usize,
    pub garbage: usize,
}

pub enum Company {
    Bots,
    /// Two friends share a table: the first tells the second its code.
    Host(Arc<Mutex<String>>),
    Friend(Arc<Mutex<String>>),
}

pub struct Traveler {
    who: Who,
    company: Company,
    /// The longest that they think.
    pause: Duration,
    rng: StdRng,
    /// Games whose result they were shown from a seat.
    finished: u64,
    diary: Diary,
}

type Visited = Result<(), russh::Error>;

impl Traveler {
    pub fn new(number: u64, company: Company, pause: Duration) -> Self {
        let (who, rng) = (Who::keyed(&format!("soak{number}")), StdRng::seed_from_u64(number));
        Self { who, company, pause, rng, finished: 0, diary: Diary::default() }
    }

    /// `door` is where the server is, while it is up. They go home when its sender is dropped.
    pub async fn travel(mut self, mut door: watch::Receiver<Option<SocketAddr>>) -> Diary {
        loop {
            sleep(self.a_while()).await;
            if door.has_changed().is_err() {
                return self.diary;
            }
            let Some(address) = *door.borrow_and_update() else { continue };
            let mut closing = door.clone();
            tokio::select! {
                // A kill is left to show itself, so that all that was sent before it is read.
                _ = self.visit(address) => {}
                _ = closing.wait_for(|_| false) => {}
            }
        }
    }

    async fn visit(&mut self, address: SocketAddr) -> Visited {
        // With so little room, a traveler who stops reading is soon felt by the server.
        let (window_size, channel_buffer_size) = (32_768, 1);
        let config = client::Config { window_size, channel_buffer_size, ..Default::default() };
        let mut ssh = client::connect(config.into(), address, Trusting).await?;
        let key = PrivateKeyWithHashAlg::new(self.who.key.clone().unwrap(), None);
        ssh.authenticate_publickey(&self.who.user, key).await?;
        let channel = ssh.channel_open_session().await?;
        self.diary.visits += 1;
        match self.company {
            Company::Bots if self.rng.random_ratio(1, 10) => self.hammer_a_screen(channel).await,
            _ => self.play(channel).await,
        }
    }

    async fn hammer_a_screen(&mut self, channel: Channel<Msg>) -> Visited {
        let (mut frames, channel) = channel.split();
        tokio::spawn(async move { while frames.wait().await.is_some() {} });
        channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await?;
        channel.request_shell(false).await?;
        for _ in 0..3 {
            let [columns, rows] = [[0, 1, 40, 80, 132, 65535], [0, 1, 20, 24, 50, 65535]]
                .map(|sizes| *sizes.choose(&mut self.rng).unwrap());
            channel.window_change(columns, rows, 0, 0).await?;
            self.diary.resizes += 1;
            channel.data_bytes(self.garbage()).await?;
            sleep(self.a_while()).await;
        }
        channel.close().await
    }

    async fn play(&mut self, mut channel: Channel<Msg>) -> Visited {
        channel.exec(false, "json").await?;
        let (mut unread, mut due) = (Vec::new(), Instant::now() + self.a_while());
        let (mut table, mut prompt) = (Value::Null, Value::Null);
        // For each `stats` that is on its way, the games that it must count at least.
        let mut expected = VecDeque::new();
        loop {
            match timeout_at(due, channel.wait()).await {
                Ok(Some(ChannelMsg::Data { data })) => unread.extend(&data[..]),
                Ok(Some(ChannelMsg::Close) | None) => return Ok(()),
                Ok(Some(_)) => {}
                Err(_) => {
                    let line = self.next_line(&table, prompt.take());
                    channel.data_bytes(format!("{line}\n")).await?;
                    match self.rng.random_range(0..100) {
                        0 => break self.diary.drops += 1,
                        1 => self.stall(&channel).await?,
                        2..=4 => channel.data_bytes([self.garbage(), vec![b'\n']].concat()).await?,
                        _ => {}
                    }
                    due = Instant::now() + self.a_while();
                }
            }
            while let Some(end) = unread.iter().position(|&byte| byte == b'\n') {
                let line: Value =
                    serde_json::from_slice(&Vec::from_iter(unread.drain(..=end))).unwrap();
                if line["type"] == "result" && !table["seat"].is_null() {
                    self.finished += 1;
                    expected.push_back(self.finished);
                    channel.data_bytes(&b"{\"do\":\"stats\"}\n"[..]).await?;
                } else if let Some(standings) = line["data"]["standings"].as_array() {
                    let played: u64 =
                        standings.iter().filter_map(|row| row["played"].as_u64()).sum();
                    self.diary.reads += 1;
                    self.diary.stale_reads += usize::from(Some(played) < expected.pop_front());
                }
                self.note(line, &mut table, &mut prompt);
            }
        }
        Ok(())
    }

    fn note(&mut self, mut line: Value, table: &mut Value, prompt: &mut Value) {
        let code = |table: &Value| table["code"].as_str().unwrap().to_owned();
        match line["type"].as_str().unwrap() {
            "table" => {
                let seat = line["seat"].as_u64().map(|seat| seat as usize);
                self.diary.stretches.push(Stretch { code: code(&line), seat, events: Vec::new() });
                *table = line;
            }
            "event" => self.diary.stretches.last_mut().unwrap().events.push(line["data"].take()),
            "prompt" => *prompt = line,
            "result" => self.diary.results.push((code(table), line)),
            _ => {}
        }
    }

    /// A move if one is wanted. Otherwise what would start a game, which does no harm during one.
    fn next_line(&mut self, table: &Value, prompt: Value) -> Value {
        if let Some(words) = prompt["moves"].as_array().and_then(|all| all.choose(&mut self.rng)) {
            return json!({ "do": words, "prompt": prompt["id"] });
        }
        let game = GAMES.choose(&mut self.rng).unwrap().name;
        let short = SHORT.iter().find(|(name, _)| *name == game).map_or("", |(_, option)| option);
        let words = match (&self.company, table["code"].as_str()) {
            (Company::Bots, _) => format!("play {game} {short}"),
            (Company::Host(code), None) => match code.lock().unwrap().as_str() {
                "" => format!("host {game} {short}"),
                code => format!("join {code}"),
            },
            (Company::Host(code), Some(ours)) => {
                *code.lock().unwrap() = ours.into();
                let seated = table["seats"].as_array().unwrap().len();
                if seated == 2 && table["game"] == "dixit" { "add easy" } else { "start" }.into()
            }
            (Company::Friend(code), at) => match code.lock().unwrap().as_str() {
                code if code.is_empty() || at == Some(code) => "say your move".into(),
                code => format!("join {code}"),
            },
        };
        json!({ "do": words })
    }

    /// Asks for more than the window holds, and reads none of it for a while.
    async fn stall(&mut self, channel: &Channel<Msg>) -> Visited {
        self.diary.stalls += 1;
        channel.data_bytes("{\"do\":\"help\"}\n".repeat(30)).await?;
        sleep(4 * self.pause).await;
        Ok(())
    }

    fn garbage(&mut self) -> Vec<u8> {
        self.diary.garbage += 1;
        (0..self.rng.random_range(1..60)).map(|_| self.rng.random()).collect()
    }

    fn a_while(&mut self) -> Duration {
        self.pause.mul_f64(self.rng.random())
    }
}
