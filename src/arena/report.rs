//! `tavern arena`: one line-up, or with no bots named, every bot against every other.

use std::fmt::Write;

use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::{BotResult, Matchup};
use crate::engine::Illegal;

/// [`play`](super::play), for one kind of game.
pub type Play = fn(&Matchup, &(dyn Fn() + Sync)) -> Result<Vec<BotResult>, Illegal>;

/// Returns the text to print. `roster` and `seats` are the game's bots and its smallest table.
pub fn run(
    play: Play,
    matchup: Matchup,
    roster: &[&str],
    seats: usize,
    as_json: bool,
) -> Result<String, Illegal> {
    if matchup.bots.is_empty() {
        return all_pairs(play, matchup, roster, seats, as_json);
    }
    let progress = ProgressBar::new(matchup.games);
    let results = play(&matchup, &|| progress.inc(1));
    progress.finish_and_clear();
    let results = results?;
    if as_json {
        return Ok(format!("{}\n", to_json(&results, matchup.games)));
    }
    let width = matchup.bots.iter().map(String::len).max().unwrap_or(0).max(3);
    let mut text =
        format!("{:width$}  win rate over {:<8} median move  slowest\n", "bot", matchup.games);
    for BotResult { name, win_rate, margin, median_move, slowest_move, .. } in results {
        let times = format!("{median_move:>11.1?}  {slowest_move:>7.1?}");
        let _ = writeln!(text, "{name:width$}  {win_rate:.4} +/- {margin:.4}      {times}");
    }
    Ok(text)
}

/// A grid of win rates. In each cell one seat has the row's bot, and the rest of the smallest table
/// has the column's.
fn all_pairs(
    play: Play,
    mut matchup: Matchup,
    roster: &[&str],
    seats: usize,
    as_json: bool,
) -> Result<String, Illegal> {
    // At two seats one matchup fills both of a pair's cells.
    let meet = |&(row, column): &(usize, usize)| row < column || (row > column && seats > 2);
    let cells = (0..roster.len()).flat_map(|row| (0..roster.len()).map(move |col| (row, col)));
    let pairs = Vec::from_iter(cells.filter(meet));
    let progress = ProgressBar::new(matchup.games.saturating_mul(pairs.len() as u64));
    let mut rates = vec![vec!["-".to_owned(); roster.len()]; roster.len()];
    let (mut matchups, mut widest) = (Vec::new(), 0.0f64);
    for (row, column) in pairs {
        matchup.bots = vec![roster[column].to_owned(); seats];
        matchup.bots[0] = roster[row].to_owned();
        let results = play(&matchup, &|| progress.inc(1));
        let results = results.inspect_err(|_| progress.finish_and_clear())?;
        rates[row][column] = format!("{:.3}", results[0].win_rate);
        if let [_, other] = &results[..] {
            rates[column][row] = format!("{:.3}", other.win_rate);
        }
        widest = widest.max(results[0].margin);
        matchups.push(to_json(&results, matchup.games));
    }
    progress.finish_and_clear();
    if as_json {
        return Ok(format!("{}\n", json!({ "games": matchup.games, "pairs": matchups })));
    }
    let mut text = roster.iter().fold(" ".repeat(8), |line, name| format!("{line}{name:>9}"));
    for (name, rates) in roster.iter().zip(rates) {
        text = rates.iter().fold(format!("{text}\n{name:8}"), |line, r| format!("{line}{r:>9}"));
    }
    let others = if seats > 2 { format!("{} of ", seats - 1) } else { String::new() };
    Ok(format!(
        "{text}\n\nThe win rate of the row's bot against {others}the column's,\n\
         over {} games each, to within {widest:.3}.\n",
        matchup.games
    ))
}

/// Times are left out, so that the same seed gives the same bytes.
fn to_json(results: &[BotResult], games: u64) -> Value {
    let bot = |bot: &BotResult| json!({ "name": bot.name, "win_rate": bot.win_rate, "margin": bot.margin });
    json!({ "games": games, "bots": results.iter().map(bot).collect::<Vec<Value>>() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::GameDirs;

    fn arena(bots: &[&str], games: u64, seed: u64, as_json: bool) -> Result<String, Illegal> {
        among(2, bots, games, seed, as_json)
    }

    fn among(
        seats: usize,
        bots: &[&str],
        games: u64,
        seed: u64,
        as_json: bool,
    ) -> Result<String, Illegal> {
        let bots = bots.iter().map(|bot| bot.to_string()).collect();
        let matchup = Matchup { bots, options: Vec::new(), games, seed, dirs: GameDirs::default() };
        run(crate::catalog::GAMES[0].arena, matchup, &["easy", "master", "random"], seats, as_json)
    }

    fn parsed(text: Result<String, Illegal>) -> Value {
        serde_json::from_str(&text.unwrap()).unwrap()
    }

    #[test]
    fn a_seed_gives_the_same_result_on_any_number_of_threads() {
        let on = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| arena(&["easy", "master"], 300, seed, true).unwrap())
        };
        assert_eq!(on(1, 7), on(3, 7));
        assert_ne!(on(1, 7), on(1, 8));
    }

    #[test]
    fn json_keeps_the_order_given_with_each_rate_and_its_margin() {
        let report = parsed(arena(&["master", "easy"], 400, 0, true));
        let [first, second] = [0, 1].map(|bot| report["bots"][bot]["win_rate"].as_f64().unwrap());
        assert_eq!((&report["games"], &report["bots"][1]["name"]), (&json!(400), &json!("easy")));
        assert!(first > second && (first + second - 1.0).abs() < 1e-12);
        let margin = report["bots"][0]["margin"].as_f64().unwrap();
        assert!((margin - 1.96 * (first * second / 400.0).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn with_no_bots_named_each_meets_every_other() {
        let pair = parsed(arena(&["easy", "master"], 100, 0, true));
        assert_eq!(parsed(arena(&[], 100, 0, true))["pairs"][0], pair);
        let table = arena(&[], 100, 0, false).unwrap();
        let rows = Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split_whitespace())));
        let rate = |bot: usize| format!("{:.3}", pair["bots"][bot]["win_rate"].as_f64().unwrap());
        assert_eq!(rows[1][..3], ["easy", "-", &rate(0)]);
        assert_eq!(rows[2][..3], ["master", &rate(1), "-"]);
        assert_eq!(parsed(among(3, &[], 3, 0, true))["pairs"].as_array().unwrap().len(), 6);
    }

    #[test]
    fn a_refusal_says_what_would_work() {
        let refusal = |bots: &[&str], games| arena(bots, games, 0, false).unwrap_err().0;
        assert!(refusal(&["easy", "wizard"], 1).contains("master and random"));
        assert!(refusal(&["easy"], 1).contains("not 1"));
        assert!(refusal(&["easy", "master:depth=3"], 1).contains("no option depth"));
        assert!(refusal(&["easy", "master"], 0).contains("--games"));
    }
}
