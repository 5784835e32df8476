//! The deeds that can be earned in Pig.

use super::rules::{Event, Pig, USUAL_GOAL};
use crate::engine::{Deed, Finished};

pub const DEEDS: &[Deed<Pig>] = &[
    Deed {
        id: "whole-hog",
        title: "The Whole Hog",
        about: "Bank 50 points in one turn",
        earned: |game| best_turn(game) >= 50,
    },
    Deed {
        id: "saved-bacon",
        title: "Saved Your Bacon",
        about: "Win from 40 points behind",
        earned: |game| game.won && furthest_behind(game) >= 40,
    },
    Deed {
        id: "clean-trotters",
        title: "Clean Trotters",
        about: "Win to 100 or more, rolling at most two 1s",
        earned: |game| game.won && game.view.goal >= USUAL_GOAL && ones_rolled(game) <= 2,
    },
    Deed {
        id: "absolution",
        title: "Absolution",
        about: "Beat the Abbess in a game to 100 or more",
        earned: |game| game.beat("master") && game.view.goal >= USUAL_GOAL,
    },
];

fn best_turn(game: &Finished<Pig>) -> u32 {
    let banked = |event: &Event| match *event {
        Event::Hold { seat, banked, .. } if seat == game.seat => banked,
        _ => 0,
    };
    game.events.iter().map(banked).max().unwrap_or(0)
}

fn furthest_behind(game: &Finished<Pig>) -> u32 {
    let (mut own, mut furthest) = (0, 0);
    for event in game.events {
        match *event {
            Event::Hold { seat, score, .. } if seat == game.seat => own = score,
            Event::Hold { score, .. } => furthest = score.saturating_sub(own).max(furthest),
            Event::Roll { .. } => {}
        }
    }
    furthest
}

fn ones_rolled(game: &Finished<Pig>) -> usize {
    let is_own_one =
        |event: &&Event| matches!(**event, Event::Roll { seat, face: 1, .. } if seat == game.seat);
    game.events.iter().filter(is_own_one).count()
}

#[cfg(test)]
mod tests {
    use super::super::rolling;
    use super::*;
    use crate::engine::Occupant;

    /// What seat 0 earns against `bot`, when each turn is so many sixes and a hold, or for 0 a 1.
    fn earned(options: &str, bot: &str, turns: &[usize]) -> Vec<&'static str> {
        let faces = |&sixes: &usize| if sixes == 0 { vec![1] } else { vec![6; sixes] };
        let mut scene = rolling(options, 2, &turns.iter().flat_map(faces).collect::<Vec<_>>());
        for &sixes in turns {
            scene.play(vec!["roll"; sixes]).play([if sixes == 0 { "roll" } else { "hold" }]);
        }
        let game = Finished {
            seat: 0,
            won: scene.winner().unwrap() == 0,
            occupants: &[Occupant::Person, Occupant::Bot(bot.into())],
            view: &*scene,
            events: scene.run.heard(0),
        };
        DEEDS.iter().filter(|deed| (deed.earned)(&game)).map(|deed| deed.id).collect()
    }

    #[test]
    fn each_deed_is_earned_by_what_it_says() {
        assert_eq!(earned("", "master", &[9, 17]), ["whole-hog"]);
        assert_eq!(earned("", "easy", &[0, 7, 0, 0, 0, 0, 8, 0, 8, 0, 1]), ["saved-bacon"]);
        assert_eq!(earned("", "master", &[8, 9, 8, 0, 1]), ["clean-trotters", "absolution"]);
        assert!(earned("goal=10", "master", &[2]).is_empty());
    }
}
