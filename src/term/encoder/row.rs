//! A row as a terminal shows it. Most rows are on many screens at once, and those share one copy.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::RandomState;

use super::shown::Shown;

thread_local! {
    static READY: RefCell<HashMap<u64, Arc<Row>, RandomState>> = RefCell::default();
}

/// Rows that a thread may keep though nobody shows them, for the cursor that will come back.
const SPARE: usize = 1500;

#[derive(Default)]
pub struct Row {
    /// Runs of equal cells.
    runs: Box<[(Shown, u16)]>,
    /// What is sent for each glyph that is a cluster.
    clusters: Box<[(u32, String)]>,
}

impl Row {
    pub fn new(cells: &[Shown], clusters: Vec<(u32, String)>) -> Self {
        let runs = cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u16));
        Self { runs: runs.collect(), clusters: clusters.into() }
    }

    /// `inputs` is the fingerprint of all that `make` depends on.
    pub fn shared(inputs: u64, make: impl FnOnce() -> Self) -> Arc<Self> {
        READY.with_borrow_mut(|ready| {
            if ready.len() == ready.capacity() && ready.len() > SPARE {
                // Before growing, let go of the rows that nobody shows any more.
                ready.retain(|_, row| Arc::strong_count(row) > 1);
                ready.reserve(ready.len() / 4 + 1);
            }
            ready.entry(inputs).or_insert_with(|| make().into()).clone()
        })
    }

    /// The stretches in which this row differs from `old`: the column, the cell and how many.
    pub fn changes_from<'a>(&'a self, old: &'a Row) -> impl Iterator<Item = (usize, Shown, usize)> {
        let (mut new, mut old) = (self.spans().peekable(), old.spans().peekable());
        let mut x = 0;
        std::iter::from_fn(move || {
            loop {
                let (&(shown, end), was) = (new.peek()?, old.peek().copied());
                let start = x;
                x = was.map_or(end, |(_, old_end)| end.min(old_end));
                new.next_if(|&(_, end)| end == x);
                old.next_if(|&(_, end)| end == x);
                if was.is_none_or(|(was, _)| was != shown) {
                    return Some((start, shown, x - start));
                }
            }
        })
    }

    /// Its cells from the column `x` on.
    pub fn cells_from(&self, x: usize) -> impl Iterator<Item = Shown> {
        let mut start = x;
        self.spans().filter(move |&(_, end)| end > x).flat_map(move |(shown, end)| {
            std::iter::repeat_n(shown, end - std::mem::replace(&mut start, end))
        })
    }

    pub fn cluster(&self, glyph: u32) -> &str {
        self.clusters.iter().find(|(known, _)| *known == glyph).map_or(" ", |(_, text)| text)
    }

    /// Each run's cell, and the column after it.
    fn spans(&self) -> impl Iterator<Item = (Shown, usize)> {
        self.runs.iter().scan(0, |end, &(shown, count)| {
            *end += usize::from(count);
            Some((shown, *end))
        })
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
        assert!(READY.with_borrow(HashMap::len) < 3 * SPARE);
    }
}
