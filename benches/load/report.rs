//! What was measured, and how it stands to the goals.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, json};

use crate::plan::Plan;

#[derive(Default)]
pub struct Report {
    figures: Vec<(String, f64)>,
    ratios: Vec<Ratio>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Ratio {
    name: String,
    value: f64,
    /// The most that `value` may be.
    goal: f64,
    met: bool,
}

impl Report {
    /// Keeps a figure, whose name ends in its unit, and hands it back.
    pub fn figure(&mut self, name: impl Into<String>, value: f64) -> f64 {
        self.figures.push((name.into(), rounded(value)));
        value
    }

    pub fn ratio(&mut self, name: impl Into<String>, value: f64, goal: f64) {
        let (name, met) = (name.into(), value <= goal);
        self.ratios.push(Ratio { name, value: rounded(value), goal, met });
    }

    pub fn note(&mut self, note: String) {
        eprintln!("{note}");
        self.notes.push(note);
    }

    pub fn json(&self, plan: &Plan) -> String {
        let figures = self.figures.iter().map(|(name, value)| (name.clone(), json!(value)));
        let (figures, Self { ratios, notes, .. }) = (Map::from_iter(figures), self);
        json!({ "plan": plan, "figures": figures, "ratios": ratios, "notes": notes }).to_string()
    }

    pub fn text(&self, plan: &Plan) -> String {
        let Plan { visitors, most_visitors, stored_games: [few, many], .. } = plan;
        let sizes = format!("{visitors} to {most_visitors} visitors, {few} to {many} games\n");
        let figures = self.figures.iter().map(|(name, value)| format!("{name:<40}{value:>12.1}"));
        let heading = format!("\n{:<40}{:>12}{:>8}", "ratio", "value", "goal");
        let ratios = self.ratios.iter().map(|Ratio { name, value, goal, met }| {
            format!("{name:<40}{value:>12.2}{goal:>8.2}  {}", if *met { "met" } else { "MISSED" })
        });
        let lines = [sizes].into_iter().chain(figures).chain([heading]).chain(ratios);
        Vec::from_iter(lines.chain(self.notes.iter().cloned())).join("\n")
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// How long something took, each time that it was tried.
#[derive(Default)]
pub struct Times(pub Vec<Duration>);

impl Times {
    /// In microseconds.
    pub fn percentile(&mut self, percent: usize) -> f64 {
        self.0.sort_unstable();
        micros(self.0[(self.0.len() * percent).div_ceil(100) - 1])
    }

    pub fn median(&mut self) -> f64 {
        self.percentile(50)
    }
}

pub fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}
