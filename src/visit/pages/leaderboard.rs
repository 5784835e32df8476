//! The best in the tavern.

use serde_json::json;

use super::{LISTED, Page};
use crate::engine::Refusal;
use crate::lobby::Lobby;
use crate::visit::command::Board;

pub async fn leaderboard(lobby: &Lobby, board: Option<Board>) -> Result<Page, Refusal> {
    let game = match board {
        Some(Board::Night) => return super::night::night_board(lobby).await,
        Some(Board::Game(game)) => Some(game),
        None => None,
    };
    let games = game.map_or_else(|| lobby.games.clone(), |game| vec![game]);
    let mut page = Page::new("Leaderboard", json!({}));
    for entry in games {
        let ranked = lobby
            .store()
            .leaderboard(entry.name, if game.is_some() { LISTED as u32 } else { 10 })
            .await?;
        let lines = ranked.iter().zip(1..).map(|(row, rank)| {
            let guest = if row.guest { " (guest)" } else { "" };
            let provisional = if row.provisional { " (provisional)" } else { "" };
            format!(
                "{rank}. {}{guest}: {}{provisional}, won {} of {}.",
                row.name, row.rating, row.won, row.played
            )
        });
        page = page.section(entry.title, lines);
        page.data[entry.name] = json!(ranked);
    }
    Ok(page.or_else("Nobody has finished a rated game yet."))
}
