//! The words of a first visit.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::Character;
use crate::erased::GameEntry;
use crate::lobby::Lobby;
use crate::store::Traveler;

#[derive(Deserialize)]
pub struct Words {
    pub road: String,
    pub door: String,
    pub invitation: String,
    pub question: String,
    pub returning: String,
}

static WORDS: LazyLock<Words> =
    LazyLock::new(|| toml::from_str(include_str!("story.toml")).expect("the story is valid TOML"));

pub struct Story {
    pub game: &'static GameEntry,
    pub host: &'static Character,
    pub words: Words,
}

impl Story {
    pub fn new(lobby: &Lobby, traveler: &Traveler) -> Self {
        let game = lobby.games[0];
        let host = game.usual_bot().cast[0];
        let fill = |text: &str| {
            let text = text.replace("{game}", game.title).replace("{host}", host.name);
            text.replace("{coins}", &traveler.coins.to_string()).replace("{name}", &traveler.name)
        };
        let Words { road, door, invitation, question, returning } = &*WORDS;
        let [road, door, invitation, question, returning] =
            [road, door, invitation, question, returning].map(|text| fill(text));
        Self { game, host, words: Words { road, door, invitation, question, returning } }
    }
}
