//! Where each part goes. Hands grow under the full rules, so the cards are the largest that fit.

use ratatui::layout::{Rect, Size};

use crate::engine::Seat;
use crate::games::cambio::hands::{DEALT, Slot};
use crate::term::centred;

const HUGE: Size = Size::new(11, 8);
const LARGE: Size = Size::new(7, 5);
const MEDIUM: Size = Size::new(5, 3);
const SMALL: Size = Size::new(4, 2);
const CHIP: Size = Size::new(3, 1);
const CRUMB: Size = Size::new(2, 1);
/// The result of the game covers this many rows at the bottom, so the hands stay above them.
const TRAY: u16 = 6;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Spot {
    Deck,
    Drawn,
    Pile,
    At(Slot),
}

pub struct Layout {
    /// Each is empty where there is no room for it.
    pub portrait: Rect,
    pub speech: Rect,
    pub table_top: Rect,
    pub prompt: Rect,
    deck: Rect,
    grid: Grid,
}

/// Every hand is a row for its name, and cards beneath. Each card has a column before it for marks.
struct Grid {
    card: Size,
    rows: u16,
    /// By seat.
    hands: Vec<Rect>,
}

impl Layout {
    /// `lengths` is the number of positions by seat. The hand of `first` comes first.
    pub fn of(area: Rect, lengths: &[usize], first: Seat) -> Self {
        let (wide, grand) = (area.width >= 76, area.width >= 124 && area.height >= 37);
        let room = match (grand, wide) {
            (true, _) => centred(area, (area.width - 4).min(132), 37),
            (_, true) => centred(area, (area.width - 2).min(100), 28),
            _ => centred(area, area.width, 26),
        };
        let (above, tray) =
            split_rows(room, room.height.saturating_sub(if grand { 10 } else { TRAY }));
        let face = match if grand { 20 } else { 12 } {
            face if wide && above.height >= face => face,
            _ => 0,
        };
        let (left, right) = split_columns(above, 2 * face, face.min(1));
        let portrait = split_rows(left, left.height - face).1;
        let talk = if above.height > 16 { 5 } else { 4 };
        let plans = [
            (portrait, split_rows(right, talk), &[HUGE, LARGE, MEDIUM][..]),
            (
                Rect::ZERO,
                split_rows(above, if wide { talk - 1 } else { talk }),
                &[LARGE, MEDIUM, SMALL, CHIP],
            ),
            (Rect::ZERO, split_rows(above, 0), &[MEDIUM, SMALL, CHIP, CRUMB]),
        ];
        let fitted = plans.into_iter().find_map(|(portrait, (speech, felt), sizes)| {
            let grid = sizes.iter().find_map(|&card| Grid::fit(felt, card, lengths, first))?;
            Some((portrait, speech, grid))
        });
        let (portrait, speech, grid) = fitted.unwrap_or_else(|| {
            (Rect::ZERO, Rect::ZERO, Grid::set(above, CRUMB, 2, 2, lengths, first).0)
        });

        let card = if grand {
            HUGE
        } else if wide {
            LARGE
        } else {
            MEDIUM
        };
        let (piles, prompt) =
            split_columns(split_rows(tray, 1).1, 3 * (card.width + 1 + u16::from(wide)), 1);
        let deck = Rect::new(piles.x + 1, piles.y + u16::from(!wide), card.width, card.height);
        let table_top = split_rows(area, tray.y - area.y).1;
        Self { portrait, speech, table_top, prompt: centred(prompt, prompt.width, 6), deck, grid }
    }

    /// A name may run on into the gap after its hand.
    pub fn name(&self, seat: Seat) -> Rect {
        let hand = self.grid.hands[seat];
        let beside = self.grid.hands.iter().filter(|next| next.y == hand.y && next.x > hand.x);
        let end = beside.map(|next| next.x - 1).min().unwrap_or(self.table_top.right());
        Rect { width: end.saturating_sub(hand.x), height: 1, ..hand }
    }

    /// The width of a hand's cards.
    pub fn breadth(&self, seat: Seat) -> u16 {
        self.grid.hands[seat].width
    }

    pub fn card(&self, spot: Spot) -> Rect {
        let pitch = self.deck.width + if self.deck.width > MEDIUM.width { 2 } else { 1 };
        match spot {
            Spot::Deck => self.deck,
            Spot::Drawn => Rect { x: self.deck.x + pitch, ..self.deck },
            Spot::Pile => Rect { x: self.deck.x + 2 * pitch, ..self.deck },
            Spot::At(slot) => {
                let (Size { width, height }, hand) = (self.grid.card, self.grid.hands[slot.seat]);
                let (column, row) = cell(slot.position, self.grid.rows);
                Rect::new(
                    hand.x + 1 + column * (width + 1),
                    hand.y + 1 + row * height,
                    width,
                    height,
                )
            }
        }
    }
}

impl Grid {
    /// In as few bands of hands as will do, and with hands that grow downward while they can.
    fn fit(area: Rect, card: Size, lengths: &[usize], first: Seat) -> Option<Self> {
        let most_rows = lengths.iter().map(|length| length.div_ceil(2)).max()?.max(2) as u16;
        let shapes = (1..=3).flat_map(|bands| (2..=most_rows).rev().map(move |rows| (bands, rows)));
        shapes
            .map(|(bands, rows)| {
                Self::set(area, card, rows, lengths.len().div_ceil(bands), lengths, first)
            })
            .find_map(|(grid, fits)| fits.then_some(grid))
    }

    /// Also says whether it all fits.
    fn set(
        area: Rect,
        card: Size,
        rows: u16,
        abreast: usize,
        lengths: &[usize],
        first: Seat,
    ) -> (Self, bool) {
        let size = |seat: &Seat| {
            let length = lengths[*seat].max(DEALT) as u16;
            let (columns, rows) = (length.div_ceil(rows).max(2), length.div_ceil(2).min(rows));
            Size::new(columns * (card.width + 1), 1 + rows * card.height)
        };
        let order: Vec<Seat> =
            (0..lengths.len()).map(|later| (first + later) % lengths.len()).collect();
        let bands = order.chunks(abreast);
        let tallest = |band: &[Seat]| band.iter().map(|seat| size(seat).height).max().unwrap_or(0);
        let height: u16 = bands.clone().map(tallest).sum();
        let (mut hands, mut fits) = (vec![Rect::ZERO; lengths.len()], height <= area.height);
        let (spare, count) = (area.height.saturating_sub(height), bands.len() as u16);
        let between = u16::from(spare + 1 >= count);
        let mut y = area.y + (spare - between * (count - 1)).div_ceil(2);
        for band in bands {
            let (width, count) =
                (band.iter().map(|seat| size(seat).width).sum::<u16>(), band.len() as u16);
            fits &= width + count - 1 <= area.width;
            let spare = area.width.saturating_sub(width);
            let gap = (spare / count).max(u16::from(spare + 1 >= count)).min(card.width + 3);
            let mut x = area.x + (spare - gap * (count - 1)) / 2;
            for seat in band {
                hands[*seat] = Rect::new(x, y, size(seat).width, size(seat).height);
                x += size(seat).width + gap;
            }
            y += tallest(band) + between;
        }
        (Self { card, rows, hands }, fits)
    }
}

/// The column and row of a position: 1 and 2 above 3 and 4, on down for `rows`, then to the right.
pub fn cell(position: usize, rows: u16) -> (u16, u16) {
    let index = position as u16 - 1;
    if index < 2 * rows { (index % 2, index / 2) } else { (index / rows, index % rows) }
}

/// The first `rows` of `area`, and the rest.
pub fn split_rows(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// The first `columns` of `area`, and what is left after a gap.
fn split_columns(area: Rect, columns: u16, gap: u16) -> (Rect, Rect) {
    let (width, used) = (columns.min(area.width), (columns + gap).min(area.width));
    (Rect { width, ..area }, Rect { x: area.x + used, width: area.width - used, ..area })
}
