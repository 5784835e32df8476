//! All that has been said and done, the latest last.

use ratatui::style::Stylize;

use super::scroll::{Scroll, inside};
use crate::term::palette::DIM;
use crate::term::{Bindings, Canvas};
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::log::Part;

#[derive(Default)]
pub struct LogPage {
    scrolled: usize,
}

impl LogPage {
    fn scroll(&self, &Context { known, body, .. }: &Context) -> Scroll<'static> {
        let mut rows = Vec::from_iter(known.log.rows(Part::All, inside(body).width));
        rows.reverse();
        rows.extend(rows.is_empty().then(|| "Nothing has been said yet.".fg(DIM).into()));
        Scroll { rows, scrolled: self.scrolled, from_the_end: true, body }
    }
}

impl Layer for LogPage {
    fn bindings(&self, context: &Context) -> Bindings<Action> {
        self.scroll(context).bindings()
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        self.scroll(context).draw(canvas);
        Heading::new("Said and done", "")
    }

    fn change(&mut self, change: Change) {
        if let Change::Point(scrolled) = change {
            self.scrolled = scrolled;
        }
    }
}
