//! Where each part goes, at any size.

use ratatui::layout::Rect;

use crate::term::layout::{split_columns, split_rows};
use crate::term::{centred, widgets};

/// A larger area gets margins.
const LARGEST: (u16, u16) = (176, 60);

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
            (76.., 17..) => Self::wide(area, seats as u16),
            _ => Self::narrow(area, seats as u16),
        }
    }

    /// The portrait stands on the table's edge, with the die beneath it.
    fn wide(area: Rect, seats: u16) -> Self {
        let room = centred(area, (area.width - 4).min(LARGEST.0), LARGEST.1);
        let (above, below) = split_rows(room, room.height - (room.height * 3 / 7).clamp(8, 22));
        // A portrait's lines fall on the edges of cells when its rows are a multiple of six.
        let face = above.height.min((room.width / 29 * 6).max(12));
        let (portrait, beside) = split_columns(above, 2 * face, 2);
        let portrait = split_rows(portrait, above.height - face).1;
        let beside = split_rows(beside, above.height.saturating_sub(face.max(7 + 4 * seats))).1;
        let speech_rows = if above.height < 20 { 5 } else { 6 };
        let (speech, race) = split_rows(beside, speech_rows.min(above.height - seats - 1));

        let tray = split_rows(below, 1).1;
        let die_rows = if tray.height > 9 { tray.height - 2 } else { tray.height };
        let die_rows = die_rows.min(room.width / 7);
        let (die, rest) = split_columns(tray, 2 * die_rows + 4, 2);
        let (choice_columns, choice_rows) = if rest.width >= 90 { (43, 8) } else { (28, 7) };
        let (turn, choice) = split_columns(rest, rest.width - choice_columns - 2, 2);
        Self {
            portrait,
            speech,
            race,
            table_top: split_rows(area, below.y - area.y).1,
            die: centred(die, die.width, die_rows),
            turn: centred(turn, turn.width, if tray.height < 13 { 7 } else { 13 }),
            choice: centred(choice, choice.width, choice_rows),
        }
    }

    /// A phone. With enough rows, the choice is two buttons under the die.
    fn narrow(area: Rect, seats: u16) -> Self {
        let room = centred(area, area.width.saturating_sub(2), LARGEST.1);
        let (tray_rows, button_rows) = match room.height {
            ..25 => (6, 0),
            25..31 => (12, 4),
            31..48 => (14, 4),
            48.. => (20, 6),
        };
        let (above, below) = split_rows(room, room.height.saturating_sub(tray_rows));
        // Lanes get a second row once four are left for speech, and more after the portrait.
        let fits = |lane: u16, talk: u16| u16::from(1 + lane * seats + talk <= above.height);
        let race_rows = 1 + seats * (1 + fits(2, 4) + fits(3, 9) + fits(4, 14));
        let (talk, race) = split_rows(above, above.height.saturating_sub(race_rows));
        let (portrait, speech) = widgets::portrait_and_speech(talk);

        let tray = split_rows(below, 1).1;
        let (tray, buttons) = split_rows(tray, tray.height.saturating_sub(button_rows));
        // The turn's title needs 23 columns for the longest name.
        let die_columns = (2 * tray.height).min(tray.width.saturating_sub(24));
        let (die, rest) = split_columns(tray, die_columns, 1);
        let (turn, choice) = match button_rows {
            0 => split_rows(rest, 3),
            _ => (centred(rest, rest.width, if rest.height < 13 { 7 } else { 13 }), buttons),
        };
        let table_top = split_rows(area, below.y - area.y).1;
        Self { portrait, speech, race, table_top, die, turn, choice }
    }
}
