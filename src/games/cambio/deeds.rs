//! The deeds that a traveler can earn in Cambio.

use super::rules::Cambio;
use super::view::Event;
use crate::engine::{Deed, Finished};

pub const DEEDS: &[Deed<Cambio>] = &[
    Deed {
        id: "traveling-light",
        title: "Traveling Light",
        about: "Win with a total of 5 or less",
        earned: |game| game.won && total(game).is_some_and(|total| total <= 5),
    },
    Deed {
        id: "spoke-too-soon",
        title: "Spoke Too Soon",
        about: "Win after another player calls Cambio",
        earned: |game| game.won && game.view.caller.is_some_and(|caller| caller != game.seat),
    },
    Deed {
        id: "sticky-fingers",
        title: "Sticky Fingers",
        about: "Stick three cards in a game, and miss none",
        earned: |game| sticks(game) >= 3 && !game.events.iter().any(|event| missed(game, event)),
    },
    Deed {
        id: "longer-memory",
        title: "A Longer Memory",
        about: "Beat the Countess by your own call, from memory",
        earned: |game| {
            game.beat("master") && game.view.caller == Some(game.seat) && !game.view.remember
        },
    },
];

fn total(game: &Finished<Cambio>) -> Option<i32> {
    game.view.totals.as_ref()?.get(game.seat).copied()
}

fn sticks(game: &Finished<Cambio>) -> usize {
    let is_own = |event: &&Event| matches!(event, Event::Stick { seat, .. } if *seat == game.seat);
    game.events.iter().filter(is_own).count()
}

fn missed(game: &Finished<Cambio>, event: &Event) -> bool {
    matches!(event, Event::Miss { seat, .. } if *seat == game.seat)
}
