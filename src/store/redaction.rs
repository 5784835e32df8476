//! Takes a name out of a game's stored steps, so that they still read and replay.
//!
//! Views and events know a player by seat. A name stands only in the words of a move, before a
//! hand, and in what a player has typed.

use std::collections::HashMap;

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::record::Step;
use crate::engine::{Json, Names, Seat};
use crate::erased::AnyRules;

/// Stands for a name in typed text, and is short enough to keep that within any limit.
const MARK: &str = "X";

/// It is given the steps of one game, in order.
pub struct Redaction<'a> {
    rules: &'a dyn AnyRules,
    old: Names,
    new: Names,
    /// Typed texts that held a name, and what each has become.
    retyped: HashMap<String, String>,
}

impl<'a> Redaction<'a> {
    pub fn new(rules: &'a dyn AnyRules, old: Names, new: Names) -> Self {
        Self { rules, old, new, retyped: HashMap::new() }
    }

    pub fn apply_to(&mut self, step: &mut Step) {
        self.redact_typed_move(step);
        if let (Some(words), Some(asked)) = (&mut step.words, step.asked.first()) {
            self.respell(words, asked.seat);
        }
        for asked in &mut step.asked {
            asked.moves.iter_mut().for_each(|words| self.respell(words, asked.seat));
            self.redact_fields(&mut asked.view);
        }
        step.told.iter_mut().for_each(|told| self.redact_fields(&mut told.event));
        for (old, new) in self.renamed() {
            // The last, since a line on the table itself comes first, and could start the same.
            let label = format!("{old}:");
            if let Some(hand) = step.hands.iter_mut().rfind(|hand| hand.starts_with(&label)) {
                hand.replace_range(..old.len(), new);
            }
        }
    }

    fn renamed(&self) -> impl Iterator<Item = (&str, &str)> {
        let both = self.old.seats().map(|seat| (self.old.name(seat), self.new.name(seat)));
        both.filter(|(old, new)| old != new)
    }

    fn respell(&self, words: &mut String, seat: Seat) {
        let (old, new) = (self.old.seen_from(Some(seat)), self.new.seen_from(Some(seat)));
        if let Ok(respelt) = self.rules.respell(words, &old, &new) {
            *words = respelt;
        }
    }

    /// What a bot said, or a script had somebody say, stays: a name there is only a word.
    fn redact_typed_move(&mut self, step: &mut Step) {
        let (Some(words), Some(asked)) = (&mut step.words, step.asked.first()) else { return };
        let is_own = !self.old.is_bot(asked.seat) && !asked.moves.contains(words);
        let events = step.told.iter().filter_map(|told| told.event.read::<Value>().ok());
        for event in events {
            for text in self.rules.typed_fields().iter().filter_map(|field| event[field].as_str()) {
                let Some(verb) = words.strip_suffix(text) else { continue };
                let redacted = self.renamed().fold(text.into(), |text, (name, _)| mask(text, name));
                if redacted != text && (is_own || self.retyped.contains_key(text)) {
                    *words = format!("{verb}{redacted}");
                    self.retyped.insert(text.into(), redacted);
                }
            }
        }
    }

    fn redact_fields(&self, json: &mut Json) {
        if !self.retyped.is_empty()
            && let Ok(mut value) = json.read::<Value>()
        {
            self.redact_value(&mut value, false);
            *json = Json::of(&value);
        }
    }

    fn redact_value(&self, value: &mut Value, is_typed: bool) {
        match value {
            Value::String(text) if is_typed => {
                self.retyped.get(text).into_iter().for_each(|redacted| text.clone_from(redacted));
            }
            Value::Array(items) => items.iter_mut().for_each(|it| self.redact_value(it, is_typed)),
            Value::Object(fields) => fields.iter_mut().for_each(|(field, value)| {
                self.redact_value(value, self.rules.typed_fields().contains(&field.as_str()));
            }),
            _ => {}
        }
    }
}

/// Replaces `name` wherever it stands as whole words, in any letter case.
fn mask(text: String, name: &str) -> String {
    // Unicode takes `Zed's` for one word.
    fn pieces(text: &str) -> Vec<&str> {
        let words = text.split_word_bounds().flat_map(|word| word.split_inclusive(['\'', '’']));
        let parts = words.map(|word| word.split_at(word.trim_end_matches(['\'', '’']).len()));
        parts.flat_map(<[_; 2]>::from).filter(|piece| !piece.is_empty()).collect()
    }
    let (all, length, name) = (pieces(&text), pieces(name).len().max(1), name.to_lowercase());
    let (mut masked, mut rest) = (String::new(), &all[..]);
    while let Some(first) = rest.first() {
        let is_name = rest.get(..length).is_some_and(|next| next.concat().to_lowercase() == name);
        masked += if is_name { MARK } else { first };
        rest = &rest[if is_name { length } else { 1 }..];
    }
    masked
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::super::record::Asked;
    use super::*;
    use crate::catalog::GAMES;
    use crate::engine::{Chance, Occupant, Rng, Settings, Viewer};

    /// The same moves, by their place in the list, whatever the players are called.
    fn steps_of(rules: &dyn AnyRules, names: &Names) -> Vec<Step> {
        let (mut chance, mut rng) = (Chance::seeded(1), Rng::seed_from_u64(1));
        let options = rules.options(&Settings::default()).unwrap();
        let (mut game, _) = rules.start(&options, names, &mut chance).unwrap();
        let mut steps = Vec::new();
        while let Some(window) = game.window().filter(|_| steps.len() < 100) {
            let Some(&seat) = window.seats().choose(&mut rng) else {
                game.expire(&mut chance);
                continue;
            };
            let (moves, view) = (game.moves(seat), game.view(Viewer::Seat(seat)));
            let words = moves.choose(&mut rng).unwrap().clone();
            steps.push(Step {
                told: game.apply(seat, &words, &mut chance).unwrap(),
                words: Some(words),
                asked: vec![Asked { seat, view, moves, millis: 0, by: None }],
                hands: game.all_hands(),
                ..Step::default()
            });
        }
        steps
    }

    #[test]
    fn in_every_game_the_steps_become_those_of_a_seat_that_never_had_the_name() {
        for entry in GAMES.iter() {
            let seats = 3.clamp(*entry.seats.start(), *entry.seats.end());
            let table = |name| entry.names(&vec![Occupant::Person; seats], ["Ann", name, "Cy"]);
            for name in ["Zed Quill", "Gun", "1 a"] {
                let (rules, old, new) = (&*entry.rules, table(name), table("Someone"));
                let (mut steps, wanted) = (steps_of(rules, &old), steps_of(rules, &new));
                let mut redaction = Redaction::new(rules, old, new);
                steps.iter_mut().for_each(|step| redaction.apply_to(step));
                assert!(steps == wanted, "{name} in {}", entry.name);
            }
        }
    }

    #[test]
    fn a_name_is_masked_as_whole_words_in_any_case() {
        for (text, name, masked) in [
            ("ZED's dream, zed!", "Zed", "X's dream, X!"),
            ("amazed", "Zed", "amazed"),
            ("like d’arcy lee", "D’Arcy Lee", "like X"),
            ("我爱小明啊", "小明", "我爱X啊"),
        ] {
            assert_eq!(mask(text.into(), name), masked);
        }
    }
}
