//! Divides the screen. A card is square, which takes twice as many columns as rows.

use ratatui::layout::Rect;

use crate::term::centred;
use crate::term::layout::take_left;

/// Below this width, lines are worded more briefly.
pub const NARROW: u16 = 70;
/// From this height there is room for everyone's portrait.
const LARGE_HEIGHT: u16 = 34;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A usual terminal: the large card beside the others, and the scores in a line.
    Wide,
    /// A phone: the large card above the others, and the scores beside it.
    Tall,
    /// Like `Wide`, with a row of portraits under the cards.
    Large,
}

impl Shape {
    pub fn of(area: Rect) -> Self {
        match area.height {
            height if area.width < height * 2 => Shape::Tall,
            LARGE_HEIGHT.. => Shape::Large,
            _ => Shape::Wide,
        }
    }
}

/// The `nth` row under a card, from 0.
pub fn row_under(card: Rect, nth: u16) -> Rect {
    Rect { y: card.bottom() + nth, height: 1, ..card }
}

/// How many of the cards to choose from lie in a row. It is the same on every screen, so that the
/// arrow keys need not know the screen's size.
pub fn cards_across(count: usize) -> usize {
    if count <= 3 { count.max(1) } else { count.div_ceil(2) }
}

/// The height of a large card that leaves room beside it for three small ones.
pub fn large_card_rows(width: u16) -> u16 {
    if width < 60 { width / 4 } else { width * 2 / 9 }
}

/// The large card, and the room for the small ones beside it.
pub fn side_by_side(area: Rect) -> (Rect, Rect) {
    let rows = area.height.min(large_card_rows(area.width));
    let mut rest = centred(area, area.width, rows);
    let large = take_left(&mut rest, rows * 2, if area.width < 60 { 1 } else { 3 });
    (large, rest)
}

/// The rows of a tall `area` that `count` small cards take with their labels. They are as large as
/// they can be while the card above them stays at least 1.6 times their size.
pub fn small_card_rows(area: Rect, count: usize) -> u16 {
    let across = cards_across(count);
    let down = count.div_ceil(across) as u16;
    let by_width = ((area.width + 1) / across as u16) / 2;
    let by_height = area.height.saturating_sub(down) * 10 / (16 + 10 * down);
    down * (by_width.min(by_height) + 1)
}

/// Cards in rows, each with room under it for its labels.
#[derive(Clone, Copy)]
pub struct Grid {
    pub count: usize,
    pub label_rows: u16,
    /// False if the cards are captions, which take all the width there is.
    pub square: bool,
}

impl Grid {
    /// Where each card lies in `area`, with `across` of them in a row.
    pub fn cards(self, area: Rect, across: usize) -> Vec<Rect> {
        let (across, down) = (across as u16, self.count.div_ceil(across).max(1) as u16);
        let widest = ((area.width + 1) / across).saturating_sub(1);
        let tallest = (area.height / down).saturating_sub(self.label_rows);
        let height = if self.square { tallest.min(widest.div_ceil(2)) } else { tallest.min(8) };
        let width = if self.square { widest.min(height * 2) } else { widest };
        let gap_x = if (width + 2) * across <= area.width + 2 { 2 } else { 1 };
        let gap_y = u16::from((height + self.label_rows + 1) * down <= area.height + 1);
        let (step_x, step_y) = (width + gap_x, height + self.label_rows + gap_y);
        let all = centred(area, step_x * across - gap_x, step_y * down - gap_y);
        let card = |n: u16| {
            Rect::new(all.x + n % across * step_x, all.y + n / across * step_y, width, height)
        };
        (0..self.count as u16).map(card).collect()
    }

    /// The same, in as many rows as make the cards largest.
    pub fn largest_cards(self, area: Rect) -> Vec<Rect> {
        let layouts = (1..=4).rev().map(|down| self.cards(area, self.count.div_ceil(down).max(1)));
        layouts.max_by_key(|cards| cards.first().map(|card| card.area())).unwrap_or_default()
    }
}
