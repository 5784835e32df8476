//! A row as a terminal shows it. Most rows are on many screens at once, and those share one copy.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use foldhash::fast::RandomState;
use parking_lot::Mutex;
use ratatui::style::Modifier;

use super::shown::{Ink, Pen, Shown};

static READY: LazyLock<Mutex<HashMap<u64, Arc<Row>, RandomState>>> = LazyLock::new(Mutex::default);

/// Rows that may be kept though nobody shows them, for the cursor that will come back.
const SPARE: usize = 1500;

#[derive(Default)]
pub struct Row {
    runs: Box<[Run]>,
    /// What is sent for each glyph that is a cluster.
    clusters: Box<[(u32, String)]>,
}

/// Equal cells side by side. It spells out a [`Shown`], whose padding then holds `end`.
#[derive(Clone, Copy)]
struct Run {
    glyph: u32,
    ink: Ink,
    ground: Ink,
    attributes: Modifier,
    /// The column after it.
    end: u16,
}

impl Run {
    fn shown(self) -> Shown {
        let Self { glyph, ink, ground, attributes, .. } = self;
        Shown { glyph, pen: Pen { ink, ground, attributes } }
    }
}

impl Row {
    pub fn new(cells: &[Shown], clusters: Vec<(u32, String)>) -> Self {
        let (mut runs, mut end) = (Vec::with_capacity(cells.len()), 0);
        for run in cells.chunk_by(|a, b| a == b) {
            let Shown { glyph, pen: Pen { ink, ground, attributes } } = run[0];
            end += run.len() as u16;
            runs.push(Run { glyph, ink, ground, attributes, end });
        }
        Self { runs: runs[..].into(), clusters: clusters.into() }
    }

    /// `inputs` is the fingerprint of all that `make` depends on.
    pub fn shared(inputs: u64, make: impl FnOnce() -> Self) -> Arc<Self> {
        if let Some(row) = READY.lock().get(&inputs) {
            return row.clone();
        }
        let (row, mut ready) = (Arc::new(make()), READY.lock());
        if ready.len() == ready.capacity() && ready.len() > SPARE {
            // Before growing, let go of the rows that nobody shows any more.
            ready.retain(|_, row| Arc::strong_count(row) > 1);
            let more = ready.len() / 4 + 1;
            ready.reserve(more);
        }
        ready.entry(inputs).or_insert(row).clone()
    }

    /// Calls `found` with each stretch in which this row differs from `old`: its columns and its cell.
    pub fn compare(&self, old: &Row, mut found: impl FnMut(Range<u16>, Shown)) {
        let (mut x, mut old) = (0, &old.runs[..]);
        for run in &self.runs {
            while x < run.end {
                let was = old.first();
                let end = was.map_or(run.end, |was| was.end.min(run.end));
                if was.is_none_or(|was| was.shown() != run.shown()) {
                    found(x..end, run.shown());
                }
                old = &old[usize::from(was.is_some_and(|was| was.end == end))..];
                x = end;
            }
        }
    }

    pub fn cells(&self, columns: Range<u16>) -> impl Iterator<Item = Shown> {
        let mut index = self.runs.partition_point(|run| run.end <= columns.start);
        columns.map(move |x| {
            index += usize::from(self.runs[index].end == x);
            self.runs[index].shown()
        })
    }

    pub fn cluster(&self, glyph: u32) -> &str {
        self.clusters.iter().find(|(known, _)| *known == glyph).map_or(" ", |(_, text)| text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_made_once_while_it_is_shown_and_let_go_afterwards() {
        let shown = Row::shared(0, Row::default);
        (1..100_000).for_each(|inputs| drop(Row::shared(inputs, Row::default)));
        assert!(Arc::ptr_eq(&shown, &Row::shared(0, || panic!("made twice"))));
        // Other tests show rows too, but not nearly so many.
        assert!(READY.lock().len() < 20_000);
    }
}
