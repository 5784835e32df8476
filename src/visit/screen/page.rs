//! A page of text that scrolls.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::actions::Action;
use super::chrome::{last_rows, padded};
use crate::table::Seating;
use crate::term::palette::{CREAM, DIM, EMBER, TEXT};
use crate::term::{Bindings, Canvas, Key, centred, text};
use crate::visit::model::pages::{self, Page};

/// Longer lines are hard to read.
const MEASURE: u16 = 96;
/// The longest start of a line that is taken for its subject.
const TERM: usize = 34;

pub fn inside(body: Rect) -> Rect {
    centred(padded(body), MEASURE, body.height).inner(Margin::new(0, 1))
}

fn rows(page: &Page, width: u16) -> Vec<Line<'_>> {
    let mut rows = Vec::new();
    for (heading, lines) in &page.sections {
        rows.extend((!rows.is_empty()).then(Line::default));
        rows.extend((!heading.is_empty()).then(|| heading.as_str().fg(EMBER).bold().into()));
        for line in lines {
            let mut wrapped = text::wrap(line, width).into_iter();
            // In a list, what each line is about stands out.
            let first = wrapped.next().unwrap_or_default();
            let term = first
                .find(": ")
                .or(first.find("  "))
                .filter(|&end| !heading.is_empty() && end <= TERM);
            let (term, rest) = first.split_at(term.unwrap_or(0));
            rows.push(term.fg(CREAM).bold() + rest.fg(TEXT));
            rows.extend(wrapped.map(|row| row.fg(TEXT).into()));
        }
    }
    rows
}

/// How many rows do not fit.
pub fn overflow(page: &Page, body: Rect) -> usize {
    let inside = inside(body);
    rows(page, inside.width).len().saturating_sub(inside.height.into())
}

/// `at` counts rows from the top, or if `upward` from the bottom, up to `most`.
pub fn keys(at: usize, most: usize, body: Rect, upward: bool) -> Bindings<Action> {
    let by = |rows: isize| {
        Action::Point(
            at.min(most).saturating_add_signed(if upward { -rows } else { rows }).min(most),
        )
    };
    let page = inside(body).height as isize - 1;
    let pages = [
        (Key::PageUp, by(-page)),
        (Key::PageDown, by(page)),
        (Key::Left, by(-page)),
        (Key::Right, by(page)),
    ];
    Bindings::default()
        .when(most > 0, |keys| {
            keys.up_down("scroll", by(-1), by(1)).group("Left/Right", "page", pages)
        })
        .key(Key::Enter, "done", Action::Close)
}

pub fn draw(canvas: &mut Canvas, body: Rect, page: &Page, first: usize) -> (String, String) {
    let (inside, overflow) = (inside(body), overflow(page, body));
    for (area, row) in
        inside.rows().zip(rows(page, inside.width).into_iter().skip(first.min(overflow)))
    {
        canvas.left(area, row);
    }
    if first < overflow {
        canvas.right(
            Rect { x: inside.x, width: inside.width, ..last_rows(body, 1) },
            "more ↓".fg(DIM),
        );
    }
    (page.title.clone(), String::new())
}

/// The keys that work now, and at a table the rules of its game.
pub fn help(bindings: &Bindings<Action>, seating: Option<&Seating>) -> Page {
    let keys = bindings.0.iter().map(|binding| format!("{:11} {}", binding.label, binding.does));
    let always = [("Ctrl-L", "repaint"), ("Ctrl-C", "go home; your game is kept")];
    let keys = keys.chain(always.map(|(key, does)| format!("{key:11} {does}")));
    let mut page = Page::new("Help", ().into()).section("Keys", keys);
    let mut more = seating.map_or_else(pages::help, |seating| pages::rules(seating.entry));
    if let Some((heading, _)) = more.sections.first_mut() {
        *heading =
            if seating.is_some() { more.title } else { format!("Commands, after /. {heading}") };
    }
    page.sections.extend(more.sections);
    page
}
