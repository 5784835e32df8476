//! `tavern export`: one game of a table, or every game of a script, as JSON or as a sheet.

mod game;
mod sheet;

use clap::Args;
use serde_json::{Value, json};

use self::game::ExportedGame;
use super::Failure;
use crate::engine::{list, option_name};
use crate::store::{Archive, GameId, GameState};

#[derive(Args)]
pub struct Request {
    /// The code of the table
    #[arg(required_unless_present = "script")]
    code: Option<String>,
    /// Every game of a study's script, finished or not, in place of one table's
    #[arg(long, value_name = "NAME", conflicts_with_all = ["code", "game"])]
    script: Option<String>,
    /// An earlier game of that table, by its number in the history
    #[arg(long, value_name = "NUMBER")]
    game: Option<GameId>,
    /// The game under way, or the last one that was called off
    #[arg(long)]
    unfinished: bool,
    /// One row a decision, for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// The CSV, as a spreadsheet opens it by a double click
    #[arg(long)]
    excel: bool,
}

/// Returns what to print. Whatever it leaves out, it names on standard error.
pub fn run(archive: &Archive, request: &Request) -> Result<String, Failure> {
    match &request.script {
        Some(name) => of_script(archive, &option_name(name), request),
        None => of_table(archive, request.code.as_deref().unwrap_or_default(), request),
    }
}

fn of_table(archive: &Archive, code: &str, request: &Request) -> Result<String, Failure> {
    let games = archive.games_at(&code.trim().to_lowercase())?;
    let (id, state) = choose(&games, code, request)?;
    let game = ExportedGame::load(archive, id, state)?;
    if let Some(cleared) = game.cleared() {
        if request.wants_sheet() {
            return Err(format!("{cleared} Without --csv, its result is printed.").into());
        }
        eprintln!("{cleared}");
    }
    request.format(&[game], |games| games[0].to_json())
}

/// The one of a table's `games` that is asked for.
fn choose(
    games: &[(GameId, GameState)],
    code: &str,
    request: &Request,
) -> Result<(GameId, GameState), Failure> {
    let is_of_the_kind = |state| (state != GameState::Finished) == request.unfinished;
    let (wanted, others): (Vec<_>, Vec<_>) = games.iter().partition(|game| is_of_the_kind(game.1));
    let how = if request.unfinished { "Leave out" } else { "Add" };
    let advice = |&(id, state): &(GameId, GameState)| {
        let state = match state {
            GameState::Finished => "was finished",
            GameState::UnderWay => "is under way",
            GameState::CalledOff => "was called off",
        };
        format!("Game {id} at {code} {state}. {how} --unfinished to export it.")
    };
    let is_named = |game: &&(GameId, GameState)| request.game.is_none_or(|id| id == game.0);
    match (wanted.iter().rfind(is_named), others.iter().rfind(is_named)) {
        (Some(&game), Some(later)) if later.0 > game.0 => {
            eprintln!("This is game {}, and not the table's last. {}", game.0, advice(later));
            Ok(game)
        }
        (Some(&game), _) => Ok(game),
        (None, other) => {
            let kind = if request.unfinished { "left unfinished" } else { "finished" };
            let why = match list(wanted.iter().map(|game| game.0), "and") {
                none if none.is_empty() => {
                    format!("No game has been {kind} at a table with the code {code}.")
                }
                all => format!("The games {kind} at {code} are {all}."),
            };
            Err(Vec::from_iter([why].into_iter().chain(other.map(advice))).join(" ").into())
        }
    }
}

fn of_script(archive: &Archive, name: &str, request: &Request) -> Result<String, Failure> {
    let found = archive.games_of_script(name)?;
    if found.is_empty() {
        let played = Some(list(archive.scripts()?, "and")).filter(|names| !names.is_empty());
        let played =
            played.map(|names| format!(" There are games of {names}.")).unwrap_or_default();
        return Err(format!("No game has been played by the script {name}.{played}").into());
    }
    let mut games = Vec::new();
    for (id, state) in found {
        let game = ExportedGame::load(archive, id, state)?.into_run();
        game.cleared().or_else(|| game.cut_short()).iter().for_each(|note| eprintln!("{note}"));
        games.push(game);
    }
    let all = |games: &[ExportedGame]| Vec::from_iter(games.iter().map(ExportedGame::to_json));
    request.format(&games, |games| json!({ "script": name, "games": all(games) }))
}

impl Request {
    fn wants_sheet(&self) -> bool {
        self.csv || self.excel
    }

    fn format(
        &self,
        games: &[ExportedGame],
        to_json: impl FnOnce(&[ExportedGame]) -> Value,
    ) -> Result<String, Failure> {
        if !self.wants_sheet() {
            return Ok(format!("{:#}\n", to_json(games)));
        }
        let rows = Vec::from_iter(games.iter().flat_map(|game| &game.rows));
        sheet::write(&rows, &game::COLUMNS, self.excel)
    }
}
