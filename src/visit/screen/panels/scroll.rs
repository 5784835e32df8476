//! Rows of text that may not all fit.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::term::layout::{below, last_rows, padded};
use crate::term::palette::DIM;
use crate::term::{Bindings, Canvas, Key, centred};
use crate::visit::screen::action::Action;
use crate::visit::screen::keys;

/// Longer lines are hard to read.
const MEASURE: u16 = 96;

/// Where the text goes.
pub fn inside(body: Rect) -> Rect {
    centred(padded(body), MEASURE, body.height).inner(Margin::new(0, 1))
}

pub struct Scroll<'a> {
    pub rows: Vec<Line<'a>>,
    /// How far it has been scrolled: down from the top, or if `from_the_end` up from the bottom.
    pub scrolled: usize,
    pub from_the_end: bool,
    pub body: Rect,
}

impl Scroll<'_> {
    pub fn bindings(&self) -> Bindings<Action> {
        let pages = [(Key::Right, 1), (Key::Left, -1), (Key::PageDown, 1), (Key::PageUp, -1)];
        let pages = pages.map(|(key, pages)| (key, self.down_by(pages * self.page())));
        let keys = Bindings::default().when(self.overflow() > 0, |keys| {
            keys.up_down("scroll", self.down_by(-1), self.down_by(1)).group(
                "Left/Right",
                "page",
                pages,
            )
        });
        keys.key(Key::Enter, "done", Action::Close).no_button().then(keys::back())
    }

    /// A tap on the upper or the lower half turns a page that way.
    pub fn draw(self, canvas: &mut Canvas) {
        let (body, inside, first) = (self.body, inside(self.body), self.first());
        let edge = |row: Rect| Rect { x: inside.x, width: inside.width, ..row };
        if first > 0 {
            canvas.right(edge(body), "more ↑".fg(DIM));
            let half = Rect { height: body.height / 2, ..body };
            canvas.target(half, "Page up", self.down_by(-self.page()));
        }
        if first < self.overflow() {
            canvas.right(edge(last_rows(body, 1)), "more ↓".fg(DIM));
            canvas.target(below(body, body.height / 2), "Page down", self.down_by(self.page()));
        }
        for (area, row) in inside.rows().zip(self.rows.into_iter().skip(first)) {
            canvas.left(area, row);
        }
    }

    fn page(&self) -> isize {
        inside(self.body).height as isize - 1
    }

    fn overflow(&self) -> usize {
        self.rows.len().saturating_sub(inside(self.body).height.into())
    }

    fn first(&self) -> usize {
        let scrolled = self.scrolled.min(self.overflow());
        if self.from_the_end { self.overflow() - scrolled } else { scrolled }
    }

    fn down_by(&self, rows: isize) -> Action {
        let first = self.first().saturating_add_signed(rows).min(self.overflow());
        Action::point(if self.from_the_end { self.overflow() - first } else { first })
    }
}
