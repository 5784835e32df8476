//! The viewer's choices: the gun or an item, and then whom to aim at.

use ratatui::layout::Rect;

use super::pictures;
use super::rows::{self, Row};
use crate::engine::sentence;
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
    /// The cursor was put there by a tap, which waits for a second.
    pub was_tapped: bool,
}

#[derive(Clone, Copy)]
pub enum Action {
    Up,
    Down,
    /// Puts the cursor on a row, counted from 0.
    Point(usize),
    /// Puts the cursor on the move that was tapped, picking up the gun or putting it down.
    Tap(Move),
    Choose(Choice),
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

    /// What its button says.
    pub fn words(self, context: &Context<Buckshot>) -> String {
        sentence(&match self {
            Choice::Aim => "pick up the gun".into(),
            Choice::Make(Move::ShootOther) => {
                format!("shoot {}", context.names.who(rival(context.names)))
            }
            Choice::Make(Move::ShootSelf) => "shoot yourself".into(),
            Choice::Make(Move::Use(item)) => format!("use the {item}"),
            Choice::Back => "put the gun down".into(),
        })
    }

    /// Lets `area` be tapped for it, if the viewer may choose it now. A move takes two taps.
    pub fn declare(
        self,
        label: String,
        context: &Context<Buckshot>,
        area: Rect,
        canvas: &mut Canvas,
    ) {
        match self {
            _ if !context.may_act() || !self.is_open(context.moves) => {}
            Choice::Make(mv) => canvas.choice(area, label, Action::Tap(mv), Action::Choose(self)),
            Choice::Aim | Choice::Back => canvas.target(area, label, Action::Choose(self)),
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

    /// What the cursor is on, if the viewer may choose it now.
    pub fn chosen(self, context: &Context<Buckshot>) -> Option<Choice> {
        let choice = self.choices(context).get(self.cursor).copied();
        choice.filter(|choice| context.may_act() && choice.is_open(context.moves))
    }

    pub fn tapped_on(mv: Move, context: &Context<Buckshot>) -> Self {
        let menu = Self { aiming: !matches!(mv, Move::Use(_)), cursor: 0, was_tapped: true };
        let cursor = menu.choices(context).iter().position(|&choice| choice == Choice::Make(mv));
        Self { cursor: cursor.unwrap_or(0), ..menu }
    }

    pub fn draw(self, context: &Context<Buckshot>, area: Rect, canvas: &mut Canvas) {
        let choices = self.choices(context);
        let rows = Vec::from_iter(choices.iter().map(|&choice| row(choice, context)));
        let areas = rows::draw(&rows, Some(self.cursor), area, canvas);
        for ((choice, row), &area) in choices.iter().zip(rows).zip(&areas) {
            choice.declare(sentence(&row.name), context, area, canvas);
        }
    }
}

fn row(choice: Choice, context: &Context<Buckshot>) -> Row {
    let (view, names) = (context.view, context.names);
    let row = |picture, name: &str, note| Row { picture, name: name.into(), ink: CREAM, note };
    match choice {
        Choice::Aim => row(pictures::AIM, "Shoot...", "pick up the gun"),
        Choice::Make(Move::ShootOther) => {
            row(widgets::face(context, rival(names)), names.name(rival(names)), "")
        }
        Choice::Make(Move::ShootSelf) => {
            let note =
                if view.options.arcade { "a blank keeps turn" } else { "also ends your turn" };
            row(widgets::face(context, view.turn), "Yourself", note)
        }
        Choice::Make(Move::Use(item)) => {
            let row = Row::of(item, view.items[view.turn]);
            match item {
                _ if choice.is_open(context.moves) => row,
                Item::Cigarette => Row { ink: DIM, note: "your lives are full", ..row },
                _ => Row { ink: DIM, note: "already in use", ..row },
            }
        }
        Choice::Back => row(pictures::BACK, "Back", "put the gun down"),
    }
}
