//! A traveler's finished games.

use serde_json::json;

use super::Page;
use crate::engine::{Refusal, list, marked};
use crate::lobby::Lobby;
use crate::store::{Record, TravelerId};

/// How far back the history goes.
const GAMES: u32 = 100;

/// A traveler's finished games, the latest first.
#[derive(Clone)]
pub struct History(pub Vec<Finished>);

#[derive(Clone, serde::Serialize)]
pub struct Finished {
    pub number: i64,
    pub code: String,
    pub game: String,
    #[serde(skip)]
    pub title: &'static str,
    /// RFC 3339, in UTC.
    pub ended: String,
    pub won: bool,
    pub coins: i64,
    pub against: Vec<String>,
    /// Those of the names under which a program played.
    pub programs: Vec<String>,
}

impl History {
    pub async fn of(lobby: &Lobby, traveler: TravelerId) -> Result<Self, Refusal> {
        let finished = |mut record: Record| {
            let own = record.seats.remove(record.seat_of(traveler)?);
            Some(Finished {
                number: record.id,
                title: lobby.title_of(&record.game),
                ended: jiff::Timestamp::from_second(record.ended?).ok()?.to_string(),
                won: own.won,
                coins: own.coins,
                programs: record
                    .seats
                    .iter()
                    .filter(|s| s.program)
                    .map(|s| s.name.clone())
                    .collect(),
                against: record.seats.into_iter().map(|seat| seat.name).collect(),
                code: record.code,
                game: record.game,
            })
        };
        let records = lobby.store().history(traveler, GAMES).await?;
        Ok(Self(records.into_iter().filter_map(finished).collect()))
    }

    pub fn page(&self) -> Page {
        let line = |game: &Finished| {
            let Finished { number, title, code, .. } = game;
            format!("{number}. {title}, {}, at {code}: {}.", game.day(), game.outcome())
        };
        let how = self
            .0
            .first()
            .map(|game| format!("To go through one: review {0}, or replay {0}", game.number));
        Page::new("Your finished games", json!({ "games": self.0 }))
            .section("", self.0.iter().map(line).chain(how))
            .or_else("You have not finished a game yet.")
    }
}

impl Finished {
    pub fn day(&self) -> &str {
        self.ended.split('T').next().unwrap_or_default()
    }

    /// The others' names as they are shown.
    pub fn rivals(&self) -> Vec<String> {
        self.against.iter().map(|name| marked(name, self.programs.contains(name))).collect()
    }

    pub fn outcome(&self) -> String {
        format!("{} against {}", if self.won { "won" } else { "lost" }, list(self.rivals(), "and"))
    }
}
