//! The choice between rolling and holding: two buttons where there is room, and a menu where not.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;

use super::super::rules::{Event, Move, Pig};
use super::board::{Board, Fate};
use super::{Action, label};
use crate::term::layout::split_columns;
use crate::term::palette::{CREAM, DIM, FAINT, GOOD};
use crate::term::{Canvas, Context, centred, widgets};

const MOVES: [Move; 2] = [Move::Roll, Move::Hold];

/// The viewer's choice, or that of whoever has the die, with the mark on what they chose.
pub fn draw(canvas: &mut Canvas, area: Rect, context: &Context<Pig>, board: &Board, cursor: Move) {
    let (game, marked) = match &context.showing {
        None if board.game.winner().is_some() => return,
        None => (board.game, context.may_act().then_some(cursor)),
        Some(showing) => match showing.event {
            Event::Hold { .. } => (showing.before, Some(Move::Hold)),
            Event::Roll { .. } if board.fate == Fate::Lost => return,
            Event::Roll { .. } => (board.game, Some(Move::Roll)),
        },
    };
    let choice = Choice { game, marked, is_mine: context.me() == Some(game.turn) };
    let areas = match (area.width, area.height, choice.is_mine) {
        (38.., 4.., true) => choice.as_buttons(canvas, area),
        (_, 7.., _) => {
            let title = if choice.is_mine { "Your move" } else { context.names.name(game.turn) };
            let inside = widgets::panel(canvas, area, title, choice.is_mine);
            choice.as_menu(canvas, Rect { y: inside.y + 1, ..inside }, 2)
        }
        (_, _, true) => choice.as_menu(canvas, area, 1),
        // Without a title, another's menu would be taken for one's own.
        (_, _, false) => {
            let whose = format!("{} the die.", context.names.does(game.turn, "have"));
            return canvas.centre(centred(area, area.width, 1), whose.fg(DIM));
        }
    };
    for (mv, area) in MOVES.into_iter().zip(areas).filter(|(mv, _)| context.moves.contains(mv)) {
        declare(canvas, area, format!("Choose {}", label(mv).to_lowercase()), mv, context);
    }
}

/// Makes `area` a target for `mv`. It takes one tap if there is no other move, and otherwise two.
pub fn declare(canvas: &mut Canvas, area: Rect, label: String, mv: Move, context: &Context<Pig>) {
    match context.moves {
        [] => {}
        [_] => canvas.target(area, label, Action::Make(mv)),
        _ => canvas.choice(area, label, Action::Point(mv), Action::Make(mv)),
    }
}

struct Choice<'a> {
    game: &'a Pig,
    marked: Option<Move>,
    is_mine: bool,
}

impl Choice<'_> {
    fn as_buttons(&self, canvas: &mut Canvas, area: Rect) -> [Rect; 2] {
        let areas: [Rect; 2] = split_columns(area, (area.width - 1) / 2, 1).into();
        for (mv, area) in MOVES.into_iter().zip(areas) {
            let marked = self.marked == Some(mv);
            widgets::panel(canvas, area, "", marked);
            let words = centred(area, area.width - 2, 2);
            canvas.centre(words, widgets::button(label(mv), marked, self.is_open(mv)));
            canvas.centre(Rect { y: words.y + 1, ..words }, self.effect(mv));
        }
        areas
    }

    fn as_menu(&self, canvas: &mut Canvas, area: Rect, rows_each: u16) -> [Rect; 2] {
        let areas = [0, 1].map(|n| Rect { y: area.y + n * rows_each, height: rows_each, ..area });
        for (mv, area) in MOVES.into_iter().zip(areas) {
            let name = format!("{}  ", label(mv));
            let name = name.fg(if self.is_open(mv) { self.ink() } else { FAINT });
            widgets::row(canvas, area, name + self.effect(mv), self.marked == Some(mv));
        }
        areas
    }

    fn is_open(&self, mv: Move) -> bool {
        mv == Move::Roll || self.game.turn_total > 0
    }

    fn ink(&self) -> Color {
        if self.is_mine { CREAM } else { DIM }
    }

    fn effect(&self, mv: Move) -> Span<'static> {
        match (mv, self.game.turn_total) {
            (Move::Roll, 0) => "to start".fg(self.ink()),
            (Move::Hold, 0) => Span::default(),
            (Move::Roll, total) => format!("risk {total}").fg(self.ink()),
            (Move::Hold, _) if self.game.holding_wins() => "and win!".fg(GOOD).bold(),
            (Move::Hold, total) => {
                format!("bank {total} → {}", self.game.score_if_held()).fg(self.ink())
            }
        }
    }
}
