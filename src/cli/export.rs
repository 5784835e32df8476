//! `tavern export`: a finished game's record, as JSON or as one row a decision.

use serde_json::{Map, Value, json};

use super::Failure;
use crate::catalog;
use crate::engine::{Audience, Json, list};
use crate::erased::{Decision, GameEntry};
use crate::store::{Archive, GameId, Record};

/// The columns of every game. A game's own come between the first four and the last three.
const COLUMNS: [&str; 7] = ["step", "seat", "name", "move", "seconds", "timed_out", "by"];

pub fn run(
    archive: &Archive,
    code: &str,
    wanted: Option<GameId>,
    csv: bool,
) -> Result<String, Failure> {
    let finished = archive.games_at(&code.trim().to_lowercase())?;
    let last = finished
        .last()
        .ok_or(format!("No game has been finished at a table with the code {code}."))?;
    let id = wanted.unwrap_or(*last);
    let record = archive.record(id)?.filter(|_| finished.contains(&id));
    let record =
        record.ok_or(format!("The games finished at {code} are {}.", list(&finished, "and")))?;
    if record.steps.is_empty() {
        let cleared = format!("The moves of game {id} were cleared after limits.game_days.");
        if csv {
            return Err(format!("{cleared} Without --csv, its result is printed.").into());
        }
        eprintln!("{cleared}");
    }
    let entry = catalog::find(&record.game, &*catalog::GAMES)?;
    let decisions = decisions(entry, &record)?;
    if csv { to_csv(&decisions) } else { Ok(format!("{:#}\n", to_json(entry, &record, decisions))) }
}

fn decisions(entry: &GameEntry, record: &Record) -> Result<Vec<Map<String, Value>>, Failure> {
    let names = record.names();
    let (mut events, mut decisions, mut when) = (Vec::<Json>::new(), Vec::new(), Vec::new());
    for (number, step) in record.steps.iter().enumerate() {
        for asked in &step.asked {
            let words = step.words.as_deref();
            decisions.push(Decision {
                seat: asked.seat,
                view: &asked.view,
                words,
                before: events.len(),
            });
            when.push((number, asked.millis, record.decided_by(step, asked)));
        }
        events.extend(step.told.iter().map(|told| told.event.clone()));
    }
    let own = entry.rules.columns(&record.options, &names, &events, &decisions)?;
    let rows = decisions.iter().zip(when).zip(own).map(|((decision, (step, millis, by)), own)| {
        let Decision { seat, words, .. } = *decision;
        let seconds = millis as f64 / 1000.0;
        let values = [
            json!(step),
            json!(seat),
            json!(names.name(seat)),
            json!(words),
            json!(seconds),
            json!(words.is_none()),
            json!(by),
        ];
        let mut cells = Vec::from_iter(COLUMNS.into_iter().zip(values));
        cells.splice(4..4, own);
        cells.into_iter().map(|(column, value)| (column.into(), value)).collect()
    });
    Ok(rows.collect())
}

fn to_json(entry: &GameEntry, record: &Record, decisions: Vec<Map<String, Value>>) -> Value {
    let names = record.names();
    let time =
        |seconds: i64| jiff::Timestamp::from_second(seconds).map(|time| time.to_string()).ok();
    let seats = record.seats.iter().map(|seat| {
        json!({ "name": seat.name, "bot": seat.bot, "program": seat.program, "won": seat.won, "resigned": seat.resigned, "coins": seat.coins })
    });
    let told = record
        .steps
        .iter()
        .enumerate()
        .flat_map(|(step, all)| all.told.iter().map(move |told| (step, told)));
    let events = told.map(|(step, told)| {
        let only = if let Audience::Only(seat) = told.audience { Some(seat) } else { None };
        json!({ "step": step, "only": only, "text": entry.rules.tell(&told.event, &names), "data": told.event })
    });
    json!({
        "code": record.code, "number": record.id, "game": record.game, "options": record.settings,
        "started": time(record.started), "ended": record.ended.and_then(time),
        "seats": Vec::from_iter(seats), "winners": record.winners(),
        "decisions": decisions, "events": Vec::from_iter(events),
    })
}

fn to_csv(rows: &[Map<String, Value>]) -> Result<String, Failure> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    match rows.first() {
        Some(first) => csv.write_record(first.keys())?,
        None => csv.write_record(COLUMNS)?,
    }
    rows.iter().try_for_each(|row| csv.write_record(row.values().map(cell)))?;
    Ok(String::from_utf8(csv.into_inner()?)?)
}

/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
fn cell(value: &Value) -> String {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(cell)).join(" "),
        other => return other.to_string(),
    };
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet() {
        let row =
            json!({ "a": "=1+1", "b": "say \"hi\", then", "c": -1, "d": ["x", "y"], "e": null });
        let csv = to_csv(&[row.as_object().unwrap().clone()]).unwrap();
        assert_eq!(csv, "a,b,c,d,e\n'=1+1,\"say \"\"hi\"\", then\",-1,x y,\n");
    }
}
