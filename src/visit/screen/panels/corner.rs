//! The traveler's own menus: their corner of the common room, and what opens from it.

use super::menu::{Menu, back_row};
use crate::engine::Settings;
use crate::visit::command::{Command, DISPLAY_OPTIONS, Erasing, Past};
use crate::visit::pages::History;
use crate::visit::screen::action::{Action, Panel, Purpose};
use crate::visit::screen::keys;
use crate::visit::screen::layer::Context;
use crate::visit::screen::list::Row;
use crate::visit::screen::viewport::Controls;

/// The display options that are not about a terminal.
const IN_A_BROWSER: [&str; 2] = ["bell", "speed"];
/// The most people whose corners are offered. Any other's name can be typed.
const CORNERS: usize = 20;

pub fn corner() -> Menu {
    Menu::new("Your corner", |context| {
        let typing = |label, command| Action::Type(label, Purpose::Command(command));
        let mut rows = vec![
            Row::new("The way up", "open", Action::Send(Command::Rivals))
                .about("Who is next, in each game."),
            Row::new("Keepsakes", "open", Action::Open(Panel::Keepsakes))
                .about("Your shelf, your friends', and what coins buy."),
            Row::new("Your figures and deeds", "read", Action::Send(Command::Stats)),
            Row::new("Your finished games", "open", Action::Send(Command::History))
                .about("Step through any, with the master's review."),
            Row::new("The leaderboard", "read", Action::Send(Command::Leaderboard(None))),
            Row::new("Join by code", "type", typing("Code", Command::Join))
                .about("Three words, such as amber-fox-lantern."),
        ];
        if !context.known.room.public.is_empty() {
            rows.push(Row::new("Watch a table", "open", Action::Open(Panel::PublicTables)));
        }
        rows.push(Row::new("Talk", "type", keys::say()));
        rows.extend(personal_rows(context));
        rows.extend([
            Row::new("Erase me", "see what goes", Action::Send(Command::Erase(Erasing::Preview)))
                .about("The tavern forgets you. It asks first."),
            Row::new("Go home", "quit", Action::Send(Command::Quit)).two_taps(),
            back_row(),
        ]);
        rows
    })
}

/// The rows that end both the corner and the menu at a table.
pub fn personal_rows(Context { known, controls, .. }: &Context) -> Vec<Row> {
    let typing = |label, command| Action::Type(label, Purpose::Command(command));
    let mut rows = vec![
        Row::new("Said and done", "read", Action::Open(Panel::Log))
            .about("The talk, and the moves."),
        Row::new("Change your name", "type", typing("Name", Command::Name)),
        Row::new("Get a pass", "show it", Action::Send(Command::Pass))
            .about("It brings you back from any machine or phone. An earlier one stops working.")
            .two_taps(),
    ];
    rows.push(Row::new("Display", "open", Action::Open(Panel::Display)).about(match controls {
        Controls::Drawn => "Speed, colours, pictures, bell and mouse.",
        Controls::Native => "Speed, and the bell.",
    }));
    if known.seating.is_none() || known.has_other_people() {
        rows.push(Row::new("Mute someone", "type", typing("Mute", Command::Mute)));
    }
    rows.extend(known.me.profile.muted.iter().map(|(_, name)| {
        Row::new(format!("Unmute {name}"), "unmute", Action::Send(Command::Unmute(name.clone())))
    }));
    rows.push(Row::new("Type a command", "type", keys::type_command()));
    rows.push(Row::new("Help", "read", Action::Open(Panel::Help)));
    rows
}

pub fn display() -> Menu {
    Menu::new("Display", |context| {
        let set = |word: String| {
            let change = Settings::parse([word.as_str()], DISPLAY_OPTIONS).unwrap_or_default();
            Action::Send(Command::Display(change))
        };
        let display = &context.known.me.profile.display;
        let specs = DISPLAY_OPTIONS
            .iter()
            .filter(|spec| context.controls == Controls::Drawn || IN_A_BROWSER.contains(&spec.key));
        let rows = specs.map(|spec| Row::option(spec, &display.value(spec), set));
        rows.chain([back_row()]).collect()
    })
}

pub fn keepsakes() -> Menu {
    Menu::new("Keepsakes", |_| {
        vec![
            Row::new("Buy a keepsake", "open", Action::Send(Command::Keepsakes)),
            Row::new("Your shelf", "look", Action::Send(Command::Corner(None)))
                .about("Your keepsakes and deeds, as friends see them."),
            Row::new("A friend's corner", "choose", Action::Open(Panel::Corners)),
            back_row(),
        ]
    })
}

pub fn corners() -> Menu {
    Menu::new("Whose corner?", |Context { known, .. }| {
        let command = |name| Command::Corner(Some(name));
        let others = known.room.present.iter().filter(|present| present.traveler != known.me.id);
        let rows = others.take(CORNERS).map(|present| {
            Row::new(present.marked(), "look", Action::Send(command(present.name.clone())))
        });
        let typed =
            Row::new("Type a name", "type", Action::Type("Name", Purpose::Command(command)));
        rows.chain([typed.about("They need not be in."), back_row()]).collect()
    })
}

pub fn public_tables() -> Menu {
    Menu::new("Watch a table", |context| {
        let rows = context.known.room.public.iter().map(|table| {
            let watch = Action::CloseAndSend(Command::Watch(table.code.clone()));
            Row::new(table.title, "watch", watch).about(table.marked().join(", "))
        });
        rows.chain([back_row()]).collect()
    })
}

pub fn history(History(games): History) -> Menu {
    let words = if games.is_empty() { "You have not finished a game yet." } else { "" };
    let rows = move |_: &Context| {
        let rows = games.iter().map(|game| {
            let review = Action::Send(Command::Review(Past::numbered(game.number)));
            let about = format!("Game {}, on {}: {}.", game.number, game.day(), game.outcome());
            let row = Row::new(game.title, "review", review).detail(game.rivals().join(", "));
            row.note(if game.won { "won" } else { "" }).about(about)
        });
        rows.chain([back_row()]).collect()
    };
    Menu::new("Your finished games", rows).saying(words).wide()
}
