//! `admin status`: how the tavern is doing, for a person or a program.

use std::time::Duration;

use indicatif::{DecimalBytes, HumanDuration};
use serde_json::json;

use super::Lobby;
use super::client::Door;
use super::refusals::{Refused, Tally};
use crate::engine::count_of;
use crate::store::{Fault, Summary};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Status {
    uptime: Duration,
    by_ssh: usize,
    by_web: usize,
    tables_in_use: usize,
    stored: Summary,
    refusals: Tally,
    warning: Option<&'static str>,
}

impl Status {
    pub async fn of(lobby: &Lobby) -> Result<Self, Fault> {
        Ok(Self {
            stored: lobby.store().summary().await?,
            uptime: lobby.opened.elapsed(),
            by_ssh: lobby.room.count_by(Door::Ssh),
            by_web: lobby.room.count_by(Door::Web),
            tables_in_use: lobby.tables.count_awake(),
            refusals: lobby.refusals.tally(),
            warning: lobby.loopback.warning(),
        })
    }

    pub fn lines(&self) -> Vec<String> {
        let Self { uptime, by_ssh, by_web, tables_in_use, stored, refusals, warning } = self;
        let games = count_of(stored.games_under_way, "game", "games");
        let mut lines = vec![
            format!("Version   tavern {VERSION}"),
            format!("Uptime    {}", HumanDuration(*uptime)),
            format!("Visitors  {}: {by_ssh} by ssh, {by_web} by web", by_ssh + by_web),
            format!("Tables    {tables_in_use} in use, {} kept, {games} under way", stored.tables),
            format!("Database  {}", DecimalBytes(stored.bytes.unsigned_abs())),
            format!("Refusals  {} since it opened", refusals.total),
        ];
        lines.extend(refusals.recent.iter().map(|Refused { door, address, why, times, last }| {
            let times = if *times > 1 { format!(", {times} times") } else { String::new() };
            let ago = HumanDuration(last.elapsed());
            format!("  {ago} ago, {address} by {}{times}: {why}", door.name())
        }));
        lines.extend(warning.map(|warning| format!("Warning   {warning}")));
        lines
    }

    pub fn json(&self) -> String {
        let Self { uptime, by_ssh, by_web, tables_in_use, stored, refusals, warning } = self;
        let recent = refusals.recent.iter().map(|Refused { door, address, why, times, last }| {
            json!({
                "seconds_ago": last.elapsed().as_secs(), "door": door.name(), "address": address,
                "times": times, "why": why,
            })
        });
        let status = json!({
            "version": VERSION,
            "uptime_seconds": uptime.as_secs(),
            "visitors": { "ssh": by_ssh, "web": by_web },
            "tables": {
                "in_use": tables_in_use, "kept": stored.tables, "playing": stored.games_under_way,
            },
            "database_bytes": stored.bytes,
            "refusals": { "total": refusals.total, "recent": Vec::from_iter(recent) },
            "warnings": warning.as_slice(),
        });
        status.to_string()
    }
}
