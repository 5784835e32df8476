//! The characters who stand for the bots: their portraits, and what they say.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;
use rand::RngExt;
use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};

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
    /// A character may also have `greet_absent` (`{days}`), `greet_fooled` (`{bluff}`, `{when}`),
    /// `greet_streak` and `greet_slump` (`{games}`), and a `tale`, told a line at a time as it loses.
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

/// What a character remembers of a traveler. It is stored as JSON, so it may gain a field with a
/// default, but never lose or rename one.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Acquaintance {
    /// For each moment, the numbers of the lines that the traveler has heard, the latest last.
    heard: BTreeMap<String, Vec<usize>>,
    /// The day of their last game together, counted from 1970.
    pub last_played: Option<i64>,
    /// Games running that the traveler has won, or if negative lost.
    pub streak: i32,
    /// A bluff of the traveler's that the character fell for in that game.
    pub bluff: Option<String>,
    /// How many pieces of its tale the character has told them.
    pub tale: usize,
}

impl Acquaintance {
    /// 0 for a line that they have never heard, and more the more lately they have.
    fn staleness(&self, moment: &str, line: usize) -> usize {
        let heard = self.heard.get(moment).and_then(|heard| heard.iter().position(|&l| l == line));
        heard.map_or(0, |position| position + 1)
    }

    fn hear(&mut self, moment: &str, line: usize) {
        let heard = self.heard.entry(moment.into()).or_default();
        heard.retain(|&other| other != line);
        heard.push(line);
    }
}

/// A character's lines.
pub struct Voice(Arc<Lines>);

type Lines = HashMap<String, Vec<String>>;

/// Each character's lines are parsed once, and shared by all tables.
static PARSED: Mutex<BTreeMap<&str, Arc<Lines>>> = Mutex::new(BTreeMap::new());

impl Voice {
    pub fn of(character: &Character) -> Self {
        // The conformance suite reads every character's lines.
        let parse = || toml::from_str(character.lines).expect("a character's lines are valid TOML");
        Self(PARSED.lock().entry(character.lines).or_insert_with(parse).clone())
    }

    pub fn has(&self, moment: &str) -> bool {
        self.0.contains_key(moment)
    }

    /// The next piece of the character's tale, if it has one and has not finished it.
    pub fn tell_tale(&self, listener: &mut Acquaintance) -> Option<String> {
        let piece = self.0.get("tale")?.get(listener.tale)?;
        listener.tale += 1;
        Some(piece.clone())
    }

    /// A line for the moment, with the chance [`Cue::often`]: one that the `listeners` have not
    /// heard, or else the one that they heard longest ago.
    pub fn say(
        &self,
        cue: &Cue,
        listeners: &mut [&mut Acquaintance],
        rng: &mut Rng,
    ) -> Option<String> {
        let lines = self.0.get(cue.moment).filter(|_| rng.random_bool(cue.often))?;
        let staleness = |line: usize| listeners.iter().map(|l| l.staleness(cue.moment, line)).max();
        let least = (0..lines.len()).map(staleness).min()?;
        let line = (0..lines.len()).filter(|&line| staleness(line) == least).choose(rng)?;
        listeners.iter_mut().for_each(|listener| listener.hear(cue.moment, line));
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

    fn voice() -> Voice {
        let lines = "win = ['a {name}', 'b', 'c', 'd']\ntale = ['first', 'last']";
        Voice::of(&Character { name: "", faces: [""; 3], lines })
    }

    #[test]
    fn between_two_hearings_of_a_line_come_all_the_others() {
        let (mut ann, mut rng) = (Acquaintance::default(), Rng::seed_from_u64(1));
        let cue = Cue::new("win", Mood::Gleeful).with("name", "Ann");
        let said =
            Vec::from_iter((0..30).filter_map(|_| voice().say(&cue, &mut [&mut ann], &mut rng)));
        assert_eq!(said.len(), 30);
        for run in said.windows(4) {
            let mut run = run.to_vec();
            run.sort();
            assert_eq!(run, ["a Ann", "b", "c", "d"]);
        }
    }

    #[test]
    fn a_company_is_told_what_none_of_them_has_heard() {
        let [mut ann, mut bo] = [0, 1].map(|_| Acquaintance::default());
        ann.hear("win", 0);
        ann.hear("win", 1);
        bo.hear("win", 3);
        let cue = Cue::new("win", Mood::Calm);
        let said = voice().say(&cue, &mut [&mut ann, &mut bo], &mut Rng::seed_from_u64(1));
        assert_eq!(said.unwrap(), "c");
    }

    #[test]
    fn a_tale_is_told_in_order_and_once() {
        let mut ann = Acquaintance::default();
        let told = [(); 3].map(|()| voice().tell_tale(&mut ann));
        assert_eq!(told, [Some("first".into()), Some("last".into()), None]);
    }
}
