//! Where each part goes, from a phone to a wall.

use ratatui::layout::Rect;

use crate::term::centred;

/// The race always ends at least six rows from the bottom, where the result of the game is put.
pub struct Layout {
    /// Empty where there is no room for one.
    pub portrait: Rect,
    pub speech: Rect,
    pub race: Rect,
    pub table_top: Rect,
    pub die: Rect,
    pub turn: Rect,
    pub choice: Rect,
}

impl Layout {
    pub fn of(area: Rect, seats: usize) -> Self {
        match (area.width, area.height) {
            (124.., 37..) => Self::wide(area, centred(area, 120, 37), 20),
            (76.., 21..) => Self::wide(area, centred(area, (area.width - 4).min(96), 21), 12),
            _ => Self::narrow(area, seats as u16),
        }
    }

    /// A portrait `face` rows tall stands on the table's edge, with the die beneath it.
    fn wide(area: Rect, room: Rect, face: u16) -> Self {
        let (above, below) = split_rows(room, face);
        let (portrait, beside) = split_columns(above, 2 * face, 2);
        let (speech, race) = split_rows(beside, if face > 12 { 7 } else { 5 });
        let (die, rest) = split_columns(split_rows(below, 1).1, 2 * face - 4, 2);
        let (turn, choice) = split_columns(centred(rest, rest.width, 7), rest.width - 28, 2);
        let table_top = split_rows(area, below.y - area.y).1;
        Self { portrait, speech, race, table_top, die, turn, choice }
    }

    fn narrow(area: Rect, seats: u16) -> Self {
        let room = centred(area, area.width.saturating_sub(2).min(64), 26);
        let tray_rows = if room.height >= 22 { 8 } else { 6 };
        let (above, below) = split_rows(room, room.height.saturating_sub(tray_rows));
        // Lanes get a second row once four are left for speech, and a third after the portrait.
        let fits = |lane: u16, talk: u16| 1 + lane * seats + talk <= above.height;
        let race_rows = 1 + seats * (1 + u16::from(fits(2, 4)) + u16::from(fits(3, 8)));
        let (talk, race) = split_rows(above, above.height.saturating_sub(race_rows));
        let (portrait, speech) = match talk.height.min(room.width / 6) {
            face @ 6.. => split_columns(centred(talk, talk.width, face), 2 * face, 1),
            _ => split_columns(talk, 0, 0),
        };
        let die_columns = if tray_rows == 8 { 16 } else { 9 };
        let (die, rest) = split_columns(split_rows(below, 1).1, die_columns, 1);
        let rest = centred(rest, rest.width, 5);
        let (turn, choice) = split_rows(rest, 3);
        let table_top = split_rows(area, below.y - area.y).1;
        Self { portrait, speech, race, table_top, die, turn, choice }
    }
}

/// The first `rows` of `area`, and the rest.
pub fn split_rows(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// The first `columns` of `area`, and what is left after a gap.
pub fn split_columns(area: Rect, columns: u16, gap: u16) -> (Rect, Rect) {
    let (width, used) = (columns.min(area.width), (columns + gap).min(area.width));
    (Rect { width, ..area }, Rect { x: area.x + used, width: area.width - used, ..area })
}
