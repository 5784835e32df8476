//! Where everything goes, at any size.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Margin, Rect};

use crate::term::centred;

/// From this width, parts stand side by side.
const WIDE: u16 = 72;
/// A larger terminal gets margins, since the eye should not have to travel.
const LARGEST: (u16, u16) = (136, 38);
/// The rows at the bottom that the result covers.
const RESULT: u16 = 6;

pub struct Layout {
    /// Empty where there is no room for one.
    pub portrait: Rect,
    pub talk: Rect,
    /// The hands on the far side.
    pub across: Rect,
    /// A single row on a narrow screen.
    pub bids: Rect,
    /// The near side, from its wooden edge down. It holds `near` and `panel`.
    pub table: Rect,
    pub near: Rect,
    pub panel: Rect,
}

impl Layout {
    /// `across` is how many hands are on the far side.
    pub fn of(area: Rect, across: usize, over: bool) -> Self {
        let stage = centred(area, LARGEST.0, LARGEST.1);
        let layout = if area.width >= WIDE {
            Self::wide(stage)
        } else {
            Self::narrow(stage, across as u16, over)
        };
        let top = layout.table.y;
        Self { table: Rect::new(area.x, top, area.width, area.bottom() - top), ..layout }
    }

    fn wide(stage: Rect) -> Self {
        let roomy = u16::from(stage.width >= 110 && stage.height >= 30);
        let [far, table] = rows(stage, [Fill(1), Length(8 + 4 * roomy)], 0);
        let (far, top) = (far.inner(Margin::new(1, 0)), table.inner(Margin::new(1, 0)));

        let side = far.height.min(if roomy == 1 { far.width / 6 } else { 12 });
        let [portrait, beside] = columns(far, [Length(2 * side), Fill(1)], 2);
        let [_, portrait] = rows(portrait, [Fill(1), Length(side)], 0);
        let [_, beside] = rows(beside, [Fill(1), Length(side + 1)], 0);
        let talk = Length(beside.height.saturating_sub(8).clamp(3, 5 + 2 * roomy));
        let [talk, below] = rows(beside, [talk, Fill(1)], 0);
        let [across, bids] = columns(below, [Fill(1), Length(20 + 6 * roomy)], 2);

        let [_, top] = rows(top, [Length(1), Fill(1)], roomy);
        let [near, panel] = columns(top, [Fill(1), Length(30)], 1);
        let panel = centred(panel, panel.width, 7);
        Self { portrait, talk, across, bids, table, near, panel }
    }

    fn narrow(stage: Rect, across: u16, over: bool) -> Self {
        let stage = stage.inner(Margin::new(u16::from(stage.width >= 44), 0));
        let tall = u16::from(stage.height >= 24);
        let near_side = if over { RESULT } else { 8 + 2 * tall };
        let [far, table] = rows(stage, [Fill(1), Length(near_side)], 0);
        let hands = (5 * across).min(far.height.saturating_sub(8 + tall)).max(across);
        let [above, across, bids] = rows(far, [Fill(1), Length(hands), Length(1)], 0);

        let side = if above.height < 6 { 0 } else { above.height.min(above.width / 6) };
        let [_, above] = rows(above, [Fill(1), Length(side.max(6) + 1)], 0);
        let [portrait, talk] = columns(above, [Length(2 * side), Fill(1)], side.min(1));
        let portrait = Rect { height: side, ..portrait };

        let [_, near, panel] = rows(table, [Length(1), Fill(1), Length(4)], 0);
        Self { portrait, talk, across, bids, table, near, panel }
    }
}

fn rows<const N: usize>(area: Rect, heights: [layout::Constraint; N], gap: u16) -> [Rect; N] {
    layout::Layout::vertical(heights).spacing(gap).areas(area)
}

fn columns<const N: usize>(area: Rect, widths: [layout::Constraint; N], gap: u16) -> [Rect; N] {
    layout::Layout::horizontal(widths).spacing(gap).areas(area)
}
