//! The viewer's choices: the gun or an item, and then whom to aim at.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::players::item_line;
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item;
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::view::other;
use crate::games::buckshot::words::rival;
use crate::term::palette::{CREAM, DIM};
use crate::term::{Canvas, Context, widgets};

#[derive(Clone, Copy, Default)]
pub struct Menu {
    /// Whether the gun has been picked up.
    pub aiming: bool,
    pub cursor: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Aim,
    Make(Move),
    Back,
}

impl Choice {
    /// An item that is held but of no use just now is listed, and cannot be chosen.
    pub fn is_open(self, moves: &[Move]) -> bool {
        !matches!(self, Choice::Make(mv) if !moves.contains(&mv))
    }

    pub fn verb(self) -> &'static str {
        match self {
            Choice::Aim => "aim",
            Choice::Make(Move::Use(_)) => "use",
            Choice::Make(_) => "fire",
            Choice::Back => "back",
        }
    }
}

impl Menu {
    pub fn choices(self, context: &Context<Buckshot>) -> Vec<Choice> {
        if self.aiming {
            return vec![
                Choice::Make(Move::ShootOther),
                Choice::Make(Move::ShootSelf),
                Choice::Back,
            ];
        }
        let items = context.view.items[other(rival(context.names))].kinds();
        std::iter::once(Choice::Aim)
            .chain(items.map(|item| Choice::Make(Move::Use(item))))
            .collect()
    }

    pub fn aims_at_self(self, context: &Context<Buckshot>) -> bool {
        self.choices(context).get(self.cursor) == Some(&Choice::Make(Move::ShootSelf))
    }

    /// Returns the rows used.
    pub fn draw(self, context: &Context<Buckshot>, area: Rect, canvas: &mut Canvas) -> u16 {
        let choices = self.choices(context);
        for (place, (row, &choice)) in area.rows().zip(&choices).enumerate() {
            widgets::row(canvas, row, label(choice, context), place == self.cursor);
        }
        choices.len() as u16
    }
}

fn label(choice: Choice, context: &Context<Buckshot>) -> Line<'static> {
    let view = context.view;
    let noted = |label: &str, note: &'static str| {
        Line::from(vec![format!("{label:13}").fg(CREAM), note.fg(DIM)])
    };
    match choice {
        Choice::Aim => noted("Shoot...", "pick up the gun"),
        Choice::Make(Move::ShootOther) => {
            context.names.name(rival(context.names)).to_owned().fg(CREAM).into()
        }
        Choice::Make(Move::ShootSelf) if view.options.arcade => {
            noted("Yourself", "a blank keeps turn")
        }
        Choice::Make(Move::ShootSelf) => noted("Yourself", "also ends your turn"),
        Choice::Make(Move::Use(item)) => {
            let barred = match item {
                _ if choice.is_open(context.moves) => None,
                Item::Cigarette => Some("your lives are full"),
                _ => Some("already in use"),
            };
            item_line(item, view.items[view.turn].count(item), barred)
        }
        Choice::Back => noted("Back", "put the gun down"),
    }
}
