//! A notice that stands until the next key.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::layout::{last_rows, padded, rows_of};
use crate::term::palette::{BAD, CHOSEN, CREAM, NIGHT, PANEL};
use crate::term::{Canvas, centred, text, widgets};

/// Notices that stand together.
const MOST: usize = 3;

#[derive(Default)]
pub struct Toast {
    /// The oldest first.
    notices: Vec<String>,
    is_error: bool,
    /// A hint or a review is being worked out. That is said while there is no notice.
    pub thinking: bool,
}

impl Toast {
    /// Returns whether there was anything to dismiss.
    pub fn dismiss(&mut self) -> bool {
        self.is_error = false;
        !std::mem::take(&mut self.notices).is_empty()
    }

    /// Joins the notices that have yet to be read.
    pub fn inform(&mut self, notice: String) {
        if std::mem::take(&mut self.is_error) {
            self.notices.clear();
        }
        self.notices.retain(|earlier| *earlier != notice);
        self.notices.push(notice);
        self.keep_last(MOST);
    }

    /// Stands alone.
    pub fn complain(&mut self, why: String) {
        (self.notices, self.is_error) = (vec![why], true);
    }

    pub fn keep_last(&mut self, count: usize) {
        self.notices.drain(..self.notices.len().saturating_sub(count));
    }

    /// On the last row of `body` if it fits before the `reserved` columns, or else as a card on top.
    pub fn draw(&self, canvas: &mut Canvas, body: Rect, reserved: u16) {
        let words = match self.notices.is_empty() {
            true if self.thinking => "The master is thinking…".into(),
            true => return,
            false => self.notices.join("\n"),
        };
        let ink = if self.is_error { BAD } else { CREAM };
        let line = Rect { width: body.width.saturating_sub(reserved), ..last_rows(body, 1) };
        if rows_of(&words, padded(line).width) == 1 {
            let margins = line.width - padded(line).width;
            canvas.fill(line, NIGHT);
            canvas.fill(Rect { width: text::width(&words) + margins, ..line }, CHOSEN);
            canvas.left(padded(line), words.fg(ink).bold());
            return;
        }
        let card = centred(body, 80, body.height);
        let rows = rows_of(&words, card.width - 4) + 2;
        let card = Rect { height: rows.min(body.height - 1), ..card };
        canvas.fill(card, PANEL);
        let inside = widgets::panel(canvas, card, "", true);
        canvas.paragraph(inside, &words, ink);
        // Any tap dismisses a toast, so this one needs no action of its own.
        canvas.target(card, "Dismiss", ());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_few_notices_stand_together_and_an_error_stands_alone() {
        let mut toast = Toast::default();
        ["a", "b", "c", "d", "c"].into_iter().for_each(|notice| toast.inform(notice.into()));
        assert_eq!(toast.notices, ["b", "d", "c"]);
        toast.complain("no".into());
        assert_eq!(toast.notices, ["no"]);
        toast.inform("e".into());
        assert_eq!((toast.notices, toast.is_error), (vec!["e".into()], false));
    }
}
