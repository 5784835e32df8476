//! Where each part goes. Hands grow under the full rules, so the cards are the largest that fit.

use ratatui::layout::{Margin, Position, Rect, Size};

use crate::engine::Seat;
use crate::games::cambio::hands::{DEALT, Slot};
use crate::term::centred;
use crate::term::layout::{split_columns, split_rows};

/// The sizes of a card in cells, largest first, with half a row of gap beneath it.
const CARDS: [Size; 10] = [
    Size::new(19, 14),
    Size::new(15, 11),
    Size::new(11, 8),
    Size::new(9, 6),
    Size::new(7, 5),
    Size::new(6, 4),
    Size::new(5, 3),
    Size::new(4, 2),
    Size::new(3, 1),
    Size::new(2, 1),
];
/// The result of the game covers this many rows at the bottom, so the hands stay above them.
const LEAST_TRAY: u16 = 6;
const PROMPT_ROWS: u16 = 6;
/// From this width on, the portrait stands beside the hands and the prompt beside the piles.
const WIDE: u16 = 76;
/// The columns that a teacher's longest words need beside a portrait.
const LEAST_SPEECH: u16 = 21;

/// Somewhere that a card can lie.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Spot {
    Deck,
    Drawn,
    Pile,
    At(Slot),
}

pub struct Layout {
    /// The portrait and the speech are empty where there is no room for them.
    pub portrait: Rect,
    pub speech: Rect,
    pub tray: Tray,
    grid: Grid,
}

/// The table's near edge, with the deck, the drawn card, the pile and the prompt.
pub struct Tray {
    pub area: Rect,
    pub prompt: Rect,
    /// Its label has the row beneath.
    deck: Rect,
    /// From the deck to the drawn card, and from there to the pile.
    pitch: u16,
}

/// One way to share the room above the tray.
struct Plan {
    portrait: Rect,
    speech: Rect,
    hands: Rect,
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
        let tray = Tray::of(area);
        let above = centred(Rect { height: tray.area.y - area.y, ..area }, 170, area.height);
        let fit = |plan: Plan| {
            // A portrait is not worth cards too small to tap, nor speech cards too small to read.
            let least = match (plan.portrait.is_empty(), plan.speech.is_empty()) {
                (false, _) => 5,
                (true, false) => 3,
                (true, true) => 2,
            };
            let mut sizes = CARDS.iter().filter(|card| card.width >= least);
            let grid = sizes.find_map(|&card| Grid::fit(plan.hands, card, lengths, first))?;
            Some((plan, grid))
        };
        let merit = |(plan, grid): &(Plan, Grid)| {
            (!plan.speech.is_empty(), 4 * grid.card.height + plan.portrait.height)
        };
        match Plan::all(above).into_iter().filter_map(fit).max_by_key(merit) {
            Some((Plan { portrait, speech, .. }, grid)) => Self { portrait, speech, tray, grid },
            None => {
                let grid = Grid::arrange(above, CARDS[CARDS.len() - 1], 2, 2, lengths, first).0;
                Self { portrait: Rect::ZERO, speech: Rect::ZERO, tray, grid }
            }
        }
    }

    /// A name may run on into the gap after its hand.
    pub fn name(&self, seat: Seat) -> Rect {
        let hand = self.grid.hands[seat];
        let beside = self.grid.hands.iter().filter(|next| next.y == hand.y && next.x > hand.x);
        let end = beside.map(|next| next.x - 1).min().unwrap_or(self.tray.area.right());
        Rect { width: end.saturating_sub(hand.x), height: 1, ..hand }
    }

    /// The width of a hand's cards.
    pub fn hand_width(&self, seat: Seat) -> u16 {
        self.grid.hands[seat].width
    }

    pub fn card(&self, spot: Spot) -> Rect {
        let Tray { deck, pitch, .. } = self.tray;
        match spot {
            Spot::Deck => deck,
            Spot::Drawn => Rect { x: deck.x + pitch, ..deck },
            Spot::Pile => Rect { x: deck.x + 2 * pitch, ..deck },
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

impl Tray {
    fn of(area: Rect) -> Self {
        let (card, stacked) = match (area.width, area.height) {
            (130.., 52..) => (Size::new(15, 10), false),
            (110.., 42..) => (Size::new(11, 7), false),
            (90.., 32..) => (Size::new(9, 6), false),
            (WIDE.., _) => (Size::new(7, 4), false),
            (_, 35..) => (Size::new(8, 5), true),
            (_, 32..) => (Size::new(7, 4), true),
            _ => (Size::new(5, 3), false),
        };
        let piles = card.height + 1;
        let rows = LEAST_TRAY.max(1 + piles + if stacked { PROMPT_ROWS } else { 0 });
        let tray = split_rows(area, area.height.saturating_sub(rows)).1;
        let inside = centred(split_rows(tray, 1).1, 130, rows);
        let pitch = card.width + if stacked { 4 } else { 1 + u16::from(area.width >= WIDE) };
        let (corner, prompt) = if stacked {
            let (above, below) = split_rows(inside, piles);
            (centred(above, 2 * pitch + card.width, piles).as_position(), below)
        } else {
            let margin = Margin::new(u16::from(area.width >= WIDE), 0);
            let (left, right) = split_columns(inside.inner(margin), 3 * pitch, 1);
            let spare = inside.height.saturating_sub(piles);
            (Position::new(left.x + 1, left.y + spare), centred(right, right.width, 8))
        };
        Self { area: tray, prompt, deck: Rect::from((corner, card)), pitch }
    }
}

impl Plan {
    fn all(area: Rect) -> Vec<Self> {
        let talk = if area.height > 16 { 5 } else { 4 };
        let without_portrait = |rows| {
            let (speech, hands) = split_rows(area, rows);
            Self { portrait: Rect::ZERO, speech, hands }
        };
        let beside = |face: u16| {
            let (left, right) = split_columns(area.inner(Margin::new(1, 0)), 2 * face, 1);
            let (speech, hands) = split_rows(right, talk);
            Self { portrait: split_rows(left, left.height - face).1, speech, hands }
        };
        let on_top = |face: u16| {
            let (head, hands) = split_rows(area, face);
            let (portrait, speech) = split_columns(head, 2 * face, 1);
            Self { portrait, speech, hands }
        };
        let mut plans =
            vec![without_portrait(0), without_portrait(talk - u16::from(area.width >= WIDE))];
        if area.width >= WIDE {
            // Portraits are drawn on a grid of 24x12 cells, and are sharpest in blocks at that size.
            let snap = |face: u16| if (12..16).contains(&face) { 12 } else { face };
            let faces =
                [12, area.width / 8, area.width / 6].map(|face| snap(face.min(area.height)));
            plans.extend(faces.into_iter().filter(|&face| face >= 9).map(beside));
        } else {
            let fits =
                |&face: &u16| 2 * face + 1 + LEAST_SPEECH <= area.width && face < area.height;
            plans.extend((6..=12).filter(fits).map(on_top));
        }
        plans
    }
}

impl Grid {
    /// Tries one band of hands side by side, then more. A hand grows downward before it grows
    /// wider.
    fn fit(area: Rect, card: Size, lengths: &[usize], first: Seat) -> Option<Self> {
        if 2 * card.height >= area.height || 2 * (card.width + 1) > area.width {
            return None;
        }
        let most_rows = lengths.iter().map(|length| length.div_ceil(2)).max()?.max(2) as u16;
        let shapes = (1..=3).flat_map(|bands| (2..=most_rows).rev().map(move |rows| (bands, rows)));
        shapes
            .map(|(bands, rows)| {
                Self::arrange(area, card, rows, lengths.len().div_ceil(bands), lengths, first)
            })
            .find_map(|(grid, fits)| fits.then_some(grid))
    }

    /// Sets `abreast` hands in each band, with at most `rows` of cards in each. Also returns
    /// whether they fit.
    fn arrange(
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
            fits &= width + (count - 1) * (1 + card.width / 10 * 3) <= area.width;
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
fn cell(position: usize, rows: u16) -> (u16, u16) {
    let index = position as u16 - 1;
    if index < 2 * rows { (index % 2, index / 2) } else { (index / rows, index % rows) }
}
