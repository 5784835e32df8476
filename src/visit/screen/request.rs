//! Something that another person asks of the viewer, who answers with one key: a claim to a seat,
//! a game to play next, or a move at another table.
//!
//! It lies over the top bar and takes no key from the layer below, so it may come at any moment.
//! Its keys are signs, since a letter may start a line of chat, and Enter may be meant as a move.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::action::Action;
use super::bars::hint;
use super::keys;
use crate::table::{Seating, Turn};
use crate::term::layout::{last_rows, padded, rows_of};
use crate::term::palette::{CHOSEN, CREAM};
use crate::term::text::Columns;
use crate::term::{Bindings, Canvas, text};
use crate::visit::command::Command;
use crate::visit::pages::turns_in_brief;

/// Columns between the words and each key.
const GAP: u16 = 2;

pub struct Request {
    words: String,
    bindings: Bindings<Action>,
}

impl Request {
    /// The one that has waited longest. A claim comes before a proposal.
    pub fn pending(seating: &Seating) -> Option<Self> {
        let keys = Bindings::default();
        if let Some(claim) = seating.claims.first() {
            let bindings = keys
                .letter('+', "allow", Action::Send(Command::Allow(claim.name.clone())))
                .quietly()
                .button("allow")
                .twice()
                .letter('-', "deny", Action::Send(Command::Deny(claim.name.clone())))
                .quietly()
                .button("deny");
            let words = format!("{} asks for the seat of {}.", claim.by, claim.name);
            return Some(Self { words, bindings });
        }
        let may_accept = seating.is_host && seating.game.is_none();
        let proposal = seating.proposal.as_ref().filter(|_| may_accept)?;
        Some(Self {
            words: format!("{} proposes {}.", proposal.by, proposal.entry.title),
            bindings: keys
                .letter('+', "accept", Action::Send(Command::Accept))
                .quietly()
                .button("accept"),
        })
    }

    /// The way on to the next table that waits, if one does.
    pub fn next_turn(turns: &[Turn]) -> Option<Self> {
        let words = match turns {
            [only] => only.headline(),
            all => format!("{}.", turns_in_brief(all)?),
        };
        Some(Self { words, bindings: keys::next_turn(&turns[0]).quietly() })
    }

    pub fn into_bindings(self) -> Bindings<Action> {
        self.bindings
    }

    /// The rows that it takes across the top of `screen`.
    pub fn rows(&self, screen: Rect) -> u16 {
        let width = padded(screen).width;
        let fits_one_row = text::width(&self.words) + self.keys_width() <= width;
        if fits_one_row { 1 } else { rows_of(&self.words, width) + 1 }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let banner = Rect { height: self.rows(canvas.area()), ..canvas.area() };
        canvas.fill(banner, CHOSEN);
        let banner = padded(banner);
        canvas.paragraph(banner, &self.words, ratatui::style::Style::new().fg(CREAM).bold());
        let mut x = banner.right().saturating_sub(self.keys_width());
        for binding in &self.bindings.0 {
            let hint = hint(&binding.label, &binding.does).bold();
            let area = Rect { x: x + GAP, width: hint.columns(), ..last_rows(banner, 1) };
            x = canvas.left(area, hint);
            canvas.shortcut(area, binding);
        }
    }

    fn keys_width(&self) -> u16 {
        let hints = self.bindings.0.iter().map(|binding| hint(&binding.label, &binding.does));
        hints.map(|hint| hint.columns() + GAP).sum()
    }
}
