//! Each seat's name and dice, as large as there is room for.

use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::board::{Board, Phase};
use super::die::Die;
use crate::engine::{Seat, count_of};
use crate::term::palette::{BAD, DIM, EMBER};
use crate::term::text::Columns;
use crate::term::{Canvas, widgets};

/// The columns that eight dice take at their smallest.
const DICE_COLUMNS: u16 = 15;
/// The columns of the longest name.
const NAME_COLUMNS: u16 = 16;
/// The sizes at which a die is a picture, largest first.
const DIE_SIZES: [Size; 5] =
    [Size::new(17, 9), Size::new(11, 6), Size::new(7, 4), Size::new(5, 3), Size::new(4, 2)];

/// Shares the rows of `area` among `seats`. Returns each die that it drew, and where.
pub fn draw(canvas: &mut Canvas, area: Rect, board: &Board, seats: &[Seat]) -> Vec<(Die, Rect)> {
    let each = area.height / seats.len().max(1) as u16;
    let name = |seat, columns| widgets::name(board.context, seat, columns);
    let widest = seats.iter().map(|&seat| name(seat, NAME_COLUMNS).columns()).max();
    let widest = widest.unwrap_or(0).min(area.width.saturating_sub(DICE_COLUMNS + 3));
    let with_faces = seats.len() > 1 && each >= 6 && area.width >= 60;
    let mut drawn = Vec::new();
    for (index, &seat) in (0..).zip(seats) {
        let mut room = Rect { y: area.y + index * each, height: each, ..area };
        if with_faces {
            let side = each.min(8);
            let face = Rect::new(room.x, room.y, 2 * side, side);
            widgets::portrait(canvas, face, board.context, seat);
            room = right_of(room, face.width + 2);
        }
        if each >= 4 {
            canvas.left(room, name(seat, NAME_COLUMNS).bold() + note(board, seat));
            let heading = if each > 11 { 2 } else { 1 };
            room = Rect { y: room.y + heading, height: each - heading, ..room };
        } else {
            canvas.left(middle_row(room), mark(board, seat) + name(seat, widest));
            room = right_of(room, widest + 3);
        }
        if let Phase::Rolling { lean } = board.phase {
            room.x += lean;
        }
        let dice = board.dice(seat);
        if dice.is_empty() {
            canvas.left(middle_row(room), "out of dice".fg(DIM));
        } else {
            let areas = as_pictures(canvas, room, &dice);
            let areas = areas.unwrap_or_else(|| as_text(canvas, room, &dice));
            drawn.extend(dice.into_iter().zip(areas));
        }
    }
    drawn
}

/// Draws nothing if no size fits.
fn as_pictures(canvas: &mut Canvas, area: Rect, dice: &[Die]) -> Option<Vec<Rect>> {
    let count = dice.len() as u16;
    let most_across = |size: &Size| (area.width + 1) / (size.width + 1);
    let fits = |size: &Size| {
        // A large die is not worth losing the row of captions for.
        let rows = area.height.saturating_sub(u16::from(size.height > 4));
        most_across(size) * (rows / size.height) >= count
    };
    let size @ Size { width, height } = DIE_SIZES.into_iter().find(fits)?;
    let across = count.div_ceil(count.div_ceil(most_across(&size)));
    let pitch = width + if across * (width + 2) <= area.width { 2 } else { 1 };
    let captioned = across == count && width >= 7 && area.height > height;
    let draw = |(index, die): (u16, &Die)| {
        let (x, y) = (area.x + index % across * pitch, area.y + index / across * height);
        die.draw(canvas, Rect::new(x, y, width, height));
        if captioned {
            canvas.centre(Rect::new(x, y + height, width, 1), die.caption());
        }
        Rect::new(x, y, width, height + u16::from(captioned))
    };
    Some((0..).zip(dice).map(draw).collect())
}

fn as_text(canvas: &mut Canvas, area: Rect, dice: &[Die]) -> Vec<Rect> {
    let width = if dice.len() as u16 * 4 <= area.width + 1 { 3 } else { 1 };
    let draw = |(index, die): (u16, &Die)| {
        let x = area.x + index * (width + 1);
        let text = if width == 3 { die.in_three_columns() } else { die.in_one_column() };
        canvas.put(x, middle_row(area).y, text);
        Rect { x, width, ..area }
    };
    (0..).zip(dice).map(draw).collect()
}

/// The row for one line of text: the middle one of a low area, and the first of a high one.
fn middle_row(area: Rect) -> Rect {
    Rect { y: area.y + if area.height < 4 { area.height / 2 } else { 0 }, height: 1, ..area }
}

fn right_of(area: Rect, columns: u16) -> Rect {
    Rect { x: area.x + columns, width: area.width.saturating_sub(columns), ..area }
}

/// Points at whoever is to move, and crosses whoever lost the round.
fn mark(board: &Board, seat: Seat) -> Span<'static> {
    match board.phase {
        Phase::Settled(reveal) | Phase::Over(reveal) if reveal.loser == seat => "× ".fg(BAD).bold(),
        _ if board.turn() == Some(seat) => "► ".fg(EMBER),
        _ => "  ".into(),
    }
}

fn note(board: &Board, seat: Seat) -> Span<'static> {
    match (board.phase, board.dice(seat).len() as u8) {
        (Phase::Settled(reveal) | Phase::Over(reveal), _) if reveal.loser == seat => {
            "  -1 die".fg(BAD)
        }
        (_, 0) => "".into(),
        (_, dice) if board.turn() == Some(seat) => {
            format!("  {}  ◄", count_of(dice, "die", "dice")).fg(EMBER)
        }
        (_, dice) => format!("  {}", count_of(dice, "die", "dice")).fg(DIM),
    }
}
