//! The picker as it is drawn: a row of counts and a row of metals, each a key that can be tapped.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;

use super::picker::{self, Action, Column, Picker};
use super::{bids, die};
use crate::engine::sentence;
use crate::games::swindlestones::rules::Move;
use crate::term::palette::{BAD, CHOSEN, DIM, EMBER, FAINT, NIGHT, PARCHMENT};
use crate::term::{Canvas, Colours, text, widgets};

/// The columns from which the metals have their names, and not only their letters.
const NAMED_METALS: u16 = 37;
/// The columns from which there are gaps between them too.
const SPACED_METALS: u16 = NAMED_METALS + 4;

pub struct Keypad<'a> {
    picker: &'a Picker,
    moves: &'a [Move],
    chosen: Move,
    /// For a thumb: the keys have no frame around them, and the chosen ones are lit all over.
    large: bool,
}

impl<'a> Keypad<'a> {
    pub fn new(picker: &'a Picker, moves: &'a [Move], large: bool) -> Option<Self> {
        Some(Self { picker, moves, chosen: picker.chosen(moves)?, large })
    }

    /// Nothing here shifts sideways as the cursor moves, so a key repaints only a few cells.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (verb, object) = match self.chosen {
            Move::Bid(bid) => ("bid", bids::span(bid)),
            Move::Call => ("call", "liar".fg(BAD)),
        };
        let (keys, summary, y);
        if self.large {
            canvas.repeat(Rect { height: 1, ..area }, '─', FAINT);
            keys = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
            summary = "Your move:".fg(EMBER).bold() + format!(" {verb} ").fg(PARCHMENT) + object;
            y = area.y;
        } else {
            keys = widgets::panel(canvas, area, "Your move", true);
            summary = " Enter".fg(EMBER).bold() + format!(" {verb}s ").fg(PARCHMENT) + object;
            y = area.bottom().saturating_sub(1);
        }
        canvas.put(keys.x, y, summary + Span::raw(" "));
        if self.picker.is_touched() {
            canvas.target(
                Rect { y, height: 1, ..keys },
                picker::label(self.chosen),
                Action::Confirm,
            );
        }
        let [counts, metals] = Layout::vertical([Length((keys.height / 2).min(3)); 2]).areas(keys);
        let counts = self.name_row(canvas, counts, "count");
        self.counts(canvas, counts);
        let metals = self.name_row(canvas, metals, "metal");
        self.metals(canvas, metals);
    }

    /// Returns the room after the name. Large keys need none.
    fn name_row(&self, canvas: &mut Canvas, row: Rect, name: &str) -> Rect {
        if self.large {
            return row;
        }
        let [left, rest] = Layout::horizontal([Length(6), Fill(1)]).areas(row);
        canvas.left(middle_row(left), name.fg(DIM));
        rest
    }

    /// As many counts as fit. Where there are more, the key at that end turns the page.
    fn counts(&self, canvas: &mut Canvas, row: Rect) {
        let count_of = |mv: &Move| if let Move::Bid(bid) = mv { Some(bid.count) } else { None };
        let counts = self.moves.iter().filter_map(count_of);
        let (Some(lowest), Some(highest)) = (counts.clone().min(), counts.max()) else {
            canvas.left(middle_row(row), "No bid is left.".fg(DIM));
            return;
        };
        let pitch = if self.large || row.width >= NAMED_METALS { 7 } else { 4 };
        let gap = u16::from(self.has_tiles(row));
        let slots = ((row.width + gap) / pitch).max(3) as u8;
        let (chosen, step) = (count_of(&self.chosen), slots - 2);
        let shown = chosen.unwrap_or(self.picker.count);
        let first = lowest + shown.saturating_sub(lowest + 1) / step * step;
        for (slot, count) in (0..slots).zip(first..=highest) {
            let (x, width) = (row.x + u16::from(slot) * pitch, pitch - gap);
            let (area, pick) = (Rect { x, width, ..row }, Action::Count(count));
            if slot == 0 && count > lowest {
                self.key(canvas, row, area, "‹", EMBER, false);
                canvas.target(area, "Lower counts", pick);
            } else if slot == slots - 1 {
                self.key(canvas, row, area, "›", EMBER, false);
                canvas.target(area, "Higher counts", pick);
            } else {
                self.key(canvas, row, area, &count.to_string(), PARCHMENT, chosen == Some(count));
                canvas.choice(area, format!("Count {count}"), pick, Action::Confirm);
            }
        }
    }

    fn metals(&self, canvas: &mut Canvas, row: Rect) {
        let gap = u16::from(self.has_tiles(row) && row.width >= SPACED_METALS);
        let name = |column| match column {
            Column::Metal(metal) => metal.name(),
            Column::Call => "Call",
        };
        let text = |column| match column {
            Column::Metal(metal) if row.width < NAMED_METALS => die::letter(metal),
            _ => name(column),
        };
        let widths = Column::all().map(|column| Fill(text::width(text(column)) + 2));
        let areas = Layout::horizontal(widths).spacing(gap).split(row);
        for (column, &area) in Column::all().zip(areas.iter()) {
            if !column.has_one_of(self.moves) {
                canvas.centre(middle_row(area), text(column).fg(FAINT));
                continue;
            }
            let ink = if let Column::Metal(metal) = column { die::colour(metal) } else { EMBER };
            self.key(canvas, row, area, text(column), ink, column == Column::of(self.chosen));
            canvas.choice(area, sentence(name(column)), Action::Column(column), Action::Confirm);
        }
    }

    /// Whether each key of `row` has a ground of its own.
    fn has_tiles(&self, row: Rect) -> bool {
        self.large || row.height == 3 && row.width >= SPACED_METALS
    }

    fn key(
        &self,
        canvas: &mut Canvas,
        row: Rect,
        area: Rect,
        text: &str,
        ink: Color,
        chosen: bool,
    ) {
        // With fewer colours there is no dark grey, and in ASCII there are no half blocks.
        let rich = matches!(canvas.mode.colours, Colours::True | Colours::Indexed);
        if self.has_tiles(row) && rich && !canvas.mode.ascii {
            let ground = if chosen && self.large { ink } else { CHOSEN };
            canvas.repeat(Rect { height: 1, ..area }, '▄', ground);
            canvas.fill(middle_row(area), ground);
            canvas.repeat(Rect { y: area.y + 2, height: 1, ..area }, '▀', ground);
        }
        let text = match chosen {
            true => format!("[{text}]").fg(NIGHT).bg(ink),
            false => text.fg(ink),
        };
        canvas.centre(middle_row(area), text);
    }
}

fn middle_row(area: Rect) -> Rect {
    Rect { y: area.y + area.height / 2, height: 1, ..area }
}
