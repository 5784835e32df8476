//! A list of rows to choose from: every menu, the common room and a table between games.

use std::borrow::Cow;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::action::{Action, Purpose};
use super::layer::Context;
use super::viewport::Controls;
use crate::engine::{OptionKind, OptionSpec, list, option_name};
use crate::term::layout::{below, rows_of, take_bottom, take_top};
use crate::term::palette::{CREAM, DIM, EMBER, GOOD, PARCHMENT};
use crate::term::text::Columns;
use crate::term::{Bindings, Canvas, Key, text, widgets};

/// The fewest rows of a terminal in which lists are spaced out.
const TALL: u16 = 34;

#[derive(Default)]
pub struct Row {
    /// A digit that picks it.
    number: Option<usize>,
    label: String,
    detail: Line<'static>,
    /// At the right edge.
    note: String,
    /// A sentence on it, shown while the cursor is there.
    about: String,
    /// What Enter does, and a word for that.
    enter: Option<(&'static str, Action)>,
    /// What Left and Right do.
    turn: Option<[Action; 2]>,
    two_taps: bool,
}

impl Row {
    pub fn new(label: impl Into<String>, verb: &'static str, action: Action) -> Self {
        Self { enter: Some((verb, action)), ..Self::setting(label) }
    }

    /// A row that does nothing but hold a [`Row::dial`].
    pub fn setting(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// An option, under its label. `set` is given `KEY=VALUE`.
    pub fn option(spec: &OptionSpec, value: &str, set: impl Fn(String) -> Action) -> Self {
        if let OptionKind::Name = spec.kind {
            let typing = Action::Type(spec.label, Purpose::Option(spec.key));
            let value = if value.is_empty() { "none" } else { value };
            return Self::new(spec.label, "type", typing).detail(value).about(spec.about);
        }
        let turn = [false, true].map(|up| set(format!("{}={}", spec.key, spec.stepped(value, up))));
        Self::setting(spec.label).about(spec.about).dial(value, turn)
    }

    /// An option that takes one of the `offered` names, or none.
    pub fn offer(
        spec: &OptionSpec,
        value: &str,
        offered: &[String],
        set: impl Fn(String) -> Action,
    ) -> Self {
        let names = Vec::from_iter([""].into_iter().chain(offered.iter().map(String::as_str)));
        let at = names.iter().position(|name| option_name(name) == value);
        let shown = at.map_or(value, |at| names[at]);
        let turn = [names.len() - 1, 1].map(|step| names[(at.unwrap_or(0) + step) % names.len()]);
        let turn = turn.map(|name| set(format!("{}={}", spec.key, option_name(name))));
        let about = format!("{}: {}", spec.about, list(offered, "or"));
        let shown = if shown.is_empty() { "none".into() } else { text::shorten(shown, 16) };
        Self::setting(spec.label).about(text::shorten(&about, 100)).dial(&shown, turn)
    }

    pub fn numbered(self, number: usize) -> Self {
        Self { number: Some(number), ..self }
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        self.styled_detail(detail.into().fg(DIM))
    }

    pub fn styled_detail(self, detail: impl Into<Line<'static>>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Gives it a value that Left and Right change.
    pub fn dial(self, value: &str, turn: [Action; 2]) -> Self {
        let detail = "‹ ".fg(EMBER) + value.to_owned().fg(CREAM) + " ›".fg(EMBER);
        let enter = self.enter.or(Some(("change", turn[1].clone())));
        Self { detail, enter, turn: Some(turn), ..self }
    }

    /// A first tap only points at it: for what cannot be taken back.
    pub fn two_taps(self) -> Self {
        Self { two_taps: true, ..self }
    }

    fn title(&self, numbered: bool, pointed: bool) -> Line<'_> {
        let digit: Cow<str> = match self.number {
            Some(digit) => format!("{digit} ").into(),
            None => if numbered { "  " } else { "" }.into(),
        };
        digit.fg(EMBER) + self.label.as_str().fg(if pointed { CREAM } else { PARCHMENT })
    }

    /// Declares its targets. `dial` is where its value was drawn.
    fn declare(&self, canvas: &mut Canvas, number: usize, area: Rect, dial: Rect) {
        let Some((_, action)) = self.enter.as_ref().filter(|_| canvas.keeps_targets()) else {
            return;
        };
        let part = |from: u16, to: u16| Rect { x: from, width: to.saturating_sub(from), ..area };
        // The arrow to the left gets a finger's width, and the value itself goes on to the next.
        let previous = part(dial.x.saturating_sub(2), dial.x + 2);
        let own = if self.turn.is_some() { part(area.x, previous.x) } else { area };
        match self.two_taps {
            true => canvas.choice(own, &self.label, Action::point(number), action.clone()),
            false => canvas.target(own, &self.label, action.clone().at(number)),
        }
        let Some([left, right]) = self.turn.clone() else { return };
        let next = part(previous.right(), area.right());
        canvas.target(previous, format!("{}: previous", self.label), left.at(number));
        canvas.target(next, format!("{}: next", self.label), right.at(number));
    }
}

pub struct List {
    rows: Vec<Row>,
    cursor: usize,
}

impl List {
    /// A cursor past the end is on the last row.
    pub fn new(rows: Vec<Row>, cursor: usize) -> Self {
        Self { cursor: cursor.min(rows.len().saturating_sub(1)), rows }
    }

    pub fn count(&self) -> u16 {
        self.rows.len() as u16
    }

    pub fn bindings(&self) -> Bindings<Action> {
        let (at, count) = (self.cursor, self.rows.len());
        let Some(row) = self.rows.get(at) else { return Bindings::default() };
        let (up, down) = (Action::point((at + count - 1) % count), Action::point((at + 1) % count));
        let mut keys = Bindings::default().when(count > 1, |keys| keys.up_down("choose", up, down));
        if let Some([left, right]) = row.turn.clone() {
            keys = keys.left_right("change", left, right);
        }
        if let Some((verb, action)) = row.enter.clone() {
            keys = keys.key(Key::Enter, verb, action);
            if row.turn.is_none() {
                keys = keys.button(row.label.clone());
            }
        }
        let numbered = self.rows.iter().enumerate().filter(|(_, row)| row.number.is_some());
        let picks = numbered.filter_map(|(at, row)| Some(row.enter.clone()?.1.at(at)));
        let picks = Vec::from_iter(picks);
        keys.when(!picks.is_empty(), |keys| {
            keys.digits(picks.len(), "go to that table", |digit| picks[digit - 1].clone()).quietly()
        })
    }

    /// The rows that it would like with [`List::draw_with_about`], if it may have `room`.
    pub fn height(&self, room: Rect, context: &Context) -> u16 {
        let about = self.about_rows(room.width);
        (self.rows_within(room.height.saturating_sub(about), context) + about).min(room.height)
    }

    /// The rows that it would like with [`List::draw`], if it may have `height`.
    pub fn rows_within(&self, height: u16, context: &Context) -> u16 {
        (self.count() * self.pitch(height, context)).min(height)
    }

    /// The rows, and under them a sentence on the one that is pointed at.
    pub fn draw_with_about(&self, canvas: &mut Canvas, mut area: Rect, context: &Context) {
        area.height = self.height(area, context);
        let about_rows = self.about_rows(area.width);
        // Where the list scrolls, it has more use for the blank row.
        let gap = u16::from(self.count() + about_rows <= area.height);
        let about = below(take_bottom(&mut area, about_rows.saturating_sub(1 - gap)), gap);
        self.draw(canvas, area, context);
        if let Some(row) = self.rows.get(self.cursor) {
            let about = Rect { x: about.x + 2, width: about.width.saturating_sub(2), ..about };
            canvas.paragraph(about, &row.about, Style::new().fg(DIM).italic());
        }
    }

    /// The rows, scrolled so that the cursor is in sight.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, context: &Context) {
        let pitch = self.pitch(area.height, context);
        let scrolls = self.count() * pitch > area.height;
        let more = take_bottom(&mut area, if scrolls { pitch } else { 0 });
        let in_sight = usize::from(area.height / pitch).max(1);
        let first = self.cursor / in_sight * in_sight;
        let first = first.min(self.rows.len().saturating_sub(in_sight));
        let numbered = self.rows.iter().any(|row| row.number.is_some());
        let detailed = self.rows.iter().filter(|row| row.detail.columns() > 0);
        let column = detailed.map(|row| row.title(numbered, false).columns() + 2).max();
        for (number, row) in self.rows.iter().enumerate().skip(first).take(in_sight) {
            let (area, pointed) = (take_top(&mut area, pitch), number == self.cursor);
            let title = row.title(numbered, pointed);
            let after_title = title.columns() + 1;
            let line = widgets::row(canvas, area, title, pointed);
            let detail = draw_detail(canvas, row, line, after_title, column.unwrap_or(0), pitch);
            row.declare(canvas, number, area, detail);
        }
        if scrolls {
            let next = Some(first + in_sight).filter(|&next| next < self.rows.len());
            let (label, to) = next.map_or(("↑ back to the top", 0), |next| ("↓ more", next));
            widgets::row(canvas, more, label.fg(DIM), false);
            canvas.target(more, label, Action::point(to));
        }
    }

    /// Rows of cells to a row of the list. A finger needs two, and gets them unless that leaves too
    /// few in sight. A terminal gets them if it is tall, and the whole list then fits.
    fn pitch(&self, height: u16, context: &Context) -> u16 {
        let is_spaced = match context.controls {
            Controls::Native => height >= 2 * self.count().min(5),
            Controls::Drawn => height >= 2 * self.count() && context.body.height >= TALL,
        };
        1 + u16::from(is_spaced)
    }

    /// Room for the longest sentence and a blank row, so that nothing moves with the cursor.
    fn about_rows(&self, width: u16) -> u16 {
        let rows = self.rows.iter().map(|row| rows_of(&row.about, width.saturating_sub(2)));
        rows.max().filter(|&rows| rows > 0).map_or(0, |rows| rows + 1)
    }
}

/// Draws what follows a row's title on `line`: the detail at `column` or as near as it fits, and the
/// note. Returns where the detail went.
fn draw_detail(
    canvas: &mut Canvas,
    row: &Row,
    line: Rect,
    after_title: u16,
    column: u16,
    pitch: u16,
) -> Rect {
    let note: Span = row.note.as_str().fg(GOOD);
    let noted = if row.note.is_empty() { 0 } else { note.columns() + 1 };
    let (width, end) = (row.detail.columns(), line.width.saturating_sub(noted));
    if after_title <= end + 1 {
        canvas.right(line, note);
    }
    let at = |x: u16| Rect { x: line.x + x, width: width.min(end.saturating_sub(x)), ..line };
    let area = match end.checked_sub(width).filter(|&latest| latest >= after_title) {
        Some(latest) if latest >= column || row.note.is_empty() => at(column.min(latest)),
        _ if row.turn.is_some() => at(after_title),
        _ if pitch > 1 => Rect { x: line.x + 2, y: line.y + 1, width: line.width - 2, ..line },
        // A detail only adds to the title and the note, so a stump of it is left out.
        _ if end < column + 12 => Rect::default(),
        _ => at(column),
    };
    canvas.left(area, row.detail.clone());
    if area.width > 0 && area.width < width {
        canvas.right(area, "…".fg(DIM));
    }
    area
}
