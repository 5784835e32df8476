//! What a traveler can be proud of in Dixit.

use super::clue;
use super::options::USUAL_GOAL;
use super::reveal::{Found, Reveal};
use super::rules::Dixit;
use super::view::Event;
use crate::engine::{Deed, Finished};

pub const DEEDS: &[Deed<Dixit>] = &[
    Deed {
        id: "one-word",
        title: "The Soul of Wit",
        about: "Score as teller with a clue of one word",
        earned: |game| {
            reveals(game).any(|round| {
                round.teller == game.seat
                    && round.found() == Found::Some
                    && clue::is_one_word(&round.clue)
            })
        },
    },
    Deed {
        id: "red-herring",
        title: "Red Herring",
        about: "Draw three votes to your decoy in one round",
        earned: |game| reveals(game).any(|round| round.fooled(game.seat) >= 3),
    },
    Deed {
        id: "mind-reader",
        title: "Mind Reader",
        about: "Find the teller's card six times running",
        earned: |game| {
            let others = reveals(game).filter(|round| round.teller != game.seat);
            let finds: Vec<bool> = others.map(|round| round.is_finder(game.seat)).collect();
            finds.windows(6).any(|run| !run.contains(&false))
        },
    },
    Deed {
        id: "laureate",
        title: "Laureate",
        about: "Beat a master in a game to 30 or more",
        earned: |game| game.beat("master") && game.view.goal >= Some(USUAL_GOAL),
    },
];

fn reveals<'a>(game: &Finished<'a, Dixit>) -> impl Iterator<Item = &'a Reveal> {
    game.events.iter().filter_map(Event::reveal)
}
