//! A list of rows to choose from: every menu, the common room and a table between games.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::actions::Action;
use super::chrome::Targets;
use crate::engine::{OptionKind, OptionSpec};
use crate::term::palette::{CREAM, DIM, EMBER, GOOD, PARCHMENT};
use crate::term::{Bindings, Canvas, Key, text, widgets};

#[derive(Default)]
pub struct Row {
    /// A digit that picks it.
    pub number: Option<usize>,
    pub label: String,
    pub detail: Line<'static>,
    /// At the right edge, where there is room.
    pub note: String,
    /// A sentence on it, for when it is chosen.
    pub about: String,
    /// What Enter does, in a word for the hint bar.
    pub enter: Option<(&'static str, Action)>,
    /// What Left and Right do.
    pub turn: Option<[Action; 2]>,
}

impl Row {
    pub fn new(label: impl Into<String>, verb: &'static str, action: Action) -> Self {
        Self { label: label.into(), enter: Some((verb, action)), ..Self::default() }
    }

    pub fn about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into().fg(DIM).into(), ..self }
    }

    /// Gives it a value that Left and Right change.
    pub fn dial(self, value: &str, turn: [Action; 2]) -> Self {
        let detail = "‹ ".fg(EMBER) + value.to_owned().fg(CREAM) + " ›".fg(EMBER);
        let enter = self.enter.or(Some(("change", turn[1].clone())));
        Self { detail, enter, turn: Some(turn), ..self }
    }

    /// An option. `set` is given `KEY=VALUE`; one that is a name is typed after `command`.
    pub fn option(
        spec: &OptionSpec,
        value: &str,
        command: &str,
        set: impl Fn(String) -> Action,
    ) -> Self {
        let row = Self { label: spec.label.into(), ..Self::default() }.about(spec.about);
        if let OptionKind::Name = spec.kind {
            let typing =
                Action::Type { label: spec.label, prefix: format!("{command} {}=", spec.key) };
            return Self { enter: Some(("type", typing)), ..row }.detail(if value.is_empty() {
                "none"
            } else {
                value
            });
        }
        row.dial(
            value,
            [false, true].map(|up| set(format!("{}={}", spec.key, spec.stepped(value, up)))),
        )
    }
}

pub fn keys(rows: &[Row], pointer: usize) -> Bindings<Action> {
    let (count, at) = (rows.len().max(1), pointer.min(rows.len().saturating_sub(1)));
    let (up, down) = (Action::Point((at + count - 1) % count), Action::Point((at + 1) % count));
    let mut keys = Bindings::default().when(count > 1, |keys| keys.up_down("choose", up, down));
    if let Some([left, right]) = rows.get(at).and_then(|row| row.turn.clone()) {
        keys = keys.left_right("change", left, right);
    }
    if let Some((verb, action)) = rows.get(at).and_then(|row| row.enter.clone()) {
        keys = keys.key(Key::Enter, verb, action);
    }
    let numbered: Vec<usize> = (0..rows.len()).filter(|&row| rows[row].number.is_some()).collect();
    keys.when(!numbered.is_empty(), |keys| {
        keys.digits(numbered.len(), "go to that table", |digit| Action::Pick(numbered[digit - 1]))
            .quietly()
    })
}

pub struct List<'a> {
    pub rows: &'a [Row],
    pub pointer: usize,
    pub targets: &'a mut Targets,
}

impl List<'_> {
    pub fn at(&self) -> usize {
        self.pointer.min(self.rows.len().saturating_sub(1))
    }

    /// The rows, scrolled so that the chosen one is in sight.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (at, height) = (self.at(), usize::from(area.height));
        let first = (at + 2).min(self.rows.len()).saturating_sub(height).min(at);
        let numbers = if self.rows.iter().any(|row| row.number.is_some()) { 2 } else { 0 };
        let detailed = self.rows.iter().filter(|row| row.detail.width() > 0);
        let column = detailed.map(|row| text::width(&row.label)).max().unwrap_or(0) + numbers + 2;
        for (line, (number, row)) in area.rows().zip(self.rows.iter().enumerate().skip(first)) {
            let digit = row.number.map_or(" ".repeat(numbers.into()), |digit| format!("{digit} "));
            let label = row.label.as_str().fg(if number == at { CREAM } else { PARCHMENT });
            let rest = widgets::row(canvas, line, digit.fg(EMBER) + label, number == at);
            let detail =
                Rect { x: rest.x + column, width: rest.width.saturating_sub(column), ..rest };
            let hidden = (
                number == first && first > 0,
                number + 1 == first + height && number + 1 < self.rows.len(),
            );
            let note: Span = match hidden {
                (true, _) => "↑".fg(DIM),
                (_, true) => "↓ more".fg(DIM),
                _ => row.note.as_str().fg(GOOD),
            };
            let (detail_width, note_width) = (row.detail.width() as u16, note.width() as u16);
            // A note says more in less room, so the detail gives way.
            if note_width == 0 || detail_width + note_width < detail.width || row.turn.is_some() {
                canvas.left(detail, row.detail.clone());
            } else if detail.width > note_width + 12 {
                canvas.left(
                    Rect { width: detail.width - note_width - 1, ..detail },
                    row.detail.clone(),
                );
            }
            if text::width(&row.label) + numbers + note_width < rest.width {
                canvas.right(rest, note);
            }
            self.targets.push((line, Action::Pick(number)));
        }
    }

    /// The rows, and under them a sentence on the chosen one.
    pub fn draw_with_about(&mut self, canvas: &mut Canvas, area: Rect) {
        let height = (self.rows.len() as u16).min(area.height.saturating_sub(3));
        self.draw(canvas, Rect { height, ..area });
        let below = Rect::new(area.x + 2, area.y + height + 1, area.width.saturating_sub(2), 2);
        if let Some(row) = self.rows.get(self.at()) {
            canvas.paragraph(
                below.intersection(area),
                &row.about,
                ratatui::style::Style::new().fg(DIM).italic(),
            );
        }
    }
}
