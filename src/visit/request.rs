//! What a client came for: a stay, or one answer.

use std::sync::Arc;

use super::front::Front;
use super::lines::{Lines, Style};
use super::model::{Model, Opening, pages};
use super::screen::TerminalFront;
use super::{Arrival, Parting};
use crate::engine::Illegal;
use crate::lobby::{Client, Lobby, looks_like_code};
use crate::term::text;

/// The exit status of a shell that does not know a command.
const UNKNOWN: u32 = 127;

pub enum Request {
    Stay(Box<Model>, Box<dyn Front>),
    Done(Parting),
}

impl Request {
    pub async fn run(lobby: Arc<Lobby>, arrival: Arrival) -> Self {
        let command = text::clean(&arrival.command);
        let command = command.strip_prefix("play ").unwrap_or(&command).to_owned();
        let (first, rest) = command.split_once(' ').unwrap_or((&command, ""));
        let first = first.to_lowercase();
        let is_game = lobby.game(&first).is_ok();
        let answer = match (first.as_str(), rest) {
            (word, rest) if is_game || matches!((word, rest), ("" | "plain" | "json", "")) => {
                match Self::stay(
                    &lobby,
                    &arrival,
                    word == "json",
                    word == "plain",
                    is_game.then_some(&command),
                )
                .await
                {
                    Ok(stay) => return stay,
                    Err(why) if word == "json" => {
                        let line = serde_json::json!({ "type": "error", "text": why.0 });
                        return Self::done(&arrival, &format!("{line}\n"), &why.0, 1);
                    }
                    Err(why) => Err(why),
                }
            }
            ("admin", words) => lobby.admin(&arrival.client, words).await,
            ("help" | "leaderboard" | "history", _) => {
                answer(&lobby, &arrival.client, &first, rest).await
            }
            _ => {
                let help = lobby.config().ssh_line(None);
                let why = format!("This is a tavern, and has no such command. Try: {help} help");
                return Self::done(&arrival, "", &why, UNKNOWN);
            }
        };
        match answer {
            Ok(lines) => Self::done(&arrival, &(lines.join("\n") + "\n"), "", 0),
            Err(why) => Self::done(&arrival, "", &why.0, 1),
        }
    }

    async fn stay(
        lobby: &Arc<Lobby>,
        Arrival { client, terminal, .. }: &Arrival,
        json: bool,
        plain: bool,
        game: Option<&String>,
    ) -> Result<Self, Illegal> {
        let admitted =
            lobby.admit(client).await.inspect_err(|why| tracing::debug!(%why, "refused"))?;
        let (limits, echo) = (&lobby.config().limits, terminal.is_some());
        let (front, mode): (Box<dyn Front>, _) = match terminal {
            _ if json => (Box::new(Lines::new(Style::Json, echo, limits)), "json"),
            Some(terminal) if !plain && terminal.kind != "dumb" => {
                (Box::new(TerminalFront::new(terminal, lobby.config())), "screen")
            }
            _ => (Box::new(Lines::new(Style::Plain, echo, limits)), "plain"),
        };
        tracing::Span::current().record("traveler", admitted.traveler.name.as_str());
        tracing::info!(mode, guest = admitted.traveler.guest, new = admitted.new, "came in");
        let opening = match game {
            _ if looks_like_code(&client.user) => Opening::Code(client.user.clone()),
            Some(words) => Opening::Game(words.clone()),
            None => Opening::Usual { story: !json },
        };
        Ok(Self::Stay(Model::open(admitted, front.paces(), opening).await, front))
    }

    fn done(arrival: &Arrival, answer: &str, complaint: &str, status: u32) -> Self {
        let newline = if arrival.terminal.is_some() { "\r\n" } else { "\n" };
        let complaint = complaint.lines().map(|line| format!("{line}{newline}")).collect();
        Self::Done(Parting { bytes: answer.replace('\n', newline).into(), complaint, status })
    }
}

/// These leave no trace, and do not take the seat of a visit under way.
async fn answer(
    lobby: &Lobby,
    client: &Client,
    command: &str,
    rest: &str,
) -> Result<Vec<String>, Illegal> {
    let traveler = lobby.recognise(client).await?;
    let (flags, words): (Vec<&str>, Vec<&str>) =
        rest.split_whitespace().partition(|word| *word == "--json");
    let page = match (command, words.as_slice()) {
        ("help", _) => pages::ways_in(lobby),
        ("leaderboard", [] | [_]) => pages::leaderboard(lobby, words.first().copied()).await?,
        ("history", []) => {
            super::model::History::of(lobby, traveler.map_or(0, |traveler| traveler.id))
                .await?
                .page()
        }
        _ => {
            return Err(Illegal::new(
                "These work: leaderboard [GAME] [--json] and history [--json].",
            ));
        }
    };
    Ok(if flags.is_empty() { page.lines() } else { vec![page.data.to_string()] })
}
