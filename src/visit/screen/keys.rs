//! The keys that many layers share. Each is also a row in a menu, for a visitor who cannot type it.

use super::action::{Action, Panel, Purpose};
use crate::table::Turn;
use crate::term::{Bindings, Key};
use crate::visit::command::Command;

pub fn say() -> Action {
    Action::Type("Say", Purpose::Command(Command::Say))
}

pub fn type_command() -> Action {
    Action::Type("Command", Purpose::Line)
}

/// With nobody to hear, the key works but is not offered.
pub fn talk(offered: bool) -> Bindings<Action> {
    let keys = Bindings::default().letter('t', "talk", say());
    if offered { keys } else { keys.quietly() }
}

/// A sign, since it works at a table too, where a letter may be chat or a move.
pub fn next_turn(turn: &Turn) -> Bindings<Action> {
    Bindings::default().letter('>', "next game", Action::go_to(turn)).button("next game")
}

/// Those of every place.
pub fn tools() -> Bindings<Action> {
    Bindings::default()
        .key(Key::Tab, "all that was said and done", Action::Open(Panel::Log))
        .quietly()
        .letter('/', "type a command", type_command())
        .quietly()
        .letter('?', "help", Action::Open(Panel::Help))
        .no_button()
}

/// Escape, and `others`, open the table's menu.
pub fn table_menu(others: impl IntoIterator<Item = Key>) -> Bindings<Action> {
    let keys = [Key::Escape].into_iter().chain(others).map(|key| (key, Action::Open(Panel::Table)));
    Bindings::default().group("Esc", "menu", keys).button("menu")
}

/// Those of every panel.
pub fn back() -> Bindings<Action> {
    let keys = [Key::Escape, Key::Char('q'), Key::Backspace, Key::Tab];
    talk(false)
        .letter('/', "type a command", type_command())
        .quietly()
        .group("Esc", "back", keys.map(|key| (key, Action::Close)))
        .button("back")
}
