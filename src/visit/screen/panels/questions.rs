//! What the screen asks or says before it goes on.

use super::menu::{Menu, back_row};
use crate::store::KeptSeat;
use crate::visit::command::{Command, Erasing, Lineup};
use crate::visit::pages::ErasingPreview;
use crate::visit::screen::action::Action;
use crate::visit::screen::list::Row;

pub fn before_a_hint(warning: &str) -> Menu {
    let menu = Menu::new("A hint", |_| {
        vec![
            Row::new("Take the hint", "take it", Action::CloseAndSend(Command::Hint)),
            Row::new("Play on without", "back", Action::Close),
        ]
    });
    menu.saying(warning)
}

pub fn before_erasing(preview: &ErasingPreview) -> Menu {
    let menu = Menu::new("Erase you from the tavern?", |_| {
        let erase = Action::CloseAndSend(Command::Erase(Erasing::Now));
        vec![
            Row::new("No, keep everything", "back", Action::Close),
            Row::new("Erase me now", "erase", erase)
                .about("It cannot be undone, and it ends this visit.")
                .two_taps(),
        ]
    });
    menu.saying(preview.consequences.join(" "))
}

pub fn resume_first(unfinished: &KeptSeat, lineup: Lineup) -> Menu {
    let words = format!("You have a game of {} to finish.", lineup.game.entry.title);
    let cost = match unfinished.at_stake {
        true => "The old one is then rated as lost. You can still finish it, for coins.",
        false => "The old one is kept too.",
    };
    let code = unfinished.code.clone();
    let menu = Menu::new("An unfinished game", move |_| {
        let another = Action::CloseAndSend(Command::Play(lineup.clone()));
        vec![
            Row::new("Go back to it", "resume", Action::CloseAndSend(Command::Join(code.clone()))),
            Row::new("Start another", "play", another).about(cost).two_taps(),
            back_row(),
        ]
    });
    menu.saying(words)
}

/// For somebody who came by the invitation, while a guest's line is down.
pub fn were_you_here() -> Menu {
    let menu = Menu::new("Were you here before?", |context| {
        let names = context.known.seating.iter().flat_map(|seating| &seating.claimable);
        let claims = names.map(|name| {
            let claim = Action::CloseAndSend(Command::Claim(name.clone()));
            Row::new(format!("I am {name}"), "ask", claim)
                .about("One key from the host lets you in.")
        });
        let new = Row::new("No, I am new here", "go on", Action::Close);
        [new.about("You can still ask later, from the menu.")].into_iter().chain(claims).collect()
    });
    menu.saying("If your line dropped, your seat is still here.")
}

pub fn new_key(notice: String) -> Menu {
    Menu::new("A new key", |_| vec![Row::new("Go on", "go on", Action::Close)]).saying(notice)
}
