//! The commands, the ways in, and a game's rules.

use serde_json::{Value, json};

use super::{Item, Page};
use crate::engine::list;
use crate::erased::GameEntry;
use crate::lobby::Lobby;
use crate::table::Seating;
use crate::visit::command::SPECS;

pub fn help() -> Page {
    let mut page = Page::new("Commands", Value::Null);
    for specs in SPECS.chunk_by(|a, b| a.heading == b.heading) {
        let items = specs.iter().map(|spec| Item::new(spec.usage, format!("{}.", spec.help)));
        page = page.section(specs[0].heading, items);
    }
    let moves = "Type a move as it is asked for. The rules of each game list them.";
    page.section("Moves", [moves.to_owned()])
}

/// What `ssh HOST help` prints.
pub fn ways_in(lobby: &Lobby) -> Page {
    let (config, game) = (lobby.config(), lobby.games[0].name);
    let ssh = |user: Option<&str>, rest: &str| format!("{}{rest}", config.ssh_line(user));
    let ways = [
        (ssh(None, ""), "walk in".into()),
        (
            ssh(None, &format!(" -t {game}")),
            format!("straight to a game: {}", list(lobby.games.iter().map(|g| g.name), "or")),
        ),
        (ssh(None, " -t night"), "straight to today's run".into()),
        (ssh(Some("CODE"), ""), "straight to a friend's table".into()),
        (ssh(Some("PASS"), ""), "back in with your pass".into()),
        (ssh(Some("guest"), ""), "in as a guest, without being asked for any key".into()),
        (ssh(None, " plain"), "lines in and out, for screen readers and pipes".into()),
        (ssh(None, " json"), "the same in JSON, for programs".into()),
        (ssh(None, " leaderboard [--json]"), "the best in the tavern".into()),
        (
            ssh(None, " turns [--json]"),
            "what waits for you, short enough for a shell's prompt".into(),
        ),
        (ssh(None, " history [--json]"), "your finished games".into()),
    ];
    let ways = ways.map(|(line, does): (String, String)| Item::new(line, does + "."));
    let mut page = Page::new(config.name.clone(), Value::Null).section("Ways in", ways);
    page.sections.extend(help().sections);
    page
}

/// At the table of a blind study, without the options and the bots.
pub fn rules(entry: &GameEntry, at: Option<&Seating>) -> Page {
    let page = Page::new(format!("The rules of {}", entry.title), json!({ "game": entry.name }))
        .section("", entry.page_of_rules.lines().map(String::from));
    if at.is_some_and(|seating| seating.is_blind) {
        return page;
    }
    let options =
        entry.options.iter().map(|spec| Item::new(spec.usage(), format!("{}.", spec.about)));
    let bots = entry.bots.iter().map(|bot| {
        Item::new(format!("{}, the {}", bot.name, bot.cast[0].name), format!("{}.", bot.about))
    });
    page.section("Options", options).section("Bots", bots)
}
