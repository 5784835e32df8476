//! The table on a screen.

use ratatui::layout::Rect;

use super::rules::{Event, Swindlestones};
use crate::engine::{Seat, Words};
use crate::term::palette::TEXT;
use crate::term::{Beat, Bindings, Canvas, Intent, Key, Screen, Sight, widgets};

#[derive(Default)]
pub struct Table {
    cursor: usize,
}

impl Screen for Table {
    type Game = Swindlestones;
    type Action = Key;

    fn beats(_event: &Event, _me: Option<Seat>) -> Vec<Beat> {
        vec![Beat::millis(600)]
    }

    fn draw(&self, sight: &Sight<Swindlestones>, area: Rect, canvas: &mut Canvas) {
        let used = widgets::speech(canvas, area, sight);
        let mut lines = Swindlestones::describe(sight.view, sight.names);
        lines.extend(sight.moves.get(self.cursor).map(|mv| Swindlestones::spell(mv, sight.names)));
        let rest = Rect { y: area.y + used, height: area.height - used, ..area };
        canvas.paragraph(rest, &lines.join("\n"), TEXT);
    }

    fn keys(&self, sight: &Sight<Swindlestones>) -> Bindings<Key> {
        Bindings::default().when(sight.may_act(), |keys| {
            keys.up_down("choose", Key::Up, Key::Down).key(Key::Enter, "play", Key::Enter)
        })
    }

    fn act(&mut self, key: Key, sight: &Sight<Swindlestones>) -> Intent<Swindlestones> {
        let moves = sight.moves.len();
        match key {
            Key::Up => self.cursor = (self.cursor + 1) % moves,
            Key::Down => self.cursor = (self.cursor + moves - 1) % moves,
            _ => return Intent::Move(sight.moves[self.cursor]),
        }
        Intent::Nothing
    }
}
