//! `tavern arena`: one line-up, or with no bots named, every bot against every other.

use std::fmt::Write;

use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::{Bout, Standing};
use crate::engine::Illegal;

/// [`play`](super::play) for one game.
pub type Play = fn(&Bout, &(dyn Fn() + Sync)) -> Result<Vec<Standing>, Illegal>;

/// Returns the text to print. `roster` and `seats` are the game's bots and its smallest table.
pub fn run(
    play: Play,
    bout: Bout,
    roster: &[&str],
    seats: usize,
    as_json: bool,
) -> Result<String, Illegal> {
    if bout.bots.is_empty() {
        return all_pairs(play, bout, roster, seats, as_json);
    }
    let progress = ProgressBar::new(bout.games);
    let standings = play(&bout, &|| progress.inc(1));
    progress.finish_and_clear();
    let standings = standings?;
    if as_json {
        return Ok(format!("{}\n", to_json(&standings, bout.games)));
    }
    let width = bout.bots.iter().map(String::len).max().unwrap_or(0).max(3);
    let mut text =
        format!("{:width$}  win rate over {:<8} median move  slowest\n", "bot", bout.games);
    for Standing { name, win_rate, margin, median_move, slowest_move } in standings {
        let times = format!("{median_move:>11.1?}  {slowest_move:>7.1?}");
        let _ = writeln!(text, "{name:width$}  {win_rate:.4} +/- {margin:.4}      {times}");
    }
    Ok(text)
}

/// One of the row's bot among as many of the column's as the smallest table takes.
fn all_pairs(
    play: Play,
    mut bout: Bout,
    roster: &[&str],
    seats: usize,
    as_json: bool,
) -> Result<String, Illegal> {
    let progress = ProgressBar::new(bout.games * (roster.len() * (roster.len() - 1)) as u64);
    let (mut pairs, mut widest) = (Vec::new(), 0.0f64);
    let mut text = roster.iter().fold(" ".repeat(8), |line, name| format!("{line}{name:>9}"));
    for row in roster {
        let _ = write!(text, "\n{row:8}");
        for column in roster {
            if row == column {
                let _ = write!(text, "{:>9}", "-");
                continue;
            }
            bout.bots = vec![column.to_string(); seats];
            bout.bots[0] = row.to_string();
            let standings = play(&bout, &|| progress.inc(1))?;
            let _ = write!(text, "{:>9.3}", standings[0].win_rate);
            widest = widest.max(standings[0].margin);
            pairs.push(to_json(&standings, bout.games));
        }
    }
    progress.finish_and_clear();
    if as_json {
        return Ok(format!("{}\n", json!({ "games": bout.games, "pairs": pairs })));
    }
    let (games, others) = (bout.games, seats - 1);
    Ok(format!(
        "{text}\n\nThe win rate of the row's bot against {others} of the column's, \
         over {games} games each, to within {widest:.3}.\n"
    ))
}

/// Times are left out, so that the same seed gives the same bytes.
fn to_json(standings: &[Standing], games: u64) -> Value {
    let bot = |bot: &Standing| json!({ "name": bot.name, "win_rate": bot.win_rate, "margin": bot.margin });
    json!({ "games": games, "bots": standings.iter().map(bot).collect::<Vec<Value>>() })
}
