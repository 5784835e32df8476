//! Where the cards go. A card is square: twice as many columns as rows, less one for a small one.

use ratatui::layout::Rect;

use crate::term::centred;

/// The small cards always lie in two rows, so the arrows need not know the screen's size.
pub fn columns(count: usize) -> usize {
    count.div_ceil(2).max(1)
}

/// Cuts `rows` off the top of `area`, or as many as there are.
pub fn top(area: &mut Rect, rows: u16) -> Rect {
    let cut = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (cut.bottom(), area.height - cut.height);
    cut
}

pub fn bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

/// The large card, and the room for the small ones: beside it, or below it on a tall screen.
pub fn large_and_rest(mut area: Rect) -> (Rect, Rect) {
    if area.width < area.height * 2 {
        let rows = (area.height / 2).min(area.width / 2);
        let large = centred(top(&mut area, rows), rows * 2, rows);
        top(&mut area, 1);
        return (large, area);
    }
    let share = if area.width < 60 { area.width / 4 + 1 } else { area.width * 2 / 9 };
    let rows = area.height.min(share);
    let area = centred(area, area.width, rows);
    let gap = if area.width < 60 { 1 } else { 3 };
    let beside = (rows * 2 + gap).min(area.width);
    (
        Rect { width: rows * 2, ..area },
        Rect { x: area.x + beside, width: area.width - beside, ..area },
    )
}

/// `count` places in `area`, `across` to a row. Each has `below` rows under it for its labels.
/// Places for captions take all the width there is.
pub fn places(area: Rect, count: usize, across: usize, below: u16, square: bool) -> Vec<Rect> {
    let (across, down) = (across as u16, count.div_ceil(across).max(1) as u16);
    let widest = ((area.width + 1) / across).saturating_sub(1);
    // Where rows are plenty, one is left between a label and the card below it.
    let spare = u16::from(area.height > 20);
    let tallest = ((area.height + spare) / down).saturating_sub(below + spare);
    let height = if square { tallest.min(widest.div_ceil(2)) } else { tallest.min(8) };
    let width = if square { widest.min(height * 2) } else { widest };
    let gap_x = if (width + 2) * across <= area.width + 2 { 2 } else { 1 };
    let gap_y = u16::from((height + below + 1) * down <= area.height + 1);
    let (step_x, step_y) = (width + gap_x, height + below + gap_y);
    let all = centred(area, step_x * across - gap_x, step_y * down - gap_y);
    let place =
        |n: u16| Rect::new(all.x + n % across * step_x, all.y + n / across * step_y, width, height);
    (0..count as u16).map(place).collect()
}

/// The `nth` row under a card, from 0.
pub fn under(card: Rect, nth: u16) -> Rect {
    Rect { y: card.bottom() + nth, height: 1, ..card }
}
