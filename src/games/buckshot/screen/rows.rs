//! A list of items or choices. Its rows grow to the room that there is, and their pictures with them.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::pictures::{self, SQUARE};
use crate::games::buckshot::items::{Hand, Item};
use crate::term::palette::{CHOSEN, DIM, EMBER, PARCHMENT};
use crate::term::{Canvas, Colours, centred, widgets};

/// The columns of a name, where its note follows on the same line.
pub const NAME: usize = 12;
/// The columns of the longest note, and of the cursor's mark.
const NOTE: u16 = 20;
const MARK: u16 = 2;
/// The columns of a list that leaves its notes out.
pub const NARROWEST: u16 = MARK + NAME as u16;
/// The columns of one with notes, and with pictures large enough to draw in blocks.
pub const ILLUSTRATED: u16 = MARK + 3 * SQUARE + 1 + NOTE;
const TALLEST: u16 = 5;
/// Rows are sized for a list of at least this many, so that they do not grow as items are used.
const USUAL_ROWS: u16 = 4;

pub struct Row {
    pub picture: &'static str,
    pub name: String,
    pub ink: Color,
    /// What it does.
    pub note: &'static str,
}

impl Row {
    pub fn of(item: Item, hand: Hand) -> Self {
        let name = counted(item.name(), hand.count(item));
        Self { picture: pictures::item(item), name, ink: PARCHMENT, note: item.does() }
    }
}

/// `beer`, `beer×2`.
pub fn counted(name: &str, count: u8) -> String {
    if count > 1 { format!("{name}×{count}") } else { name.into() }
}

/// Draws `rows`, and returns the area of each.
pub fn draw(rows: &[Row], cursor: Option<usize>, area: Rect, canvas: &mut Canvas) -> Vec<Rect> {
    if rows.len() > area.height.into() {
        return draw_in_two_columns(rows, cursor, area, canvas);
    }
    let widest = area.width.saturating_sub(MARK + 1 + NOTE) / SQUARE;
    let height = (area.height / USUAL_ROWS.max(rows.len() as u16)).min(widest).clamp(1, TALLEST);
    let areas =
        (0..area.height / height).map(|index| Rect { y: area.y + index * height, height, ..area });
    let draw_one = |(index, (row, area)): (usize, (&Row, Rect))| {
        match height {
            1 => draw_line(row, cursor == Some(index), area, canvas),
            _ => draw_tall(row, cursor == Some(index), area, canvas),
        }
        area
    };
    rows.iter().zip(areas).enumerate().map(draw_one).collect()
}

/// Only the row under the cursor has its note, which stands below the rest.
fn draw_in_two_columns(
    rows: &[Row],
    cursor: Option<usize>,
    area: Rect,
    canvas: &mut Canvas,
) -> Vec<Rect> {
    let (lines, width) = (rows.len().div_ceil(2), area.width / 2);
    if let Some(row) =
        cursor.and_then(|index| rows.get(index)).filter(|_| lines < area.height.into())
    {
        let last = Rect { y: area.bottom() - 1, height: 1, ..area };
        canvas.centre(last, format!("{}: {}", row.name, row.note).fg(DIM));
    }
    let draw_one = |(index, row): (usize, &Row)| {
        let (x, y) = (area.x + (index / lines) as u16 * width, area.y + (index % lines) as u16);
        let place = Rect::new(x, y, width, 1).intersection(area);
        draw_line(row, cursor == Some(index), place, canvas);
        place
    };
    rows.iter().enumerate().map(draw_one).collect()
}

fn draw_line(row: &Row, chosen: bool, area: Rect, canvas: &mut Canvas) {
    let has_note = area.width >= NARROWEST + NOTE;
    let has_picture = area.width > NARROWEST + SQUARE + if has_note { NOTE } else { 0 };
    let indent = if has_picture { "   " } else { "" };
    let name = format!("{indent}{:NAME$}", row.name).fg(row.ink);
    let note = if has_note { row.note } else { "" };
    let rest = widgets::row(canvas, area, Line::from(vec![name, note.fg(DIM)]), chosen);
    if has_picture {
        draw_picture(row, Rect { width: SQUARE, ..rest }, canvas);
    }
}

fn draw_tall(row: &Row, chosen: bool, area: Rect, canvas: &mut Canvas) {
    let picture = Rect { x: area.x + MARK, width: SQUARE * area.height, ..area };
    let beside = Rect { x: picture.right() + 1, width: area.right() - picture.right() - 1, ..area };
    let words = centred(beside, beside.width, 2);
    if chosen {
        // Among 16 colours the only grey is too light to read on.
        if canvas.mode.colours != Colours::Basic {
            canvas.fill(area, CHOSEN);
        }
        canvas.put(area.x, words.y, ">".fg(EMBER).bold());
    }
    draw_picture(row, picture, canvas);
    canvas.left(words, row.name.as_str().fg(row.ink).bold());
    canvas.left(Rect { y: words.y + 1, ..words }, row.note.fg(DIM));
}

/// A small picture would be a smudge in blocks, so it is shown as a real one or not at all.
fn draw_picture(row: &Row, area: Rect, canvas: &mut Canvas) {
    match area.height {
        ..=2 => canvas.picture_or(area, row.picture, |_| {}),
        _ => canvas.picture(area, row.picture),
    }
}
