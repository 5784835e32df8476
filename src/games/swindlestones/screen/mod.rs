//! The table on a screen: the others across it, one's own dice and the picker on the near side.
//!
//! [`board`] says what is on the table at this instant, [`layout`] says where it goes, and the
//! other modules each draw one part.

mod bids;
mod board;
mod count;
mod die;
mod hands;
mod keypad;
mod layout;
mod picker;
mod sprites;
#[cfg(test)]
mod tests;

use ratatui::layout::{Margin, Rect};

use self::board::{Board, Phase};
use self::keypad::Keypad;
use self::layout::Layout;
use self::picker::{Action, Column, Picker};
use super::counts::spoken;
use super::rules::{Event, Swindlestones};
use crate::engine::Seat;
use crate::term::palette::{DIM, PANEL, WOOD};
use crate::term::{self, Beat, Bindings, Canvas, Intent, Screen, widgets};

type Context<'a> = term::Context<'a, Swindlestones>;

#[derive(Default)]
pub struct SwindlestonesScreen {
    picker: Picker,
}

impl Screen for SwindlestonesScreen {
    type Game = Swindlestones;
    type Action = Action;

    fn beats(event: &Event, me: Option<Seat>) -> Vec<Beat> {
        board::beats(event, me)
    }

    fn told_from(event: &Event) -> usize {
        match event {
            Event::Bid(_) | Event::Call { .. } | Event::Reveal(_) => usize::MAX,
            _ => 0,
        }
    }

    fn subtitle(context: &Context) -> String {
        format!("round {}", Board::of(context).view.round)
    }

    fn draw(&self, context: &Context, area: Rect, canvas: &mut Canvas) {
        let board = Board::of(context);
        let layout = Layout::of(area, board.across().len(), board.is_over());
        canvas.fill(layout.table_top, PANEL);
        canvas.repeat(Rect { height: 1, ..layout.table_top }, '▀', WOOD);
        if !layout.portrait.is_empty() {
            widgets::portrait(canvas, layout.portrait, context, board.portrayed());
        }
        if widgets::speech(canvas, layout.speech, context) == 0 {
            narrate(canvas, layout.speech, &board);
        }
        hands::draw(canvas, layout.far_hands, &board, &board.across());
        if let Phase::Over(reveal) = board.phase {
            return count::draw(canvas, layout.bids, &board, reveal);
        }
        bids::draw(canvas, layout.bids, &board);
        if context.covered {
            return;
        }
        let own_dice = hands::draw(canvas, layout.near_hand, &board, &[board.near()]);
        match (board.reveal(), Keypad::new(&self.picker, context.moves, layout.large_keys)) {
            (Some(reveal), _) => count::draw(canvas, layout.panel, &board, reveal),
            (None, None) => waiting(canvas, layout.panel, &board),
            (None, Some(keypad)) => {
                keypad.draw(canvas, layout.panel);
                for (die, area) in own_dice {
                    if let Some(metal) = die.metal() {
                        let pick = Action::Column(Column::Metal(metal));
                        canvas.target(area, format!("Your {metal}"), pick);
                    }
                }
            }
        }
    }

    fn keys(&self, context: &Context) -> Bindings<Action> {
        self.picker.keys(context.moves)
    }

    fn act(&mut self, action: Action, context: &Context) -> Intent<Swindlestones> {
        self.picker.act(action, context.moves)
    }
}

/// While nobody speaks, says what the standing bid means.
fn narrate(canvas: &mut Canvas, area: Rect, board: &Board) {
    let (names, dice) = (board.context.names, board.view.in_play());
    let words = match (board.phase, board.view.bids.last()) {
        (Phase::Over(reveal), _) => {
            let winner = if reveal.was_true() { reveal.called.seat } else { reveal.caller };
            format!("{} the last dice on the table.", names.does(winner, "have"))
        }
        (_, Some(claim)) => {
            let (claims, count) = (names.does(claim.seat, "claim"), spoken(claim.bid.count));
            format!("{claims} at least {count} {} in {dice} dice.", claim.bid.metal)
        }
        (_, None) => format!("{dice} dice are on the table, and nobody has bid yet."),
    };
    canvas.paragraph(area.inner(Margin::new(0, u16::from(area.height > 3))), &words, DIM);
}

/// Stands in for the picker when the move is somebody else's.
fn waiting(canvas: &mut Canvas, area: Rect, board: &Board) {
    let names = board.context.names;
    let words = match (board.phase, board.turn()) {
        (Phase::Called(caller), _) => format!("{}!", names.does(caller, "call")),
        (_, Some(seat)) => format!("{} thinking…", names.does(seat, "be")),
        (_, None) => "The dice rattle…".into(),
    };
    let inside = widgets::panel(canvas, area, "", false);
    let rows = term::text::wrap(&words, inside.width);
    let middle = term::centred(inside, inside.width, rows.len() as u16);
    for (row, words) in middle.rows().zip(rows) {
        canvas.centre(row, words);
    }
}
