//! One stored game, as a row for each decision and as its whole record.

use serde_json::{Value, json};

use super::super::Failure;
use super::sheet::Row;
use crate::catalog;
use crate::engine::{Audience, Json};
use crate::erased::{Decision, GameEntry};
use crate::store::{Archive, GameId, GameState, Record};

/// The columns of every game. A game's own come after the first four, or else last.
pub const COLUMNS: [&str; 7] = ["step", "seat", "name", "move", "seconds", "timed_out", "by"];

pub struct ExportedGame {
    pub rows: Vec<Row>,
    entry: &'static GameEntry,
    record: Record,
    state: GameState,
    /// What tells it from the other runs of a script, if it is exported among them.
    run: Row,
}

impl ExportedGame {
    pub fn load(archive: &Archive, id: GameId, state: GameState) -> Result<Self, Failure> {
        let record = archive.record(id)?.ok_or(format!("Game {id} is no longer stored."))?;
        let entry = catalog::find(&record.game, &*catalog::GAMES)?;
        Ok(Self { rows: decisions(entry, &record)?, entry, record, state, run: Row::new() })
    }

    /// Says on every row which run of its script this is.
    pub fn into_run(mut self) -> Self {
        let bots = Vec::from_iter(self.record.seats.iter().filter_map(|seat| seat.bot.as_deref()));
        let run = [
            ("code", json!(self.record.code)),
            ("number", json!(self.record.id)),
            ("subject", json!(self.subjects())),
            ("bots", json!(bots.join(" "))),
            ("outcome", json!(self.outcome())),
        ];
        self.run = run.into_iter().map(|(column, value)| (column.into(), value)).collect();
        self.rows.iter_mut().for_each(|row| row.extend(self.run.clone()));
        self
    }

    /// A sentence, if its moves are gone.
    pub fn cleared(&self) -> Option<String> {
        let id = self.record.id;
        let note = format!("The moves of game {id} were cleared after limits.game_days.");
        self.record.steps.is_empty().then_some(note)
    }

    /// A sentence, if it was not played to its end.
    pub fn cut_short(&self) -> Option<String> {
        let (id, subjects, outcome) = (self.record.id, self.subjects(), self.outcome());
        let note = format!("Game {id} ({subjects}) is included, with the outcome {outcome}.");
        (outcome != "finished").then_some(note)
    }

    pub fn to_json(&self) -> Value {
        let mut whole = to_json(self.entry, &self.record, &self.rows);
        self.run.iter().for_each(|(field, value)| whole[field] = value.clone());
        if self.state != GameState::Finished {
            whole["outcome"] = self.outcome().into();
        }
        whole
    }

    fn subjects(&self) -> String {
        let seats = self.entry.rules.study(&self.record.options).unwrap_or_default().subjects;
        Vec::from_iter(seats.iter().map(|&seat| self.record.seats[seat].name.as_str())).join(" ")
    }

    fn outcome(&self) -> &'static str {
        match self.state {
            GameState::Finished if self.record.seats.iter().any(|seat| seat.resigned) => "resigned",
            GameState::Finished => "finished",
            GameState::UnderWay => "under-way",
            GameState::CalledOff => "called-off",
        }
    }
}

fn decisions(entry: &GameEntry, record: &Record) -> Result<Vec<Row>, Failure> {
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
        let (last, own): (Vec<_>, Vec<_>) =
            own.into_iter().partition(|(column, _)| entry.last_columns.contains(column));
        cells.splice(4..4, own);
        cells.extend(last);
        cells.into_iter().map(|(column, value)| (column.into(), value)).collect()
    });
    Ok(rows.collect())
}

fn to_json(entry: &GameEntry, record: &Record, decisions: &[Row]) -> Value {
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
