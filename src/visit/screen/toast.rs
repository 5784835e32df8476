//! A notice that stands until the next key.

use ratatui::layout::{Rect, Size};
use ratatui::style::{Style, Stylize};

use crate::term::layout::{last_rows, padded, rows_of};
use crate::term::palette::{BAD, CHOSEN, CREAM, NIGHT, PANEL};
use crate::term::{Canvas, centred, text, widgets};

/// Notices that stand together.
const MOST: usize = 3;
/// The most rows at the bottom of the screen that a toast may reach over.
const STRIP_ROWS: u16 = 4;

#[derive(Default)]
pub struct Toast {
    /// The oldest first.
    notices: Vec<String>,
    is_error: bool,
    /// A hint or a review is being worked out. That is said while there is no notice.
    pub thinking: bool,
    /// Stands under any notices, and no key takes it away.
    pub progress: Option<String>,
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

    /// A short one lies along the bottom of `body`, and a long one is a card at the top. `reserved`
    /// is the bottom right corner that must stay in sight. Any tap dismisses a toast, so its
    /// target needs no action.
    pub fn draw(&self, canvas: &mut Canvas, body: Rect, reserved: Size) {
        let lines = Vec::from_iter(self.notices.iter().chain(&self.progress).map(String::as_str));
        let words = match lines.is_empty() {
            true if self.thinking => "The master is thinking…".into(),
            true => return,
            false => lines.join("\n"),
        };
        let ink = if self.is_error { BAD } else { CREAM };
        let beside =
            Rect { width: body.width.saturating_sub(reserved.width), ..last_rows(body, 1) };
        if text::width(&words) <= padded(beside).width && lines.len() <= 1 {
            let margins = beside.width - padded(beside).width;
            canvas.fill(beside, NIGHT);
            canvas.fill(Rect { width: text::width(&words) + margins, ..beside }, CHOSEN);
            canvas.left(padded(beside), words.fg(ink).bold());
            return;
        }
        let rows = rows_of(&words, padded(body).width);
        if rows + reserved.height <= STRIP_ROWS {
            let strip = Rect { height: rows, ..last_rows(body, rows + reserved.height) };
            canvas.fill(strip, CHOSEN);
            canvas.paragraph(padded(strip), &words, Style::new().fg(ink).bold());
            return canvas.target(strip, "Dismiss", ());
        }
        let card = centred(body, 80, body.height);
        let rows = rows_of(&words, card.width - 4) + 2;
        let card = Rect { height: rows.min(body.height - 1), ..card };
        canvas.fill(card, PANEL);
        let inside = widgets::panel(canvas, card, "", true);
        canvas.paragraph(inside, &words, ink);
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
