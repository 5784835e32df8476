//! What each player has: lives, rounds won and items.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use super::moment::Moment;
use super::sprites::Sprite;
use crate::engine::Seat;
use crate::games::buckshot::items::{Hand, Item};
use crate::term::palette::{BAD, CREAM, DIM, EMBER, FAINT, GOLD, PARCHMENT};
use crate::term::{Canvas, widgets};

/// A frame under the seat's plate, bright if it has the gun. Returns the room inside.
pub fn frame(moment: &Moment, seat: Seat, area: Rect, canvas: &mut Canvas) -> Rect {
    let (lines, ink) = match moment.has_the_gun(seat) {
        _ if moment.wounds(seat) > 0 => (BorderType::Thick, BAD),
        true => (BorderType::Rounded, EMBER),
        false => (BorderType::Rounded, FAINT),
    };
    canvas.widget(area, Block::bordered().border_type(lines).border_style(ink));
    plate(moment, seat, area.inner(Margin::new(1, 0)), canvas);
    area.inner(Margin::new(2, 1))
}

/// A seat's name, lives and rounds won, on the first row of `area`.
pub fn plate(moment: &Moment, seat: Seat, area: Rect, canvas: &mut Canvas) {
    let view = &moment.view;
    let (left, wounds) = (view.lives[seat], moment.wounds(seat));
    // In ASCII a heart would be sent as the letter of its suit.
    let heart = if canvas.mode.ascii { "● " } else { "♥ " };
    let lives = (0..view.max_lives).map(|life| match life {
        _ if life < left => heart.fg(BAD),
        _ if life < left + wounds => "× ".fg(CREAM).bold(),
        _ => "· ".fg(DIM),
    });
    let score = match view.cuffed && view.turn != seat {
        true => " cuffed ".fg(EMBER).bold(),
        false => {
            let won = format!(" won {}/{} ", view.wins[seat], view.options.goal(seat));
            won.fg(if view.wins[seat] > 0 { GOLD } else { DIM })
        }
    };
    let taken = 2 + 2 * u16::from(view.max_lives) + score.width() as u16;
    let name = widgets::name(moment.context, seat, area.width.saturating_sub(taken)).bold();
    canvas.left(area, Line::from_iter([" ".into(), name, " ".into()].into_iter().chain(lives)));
    canvas.right(area, score);
}

/// An item and what it does, or why it cannot be used.
pub fn item_line(item: Item, count: u8, barred: Option<&'static str>) -> Line<'static> {
    let name = format!("{:13}", counted(item, count));
    let name = name.fg(if barred.is_some() { DIM } else { PARCHMENT });
    Line::from(vec![name, barred.unwrap_or(item.does()).fg(DIM)])
}

/// A row for each kind of item, in line with the rows of a menu. Returns the rows used.
pub fn items(hand: Hand, area: Rect, canvas: &mut Canvas) -> u16 {
    let mut lines: Vec<Line> =
        hand.kinds().map(|item| item_line(item, hand.count(item), None)).collect();
    if lines.is_empty() {
        lines.push(in_brief(hand).into());
    }
    let used = lines.len() as u16;
    for (row, line) in area.rows().zip(lines) {
        widgets::row(canvas, row, line, false);
    }
    used
}

/// A picture of each kind of item, as far as there is room.
pub fn lay_out(hand: Hand, mut area: Rect, canvas: &mut Canvas) {
    for sprite in hand.kinds().map(Sprite::item) {
        let width = sprite.width() + 3;
        if area.is_empty() || width > area.width {
            return;
        }
        sprite.draw(1, Rect { width, ..area }, canvas);
        area = Rect { x: area.x + width, width: area.width - width, ..area };
    }
}

/// A whole hand on one row of a phone.
pub fn in_brief(hand: Hand) -> Span<'static> {
    let names: Vec<String> = hand.kinds().map(|item| counted(item, hand.count(item))).collect();
    if names.is_empty() {
        return "no items".fg(DIM).italic();
    }
    names.join(if names.len() < 4 { "  " } else { " " }).fg(PARCHMENT)
}

fn counted(item: Item, count: u8) -> String {
    if count > 1 { format!("{item}×{count}") } else { item.to_string() }
}
