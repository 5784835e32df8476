//! Each seat's name and dice: a block where there is room, and a row where not.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::figures;
use super::tableau::{Phase, Tableau};
use crate::engine::{Seat, count_of};
use crate::term::palette::{BAD, DIM, EMBER};
use crate::term::{Canvas, widgets};

/// The columns of a row that eight dice take at their smallest.
const DICE: u16 = 15;
/// The columns of the longest name.
const NAME: u16 = 16;

pub fn draw(canvas: &mut Canvas, area: Rect, tableau: &Tableau, seats: &[Seat]) {
    let each = area.height / seats.len().max(1) as u16;
    let widest = seats.iter().map(|&seat| widgets::name(tableau.context, seat, NAME).width()).max();
    let name = (widest.unwrap_or(0) as u16).min(area.width.saturating_sub(DICE + 3));
    for (place, &seat) in (0..).zip(seats) {
        let room = Rect { y: area.y + place * each, height: each, ..area };
        let mut dice = if each >= 4 {
            let name = widgets::name(tableau.context, seat, NAME).bold();
            canvas.left(room, name + note(tableau, seat));
            let heading = if each > 8 { 2 } else { 1 };
            Rect { y: room.y + heading, height: each - heading, ..room }
        } else {
            let middle = Rect { y: room.y + each / 3, ..room };
            canvas.left(middle, mark(tableau, seat) + widgets::name(tableau.context, seat, name));
            Rect { x: room.x + name + 3, width: room.width.saturating_sub(name + 3), ..room }
        };
        if let Phase::Rolling { lean } = tableau.phase {
            dice.x += lean;
        }
        match tableau.dice(seat).as_slice() {
            [] => _ = canvas.left(dice, "out of dice".fg(DIM)),
            some => figures::draw(canvas, dice, some),
        }
    }
}

/// Points at whoever is to move, and crosses whoever lost the round.
fn mark(tableau: &Tableau, seat: Seat) -> Span<'static> {
    match tableau.phase {
        Phase::Settled(reveal) | Phase::Over(reveal) if reveal.loser == seat => "× ".fg(BAD).bold(),
        _ if tableau.turn() == Some(seat) => "► ".fg(EMBER),
        _ => "  ".into(),
    }
}

fn note(tableau: &Tableau, seat: Seat) -> Span<'static> {
    match (tableau.phase, tableau.dice(seat).len() as u8) {
        (Phase::Settled(reveal) | Phase::Over(reveal), _) if reveal.loser == seat => {
            "  -1 die".fg(BAD)
        }
        (_, 0) => "".into(),
        (_, dice) if tableau.turn() == Some(seat) => {
            format!("  {}  ◄", count_of(dice, "die", "dice")).fg(EMBER)
        }
        (_, dice) => format!("  {}", count_of(dice, "die", "dice")).fg(DIM),
    }
}
