//! The characters who stand for the bots: their portraits, and what they say.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Rng;

#[derive(PartialEq, Eq, Debug)]
pub struct Character {
    /// Without its article: `Old Man`.
    pub name: &'static str,
    /// A portrait in SVG for each [`Mood`], in its order.
    pub faces: [&'static str; 3],
    /// TOML: for each moment, a list of lines. A game names its own moments in its cues. The table
    /// adds `greet` (a stranger), `greet_winner` and `greet_loser` (by how the traveler's last game
    /// against this character went), `greet_regular` (from the fifth game on), `win` and `lose`;
    /// then `again`, if there is such a moment.
    /// Each may hold `{name}`; `greet_regular` also `{wins}` and `{losses}`, the traveler's.
    pub lines: &'static str,
}

/// The three portraits `assets/portraits/ID-MOOD.svg`, for [`Character::faces`].
#[macro_export]
#[doc(hidden)]
macro_rules! faces {
    ($id:literal) => {
        [
            $crate::faces!($id, "calm"),
            $crate::faces!($id, "gleeful"),
            $crate::faces!($id, "sulking"),
        ]
    };
    ($id:literal, $mood:literal) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/portraits/",
            $id,
            "-",
            $mood,
            ".svg"
        ))
    };
}

/// Plays the `random` bot of every game.
pub static JESTER: Character =
    Character { name: "Jester", faces: faces!("jester"), lines: include_str!("jester.toml") };

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Mood {
    #[default]
    Calm,
    Gleeful,
    Sulking,
}

impl Character {
    pub fn face(&self, mood: Mood) -> &'static str {
        self.faces[mood as usize]
    }
}

/// Something that a character may remark on. `moment` is a key of [`Character::lines`].
#[derive(Clone, PartialEq, Debug)]
pub struct Cue {
    pub moment: &'static str,
    pub mood: Mood,
    /// The chance that the character says anything, from 0 to 1.
    pub often: f64,
    fills: Vec<(&'static str, String)>,
}

impl Cue {
    pub fn new(moment: &'static str, mood: Mood) -> Self {
        Self { moment, mood, often: 1.0, fills: Vec::new() }
    }

    pub fn sometimes(self, often: f64) -> Self {
        Self { often, ..self }
    }

    /// Puts `text` where a line has `{key}`, and with a capital where it has `{Key}`.
    pub fn with(mut self, key: &'static str, text: impl ToString) -> Self {
        self.fills.push((key, text.to_string()));
        self
    }
}

/// A character at one table, who says no line twice until that moment's lines are used up.
pub struct Voice {
    lines: Arc<Lines>,
    said: HashSet<(&'static str, usize)>,
}

type Lines = HashMap<String, Vec<String>>;

/// Each character's lines are parsed once, and shared by all tables.
static PARSED: Mutex<BTreeMap<&str, Arc<Lines>>> = Mutex::new(BTreeMap::new());

impl Voice {
    pub fn of(character: &Character) -> Self {
        // The conformance suite reads every character's lines.
        let parse = || toml::from_str(character.lines).expect("a character's lines are valid TOML");
        let mut parsed = PARSED.lock();
        let lines = parsed.entry(character.lines).or_insert_with(parse).clone();
        Self { lines, said: HashSet::new() }
    }

    /// A line for the moment, if the character has one. It comes with the chance [`Cue::often`].
    pub fn say(&mut self, cue: &Cue, rng: &mut Rng) -> Option<String> {
        let lines = self.lines.get(cue.moment).filter(|_| rng.random_bool(cue.often))?;
        let fresh: Vec<usize> =
            (0..lines.len()).filter(|&line| !self.said.contains(&(cue.moment, line))).collect();
        let line = *fresh.choose(rng)?;
        if fresh.len() == 1 {
            self.said.retain(|(moment, _)| *moment != cue.moment);
        }
        if lines.len() > 1 {
            self.said.insert((cue.moment, line));
        }
        Some(cue.fills.iter().fold(lines[line].clone(), |text, (key, fill)| {
            text.replace(&format!("{{{key}}}"), fill)
                .replace(&format!("{{{}}}", super::sentence(key)), &super::sentence(fill))
        }))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn no_line_comes_twice_before_the_others_nor_twice_running() {
        let lines = r#"win = ["a {name}", "b", "c"]"#;
        let mut voice = Voice::of(&Character { name: "", faces: [""; 3], lines });
        let mut rng = Rng::seed_from_u64(1);
        let cue = Cue::new("win", Mood::Gleeful).with("name", "Ann");
        let said: Vec<String> = (0..30).filter_map(|_| voice.say(&cue, &mut rng)).collect();
        let mut first = said[..3].to_vec();
        first.sort();
        assert_eq!(first, ["a Ann", "b", "c"]);
        assert!(said.len() == 30 && said.windows(2).all(|pair| pair[0] != pair[1]));
    }
}
