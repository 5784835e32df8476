//! Making a challenge, and answering one.

use super::menu::{Menu, back_row};
use crate::engine::list;
use crate::table::{SLOW, Turn};
use crate::visit::command::{Challenging, Command, GameChoice};
use crate::visit::screen::action::{Action, Purpose};
use crate::visit::screen::layer::Context;
use crate::visit::screen::list::Row;

/// The most of those who are in that are offered by name.
const OFFERED: usize = 8;

pub fn make(game: GameChoice) -> Menu {
    let mut slow = game.clone();
    slow.house.set(SLOW.key, &[SLOW]).expect("a flag takes its bare key");
    Menu::new(format!("A challenge to {}", game.entry.title), move |Context { known, .. }| {
        let typing =
            |game: &GameChoice| Action::Type("Their name", Purpose::Challenge(game.clone()));
        let mut rows = vec![
            Row::new("Over days", "type a name", typing(&slow))
                .about("They need not be in. Each turn waits, however long it takes."),
            Row::new("At one sitting", "type a name", typing(&game))
                .about("The game starts when they sit down."),
        ];
        let others = known.room.present.iter().filter(|other| other.traveler != known.me.id);
        rows.extend(others.take(OFFERED).map(|other| {
            let challenging = Challenging { name: other.name.clone(), game: game.clone() };
            let row = Row::new(
                other.marked(),
                "challenge",
                Action::Send(Command::Challenge(challenging)),
            );
            row.note("is in").about("At one sitting, as soon as they sit down.").two_taps()
        }));
        rows.push(back_row());
        rows
    })
}

pub fn answer(turn: Turn) -> Menu {
    let options = Vec::from_iter(turn.options.iter().filter(|word| !word.starts_with(SLOW.key)));
    let words = match list(options, "and").as_str() {
        "" => turn.headline(),
        options => format!("{} With {options}.", turn.headline()),
    };
    let menu = Menu::new("A challenge", move |_| {
        let [join, decline] = [Command::Join, Command::Decline]
            .map(|command| Action::CloseAndSend(command(turn.code.clone())));
        let mut rows = vec![
            Row::new("Accept", "sit down", join),
            Row::new("Decline", "decline", decline).two_taps(),
        ];
        rows.extend(turn.challenger.iter().map(|by| {
            let mute = Action::CloseAndSend(Command::Mute(by.name.clone()));
            let row = Row::new(format!("Mute {}", by.name), "mute", mute);
            row.about("No more challenges from them, and no chat.").two_taps()
        }));
        rows.push(Row::new("Later", "back", Action::Close));
        rows
    });
    menu.saying(words)
}
