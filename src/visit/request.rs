//! What an SSH client came for, by the command after the host's name: a stay, or one answer.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::command::{Argument, Board, Lineup};
use super::front::{Front, Input};
use super::lines::{self, Lines, Style};
use super::model::Opening;
use super::pages::{self, History};
use super::screen::TerminalFront;
use super::stay::{Parting, stay};
use crate::engine::Refusal;
use crate::lobby::{Admitted, Client, Lobby, Why};
use crate::table;
use crate::term::{Terminal, text};

/// The exit status of a shell that does not know a command.
const UNKNOWN: u32 = 127;

/// A session that a client has asked for.
pub struct Arrival {
    pub client: Client,
    /// What follows the host on `ssh`'s command line.
    pub command: String,
    pub terminal: Option<Terminal>,
}

enum Request {
    /// With no style, on a screen if the client has a terminal.
    Stay(Option<Style>, Opening),
    Admin(String),
    /// These leave no trace, and do not take the seat of a visit under way.
    Answer {
        question: Result<Question, Refusal>,
        json: bool,
    },
    Unknown,
}

enum Question {
    Help,
    Leaderboard(Option<Board>),
    History,
    Turns,
}

/// Serves one session. `output` has room only when the client has taken what came before.
pub async fn visit(
    lobby: Arc<Lobby>,
    arrival: Arrival,
    input: mpsc::Receiver<Input>,
    output: mpsc::Sender<Vec<u8>>,
) -> Parting {
    // Getting in takes far more room than sitting there, so it is boxed and freed.
    match Box::pin(receive(lobby, arrival)).await {
        Ok((admitted, opening, front)) => stay(admitted, opening, front, input, output).await,
        Err(parting) => parting,
    }
}

/// Lets in a client who has come to stay, and answers any other.
async fn receive(
    lobby: Arc<Lobby>,
    arrival: Arrival,
) -> Result<(Admitted, Opening, Box<dyn Front>), Parting> {
    let client = &arrival.client;
    let answer = match Request::parse(&arrival.command, &lobby) {
        Request::Stay(style, opening) => match lobby.admit(client, opening.tells_story()).await {
            Ok(admitted) => {
                let (front, mode) = arrival.front(&lobby, style);
                tracing::Span::current().record("traveler", admitted.traveler.name.as_str());
                tracing::info!(
                    mode,
                    guest = admitted.traveler.guest,
                    new = admitted.new,
                    "came in"
                );
                let opening = client.code.clone().map_or(opening, Opening::Join);
                return Ok((admitted, opening, front));
            }
            Err(refusal) if style == Some(Style::Json) => {
                return Err(arrival.parting(&[lines::json_error(&refusal)], &refusal.text, 1));
            }
            Err(refusal) => Err(refusal),
        },
        Request::Admin(words) => crate::lobby::admin(&lobby, client, &words).await,
        Request::Answer { question, json } => answer(&lobby, client, question, json).await,
        Request::Unknown => {
            let ssh = lobby.config().ssh_line(None);
            let complaint = format!("This is a tavern, and has no such command. Try: {ssh} help");
            return Err(arrival.parting(&[], &complaint, UNKNOWN));
        }
    };
    Err(match answer {
        Ok(lines) => arrival.parting(&lines, "", 0),
        Err(refusal) => arrival.parting(&[], &refusal.text, 1),
    })
}

impl Request {
    fn parse(command: &str, lobby: &Lobby) -> Self {
        let command = text::clean(command);
        let command = command.strip_prefix("play ").unwrap_or(&command);
        let (first, rest) = command.split_once(' ').unwrap_or((command, ""));
        let (flags, words): (Vec<&str>, Vec<&str>) =
            rest.split_whitespace().partition(|word| *word == "--json");
        let usual = |style| Self::Stay(style, Opening::Usual { story: style != Some(Style::Json) });
        let question = match (first.to_lowercase().as_str(), words.as_slice()) {
            (game, _) if lobby.game(game).is_ok() => {
                return Self::Stay(None, Opening::Play(Lineup::parse(command, &lobby.games)));
            }
            ("", _) => return usual(None),
            ("plain", _) if rest.is_empty() => return usual(Some(Style::Plain)),
            ("json", _) if rest.is_empty() => return usual(Some(Style::Json)),
            ("night", []) => return Self::Stay(None, Opening::Night),
            ("admin", _) => return Self::Admin(rest.into()),
            ("help", _) => Ok(Question::Help),
            ("leaderboard", []) => Ok(Question::Leaderboard(None)),
            ("leaderboard", [board]) => {
                Board::parse(board, &lobby.games).map(Some).map(Question::Leaderboard)
            }
            ("history", []) => Ok(Question::History),
            ("turns", []) => Ok(Question::Turns),
            ("leaderboard" | "history" | "turns", _) => Err(Refusal::illegal(
                "These work: leaderboard [GAME] [--json], history [--json] and turns [--json].",
            )),
            _ => return Self::Unknown,
        };
        Self::Answer { question, json: !flags.is_empty() }
    }
}

impl Arrival {
    /// The front end, and its name for the log.
    fn front(&self, lobby: &Arc<Lobby>, style: Option<Style>) -> (Box<dyn Front>, &'static str) {
        let lines = |style| Box::new(Lines::new(lobby.clone(), style, self.terminal.is_some()));
        match (style, &self.terminal) {
            (Some(Style::Json), _) => (lines(Style::Json), "json"),
            (None, Some(terminal)) if terminal.kind != "dumb" => {
                (Box::new(TerminalFront::new(lobby.clone(), terminal)), "screen")
            }
            _ => (lines(Style::Plain), "plain"),
        }
    }

    fn parting(&self, answer: &[String], complaint: &str, status: u32) -> Parting {
        let newline = if self.terminal.is_some() { "\r\n" } else { "\n" };
        let ended = |line: &str| format!("{line}{newline}");
        Parting {
            bytes: String::from_iter(answer.iter().map(|line| ended(line))).into(),
            complaint: complaint.lines().map(ended).collect(),
            status,
            why: Why::Quit,
        }
    }
}

async fn answer(
    lobby: &Lobby,
    client: &Client,
    question: Result<Question, Refusal>,
    json: bool,
) -> Result<Vec<String>, Refusal> {
    let traveler = lobby.recognise(client).await?;
    let page = match question? {
        Question::Help => pages::ways_in(lobby),
        Question::Leaderboard(game) => pages::leaderboard(lobby, game).await?,
        Question::History => History::of(lobby, traveler.map_or(0, |me| me.id)).await?.page(),
        Question::Turns => {
            let turns = table::turns(&lobby.tables, &traveler.unwrap_or_default()).await?;
            if !json {
                return Ok(Vec::from_iter(pages::turns_in_brief(&turns)));
            }
            pages::turns(&turns)
        }
    };
    Ok(if json { vec![page.data.to_string()] } else { page.lines() })
}
