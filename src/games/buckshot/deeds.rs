//! The deeds that a traveler can earn in Buckshot Roulette.

use super::events::Event;
use super::rules::Buckshot;
use crate::engine::{Deed, Finished};

pub const DEEDS: &[Deed<Buckshot>] = &[
    Deed {
        id: "last-breath",
        title: "Last Breath",
        about: "Win the third round with one life left",
        earned: |game| {
            game.won && game.view.wins.iter().sum::<u8>() == 3 && game.view.lives[game.seat] == 1
        },
    },
    Deed {
        id: "not-a-scratch",
        title: "Not a Scratch",
        about: "Win a game without losing a life",
        earned: |game| game.won && !was_hit(game),
    },
    Deed {
        id: "survivor",
        title: "Survivor",
        about: "Win all three rounds with the option survive",
        earned: |game| game.view.wins[game.seat] == 3,
    },
    Deed {
        id: "not-today",
        title: "Not Today",
        about: "Beat the Undertaker",
        earned: |game| game.beat("master"),
    },
];

fn was_hit(game: &Finished<Buckshot>) -> bool {
    game.events.iter().any(|event| match *event {
        Event::Shot { target, live, .. } => live && target == game.seat,
        Event::Dose { seat, cured, .. } => !cured && seat == game.seat,
        _ => false,
    })
}
