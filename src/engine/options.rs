//! `KEY=VALUE` options. A game declares its own, and the checking, the errors, the help and the
//! host's screen all follow from that list.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Illegal, list};

#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    /// What is typed: `agentv`.
    pub key: &'static str,
    /// What a screen shows in place of the key: what the option does, in at most 20 columns.
    pub label: &'static str,
    pub kind: OptionKind,
    /// A phrase of at most 50 columns.
    pub about: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum OptionKind {
    /// `on` or `off`; off unless given.
    Flag,
    /// `step` is how far an arrow key moves it.
    Number { min: u32, max: u32, default: u32, step: u32 },
    /// Off unless given, and `usual` if given bare.
    OffOrNumber { min: u32, max: u32, usual: u32, step: u32 },
    /// The first is the default.
    Choice(&'static [&'static str]),
    /// The name of something that the host has, made of letters, digits, `-` and `_`.
    Name,
}

impl OptionSpec {
    /// The value when none is given.
    pub fn default_value(&self) -> String {
        match self.kind {
            OptionKind::Flag | OptionKind::OffOrNumber { .. } => "off".into(),
            OptionKind::Number { default, .. } => default.to_string(),
            OptionKind::Choice(choices) => choices[0].into(),
            OptionKind::Name => String::new(),
        }
    }

    /// `dice=1..8`, `rules=basic|full`.
    pub fn usage(&self) -> String {
        match self.kind {
            OptionKind::Flag => self.key.into(),
            OptionKind::Number { min, max, .. } | OptionKind::OffOrNumber { min, max, .. } => {
                format!("{}={min}..{max}", self.key)
            }
            OptionKind::Choice(choices) => format!("{}={}", self.key, choices.join("|")),
            OptionKind::Name => format!("{}=NAME", self.key),
        }
    }

    /// The value that is one press of an arrow key away from `value`.
    pub fn stepped(&self, value: &str, up: bool) -> String {
        match self.kind {
            OptionKind::Flag => if value == "on" { "off" } else { "on" }.into(),
            OptionKind::Number { min, max, default, step } => {
                let number = value.parse().unwrap_or(default);
                let next = if up { number + step } else { number.saturating_sub(step) };
                next.clamp(min, max).to_string()
            }
            OptionKind::OffOrNumber { min, max, step, .. } => match (value.parse::<u32>(), up) {
                (Ok(number), true) => (number + step).min(max).to_string(),
                (Ok(number), false) if number > min => {
                    number.saturating_sub(step).max(min).to_string()
                }
                (Err(_), true) => min.to_string(),
                (_, false) => "off".into(),
            },
            OptionKind::Choice(choices) => {
                let at = choices.iter().position(|choice| *choice == value).unwrap_or(0);
                choices[(at + if up { 1 } else { choices.len() - 1 }) % choices.len()].into()
            }
            OptionKind::Name => value.into(),
        }
    }

    fn check(&self, value: &str) -> Result<String, Illegal> {
        let wanted = match self.kind {
            OptionKind::Flag => match value {
                "on" | "yes" | "true" => return Ok("on".into()),
                "off" | "no" | "false" => return Ok("off".into()),
                _ => "on or off".into(),
            },
            OptionKind::Number { min, max, .. } => match value.parse::<u32>() {
                Ok(number) if (min..=max).contains(&number) => return Ok(number.to_string()),
                _ => format!("a number from {min} to {max}"),
            },
            OptionKind::OffOrNumber { min, max, usual, .. } => match (value, value.parse()) {
                ("on" | "yes" | "true", _) => return Ok(usual.to_string()),
                ("off" | "no" | "false", _) => return Ok("off".into()),
                (_, Ok(number)) if (min..=max).contains(&number) => return Ok(number.to_string()),
                _ => format!("a number from {min} to {max}, or off"),
            },
            OptionKind::Choice(choices) if choices.contains(&value) => return Ok(value.into()),
            OptionKind::Choice(choices) => list(choices, "or"),
            OptionKind::Name
                if value.len() <= 255 && value.chars().all(|c| is_nameable(c) || c == ' ') =>
            {
                return Ok(option_name(value));
            }
            OptionKind::Name => "a name of letters, digits, - and _".into(),
        };
        Err(Illegal(format!("The option {} takes {wanted}.", self.key)))
    }
}

fn is_nameable(letter: char) -> bool {
    letter.is_alphanumeric() || is_combining_mark(letter) || "-_".contains(letter)
}

/// How the name of a host's file is given to an option: `Été 2024 (Nice)` is `été-2024-nice`.
pub fn option_name(name: &str) -> String {
    let name = String::from_iter(name.to_lowercase().nfc());
    let words = name.split(|letter| !is_nameable(letter)).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-")
}

/// The options that were given, each checked against its [`OptionSpec`].
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
pub struct Settings(std::collections::BTreeMap<String, String>);

impl Settings {
    pub fn parse<'a>(
        words: impl IntoIterator<Item = &'a str>,
        specs: &[OptionSpec],
    ) -> Result<Self, Illegal> {
        let mut settings = Self::default();
        words.into_iter().try_for_each(|word| settings.set(word, specs))?;
        Ok(settings)
    }

    /// Takes `KEY=VALUE`, or a bare `KEY` for `KEY=on`. An empty name takes the option away.
    pub fn set(&mut self, word: &str, specs: &[OptionSpec]) -> Result<(), Illegal> {
        let word = word.to_lowercase();
        let (key, value) = word.split_once('=').unwrap_or((&word, "on"));
        let Some(spec) = specs.iter().find(|spec| spec.key == key) else {
            return Err(Illegal(match list(specs.iter().map(OptionSpec::usage), "and") {
                known if known.is_empty() => format!("There is no option {key}, nor any other."),
                known => format!("There is no option {key}. The options are {known}."),
            }));
        };
        match spec.check(value)? {
            value if value.is_empty() => self.0.remove(key),
            value => self.0.insert(key.into(), value),
        };
        Ok(())
    }

    /// For a value that the game itself has worked out.
    pub fn set_number(&mut self, key: &str, number: u32) {
        self.0.insert(key.into(), number.to_string());
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    /// Takes every value of `changes`.
    pub fn extend(&mut self, changes: Settings) {
        self.0.extend(changes.0);
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// The value that was given, or else the default.
    pub fn value(&self, spec: &OptionSpec) -> String {
        self.get(spec.key).map_or_else(|| spec.default_value(), String::from)
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key) == Some("on")
    }

    pub fn number(&self, key: &str) -> Option<u32> {
        self.get(key)?.parse().ok()
    }

    /// Each option as it would be typed.
    pub fn words(&self) -> Vec<String> {
        self.0.iter().map(|(key, value)| format!("{key}={value}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPECS: &[OptionSpec] = &[
        OptionSpec { key: "wait", label: "Always wait it out", kind: OptionKind::Flag, about: "" },
        OptionSpec { key: "script", label: "Study script", kind: OptionKind::Name, about: "" },
        OptionSpec {
            key: "dice",
            label: "Dice each",
            kind: OptionKind::Number { min: 1, max: 8, default: 5, step: 1 },
            about: "",
        },
    ];

    #[test]
    fn a_bare_name_means_on_and_case_does_not_matter() {
        let settings = Settings::parse(["WAIT", "Dice=03"], SPECS).unwrap();
        assert_eq!(settings.words(), ["dice=3", "wait=on"]);
    }

    #[test]
    fn a_number_that_may_be_off_has_a_usual_value_and_is_off_below_its_least() {
        let kind = OptionKind::OffOrNumber { min: 30, max: 200, usual: 100, step: 10 };
        let spec = OptionSpec { key: "match", label: "", kind, about: "" };
        let number = |word| Settings::parse([word], &[spec]).map(|set| set.number("match")).ok();
        let numbers = ["match", "match=35", "match=off", "match=29"].map(number);
        assert_eq!(numbers, [Some(Some(100)), Some(Some(35)), Some(None), None]);
        assert_eq!(["35", "30", "off"].map(|at| spec.stepped(at, false)), ["30", "off", "off"]);
        assert_eq!(["off", "195"].map(|at| spec.stepped(at, true)), ["30", "200"]);
    }

    #[test]
    fn a_refusal_says_what_would_work() {
        let refusal = |word| Settings::parse([word], SPECS).unwrap_err().0;
        assert!(refusal("dice=9").contains("from 1 to 8"));
        assert!(refusal("dise=3").contains("dice=1..8"));
        assert!(refusal("script=../keys").contains("letters, digits"));
    }
}
