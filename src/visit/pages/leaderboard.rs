//! The best in the tavern.

use serde_json::json;

use super::{LISTED, Page};
use crate::engine::{Refusal, marked};
use crate::lobby::Lobby;
use crate::store::LeaderboardRow;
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
        let (programs, people): (Vec<_>, Vec<_>) = ranked.iter().partition(|row| row.program);
        page = page.section(entry.title, people.into_iter().zip(1..).map(line)).section(
            &format!("{}, programs", entry.title),
            programs.into_iter().zip(1..).map(line),
        );
        page.data[entry.name] = json!(ranked);
    }
    Ok(page.or_else("Nobody has finished a rated game yet."))
}

fn line((row, rank): (&LeaderboardRow, u32)) -> String {
    let name = marked(&row.name, row.program);
    let guest = if row.guest { " (guest)" } else { "" };
    let provisional = if row.provisional { " (provisional)" } else { "" };
    format!(
        "{rank}. {name}{guest}: {}{provisional}, won {} of {}.",
        row.rating, row.won, row.played
    )
}
