//! Small sums on rectangles that every screen needs.

use ratatui::layout::{Margin, Rect};

use super::text;

/// From this width on, two things can stand side by side.
pub const WIDE: u16 = 72;
/// From this width on, the talk has a column of its own.
pub const LARGE: u16 = 120;

/// `area` with a margin at each side.
pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(if area.width >= 60 { 2 } else { 1 }, 0))
}

pub fn last_rows(area: Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}

/// `area` without its first `rows`.
pub fn below(area: Rect, rows: u16) -> Rect {
    last_rows(area, area.height.saturating_sub(rows))
}

/// Cuts the first `rows` off `area`, and returns them.
pub fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    *area = below(*area, rows);
    top
}

/// Cuts the last `rows` off `area`, and returns them.
pub fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let bottom = last_rows(*area, rows);
    area.height -= bottom.height;
    bottom
}

/// Cuts the first `columns` and a `gap` off `area`, and returns the columns.
pub fn take_left(area: &mut Rect, columns: u16, gap: u16) -> Rect {
    let (left, taken) = (Rect { width: columns.min(area.width), ..*area }, columns + gap);
    *area = Rect {
        x: area.x + taken.min(area.width),
        width: area.width.saturating_sub(taken),
        ..*area
    };
    left
}

/// Cuts the last `columns` and a `gap` off `area`, and returns the columns.
pub fn take_right(area: &mut Rect, columns: u16, gap: u16) -> Rect {
    let width = columns.min(area.width);
    let right = Rect { x: area.right() - width, width, ..*area };
    area.width = area.width.saturating_sub(columns + gap);
    right
}

/// The first `rows` of `area`, and what is left.
pub fn split_rows(mut area: Rect, rows: u16) -> (Rect, Rect) {
    (take_top(&mut area, rows), area)
}

/// The first `columns` of `area`, and what is left after a gap.
pub fn split_columns(mut area: Rect, columns: u16, gap: u16) -> (Rect, Rect) {
    (take_left(&mut area, columns, gap), area)
}

/// The rows that `words` take when wrapped to `width`.
pub fn rows_of(words: &str, width: u16) -> u16 {
    if words.is_empty() { 0 } else { text::lines(words, width).count() as u16 }
}

/// What two areas have in common. It is asked of every stroke, and is several times as fast as
/// `Rect::intersection`, which is not inlined across crates.
#[inline]
pub fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let common = |(a, a_length): (u16, u16), (b, b_length): (u16, u16)| {
        let (start, end) = (a.max(b), a.saturating_add(a_length).min(b.saturating_add(b_length)));
        (start < end).then(|| (start, end - start))
    };
    let (y, height) = common((a.y, a.height), (b.y, b.height))?;
    let (x, width) = common((a.x, a.width), (b.x, b.width))?;
    Some(Rect { x, y, width, height })
}

/// All of `area` above a `part` of it, below it, to its left and to its right.
pub fn around(area: Rect, part: Rect) -> [Rect; 4] {
    [
        Rect { height: part.y - area.y, ..area },
        Rect { y: part.bottom(), height: area.bottom() - part.bottom(), ..area },
        Rect { width: part.x - area.x, ..area },
        Rect { x: part.right(), width: area.right() - part.right(), ..area },
    ]
}
