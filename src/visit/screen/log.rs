//! What has been said and done, as far back as is worth keeping.

use std::collections::VecDeque;
use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::page;
use crate::table::Chat;
use crate::term::palette::{self, CREAM, DIM, EMBER, PARCHMENT, TEXT};
use crate::term::{Canvas, text};

const KEPT: usize = 100;

pub enum Said {
    Chat(Arc<Chat>),
    /// A character, and its words.
    Remark(&'static str, String),
    Note(String),
    Event(String),
}

#[derive(Default)]
pub struct Log(VecDeque<Said>);

/// A name in a colour of its own, the same on every screen.
pub fn name(name: &str) -> Span<'static> {
    name.to_owned().fg(palette::seat(name.bytes().map(usize::from).sum()))
}

impl Log {
    pub fn push(&mut self, said: Said) {
        self.0.drain(..(self.0.len() + 1).saturating_sub(KEPT));
        self.0.push_back(said);
    }

    /// The rows of the log from the last upward.
    fn rows(&self, width: u16, events: bool) -> impl Iterator<Item = Line<'static>> {
        let wanted =
            self.0.iter().rev().filter(move |said| events || !matches!(said, Said::Event(_)));
        wanted.flat_map(move |said| said.rows(width).into_iter().rev())
    }

    pub fn overflow(&self, area: Rect) -> usize {
        self.rows(area.width, true).count().saturating_sub(area.height.into())
    }

    /// The latest talk, at the bottom of `area`.
    pub fn draw_talk(&self, canvas: &mut Canvas, area: Rect) {
        for (row, line) in area.rows().rev().zip(self.rows(area.width, false)) {
            canvas.left(row, line);
        }
    }
}

impl Said {
    fn rows(&self, width: u16) -> Vec<Line<'static>> {
        let (speaker, words, style) = match self {
            Said::Chat(chat) => (name(&chat.from).bold(), chat.text.clone(), Style::new().fg(TEXT)),
            Said::Remark(who, words) => {
                (who.fg(EMBER).bold(), format!("\"{words}\""), Style::new().fg(CREAM).italic())
            }
            Said::Note(words) => (Span::raw(""), words.clone(), Style::new().fg(PARCHMENT)),
            Said::Event(words) => (Span::raw(""), words.clone(), Style::new().fg(DIM)),
        };
        let whole = format!("{} {words}", speaker.content);
        let rows = text::wrap(whole.trim_start(), width).into_iter().enumerate();
        let row = |(number, row): (usize, &str)| match row.strip_prefix(&*speaker.content) {
            Some(rest) if number == 0 => speaker.clone() + Span::styled(rest.to_owned(), style),
            _ => Line::styled(row.to_owned(), style),
        };
        rows.map(row).collect()
    }
}

pub fn draw_panel(canvas: &mut Canvas, body: Rect, log: &Log, back: usize) -> (String, String) {
    let inside = page::inside(body);
    for (row, line) in inside.rows().rev().zip(log.rows(inside.width, true).skip(back)) {
        canvas.left(row, line);
    }
    if log.0.is_empty() {
        canvas.left(inside, "Nothing has been said yet.".fg(DIM));
    }
    ("Said and done".into(), String::new())
}
