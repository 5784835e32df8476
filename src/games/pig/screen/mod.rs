//! Pig on a screen: a rival and the race above the table's edge, the die and the choice below it.

mod board;
mod choice;
mod die;
mod digits;
mod layout;
mod race;
#[cfg(test)]
mod tests;
mod turn;

use ratatui::layout::Rect;

use self::board::Board;
use self::layout::Layout;
use super::rules::{Event, Move, Pig};
use crate::engine::Seat;
use crate::term::palette::{PANEL, WOOD};
use crate::term::{Beat, Bindings, Canvas, Context, Intent, Key, Screen, widgets};

#[derive(Default)]
pub struct PigScreen {
    cursor: Move,
}

#[derive(Clone)]
pub enum Action {
    Point(Move),
    Make(Move),
}

impl Screen for PigScreen {
    type Game = Pig;
    type Action = Action;

    fn beats(event: &Event, me: Option<Seat>) -> Vec<Beat> {
        // One's own turn keeps up with the keys. Another's lingers, so that it can be followed.
        let rest = match *event {
            Event::Hold { seat, .. } if me == Some(seat) => return vec![Beat::millis(600)],
            Event::Hold { .. } => return vec![Beat::millis(900)],
            Event::Roll { face: 1, .. } => Some(1100),
            Event::Roll { seat, .. } => (me != Some(seat)).then_some(500),
        };
        die::TUMBLE.map(|_| 60).into_iter().chain(rest).map(Beat::millis).collect()
    }

    fn told_from(event: &Event) -> usize {
        if matches!(event, Event::Roll { .. }) { die::TUMBLE.len() } else { 0 }
    }

    fn subtitle(context: &Context<Pig>) -> String {
        format!("first to {}", context.view.goal)
    }

    fn draw(&self, context: &Context<Pig>, area: Rect, canvas: &mut Canvas) {
        let board = Board::of(context);
        let layout = Layout::of(area, board.game.scores.len());
        if !layout.portrait.is_empty() {
            widgets::portrait(canvas, layout.portrait, context, portrayed(context, &board));
        }
        widgets::speech(canvas, layout.speech, context);
        race::draw(canvas, layout.race, context, &board);
        canvas.fill(layout.table_top, PANEL);
        canvas.repeat(Rect { height: 1, ..layout.table_top }, '▀', WOOD);
        if context.covered {
            return;
        }
        let die = die::draw(canvas, layout.die, board.die);
        choice::declare(canvas, die, "The die".into(), Move::Roll, context);
        turn::draw(canvas, layout.turn, context, &board);
        choice::draw(canvas, layout.choice, context, &board, self.cursor);
    }

    /// The main button makes the marked move at one tap, since a turn is a run of rolls.
    fn keys(&self, context: &Context<Pig>) -> Bindings<Action> {
        let may = |mv| context.moves.contains(&mv);
        let [to_roll, to_hold] = [Move::Roll, Move::Hold].map(Action::Point);
        let chosen = if may(self.cursor) { self.cursor } else { Move::Roll };
        let enter = label(chosen).to_lowercase();
        Bindings::default()
            .when(may(Move::Roll), |keys| {
                let keys = keys.letter('r', "roll", Action::Make(Move::Roll));
                if chosen == Move::Roll { keys.no_button() } else { keys.twice() }
            })
            .when(may(Move::Hold), |keys| {
                keys.letter('h', "hold", Action::Make(Move::Hold))
                    .twice()
                    .when(chosen == Move::Hold, Bindings::no_button)
                    .up_down("choose", to_roll.clone(), to_hold.clone())
                    .left_right("choose", to_roll, to_hold)
                    .quietly()
            })
            .when(context.may_act(), |keys| keys.key(Key::Enter, enter, Action::Make(chosen)))
    }

    fn act(&mut self, action: Action, _: &Context<Pig>) -> Intent<Pig> {
        match action {
            Action::Make(mv) => Intent::Move(mv),
            Action::Point(mv) => {
                self.cursor = mv;
                Intent::Nothing
            }
        }
    }
}

fn label(mv: Move) -> &'static str {
    match mv {
        Move::Roll => "Roll",
        Move::Hold => "Hold",
    }
}

/// Whose portrait is up: the speaker's, or else the roller's, or else that of the rival to beat.
fn portrayed(context: &Context<Pig>, board: &Board) -> Seat {
    match context.speech {
        Some(speech) => speech.seat,
        None if context.me() == Some(board.roller) => board.game.chief_rival(board.roller),
        None => board.roller,
    }
}
