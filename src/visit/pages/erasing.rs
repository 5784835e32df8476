//! What `erase me now` would take.

use serde_json::json;

use super::Page;
use crate::engine::{count_of, list};
use crate::store::{Holdings, Traveler};

pub struct ErasingPreview {
    /// A sentence each.
    pub consequences: Vec<String>,
    data: serde_json::Value,
}

impl ErasingPreview {
    pub fn of(me: &Traveler, holdings: &Holdings) -> Self {
        let some = |count: u32, one, many| (count > 0).then(|| count_of(count, one, many));
        let gone = [
            Some(format!("the name {}", me.name)),
            some(holdings.keys, "key", "keys"),
            some(holdings.passes, "pass", "passes"),
            Some(count_of(me.coins, "coin", "coins")),
            some(holdings.solo_games, "game against bots", "games against bots"),
            Some("all your figures and keepsakes".into()),
        ];
        let consequences = [
            Some(format!("These go for good: {}.", list(gone.into_iter().flatten(), "and"))),
            some(holdings.shared_games, "game", "games").map(|games| {
                format!("In {games} with other people your seat stays, under no name.")
            }),
            some(holdings.under_way, "game", "games")
                .map(|games| format!("You resign {games} under way.")),
        ];
        let mut data = json!(holdings);
        (data["name"], data["coins"]) = (json!(me.name), json!(me.coins));
        Self { consequences: consequences.into_iter().flatten().collect(), data }
    }

    pub fn page(&self) -> Page {
        let how = "Nothing is erased yet. To do it, and end this visit: erase me now".to_owned();
        let lines = self.consequences.iter().cloned().chain([how]);
        Page::new("If you are erased", self.data.clone()).section("", lines)
    }
}
