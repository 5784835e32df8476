//! The one place where a typed line is read.

use super::{Command, Game, Lineup, SPECS, Spec};
use crate::catalog;
use crate::engine::{Refusal, list, nearest};
use crate::term::text;

/// What the meaning of a line depends on.
pub struct Situation<'a> {
    /// Those that are open. A newcomer is invited to the first.
    pub games: &'a [Game],
    pub expecting: Expecting,
    /// The moves of the prompt that the line answers.
    pub moves: &'a [String],
}

/// What a line that is no command is taken for.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Expecting {
    Nothing,
    /// The answer to the story's question, whether they have played before.
    YesOrNo,
    /// Nothing, at a table between games.
    Deal,
    Move,
}

pub fn parse(line: &str, prompt: Option<u64>, situation: &Situation) -> Result<Command, Refusal> {
    let line = text::clean(line);
    let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
    let is_listed = situation.moves.iter().any(|words| words.eq_ignore_ascii_case(&line));
    let spec = SPECS.iter().find(|spec| spec.word().eq_ignore_ascii_case(word));
    match spec.filter(|_| !is_listed) {
        Some(spec) => parse_arguments(spec, rest, situation.games),
        None if situation.expecting == Expecting::Move => Ok(Command::Move { words: line, prompt }),
        None => parse_other(&line.to_lowercase(), situation),
    }
}

fn parse_arguments(spec: &Spec, text: &str, games: &[Game]) -> Result<Command, Refusal> {
    let wanted = spec.arguments();
    let fits = wanted.starts_with('[') || wanted.is_empty() == text.is_empty();
    match (spec.build)(text, games) {
        // Whoever types `help me` gets the help.
        Ok(Command::Help) => Ok(Command::Help),
        command if fits => command,
        _ if wanted.starts_with("GAME") => {
            let games = list(games.iter().map(|game| game.name), "or");
            Err(Refusal::illegal(format!("Type it as: {}, with {games}", spec.usage)))
        }
        _ => Err(Refusal::illegal(format!("Type it as: {}", spec.usage))),
    }
}

/// A line that is neither a command nor a move.
fn parse_other(line: &str, situation: &Situation) -> Result<Command, Refusal> {
    let Situation { games, expecting, .. } = *situation;
    let word = line.split(' ').next().unwrap_or("");
    let guess = nearest(word, SPECS.iter().map(Spec::word));
    let guess = guess.map(|word| format!(" Did you mean {word}?")).unwrap_or_default();
    let text = match (expecting, line.trim_end_matches(['.', '!'])) {
        (Expecting::YesOrNo, "no" | "n" | "never") => return Ok(Command::Learn(None)),
        (Expecting::YesOrNo, "yes" | "y" | "i have") => {
            return Ok(Command::Play(Lineup::usual(games[0])));
        }
        (Expecting::Deal, _) => format!(
            "No game is on.{guess} Here start, again, say and leave work; help lists the rest."
        ),
        _ if catalog::find(word, games.iter().copied()).is_ok() => {
            format!("To start that game, type: play {word}")
        }
        _ => format!(
            "That is not a command.{guess} Try play {}, or help for the rest.",
            games[0].name
        ),
    };
    Err(Refusal::unknown(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::RefusalKind;

    fn read(line: &str, expecting: Expecting, moves: &[&str]) -> Result<Command, Refusal> {
        let games = Vec::from_iter(catalog::GAMES.iter());
        let moves = Vec::from_iter(moves.iter().map(|words| words.to_string()));
        parse(line, None, &Situation { games: &games, expecting, moves: &moves })
    }

    fn refusal(line: &str) -> Refusal {
        read(line, Expecting::Nothing, &[]).err().unwrap()
    }

    #[test]
    fn a_line_that_the_prompt_lists_is_that_move_and_otherwise_the_command() {
        let moves = ["pass", "play 2"];
        for line in ["pass", " PLAY  2 ", "roll"] {
            assert!(matches!(read(line, Expecting::Move, &moves), Ok(Command::Move { .. })));
        }
        assert!(matches!(read("play pig", Expecting::Move, &moves), Ok(Command::Play(_))));
        assert!(matches!(read("pass", Expecting::Move, &[]), Ok(Command::Pass)));
    }

    #[test]
    fn bots_and_options_come_in_any_order() {
        let line = "Play swindlestones dice=3 widow hints easy";
        let Ok(Command::Play(lineup)) = read(line, Expecting::Nothing, &[]) else { panic!() };
        assert_eq!(lineup.bots, ["master", "easy"]);
        assert_eq!(lineup.game.settings.words(), ["dice=3"]);
        assert_eq!(lineup.game.house.words(), ["hints=on"]);
    }

    #[test]
    fn a_refusal_has_its_kind_and_says_what_would_work() {
        for (line, kind, text) in [
            ("hepl", RefusalKind::Unknown, "Did you mean help?"),
            ("pig", RefusalKind::Unknown, "type: play pig"),
            ("play chess", RefusalKind::Unknown, "The games are"),
            ("play pig nobody", RefusalKind::Unknown, "no bot called"),
            ("play", RefusalKind::Illegal, "with swindlestones"),
            ("host swindlestones dice=9", RefusalKind::Illegal, "from 1 to 8"),
            ("quit now", RefusalKind::Illegal, "Type it as: quit"),
            ("replay 1 0", RefusalKind::Illegal, "A page is"),
        ] {
            let refusal = refusal(line);
            assert!(refusal.kind == kind && refusal.text.contains(text), "{line}: {refusal:?}");
        }
    }

    #[test]
    fn the_manual_lists_every_command_as_it_is_declared() {
        let manual = include_str!("../../../docs/playing.md");
        for spec in SPECS {
            assert!(manual.contains(&format!("| `{}` |", spec.usage)), "{}", spec.usage);
        }
    }
}
