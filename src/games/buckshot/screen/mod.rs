//! The table on a screen: its keys, and how long each event is shown.

mod gun;
mod layout;
mod long_table;
mod menu;
mod parts;
mod pictures;
mod players;
mod rows;
mod shown;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;

use self::menu::{Action, BACK, Choice, Menu, Page};
use self::shown::ShownState;
use super::events::Event;
use super::rules::Buckshot;
use crate::engine::Seat;
use crate::term::{Beat, Bindings, Canvas, Context, Intent, Key, Screen};

#[derive(Default)]
pub struct BuckshotScreen {
    menu: Menu,
}

impl Screen for BuckshotScreen {
    type Game = Buckshot;
    type Action = Action;

    fn beats(event: &Event, me: Option<Seat>) -> Vec<Beat> {
        let millis: &[u64] = match *event {
            Event::Round { .. } => &[1400],
            Event::Deal { .. } => &[900],
            Event::Load { .. } => &[2000],
            // One's own move is no news, so it passes quickly.
            Event::Use { seat, .. } if me == Some(seat) => &[600],
            Event::Use { .. } => &[1400],
            Event::Steal { .. } | Event::Out { .. } => &[1600],
            Event::Heard { .. } => &[2200],
            // The wait, and then what it did.
            Event::Dose { .. } => &[700, 1400],
            Event::Seen { .. } | Event::Eject { .. } | Event::Skip { .. } => &[1200],
            // The aim, the flash and the result: as long for a blank as for a live shell.
            Event::Shot { seat, .. } if me == Some(seat) => &[700, 250, 1000],
            Event::Shot { .. } => &[1300, 250, 1000],
            Event::Won { .. } => &[1800],
        };
        millis.iter().copied().map(Beat::millis).collect()
    }

    fn told_from(event: &Event) -> usize {
        match event {
            Event::Shot { .. } => 2,
            Event::Dose { .. } => 1,
            _ => 0,
        }
    }

    fn subtitle(context: &Context<Buckshot>) -> String {
        format!("round {}", ShownState::of(context).view.round)
    }

    fn draw(&self, context: &Context<Buckshot>, area: Rect, canvas: &mut Canvas) {
        let draw = if context.view.options.double { long_table::draw } else { layout::draw };
        draw(&ShownState::of(context), self.menu, area, canvas);
    }

    fn keys(&self, context: &Context<Buckshot>) -> Bindings<Action> {
        if !context.may_act() {
            return Bindings::default();
        }
        let choices = self.menu.choices(context);
        let keys = match self.menu.chosen(context) {
            Some(choice) => Bindings::default()
                .key(Key::Enter, choice.verb(), Action::Choose(choice))
                .button(choice.words(context)),
            None => Bindings::default(),
        };
        let pick = |digit: usize| match choices[digit - 1] {
            choice if choice.is_open(context.moves) => Action::Choose(choice),
            _ => Action::Point(digit - 1),
        };
        let back = Action::Choose(BACK);
        // The last two rows of the gun's page are oneself and the way back.
        let (row, last) = (self.menu.cursor, choices.len().saturating_sub(2));
        let turns = [row.min(last).saturating_sub(1), (row + 1).min(last)].map(Action::Point);
        keys.when(choices.len() > 1, |keys| keys.up_down("choose", Action::Up, Action::Down))
            .when(self.menu.page != Page::Hand, |keys| {
                keys.key(Key::Escape, "back", back)
                    .group("Q/Backspace", "back", [(Key::Char('q'), back), (Key::Backspace, back)])
                    .quietly()
            })
            .when(self.menu.page == Page::WhomToShoot, |keys| {
                keys.left_right("turn the gun", turns[0], turns[1]).quietly()
            })
            .digits(choices.len(), "pick", pick)
    }

    fn act(&mut self, action: Action, context: &Context<Buckshot>) -> Intent<Buckshot> {
        let rows = self.menu.choices(context).len();
        self.menu.was_tapped = false;
        match action {
            Action::Up => self.menu.cursor = (self.menu.cursor + rows - 1) % rows,
            Action::Down => self.menu.cursor = (self.menu.cursor + 1) % rows,
            Action::Point(row) => self.menu.cursor = row,
            Action::Choose(Choice::Open(page)) => self.menu = Menu::at(page, context),
            Action::Tap(mv) => self.menu = Menu::tapped_on(mv, context),
            Action::Choose(Choice::Make(mv)) => return Intent::Move(mv),
        }
        Intent::Nothing
    }
}
