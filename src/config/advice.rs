//! Says what is wrong with a line of `tavern.toml`, and what to write in its place.

use toml::de::DeTable;

use super::values::closest;
use crate::term::text;
use crate::text_file::Fault;

/// What `tavern config` prints, and the manual of every setting.
pub const TEMPLATE: &str = include_str!("tavern.toml");

/// A setting, as the template shows it.
pub struct Setting {
    pub key: &'static str,
    pub example: &'static str,
    pub is_limit: bool,
}

pub fn settings() -> impl Iterator<Item = Setting> {
    let (general, limits) = TEMPLATE.split_once("\n[limits]").unwrap_or((TEMPLATE, ""));
    let lines = general.lines().map(|line| (line, false)).chain(limits.lines().map(|l| (l, true)));
    lines.filter_map(|(line, is_limit)| {
        let example = line.trim_start_matches("# ");
        Some(Setting { key: example.split_once(" = ")?.0, example, is_limit })
    })
}

pub fn explain(file: &str, fault: &Fault) -> String {
    let line = text::shorten(&text::clean(fault.typed(file)), 60);
    let why = fault.why.trim_end_matches('.');
    let stop = if why.ends_with('?') { "" } else { "." };
    let key = line.split('=').next().unwrap_or("").trim();
    let advice = match (unknown_key(file, fault), settings().find(|known| known.key == key)) {
        (Some(advice), _) => advice,
        (None, Some(known)) => format!("{why}{stop} For example: {}", known.example),
        (None, None) => format!("{why}{stop} `tavern config` prints a file that works."),
    };
    format!("line {} ({line}): {advice}", fault.line)
}

/// Advice for a fault that lies in a key itself, which is then no setting where it stands.
fn unknown_key(file: &str, fault: &Fault) -> Option<String> {
    let general = DeTable::parse(file).ok()?.into_inner();
    let limits = general.get("limits").and_then(|limits| limits.get_ref().as_table());
    let limits = limits.into_iter().flat_map(DeTable::keys).map(|key| (key, true));
    let mut keys = general.keys().map(|key| (key, false)).chain(limits);
    let (wrong, among_limits) = keys.find(|(key, _)| key.span() == fault.span)?;
    let wrong = text::shorten(&text::clean(wrong.get_ref()), 60);
    let right =
        closest(&wrong, &Vec::from_iter(settings().map(|known| known.key).chain(["limits"])));
    let place = match settings().find(|known| known.key == right) {
        Some(known) if known.is_limit && !among_limits => ", under [limits]",
        Some(known) if !known.is_limit && among_limits => ", above [limits]",
        _ => "",
    };
    Some(format!("there is no setting {wrong} here. Did you mean {right}{place}?"))
}
