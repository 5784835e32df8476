//! How Pig is spoken.

use super::rules::{Event, Move, Pig};
use crate::engine::{Cue, Illegal, Mood, Names, Seat, Words, list};

impl Words for Pig {
    const RULES: &'static str = include_str!("rules.txt");

    fn parse(words: &str, _: &Names) -> Result<Move, Illegal> {
        match words.to_lowercase().as_str() {
            "roll" | "r" => Ok(Move::Roll),
            "hold" | "h" | "bank" => Ok(Move::Hold),
            _ => Err(Illegal::new("The moves in Pig are roll and hold.")),
        }
    }

    fn spell(mv: &Move, _: &Names) -> String {
        match mv {
            Move::Roll => "roll".into(),
            Move::Hold => "hold".into(),
        }
    }

    fn tell(event: &Event, names: &Names) -> String {
        let (seat, verb, rest) = match *event {
            Event::Roll { seat, face: 1, lost: 0, .. } => (seat, "roll", "a 1 at once.".into()),
            Event::Roll { seat, face: 1, lost, .. } => {
                (seat, "roll", format!("a 1: {lost} points lost."))
            }
            Event::Roll { seat, face, turn_total, .. } => {
                (seat, "roll", format!("a {face}: {turn_total} this turn."))
            }
            Event::Hold { seat, banked, score, to_go: 0 } => {
                (seat, "bank", format!("{banked}, for {score} and the game."))
            }
            Event::Hold { seat, banked, score, .. } => {
                (seat, "bank", format!("{banked}, for {score} in all."))
            }
        };
        format!("{} {rest}", names.does(seat, verb))
    }

    fn describe(view: &Pig, names: &Names) -> Vec<String> {
        let turn = match view.winner() {
            Some(winner) => format!("{} won.", names.does(winner, "have")),
            None if view.rolls.is_empty() => format!("{} to roll.", names.does(view.turn, "be")),
            None => format!(
                "{} rolled {}, for {} this turn.",
                names.does(view.turn, "have"),
                list(&view.rolls, "and"),
                view.turn_total
            ),
        };
        vec![standings(view, names), turn]
    }

    fn ask(view: &Pig, _: &[Move], names: &Names) -> Vec<String> {
        match view.turn_total {
            0 => vec![standings(view, names), "Your turn. Type roll.".into()],
            _ if view.holding_wins() => vec!["That is enough to win. Type hold, or roll.".into()],
            _ => vec![format!("Holding makes your score {}. Roll or hold?", view.score_if_held())],
        }
    }

    fn all_hands(&self, names: &Names) -> Vec<String> {
        let line = |seat| match self.turn_total {
            total @ 1.. if seat == self.turn => {
                format!("{}: {}, and {total} at risk", names.label(seat), self.score(seat))
            }
            _ => format!("{}: {}", names.label(seat), self.score(seat)),
        };
        names.seats().map(line).collect()
    }

    fn cue(event: &Event, speaker: Seat, names: &Names) -> Option<Cue> {
        let (Event::Roll { seat, .. } | Event::Hold { seat, .. }) = *event;
        let (moment, mood, often) =
            if seat == speaker { remark_on_own(event) } else { remark_on_anothers(event) }?;
        let points = match *event {
            Event::Roll { turn_total, lost, .. } => turn_total + lost,
            Event::Hold { banked, .. } => banked,
        };
        let cue = Cue::new(moment, mood).sometimes(often);
        Some(cue.with("points", points).with("name", names.name(seat)))
    }
}

fn standings(view: &Pig, names: &Names) -> String {
    let scores = names.seats().map(|seat| format!("{} {}", names.who(seat), view.score(seat)));
    format!("Banked: {}. The goal is {}.", list(scores, "and"), view.goal)
}

/// A moment, the face that goes with it, and how often it draws a remark.
type Remark = (&'static str, Mood, f64);

fn remark_on_own(event: &Event) -> Option<Remark> {
    match event {
        Event::Roll { lost: 10.., .. } => Some(("bust", Mood::Sulking, 0.7)),
        Event::Roll { face: 1, .. } => Some(("stumble", Mood::Sulking, 0.3)),
        // The table has its own moment for a win.
        Event::Roll { .. } | Event::Hold { to_go: 0, .. } => None,
        Event::Hold { to_go: ..=20, .. } => Some(("near", Mood::Gleeful, 0.8)),
        Event::Hold { .. } => Some(("hold", Mood::Gleeful, 0.4)),
    }
}

fn remark_on_anothers(event: &Event) -> Option<Remark> {
    match event {
        Event::Roll { lost: 10.., .. } => Some(("their_bust", Mood::Gleeful, 0.6)),
        Event::Roll { turn_total: 24.., .. } => Some(("their_streak", Mood::Calm, 0.4)),
        Event::Roll { .. } | Event::Hold { to_go: 0, .. } => None,
        Event::Hold { to_go: ..=20, .. } => Some(("their_near", Mood::Sulking, 0.8)),
        Event::Hold { banked: 24.., .. } => Some(("their_haul", Mood::Sulking, 0.7)),
        Event::Hold { banked: ..=10, .. } => Some(("their_crumbs", Mood::Calm, 0.4)),
        Event::Hold { .. } => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashMap};

    use super::super::rolling;
    use super::*;
    use crate::engine::Listing;

    #[test]
    fn a_listener_hears_the_scores_the_rolls_and_the_question() {
        let mut game = rolling("", 2, &[5, 4, 6]);
        game.play(["R", "bank", "roll", "roll"]);
        let names = game.names.seen_from(Some(1));
        let table = [
            "Banked: Ann 5 and you 0. The goal is 100.",
            "You have rolled 4 and 6, for 10 this turn.",
        ];
        assert_eq!(Pig::describe(&game, &names), table);
        assert_eq!(Pig::ask(&game, &[], &names), ["Holding makes your score 10. Roll or hold?"]);
    }

    #[test]
    fn every_character_has_lines_for_every_moment() {
        let events = (2..40).flat_map(|points| {
            [
                Event::Roll { seat: 0, face: 1, turn_total: 0, lost: points },
                Event::Roll { seat: 0, face: 2, turn_total: points, lost: 0 },
                Event::Hold { seat: 0, banked: points, score: points, to_go: 50 },
                Event::Hold { seat: 0, banked: points, score: points, to_go: 5 },
            ]
        });
        let remarks =
            events.flat_map(|event| [remark_on_own(&event), remark_on_anothers(&event)]).flatten();
        let moments: BTreeSet<&str> = remarks.map(|(moment, ..)| moment).collect();
        assert_eq!(moments.len(), 9);
        for character in Pig::BOTS.iter().flat_map(|spec| spec.cast).chain(Pig::EXTRAS) {
            let lines: HashMap<String, Vec<String>> = toml::from_str(character.lines).unwrap();
            for &moment in &moments {
                assert!(lines[moment].len() >= 5, "the {} on {moment}", character.name);
            }
        }
    }
}
