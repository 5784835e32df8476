//! A card with a few words and a list.

use ratatui::layout::{Margin, Rect};

use crate::term::layout::{below, rows_of, take_top};
use crate::term::palette::{CREAM, PANEL};
use crate::term::{Bindings, Canvas, centred, widgets};
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::keys;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::list::{List, Row};

type Rows = dyn Fn(&Context) -> Vec<Row> + Send;

pub struct Menu {
    title: String,
    words: String,
    /// Asked anew each time, so that an open menu follows the news.
    rows: Box<Rows>,
    width: u16,
    cursor: usize,
}

impl Menu {
    pub fn new(
        title: impl Into<String>,
        rows: impl Fn(&Context) -> Vec<Row> + Send + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            words: String::new(),
            rows: Box::new(rows),
            width: 56,
            cursor: 0,
        }
    }

    /// Puts these words above the list.
    pub fn saying(self, words: impl Into<String>) -> Self {
        Self { words: words.into(), ..self }
    }

    pub fn wide(self) -> Self {
        Self { width: 76, ..self }
    }

    fn list(&self, context: &Context) -> List {
        List::new((self.rows)(context), self.cursor)
    }
}

pub fn back_row() -> Row {
    Row::new("Back", "back", Action::Close)
}

impl Layer for Menu {
    fn bindings(&self, context: &Context) -> Bindings<Action> {
        self.list(context).bindings().then(keys::back())
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let (list, largest) = (self.list(context), centred(context.body, self.width, u16::MAX));
        let room = largest.inner(Margin::new(2, 1));
        let words = match rows_of(&self.words, room.width) {
            0 => 0,
            rows => rows + 1,
        };
        let above = words + u16::from(room.height > 18);
        let rows = list.height(below(room, above), context);
        let card = centred(largest, self.width, above + rows + 2);
        canvas.target(context.body, "Close", Action::Close);
        canvas.fill(card, PANEL);
        let mut inside = below(widgets::panel(canvas, card, &self.title, true), above - words);
        canvas.paragraph(take_top(&mut inside, words), &self.words, CREAM);
        list.draw_with_about(canvas, Rect { height: rows, ..inside }, context);
        Heading::new(&self.title, "")
    }

    fn change(&mut self, change: Change) {
        if let Change::Point(row) = change {
            self.cursor = row;
        }
    }

    fn is_card(&self) -> bool {
        true
    }
}
