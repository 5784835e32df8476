//! Where everything goes, at any size.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Margin, Rect};

use crate::term::{centred, widgets};

/// From this width, parts stand side by side.
const WIDE: u16 = 72;
/// A larger area gets margins.
const LARGEST: (u16, u16) = (180, 60);
/// The rows at the bottom that the result covers.
const RESULT_ROWS: u16 = 6;

pub struct Layout {
    /// Empty where there is no room for one.
    pub portrait: Rect,
    pub speech: Rect,
    pub far_hands: Rect,
    /// A single row on a small screen.
    pub bids: Rect,
    /// The near side, from its wooden edge down. It holds `near_hand` and `panel`.
    pub table_top: Rect,
    pub near_hand: Rect,
    /// For the picker, or for the count after a call.
    pub panel: Rect,
    /// Whether the picker's keys are large enough for a thumb.
    pub large_keys: bool,
}

impl Layout {
    pub fn of(area: Rect, far_hands: usize, is_over: bool) -> Self {
        let rows = if area.width < WIDE { LARGEST.1 } else { (area.width / 2).min(LARGEST.1) };
        let (room, far_hands) = (centred(area, LARGEST.0, rows), far_hands as u16);
        let layout = match (room.width, room.height) {
            (..WIDE, _) => Self::narrow(room, far_hands, is_over),
            (148.., 46..) => Self::large(room, far_hands, 15, 52),
            (_, 30..) => Self::large(room, far_hands, 12, (room.width / 3).max(34)),
            _ => Self::wide(room),
        };
        let top = layout.table_top.y;
        Self { table_top: Rect::new(area.x, top, area.width, area.bottom() - top), ..layout }
    }

    /// A usual terminal, or a phone on its side.
    fn wide(room: Rect) -> Self {
        let [far, table_top] = rows(room.inner(Margin::new(1, 0)), [Fill(1), Length(8)], 0);
        let side = far.height.min((far.width / 7).max(12));
        let [portrait, beside] = columns(far, [Length(2 * side), Fill(1)], 2);
        let [_, portrait] = rows(portrait, [Fill(1), Length(side)], 0);
        let speech = Length(beside.height.saturating_sub(8).clamp(3, 5));
        let [speech, below] = rows(beside, [speech, Fill(1)], 0);
        let [far_hands, bids] = columns(below, [Fill(1), Length(20)], 2);

        let [_, near] = rows(table_top, [Length(1), Fill(1)], 0);
        let [near_hand, panel] = columns(near, [Fill(1), Length(34)], 1);
        Self { portrait, speech, far_hands, bids, table_top, near_hand, panel, large_keys: false }
    }

    /// A lone rival gets half the width for a portrait. Several get most of it for their dice.
    fn large(room: Rect, rivals: u16, table_rows: u16, panel_columns: u16) -> Self {
        let [far, table_top] =
            rows(room.inner(Margin::new(1, 0)), [Fill(1), Length(table_rows)], 0);
        let (lone, gap) = (rivals == 1, u16::from(far.height >= 30));
        let side = match lone {
            true => far.height.min(far.width / 4),
            false => far.height.saturating_sub(6).min(far.width / 6),
        };
        // A portrait's lines fall on the edges of cells when its rows are a multiple of six.
        let side = side / 6 * 6;
        let [left, right] = columns(far, [Length(2 * side), Fill(1)], 2);
        let (portrait, speech, far_hands, bids);
        if lone {
            [_, portrait] = rows(left, [Fill(1), Length(side)], 0);
            let [_, right] = rows(right, [Fill(1), Length(side.max(18))], 0);
            let hand = Length((right.height / 3).max(7));
            [speech, far_hands, bids] = rows(right, [Length(6), hand, Fill(1)], gap);
        } else {
            [portrait, bids] = rows(left, [Length(side), Fill(1)], gap);
            [speech, far_hands] = rows(right, [Length(5), Fill(1)], gap);
        }

        let [_, near] = rows(table_top, [Length(1), Fill(1)], 1);
        let [near_hand, panel] = columns(near, [Fill(1), Length(panel_columns)], 1);
        let (bids, panel) =
            (Rect { width: bids.width.min(44), ..bids }, centred(panel, panel.width, 8));
        Self { portrait, speech, far_hands, bids, table_top, near_hand, panel, large_keys: false }
    }

    /// A phone. Spare rows go to the keys first, then the far hands, the portrait and the bids.
    fn narrow(room: Rect, rivals: u16, is_over: bool) -> Self {
        let room = room.inner(Margin::new(u16::from(room.width >= 44), 0));
        let (hand_rows, panel_rows) = match room.height {
            ..22 => (3, 4),
            22..25 => (5, 4),
            25..46 => (6, 7),
            46.. => (8, 7),
        };
        let table_rows = if is_over { RESULT_ROWS } else { 1 + hand_rows + panel_rows };
        let [far, table_top] = rows(room, [Fill(1), Length(table_rows)], 0);

        let hands = rivals * (far.height.saturating_sub(9) / rivals.max(1)).clamp(1, 5);
        let spare = far.height.saturating_sub(hands + 1);
        let bids = match spare {
            ..12 => 1,
            12..20 => spare - 9,
            20.. => (spare - 16).min(6),
        };
        let [above, far_hands, bids] = rows(far, [Fill(1), Length(hands), Length(bids)], 0);
        let (portrait, speech) = widgets::portrait_and_speech(above);

        let [_, near_hand, panel] = rows(table_top, [Length(1), Fill(1), Length(panel_rows)], 0);
        let large_keys = panel_rows == 7;
        Self { portrait, speech, far_hands, bids, table_top, near_hand, panel, large_keys }
    }
}

fn rows<const N: usize>(area: Rect, heights: [layout::Constraint; N], gap: u16) -> [Rect; N] {
    layout::Layout::vertical(heights).spacing(gap).areas(area)
}

fn columns<const N: usize>(area: Rect, widths: [layout::Constraint; N], gap: u16) -> [Rect; N] {
    layout::Layout::horizontal(widths).spacing(gap).areas(area)
}
