//! The common room: its games, who is in, and its tables.

use serde_json::json;

use super::{Item, LISTED, Page};
use crate::engine::{count_of, list};
use crate::lobby::Lobby;
use crate::store::{KeptSeat, Traveler};
use crate::table::Listed;

pub fn room(lobby: &Lobby, me: &Traveler) -> Page {
    let (coins, crowd) = (count_of(me.coins, "coin", "coins"), lobby.room.count() as i64);
    let you = format!(
        "You are {}, with {coins}. {} in.",
        me.name,
        count_of(crowd, "traveler is", "travelers are")
    );
    let games = lobby
        .games
        .iter()
        .map(|game| Item::new(format!("play {}", game.name), format!("{}.", game.about)));
    let view = lobby.room_view();
    let best = view.night.iter().map(|row| format!("{} {}", row.name, row.score));
    let best = Some(list(best, "and")).filter(|best| !best.is_empty());
    let best = best.map(|best| format!(" The best so far: {best}.")).unwrap_or_default();
    let night =
        [Item::new("night", format!("Six tables and three candles, the same for everyone.{best}"))];
    Page::new("The common room", json!({ "name": me.name, "coins": me.coins }))
        .section("", [you])
        .section("Games", games)
        .section("Today", night)
        .section(
            "Public tables",
            lobby.tables.public_tables(LISTED).iter().map(|table| listed(table)),
        )
}

pub fn who(lobby: &Lobby) -> Page {
    let (some, count) = (lobby.room.latest(LISTED), lobby.room.count());
    let line = |present: &crate::lobby::Present| match present.at {
        Some(game) => format!("{}, at {game}.", present.marked()),
        None => format!("{}, in the common room.", present.marked()),
    };
    let more = (count > some.len()).then(|| format!("And {} more.", count - some.len()));
    let data = some.iter().map(
        |present| json!({ "name": present.name, "at": present.at, "program": present.program }),
    );
    Page::new("Who is in", json!({ "count": count, "travelers": Vec::from_iter(data) }))
        .section("", some.iter().map(line).chain(more))
}

pub fn tables(lobby: &Lobby, kept: &[KeptSeat]) -> Page {
    let public = lobby.tables.public_tables(LISTED);
    let own = kept
        .iter()
        .map(|seat| json!({ "code": seat.code, "game": seat.setup.game, "playing": seat.playing }));
    let line = |seat: &KeptSeat| {
        let state = if seat.playing { "a game under way" } else { "between games" };
        Item::new(format!("{}, {state}", seat.setup.game), format!("join {}", seat.code))
    };
    Page::new("Tables", json!({ "public": public, "yours": Vec::from_iter(own) }))
        .section("Public", public.iter().map(|table| listed(table)))
        .section("Yours", kept.iter().map(line))
        .or_else("No table is public just now. Open one with: host GAME public=on")
}

fn listed(table: &Listed) -> String {
    let (title, names, code) = (table.title, list(table.marked(), "and"), &table.code);
    match table.free {
        0 => format!("{title}, with {names}: watch {code}"),
        free => format!(
            "{title}, with {names}, {} free: join {code}",
            count_of(free as i64, "seat", "seats")
        ),
    }
}
