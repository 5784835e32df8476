//! The little story that runs between a night's tables.

use std::sync::LazyLock;

use serde::Deserialize;

use super::run::{Run, STAGES};

#[derive(Deserialize)]
struct Tales {
    tale: Vec<Tale>,
}

#[derive(Deserialize)]
struct Tale {
    /// One before each table.
    scenes: [String; STAGES],
    won: String,
    lost_at_last: String,
    candles_out: String,
}

static TALES: LazyLock<Tales> =
    LazyLock::new(|| toml::from_str(include_str!("story.toml")).expect("the tales are valid TOML"));

fn tale(run: &Run) -> &'static Tale {
    &TALES.tale[run.day.rem_euclid(TALES.tale.len() as i64) as usize]
}

/// What is told before the coming table. `host` is the character who waits at the last.
pub fn scene(run: &Run, host: &str) -> String {
    tale(run).scenes[run.stage()].replace("{host}", host)
}

/// What is told once the run is over.
pub fn closing(run: &Run, host: &str) -> String {
    let Tale { won, lost_at_last, candles_out, .. } = tale(run);
    let text = match (run.is_won(), run.is_at_last_table()) {
        (true, _) => won,
        (false, true) => lost_at_last,
        (false, false) => candles_out,
    };
    text.replace("{host}", host)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_than_a_week_passes_before_a_tale_returns_and_every_line_fits_a_small_screen() {
        assert!(TALES.tale.len() > 7);
        for Tale { scenes, won, lost_at_last, candles_out } in &TALES.tale {
            for line in scenes.iter().chain([won, lost_at_last, candles_out]) {
                assert!(line.is_ascii() && line.len() <= 150, "{line}");
            }
        }
    }
}
