//! The cells that one page shows, as rectangles, and the changes from one drawing to the next.

use ratatui::layout::Rect;

use super::runs::{Kind, Run, runs};
use crate::term::Drawing;

#[derive(Default)]
pub struct Patches {
    /// Each with the number by which the page knows it.
    shown: Vec<(u64, Run)>,
    /// Of the last drawing's rows.
    fingerprints: Vec<u64>,
}

impl Patches {
    /// Looks only at the rows that have changed. Puts the numbers of the patches that go in `gone`,
    /// and has `number` give one to each patch that comes.
    pub fn change_to(
        &mut self,
        drawing: &Drawing,
        gone: &mut Vec<u64>,
        mut number: impl FnMut(&Run) -> u64,
    ) {
        let (now, mut cells) = (drawing.fingerprints(), Vec::new());
        // The runs of each changed row that no patch has yet.
        let mut loose = Vec::from_iter((0..now.len().max(self.fingerprints.len())).map(|y| {
            (now.get(y) != self.fingerprints.get(y)).then(|| {
                drawing.row(y as u16, &mut cells);
                runs(&cells, y as u16)
            })
        }));
        now.clone_into(&mut self.fingerprints);

        let mut freed = Vec::new();
        self.shown.retain(|(number, patch)| {
            let rows = &mut loose[patch.area.top().into()..patch.area.bottom().into()];
            let stays = rows.iter().flatten().all(|runs| runs.iter().any(|run| patch.has(run)));
            if stays {
                rows.iter_mut().flatten().for_each(|runs| runs.retain(|run| !patch.has(run)));
            } else {
                gone.push(*number);
                let unchanged = patch.area.rows().zip(rows).filter(|(_, runs)| runs.is_none());
                freed.extend(unchanged.map(|(area, _)| Run { area, ..patch.clone() }));
            }
            stays
        });
        freed.extend(loose.into_iter().flatten().flatten());
        self.shown.extend(stacked(freed).into_iter().map(|patch| (number(&patch), patch)));
    }
}

/// Joins equal runs that lie one under the other, except words.
fn stacked(mut runs: Vec<Run>) -> Vec<Run> {
    let layer = |run: &Run| match run.kind {
        Kind::Ground => 0,
        Kind::Glyph(_) => 1,
        Kind::Text(..) => 2,
    };
    runs.sort_unstable_by_key(|run| (layer(run), run.area.x, run.area.y));
    runs.dedup_by(|run, above| {
        let grown = Rect { height: above.area.height + 1, ..above.area };
        let joins = layer(run) < 2
            && grown.bottom() == run.area.bottom()
            && Run { area: grown, ..above.clone() }.has(run);
        if joins {
            above.area = grown;
        }
        joins
    });
    runs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::term::{Canvas, DisplayMode, palette};

    fn by_rows(patches: &Patches) -> Vec<String> {
        let rows = patches.shown.iter().flat_map(|(_, patch)| {
            patch.area.rows().map(|area| format!("{:?}", Run { area, ..patch.clone() }))
        });
        let mut rows = Vec::from_iter(rows);
        rows.sort();
        rows
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_run_of_frames_leaves_the_page_of_a_full_repaint(
            strokes in prop::collection::vec((0..4u8, 0..8u16, 0..6u16, 1..5u16, 1..6u16, 5..7u16), 1..12),
        ) {
            let mut stepped = Patches::default();
            for count in (1..=strokes.len()).chain([1]) {
                let mut canvas = Canvas::new(Rect::new(0, 0, 8, strokes[count - 1].5), DisplayMode::default());
                for &(kind, x, y, width, height, _) in &strokes[..count] {
                    let area = Rect::new(x, y, width, height);
                    match kind {
                        0 => canvas.fill(area, palette::BAR),
                        1 => canvas.fill(area, palette::NIGHT),
                        2 => canvas.repeat(area, '│', palette::EMBER),
                        _ => _ = canvas.left(area, "a 日b"),
                    }
                }
                let (drawing, mut whole) = (canvas.finish().drawing, Patches::default());
                stepped.change_to(&drawing, &mut Vec::new(), |_| 0);
                whole.change_to(&drawing, &mut Vec::new(), |_| 0);
                prop_assert_eq!(by_rows(&stepped), by_rows(&whole));
            }
        }
    }
}
