//! A list of items or choices. Its rows grow to the room that there is, and their pictures with them.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::pictures::{self, SQUARE};
use crate::games::buckshot::items::{Hand, Item};
use crate::term::palette::{CHOSEN, DIM, EMBER, PARCHMENT};
use crate::term::{Canvas, Colours, centred, widgets};

/// The columns of a name, where its note follows on the same line.
const NAME: usize = 12;
/// The columns of the longest note, and of the cursor's mark.
const NOTE: u16 = 20;
const MARK: u16 = 2;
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
        let name = match hand.count(item) {
            ..=1 => item.to_string(),
            count => format!("{item}×{count}"),
        };
        Self { picture: pictures::item(item), name, ink: PARCHMENT, note: item.does() }
    }
}

/// Draws as many of `rows` as fit, and returns the area of each.
pub fn draw(rows: &[Row], cursor: Option<usize>, area: Rect, canvas: &mut Canvas) -> Vec<Rect> {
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

fn draw_line(row: &Row, chosen: bool, area: Rect, canvas: &mut Canvas) {
    let has_picture = area.width > MARK + SQUARE + NAME as u16 + NOTE;
    let indent = if has_picture { "   " } else { "" };
    let name = format!("{indent}{:NAME$}", row.name).fg(row.ink);
    let rest = widgets::row(canvas, area, Line::from(vec![name, row.note.fg(DIM)]), chosen);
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
