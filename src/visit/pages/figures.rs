//! A traveler's page of their own figures: how they stand, how they have come on, and their deeds.

use serde_json::json;

use super::{Item, Page};
use crate::engine::{Refusal, count_of};
use crate::lobby::Lobby;
use crate::store::{RecentGame, Standing, Traveler};

/// Lately is at most this many games.
const LATELY: usize = 10;

pub async fn figures(lobby: &Lobby, me: &Traveler) -> Result<Page, Refusal> {
    let figures = lobby.store().figures(me.id).await?;
    let (coins, best) =
        (count_of(me.coins, "coin", "coins"), count_of(me.profile.best_streak, "day", "days"));
    let deeds = figures.deeds.iter().map(|(game, deed)| json!({ "game": game, "deed": deed }));
    let data = json!({
        "name": me.name, "coins": me.coins, "best_streak": me.profile.best_streak,
        "standings": Vec::from_iter(figures.standings.iter().map(standing_data)), "rivalries": figures.rivalries, "deeds": Vec::from_iter(deeds),
    });
    let mut page = Page::new(format!("The figures of {}", me.name), data)
        .section("", [format!("You have {coins}. Your best run of puzzles is {best}.")]);
    for game in &lobby.games {
        let standing = figures.standings.iter().find(|standing| standing.game == game.name);
        let mut lines: Vec<String> =
            vec![standing.map_or("Not played yet.".into(), |standing| record(standing, game))];
        lines.extend(progress(&Vec::from_iter(
            figures.recent.iter().filter(|past| past.game == game.name),
        )));
        let plays = |name: &str| game.all_characters().any(|who| who.name == name);
        let rivalries = figures
            .rivalries
            .iter()
            .filter(|rivalry| standing.is_some() && plays(&rivalry.character));
        lines.extend(
            rivalries.map(|r| {
                format!("Against the {}: won {}, lost {}.", r.character, r.wins, r.losses)
            }),
        );
        let deeds = game.deeds.iter().map(|deed| {
            let earned = figures.deeds.iter().any(|(of, id)| of == game.name && id == deed.id);
            let state = if earned { "Earned" } else { "To earn" };
            Item::new(format!("{state}, {}", deed.title), format!("{}.", deed.about))
        });
        page = page.section(game.title, lines.into_iter().map(Item::from).chain(deeds));
    }
    Ok(page)
}

fn record(standing: &Standing, game: &crate::erased::GameEntry) -> String {
    let record = format!("Won {} of {}.", standing.won, standing.played);
    let rating = standing.rating.map(|rating| format!("Rating {rating}."));
    let memory = standing.memory.as_ref().and_then(|memory| game.rules.describe_memory(memory));
    Vec::from_iter([record].into_iter().chain(rating).chain(memory)).join(" ")
}

/// `ladder` is a released field: the one of that name in the game's memory, if it has one.
fn standing_data(Standing { game, played, won, rating, memory }: &Standing) -> serde_json::Value {
    json!({ "game": game, "played": played, "won": won, "rating": rating, "ladder": json!(memory)["ladder"] })
}

/// The latest games beside as many before them.
fn progress(games: &[&RecentGame]) -> Option<String> {
    let count = Some(LATELY.min(games.len() / 2)).filter(|&count| count >= 2)?;
    let (before, lately) = games.split_at(games.len() - count);
    let wins =
        |games: &[&RecentGame]| games.iter().rev().take(count).filter(|game| game.won).count();
    let rating = |games: &[&RecentGame]| games.iter().rev().find_map(|game| game.rating);
    let moved = rating(before)
        .zip(rating(lately))
        .map(|(then, now)| format!(" Rating from {then} to {now}."));
    let (now, then, moved) = (wins(lately), wins(before), moved.unwrap_or_default());
    Some(format!("Won {now} of your last {count}, and {then} of the {count} before.{moved}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_sets_the_latest_games_beside_as_many_before() {
        let games: Vec<RecentGame> = (0..5)
            .map(|n| RecentGame { game: "".into(), won: n > 1, rating: Some(1000 + n) })
            .collect();
        let line = progress(&Vec::from_iter(&games)).unwrap();
        assert_eq!(line, "Won 2 of your last 2, and 1 of the 2 before. Rating from 1002 to 1004.");
        assert_eq!(progress(&Vec::from_iter(&games[..3])), None);
    }
}
