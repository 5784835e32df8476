//! The words that a visit understands. One list feeds the reading of a line and the help.

use super::{At, Model, News, figures};
use super::{History, pages};
use crate::engine::{Illegal, OptionKind, OptionSpec, nearest};
use crate::table::{Ask, Wants};

pub const DISPLAY_OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        key: "colours",
        label: "Colours",
        kind: OptionKind::Choice(&["auto", "true", "256", "16", "none"]),
        about: "How many colours your terminal has",
    },
    OptionSpec {
        key: "ascii",
        label: "ASCII only",
        kind: OptionKind::Flag,
        about: "No lines or blocks beyond ASCII",
    },
    OptionSpec {
        key: "bell",
        label: "Bell on your turn",
        kind: OptionKind::Choice(&["on", "off"]),
        about: "Rings on your turn among people",
    },
    OptionSpec {
        key: "mouse",
        label: "Mouse",
        kind: OptionKind::Flag,
        about: "Click rows and hints, and scroll",
    },
];

/// Under each heading, the usage of a command and what it does. `[]` marks what may be left out.
pub const COMMANDS: &[(&str, &[(&str, &str)])] = &[
    (
        "Playing",
        &[
            ("play GAME [BOT...] [KEY=VALUE...]", "start at once against bots"),
            ("learn [GAME]", "a short lesson, played"),
            ("rules [GAME]", "the rules, options and bots"),
            ("look", "what is in front of you"),
            ("hint", "the master's advice now"),
            ("again", "another game with the same company"),
            ("resign", "give up the game"),
            ("leave", "get up; a game under way is kept"),
            ("puzzle", "the puzzle of the day"),
        ],
    ),
    (
        "With friends",
        &[
            ("host GAME [KEY=VALUE...]", "open a table; public=on lists it, hints=on allows hints"),
            ("join CODE", "sit down"),
            ("watch CODE", "look on"),
            ("add BOT", "seat a bot, as the host"),
            ("remove NAME", "free a seat, as the host"),
            ("set KEY=VALUE...", "change options, as the host"),
            ("next GAME [KEY=VALUE...]", "turn the table to another game, as the host"),
            ("start", "deal, as the host"),
            ("warm [NAME]", "let a bot keep the seat of someone who is away"),
            ("say TEXT", "chat, at the table or in the common room"),
            ("mute NAME", "hear no more from someone"),
            ("unmute NAME", "hear them again"),
            ("who", "who is in"),
            ("tables", "public tables, and your own"),
        ],
    ),
    (
        "You",
        &[
            ("review [NUMBER]", "your decisions in the last game, or one from the history"),
            ("replay [NUMBER]", "a finished game, step by step, with every hand shown"),
            ("history", "your finished games"),
            ("stats", "your figures and deeds"),
            ("leaderboard [GAME]", "the best in the tavern"),
            ("name NAME", "change your name"),
            ("pass", "a new pass, to come back with or to link another key"),
            ("display [KEY=VALUE...]", "colours, ascii, bell and mouse"),
            ("help", "this list"),
            ("quit", "go home; a game under way is kept"),
        ],
    ),
];

fn usages() -> impl Iterator<Item = (&'static str, &'static str)> {
    let all = COMMANDS.iter().flat_map(|(_, commands)| commands.iter());
    all.map(|(usage, _)| (usage.split(' ').next().unwrap_or(usage), *usage))
}

impl Model {
    pub(super) async fn run(&mut self, line: &str, prompt: Option<u64>) -> Result<(), Illegal> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let Some((word, usage)) = usages().find(|(known, _)| known.eq_ignore_ascii_case(word))
        else {
            return self.run_other(line, prompt).await;
        };
        let wants = usage[word.len()..].trim_start();
        if wants.is_empty() != rest.is_empty() && !wants.starts_with('[') && word != "help" {
            let games = crate::engine::list(self.lobby.games.iter().map(|game| game.name), "or");
            let games =
                if wants.starts_with("GAME") { format!(", with {games}") } else { String::new() };
            return Err(Illegal(format!("Type it as: {usage}{games}")));
        }
        let (lobby, given) = (self.lobby.clone(), Some(rest).filter(|rest| !rest.is_empty()));
        let page = match word {
            "play" => return self.play(rest).await,
            "learn" => return self.learn(given).await,
            "hint" => return self.hint().await,
            "again" => return self.again().await,
            "resign" => return self.ask(Ask::Resign).await,
            "leave" => return self.leave().await,
            "puzzle" => return self.puzzle().await,
            "host" => return self.host(rest).await,
            "join" => return self.join(rest, Wants::Seat).await,
            "watch" => return self.join(rest, Wants::Watch).await,
            "add" => return self.ask(Ask::Add(rest.into())).await,
            "remove" => return self.ask(Ask::Remove(rest.into())).await,
            "set" => return self.set(rest).await,
            "next" => return self.next_game(rest).await,
            "start" => return self.ask(Ask::Start).await,
            "warm" => return self.ask(Ask::Warm(given.map(String::from))).await,
            "say" => return self.say(rest).await,
            "mute" => return self.mute(rest).await,
            "unmute" => return self.unmute(rest).await,
            "review" => return self.recap(given, true).await,
            "replay" => return self.recap(given, false).await,
            "name" => return self.rename(rest).await,
            "display" => return self.display(rest).await,
            "quit" => return self.quit().await,
            "pass" => self.pass().await?,
            "who" => pages::who(&lobby),
            "tables" => pages::tables(&lobby, &lobby.store().kept_seats(self.me.id).await?),
            "stats" => figures::page(&lobby, &self.me).await?,
            "leaderboard" => pages::leaderboard(&lobby, given).await?,
            "rules" => pages::rules(self.game_meant(given)?),
            "help" => pages::help(),
            _ => {
                let news = match (word, &self.seating, &self.game) {
                    ("history", ..) => News::History(History::of(&lobby, self.me.id).await?),
                    (_, _, Some((seating, step_view))) => {
                        News::Look(seating.clone(), Some(step_view.clone()))
                    }
                    (_, Some(seating), _) => News::Look(seating.clone(), None),
                    _ => News::Page(Box::new(pages::room(&lobby, &self.me))),
                };
                self.news.push(news);
                return Ok(());
            }
        };
        self.news.push(News::Page(Box::new(page)));
        Ok(())
    }

    /// A line that is no command: a move, the answer to the story's question, or a slip.
    async fn run_other(&mut self, line: &str, prompt: Option<u64>) -> Result<(), Illegal> {
        let (lower, first) = (line.to_lowercase(), self.lobby.games[0].name);
        let word = lower.split(' ').next().unwrap_or("");
        let slip = nearest(word, usages().map(|(word, _)| word));
        let slip = slip.map(|word| format!(" Did you mean {word}?")).unwrap_or_default();
        let in_a_game = self.seating.as_ref().is_some_and(|seating| seating.game.is_some());
        match (&self.at, lower.trim_end_matches(['.', '!'])) {
            (At::Door, "no" | "n" | "never") => self.learn(None).await,
            (At::Door, "yes" | "y" | "i have") => self.play(first).await,
            (At::Lesson(_), _) => self.answer_lesson(line),
            (At::Puzzle(_), _) => self.answer_puzzle(line).await,
            (At::Table(_), _) if in_a_game => {
                self.ask(Ask::Move { words: line.into(), prompt }).await
            }
            (At::Table(_), _) => Err(Illegal(format!(
                "No game is on.{slip} Here start, again, say and leave work; help lists the rest."
            ))),
            _ if self.lobby.game(word).is_ok() => {
                Err(Illegal(format!("To start that game, type: play {word}")))
            }
            _ => Err(Illegal(format!(
                "That is not a command.{slip} Try play {first}, or help for the rest."
            ))),
        }
    }
}
