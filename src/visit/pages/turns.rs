//! The games and challenges that wait for a traveler.

use serde_json::json;

use super::Page;
use crate::table::Turn;

pub fn turns(turns: &[Turn]) -> Page {
    let data = turns.iter().map(|turn| {
        let against = Vec::from_iter(turn.against.iter().map(|(name, _)| name));
        let mut row = json!({ "code": turn.code, "game": turn.entry.name, "against": against });
        turn.challenger.iter().for_each(|by| row["from"] = json!(by.name));
        row
    });
    Page::new("Waiting for you", json!({ "turns": Vec::from_iter(data) }))
        .section("", turns.iter().map(turn))
        .or_else("Nobody is waiting for you.")
}

/// What waits, and what to type.
pub fn turn(turn: &Turn) -> String {
    let (headline, code) = (turn.headline(), &turn.code);
    match (&turn.challenger, turn.options.join(" ")) {
        (None, _) => format!("{headline} To go there: join {code}"),
        (Some(_), none) if none.is_empty() => {
            format!("{headline} Type join {code}, or decline {code}")
        }
        (Some(_), options) => {
            format!("{headline} Options: {options}. Type join {code}, or decline {code}")
        }
    }
}

/// A few words for a shell's prompt or a window's title. `None` if nothing waits.
pub fn turns_in_brief(turns: &[Turn]) -> Option<String> {
    match turns {
        [] => None,
        [only] => Some(format!("{} waits for you", only.entry.title)),
        all => Some(format!("{} games wait for you", all.len())),
    }
}
