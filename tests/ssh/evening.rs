//! An evening as friends have it: three of four have no key, lines drop, and the server is killed.

use std::collections::BTreeMap;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::harness::*;

const GAMES: [&str; 3] = ["pig goal=20", "swindlestones dice=2", "buckshot"];
const OWNER: usize = 0;

struct Friend {
    name: &'static str,
    /// The key or the pass that brings them back.
    way_back: Who,
    line: Option<Program>,
    coins: i64,
}

struct Evening {
    tavern: Tavern,
    code: String,
    friends: Vec<Friend>,
    tally: BTreeMap<String, u32>,
    rng: StdRng,
}

impl Evening {
    fn begin(seed: u64) -> Self {
        let (tavern, ann) = (Tavern::with(&format!("seed = {seed}\n")), Who::keyed("ann"));
        let mut host = tavern.program(&ann);
        let code = host.host(GAMES[0]);
        let mut friends = vec![Friend { name: "ann", way_back: ann, line: Some(host), coins: 100 }];
        for name in ["bo", "cy", "di"] {
            let mut guest = tavern.program(&Who::keyless(&code));
            let pass = guest.expect("table")["pass"].as_str().unwrap().to_owned();
            guest.send(&format!("name {name}")).catch_up();
            friends.push(Friend {
                name,
                way_back: Who::keyless(&pass),
                line: Some(guest),
                coins: 100,
            });
        }
        Self { tavern, code, friends, tally: BTreeMap::new(), rng: StdRng::seed_from_u64(seed) }
    }

    fn line(&mut self, friend: usize) -> &mut Program {
        self.friends[friend].line.as_mut().unwrap()
    }

    /// The question that a friend has yet to answer, or null.
    fn prompt(&mut self, friend: usize) -> Value {
        let heard = &self.line(friend).catch_up().heard;
        heard.iter().rfind(|line| line["type"] == "prompt").cloned().unwrap_or_default()
    }

    /// Drops a friend's line. A guest may then use their pass, or type the invitation again.
    fn drop_line(&mut self, friend: usize) {
        let (seat, prompt) =
            (self.line(friend).catch_up().last("table")["seat"].clone(), self.prompt(friend));
        self.friends[friend].line = None;
        match friend != OWNER && self.rng.random_bool(0.5) {
            true => self.claim(friend),
            false => self.come_back(friend),
        }
        assert_eq!(self.line(friend).catch_up().last("table")["seat"], seat);
        assert_eq!(self.prompt(friend), prompt, "the same hand, and the same question");
    }

    fn come_back(&mut self, friend: usize) {
        let Friend { name, way_back, line, coins } = &mut self.friends[friend];
        let back = line.insert(self.tavern.program(way_back));
        assert_eq!((&back.hello["name"], &back.hello["coins"]), (&json!(name), &json!(coins)));
        assert_eq!(back.expect("table")["code"], self.code);
    }

    fn claim(&mut self, friend: usize) {
        let (name, mut stranger) =
            (self.friends[friend].name, self.tavern.program(&Who::keyless(&self.code)));
        stranger.until(|line| {
            line["claimable"].as_array().is_some_and(|names| names.contains(&json!(name)))
        });
        stranger.send(&format!("claim {name}")).catch_up();
        assert_eq!(self.line(OWNER).expect("claim")["name"], name);
        self.line(OWNER).send(&format!("allow {name}")).catch_up();
        let pass = stranger.catch_up().last("table")["pass"].as_str().unwrap().to_owned();
        self.friends[friend].way_back = Who::keyless(&pass);
        self.friends[friend].line = Some(stranger);
    }

    fn kill_server(&mut self) {
        let prompts = Vec::from_iter((0..4).map(|friend| self.prompt(friend)));
        self.tavern.restart();
        (0..4).for_each(|friend| self.come_back(friend));
        assert_eq!(Vec::from_iter((0..4).map(|friend| self.prompt(friend))), prompts);
    }

    /// Plays one game. Each who has a seat drops on one of their own first turns.
    fn play(&mut self, killed_at: Option<usize>) {
        self.line(OWNER).send("start").catch_up();
        let seats = self.line(OWNER).last("table")["seats"].clone();
        let mut turns_to_drop = [(); 4].map(|()| self.rng.random_range(1..=2));
        for step in 0.. {
            let Some(friend) = (0..4).find(|&friend| !self.prompt(friend).is_null()) else { break };
            if killed_at == Some(step) {
                self.kill_server();
            }
            turns_to_drop[friend] -= 1;
            if turns_to_drop[friend] == 0 {
                self.drop_line(friend);
            }
            let prompt = self.prompt(friend);
            let words = prompt["moves"].as_array().unwrap().choose(&mut self.rng).unwrap();
            let line = self.line(friend);
            line.heard.retain(|line| line["type"] != "prompt");
            line.answer(&prompt, words.as_str().unwrap()).catch_up();
        }
        self.settle(&seats);
    }

    /// Works out the coins and the tally from who won: each loser pays the one winner 5.
    fn settle(&mut self, seats: &Value) {
        let winner = self.line(OWNER).catch_up().last("result")["winners"][0].as_u64().unwrap();
        let (winner, seats) = (&seats[winner as usize], seats.as_array().unwrap());
        for friend in self.friends.iter_mut().filter(|friend| seats.contains(&json!(friend.name))) {
            friend.coins += if winner == friend.name { 5 * (seats.len() as i64 - 1) } else { -5 };
        }
        *self.tally.entry(winner.as_str().unwrap().into()).or_default() += 1;
    }
}

fn spend_an_evening(seed: u64) {
    let mut evening = Evening::begin(seed);
    // The game before whose deal each friend drops, and the one after which they do.
    let drops = [(); 4].map(|()| [(); 2].map(|()| evening.rng.random_range(0..GAMES.len())));
    for (number, game) in GAMES.iter().enumerate() {
        evening.line(OWNER).send(&format!("next {game}")).catch_up();
        (0..4)
            .filter(|&friend| drops[friend][0] == number)
            .for_each(|friend| evening.drop_line(friend));
        let killed_at = (number == 1).then(|| evening.rng.random_range(0..6));
        evening.play(killed_at);
        (0..4)
            .filter(|&friend| drops[friend][1] == number)
            .for_each(|friend| evening.drop_line(friend));
    }
    for friend in 0..4 {
        evening.come_back(friend);
        let table = evening.line(friend).catch_up().last("table");
        let own = &table["seats"][table["seat"].as_u64().unwrap() as usize];
        assert_eq!(
            (own, &table["tally"]),
            (&json!(evening.friends[friend].name), &json!(evening.tally))
        );
        assert_eq!(table["seats"].as_array().unwrap().len(), 4, "no ghost has a seat: {table}");
    }
}

#[test]
fn four_friends_keep_their_names_seats_coins_and_tally_through_drops_and_a_kill() {
    (1..=3).for_each(spend_an_evening);
}
