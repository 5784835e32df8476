//! A page of text: the rules, the help, a traveler's figures.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::scroll::{Scroll, inside};
use crate::table::Seating;
use crate::term::palette::{CREAM, EMBER, TEXT};
use crate::term::{Bindings, Canvas, text};
use crate::visit::pages::{self, Item, Page};
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::layer::{Context, Heading, Layer};

/// Terms no longer than this, such as keys, get a column of their own.
const SHORT_TERM: u16 = 11;

pub struct TextPage {
    page: Page,
    scrolled: usize,
}

impl TextPage {
    pub fn new(page: Page) -> Self {
        Self { page, scrolled: 0 }
    }

    /// The keys that work now, and then at a table its game's rules, or elsewhere the commands.
    pub fn help(bindings: &Bindings<Action>, seating: Option<&Seating>) -> Self {
        let keys = bindings.0.iter().map(|binding| Item::new(&*binding.label, &*binding.does));
        let always = [("Ctrl-L", "repaint"), ("Ctrl-C", "go home; your game is kept")];
        let keys = keys.chain(always.map(|(key, does)| Item::new(key, does)));
        let mut page = Page::new("Help", ().into()).section("Keys", keys);
        let mut more = seating.map_or_else(pages::help, |at| pages::rules(at.entry, seating));
        if let Some((heading, _)) = more.sections.first_mut() {
            *heading = if seating.is_some() {
                more.title
            } else {
                format!("Commands, after /. {heading}")
            };
        }
        page.sections.extend(more.sections);
        Self::new(page)
    }

    fn scroll(&self, body: Rect) -> Scroll<'_> {
        let (width, mut rows) = (inside(body).width, Vec::new());
        for (heading, items) in &self.page.sections {
            rows.extend((!rows.is_empty()).then(Line::default));
            let heading = text::wrap(heading, width).into_iter().filter(|row| !row.is_empty());
            rows.extend(heading.map(|row| row.fg(EMBER).bold().into()));
            let terms = items.iter().map(|item| text::width(&item.term));
            let is_table = terms.clone().all(|term| (1..=SHORT_TERM).contains(&term));
            match terms.max().filter(|_| is_table) {
                Some(most) => rows.extend(items.iter().flat_map(|it| table_rows(it, most, width))),
                None => rows.extend(items.iter().flat_map(|item| item_rows(item, width))),
            }
        }
        Scroll { rows, scrolled: self.scrolled, from_the_end: false, body }
    }
}

/// An item with its term in a column, and its text wrapped beside that.
fn table_rows(item: &Item, column: u16, width: u16) -> Vec<Line<'static>> {
    let terms = [item.term.as_str()].into_iter().chain(std::iter::repeat(""));
    let row = |(term, row): (&str, &str)| {
        let gap = " ".repeat((column + 2 - text::width(term)).into());
        term.to_owned().fg(CREAM).bold() + (gap + row).fg(TEXT)
    };
    terms.zip(text::wrap(&item.text, width.saturating_sub(column + 2))).map(row).collect()
}

/// An item wrapped to `width`, with its term in bold.
fn item_rows(item: &Item, width: u16) -> Vec<Line<'static>> {
    let (whole, mut term) = (item.to_string(), item.term.as_str());
    let row = |row: &str| {
        let bold = if row.starts_with(term) { term } else { text::prefix(term, text::width(row)) };
        term = term[bold.len()..].trim_start();
        let rest = row.get(bold.len()..).unwrap_or_default();
        bold.to_owned().fg(CREAM).bold() + rest.to_owned().fg(TEXT)
    };
    text::wrap(&whole, width).into_iter().map(row).collect()
}

impl Layer for TextPage {
    fn bindings(&self, context: &Context) -> Bindings<Action> {
        self.scroll(context.body).bindings()
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        self.scroll(context.body).draw(canvas);
        Heading::new(&self.page.title, "")
    }

    fn change(&mut self, change: Change) {
        if let Change::Point(scrolled) = change {
            self.scrolled = scrolled;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_term_is_bold_even_where_it_wraps_or_the_text_has_a_colon() {
        let rows = item_rows(&Item::new("play GAME [BOT]", "at once: bots"), 12);
        let parts = rows.iter().map(|row| (&*row.spans[0].content, &*row.spans[1].content));
        assert_eq!(
            Vec::from_iter(parts),
            [("play GAME", ""), ("[BOT]", ": at"), ("", "once: bots")]
        );
    }
}
