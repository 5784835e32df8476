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
    /// The median of the runs.
    value: f64,
    /// The most that `value` may be.
    goal: f64,
    /// In every run.
    met: bool,
    /// The lowest and the highest of the runs.
    spread: [f64; 2],
}

impl Report {
    /// Keeps the median of the runs as a figure, whose name ends in its unit, and hands them back.
    pub fn figure(&mut self, name: impl Into<String>, runs: impl IntoIterator<Item = f64>) -> Runs {
        let runs = Runs::from_iter(runs);
        self.figures.push((name.into(), rounded(runs.median())));
        runs
    }

    pub fn ratio(&mut self, name: impl Into<String>, runs: Runs, goal: f64) {
        let (value, spread) = (rounded(runs.median()), runs.spread().map(rounded));
        // A run in which the measure or its reference came to nothing shows nothing.
        let met = runs.0.iter().all(|&run| run.is_finite() && run >= 0.0 && run <= goal);
        self.ratios.push(Ratio { name: name.into(), value, goal: rounded(goal), met, spread });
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
        let figures = self.figures.iter().map(|(name, value)| format!("{name:<48}{value:>12.1}"));
        let heading = format!("\n{:<48}{:>12}{:>20}{:>8}", "ratio", "value", "spread", "goal");
        let ratios =
            self.ratios.iter().map(|Ratio { name, value, goal, met, spread: [low, high] }| {
                let (spread, met) =
                    (format!("{low:.2} to {high:.2}"), if *met { "met" } else { "MISSED" });
                format!("{name:<48}{value:>12.2}{spread:>20}{goal:>8.2}  {met}")
            });
        let lines = [sizes].into_iter().chain(figures).chain([heading]).chain(ratios);
        Vec::from_iter(lines.chain(self.notes.iter().cloned())).join("\n")
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// A figure as each run found it.
#[derive(Clone)]
pub struct Runs(pub Vec<f64>);

impl Runs {
    /// The ratio within each run.
    pub fn over(&self, reference: &Runs) -> Runs {
        let ratio = |(own, other): (&f64, &f64)| if *other > 0.0 { own / other } else { f64::NAN };
        self.0.iter().zip(&reference.0).map(ratio).collect()
    }

    pub fn spread(&self) -> [f64; 2] {
        [f64::min, f64::max].map(|pick| self.0.iter().copied().fold(f64::NAN, pick))
    }

    fn median(&self) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
    }
}

impl FromIterator<f64> for Runs {
    fn from_iter<I: IntoIterator<Item = f64>>(runs: I) -> Self {
        Self(Vec::from_iter(runs))
    }
}

impl IntoIterator for Runs {
    type Item = f64;
    type IntoIter = std::vec::IntoIter<f64>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// How long something took, each time that it was tried.
#[derive(Default)]
pub struct Times(pub Vec<Duration>);

impl Times {
    /// The median of each of so many runs, which were made one after the other.
    pub fn medians(&self, runs: usize) -> Runs {
        self.0.chunks(self.0.len().div_ceil(runs)).map(|run| percentile(run.into(), 50)).collect()
    }
}

/// In microseconds.
pub fn percentile(mut times: Vec<Duration>, percent: usize) -> f64 {
    times.sort_unstable();
    let rank = (times.len() * percent).div_ceil(100).saturating_sub(1);
    times.get(rank).copied().map_or(f64::NAN, micros)
}

pub fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}
