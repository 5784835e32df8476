//! Answers that are read: each is text for people, and data for programs.

use serde_json::{Value, json};

use super::commands::COMMANDS;
use crate::engine::{Illegal, count_of, list};
use crate::erased::GameEntry;
use crate::lobby::Lobby;
use crate::store::{KeptSeat, Traveler};
use crate::table::{HOUSE_OPTIONS, Listed, Seating};

/// The most lines of any one list.
const LISTED: usize = 50;

pub struct Page {
    pub title: String,
    /// A heading, which may be empty, and the lines under it.
    pub sections: Vec<(String, Vec<String>)>,
    pub data: Value,
}

impl Page {
    pub fn new(title: impl Into<String>, data: Value) -> Self {
        Self { title: title.into(), sections: Vec::new(), data }
    }

    /// Adds a section, unless it has no lines.
    pub fn section(mut self, heading: &str, lines: impl IntoIterator<Item = String>) -> Self {
        let lines = Vec::from_iter(lines);
        self.sections.extend((!lines.is_empty()).then(|| (heading.into(), lines)));
        self
    }

    /// Says `text` if there is nothing else to say.
    pub fn or_else(self, text: &str) -> Self {
        if self.sections.is_empty() { self.section("", [text.into()]) } else { self }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}.", self.title)];
        for (heading, more) in &self.sections {
            lines.extend((!heading.is_empty()).then(|| format!("{heading}:")));
            lines.extend(more.iter().cloned());
        }
        lines
    }
}

pub fn help() -> Page {
    let page =
        COMMANDS.iter().fold(Page::new("Commands", Value::Null), |page, (heading, commands)| {
            page.section(heading, commands.iter().map(|(usage, does)| format!("{usage}: {does}.")))
        });
    page.section(
        "Moves",
        ["Type a move as it is asked for. The rules of each game list them.".into()],
    )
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
        (ssh(Some("CODE"), ""), "straight to a friend's table".into()),
        (ssh(Some("PASS"), ""), "back in with your pass".into()),
        (ssh(Some("guest"), ""), "in as a guest, without being asked for any key".into()),
        (ssh(None, " plain"), "lines in and out, for screen readers and pipes".into()),
        (ssh(None, " json"), "the same in JSON, for programs".into()),
        (ssh(None, " leaderboard [--json]"), "the best in the tavern".into()),
        (ssh(None, " history [--json]"), "your finished games".into()),
    ];
    let ways = ways.map(|(line, does): (String, String)| format!("{line}: {does}."));
    let mut page = Page::new(config.name.clone(), Value::Null).section("Ways in", ways);
    page.sections.extend(help().sections);
    page
}

pub fn rules(entry: &GameEntry) -> Page {
    let options = entry.options.iter().map(|spec| format!("{}: {}.", spec.usage(), spec.about));
    let bots = entry
        .bots
        .iter()
        .map(|bot| format!("{}, the {}: {}.", bot.name, bot.cast[0].name, bot.about));
    Page::new(format!("The rules of {}", entry.title), json!({ "game": entry.name }))
        .section("", entry.page_of_rules.lines().map(String::from))
        .section("Options", options)
        .section("Bots", bots)
}

pub fn room(lobby: &Lobby, me: &Traveler) -> Page {
    let (coins, crowd) = (count_of(me.coins, "coin", "coins"), lobby.who(0).1 as i64);
    let you = format!(
        "You are {}, with {coins}. {} in.",
        me.name,
        count_of(crowd, "traveler is", "travelers are")
    );
    let games = lobby.games.iter().map(|game| format!("play {}: {}.", game.name, game.about));
    Page::new("The common room", json!({ "name": me.name, "coins": me.coins }))
        .section("", [you])
        .section("Games", games)
        .section(
            "Public tables",
            lobby.tables.public_tables(LISTED).iter().map(|table| listed(table)),
        )
}

pub fn who(lobby: &Lobby) -> Page {
    let (some, count) = lobby.who(LISTED);
    let line = |present: &crate::lobby::Present| match present.at {
        Some(game) => format!("{}, at {game}.", present.name),
        None => format!("{}, in the common room.", present.name),
    };
    let more = (count > some.len()).then(|| format!("And {} more.", count - some.len()));
    let data = some.iter().map(|present| json!({ "name": present.name, "at": present.at }));
    Page::new("Who is in", json!({ "count": count, "travelers": Vec::from_iter(data) }))
        .section("", some.iter().map(line).chain(more))
}

pub fn tables(lobby: &Lobby, kept: &[KeptSeat]) -> Page {
    let public = lobby.tables.public_tables(LISTED);
    let own = kept.iter().map(
        |place| json!({ "code": place.code, "game": place.setup.game, "playing": place.playing }),
    );
    let line = |place: &KeptSeat| {
        let state = if place.playing { "a game under way" } else { "between games" };
        format!("{}, {state}: join {}", place.setup.game, place.code)
    };
    Page::new("Tables", json!({ "public": public, "yours": Vec::from_iter(own) }))
        .section("Public", public.iter().map(|table| listed(table)))
        .section("Yours", kept.iter().map(line))
        .or_else("No table is public just now. Open one with: host GAME public=on")
}

fn listed(table: &Listed) -> String {
    let (title, names, code) = (table.title, list(&table.names, "and"), &table.code);
    match table.free {
        0 => format!("{title}, with {names}: watch {code}"),
        free => format!(
            "{title}, with {names}, {} free: join {code}",
            count_of(free as i64, "seat", "seats")
        ),
    }
}

/// A table between games.
pub fn gathering(lobby: &Lobby, seating: &Seating) -> Page {
    let Seating { entry, names, code, settings, house, .. } = seating;
    let given = entry
        .options
        .iter()
        .filter(|spec| settings.get(spec.key).is_some())
        .map(|spec| (spec, settings));
    let options = given.chain(HOUSE_OPTIONS.iter().map(|spec| (spec, house)));
    let options =
        list(options.map(|(spec, from)| format!("{}={}", spec.key, from.value(spec))), "and");
    let ssh = lobby.config().ssh_line(Some(code));
    let next = match &seating.host {
        _ if seating.is_host => {
            format!("Seat a bot with add {}, and type start when ready.", entry.usual_bot().name)
        }
        _ if names.me.is_none() => format!("You are watching. To sit down: join {code}"),
        host => format!("{} starts the game.", host.as_deref().unwrap_or("The host")),
    };
    let lines = [
        format!("Send a friend this line: {ssh}"),
        format!(
            "Seated: {}. Options: {options}.",
            list(names.seats().map(|seat| names.name(seat)), "and")
        ),
        next,
    ];
    Page::new(
        format!("A table of {}, with the code {code}", entry.title),
        json!({ "code": code, "ssh": ssh }),
    )
    .section("", lines)
}

pub async fn leaderboard(lobby: &Lobby, game: Option<&str>) -> Result<Page, Illegal> {
    let games =
        game.map_or(Ok(lobby.games.clone()), |game| lobby.game(game).map(|game| vec![game]))?;
    let mut page = Page::new("Leaderboard", json!({}));
    for entry in games {
        let ranked = lobby
            .store()
            .leaderboard(entry.name, if game.is_some() { LISTED as u32 } else { 10 })
            .await?;
        let lines = ranked.iter().zip(1..).map(|(row, rank)| {
            let guest = if row.guest { " (guest)" } else { "" };
            format!(
                "{rank}. {}{guest}: {}, won {} of {}.",
                row.name, row.rating, row.won, row.played
            )
        });
        page = page.section(entry.title, lines);
        page.data[entry.name] = json!(ranked);
    }
    Ok(page.or_else("Nobody has finished a rated game yet."))
}
