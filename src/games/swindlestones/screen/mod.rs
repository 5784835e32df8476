//! The table on a screen: the others across it, one's own dice and the picker on the near side.
//!
//! [`tableau`] says what is on the table at this instant, [`layout`] says where it goes, and the
//! other modules each draw one part.

mod bids;
mod count;
mod figures;
mod hands;
mod layout;
mod picker;
mod tableau;
#[cfg(test)]
mod tests;

use ratatui::layout::{Margin, Rect};

use self::layout::Layout;
use self::picker::{Action, Picker};
use self::tableau::{Phase, Tableau};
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
        tableau::beats(event, me)
    }

    fn told_from(event: &Event) -> usize {
        match event {
            Event::Bid(_) | Event::Call { .. } | Event::Reveal(_) => usize::MAX,
            _ => 0,
        }
    }

    fn subtitle(context: &Context) -> String {
        format!("round {}", Tableau::of(context).view.round)
    }

    fn draw(&self, context: &Context, area: Rect, canvas: &mut Canvas) {
        let tableau = Tableau::of(context);
        let layout = Layout::of(area, tableau.across().len(), tableau.is_over());
        canvas.fill(layout.table, PANEL);
        canvas.repeat(Rect { height: 1, ..layout.table }, '▀', WOOD);
        if !layout.portrait.is_empty() {
            widgets::portrait(canvas, layout.portrait, context, tableau.spotlight());
        }
        if widgets::speech(canvas, layout.talk, context) == 0 {
            narrate(canvas, layout.talk, &tableau);
        }
        hands::draw(canvas, layout.across, &tableau, &tableau.across());
        if let Phase::Over(reveal) = tableau.phase {
            return count::draw(canvas, layout.bids, &tableau, reveal);
        }
        bids::draw(canvas, layout.bids, &tableau);
        hands::draw(canvas, layout.near, &tableau, &[tableau.near()]);
        match tableau.reveal() {
            Some(reveal) => count::draw(canvas, layout.panel, &tableau, reveal),
            None if context.may_act() => self.picker.draw(canvas, layout.panel, context.moves),
            None => wait(canvas, layout.panel, &tableau),
        }
    }

    fn keys(&self, context: &Context) -> Bindings<Action> {
        picker::keys(context.moves)
    }

    fn act(&mut self, action: Action, context: &Context) -> Intent<Swindlestones> {
        self.picker.act(action, context.moves)
    }
}

/// While nobody speaks, says what the standing bid means.
fn narrate(canvas: &mut Canvas, area: Rect, tableau: &Tableau) {
    let (names, dice) = (tableau.context.names, tableau.view.in_play());
    let words = match (tableau.phase, tableau.view.bids.last()) {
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
fn wait(canvas: &mut Canvas, area: Rect, tableau: &Tableau) {
    let names = tableau.context.names;
    let words = match (tableau.phase, tableau.turn()) {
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
