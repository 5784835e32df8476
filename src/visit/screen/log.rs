//! What has been said and done, as far back as is worth keeping.

use std::collections::VecDeque;
use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::engine::marked;
use crate::store::TravelerId;
use crate::table::Chat;
use crate::term::palette::{self, CREAM, DIM, EMBER, PARCHMENT, TEXT};
use crate::term::{Canvas, text};

/// Entries kept of the talk, and as many of the moves, so that a long game does not wipe the talk.
const KEPT: usize = 80;

pub enum Entry {
    Chat(Arc<Chat>),
    /// A character, and its words.
    Remark(&'static str, String),
    /// From the tavern or the table.
    Note(String),
    /// A public event of a game.
    Event(String),
}

/// Which entries to show.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    All,
    Talk,
    Moves,
}

#[derive(Default)]
pub struct Log(VecDeque<Entry>);

/// A name in a colour of its own, the same on every screen.
pub fn coloured(name: &str) -> Span<'static> {
    name.to_owned().fg(palette::seat(name.bytes().map(usize::from).sum()))
}

impl Log {
    pub fn push(&mut self, entry: Entry) {
        let alike = |other: &Entry| other.part() == entry.part();
        if self.0.iter().filter(|other| alike(other)).count() >= KEPT
            && let Some(oldest) = self.0.iter().position(alike)
        {
            self.0.remove(oldest);
        }
        self.0.push_back(entry);
    }

    pub fn forget_chat_of(&mut self, traveler: TravelerId) {
        self.0.retain(|entry| !matches!(entry, Entry::Chat(chat) if chat.traveler == traveler));
    }

    /// The rows of the log from the last upward.
    pub fn rows(&self, part: Part, width: u16) -> impl Iterator<Item = Line<'static>> {
        let wanted = move |entry: &&Entry| part == Part::All || entry.part() == part;
        let entries = self.0.iter().rev().filter(wanted);
        entries.flat_map(move |entry| entry.rows(width).into_iter().rev())
    }

    /// The latest entries, at the bottom of `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, part: Part) {
        for (row, line) in area.rows().rev().zip(self.rows(part, area.width)) {
            canvas.left(row, line);
        }
    }
}

impl Entry {
    fn part(&self) -> Part {
        if let Entry::Event(_) = self { Part::Moves } else { Part::Talk }
    }

    pub fn rows(&self, width: u16) -> Vec<Line<'static>> {
        let ink = |colour| Style::new().fg(colour);
        let (speaker, words, style) = match self {
            Entry::Chat(chat) => {
                (coloured(&marked(&chat.from, chat.program)).bold(), chat.text.clone(), ink(TEXT))
            }
            Entry::Remark(who, words) => {
                (who.fg(EMBER).bold(), format!("\"{words}\""), ink(CREAM).italic())
            }
            Entry::Note(words) => (Span::raw(""), words.clone(), ink(PARCHMENT)),
            Entry::Event(words) => (Span::raw(""), words.clone(), ink(DIM)),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_pushes_out_old_moves_but_not_the_talk() {
        let mut log = Log::default();
        log.push(Entry::Note("Bram sits down.".into()));
        (0..3 * KEPT).for_each(|roll| log.push(Entry::Event(format!("Roll {roll}."))));
        let rows = Vec::from_iter(log.rows(Part::All, 40).map(|row| row.to_string()));
        assert_eq!(rows.len(), KEPT + 1);
        assert_eq!([&rows[0], &rows[KEPT]], ["Roll 239.", "Bram sits down."]);
    }
}
