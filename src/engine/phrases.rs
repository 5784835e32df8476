//! Small pieces of English that every game needs.

/// `a, b and c`, with `and` or `or` before the last.
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// `1 die`, `3 dice`.
pub fn count_of(count: impl Into<i64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `76%`. Only certainty is shown as 0% or 100%.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        p if p > 1e-7 && p < 0.5 => "under 1%".into(),
        p if (99.5..100.0 - 1e-7).contains(&p) => "over 99%".into(),
        p => format!("{:.0}%", p.abs()),
    }
}

/// `text` with a capital first letter.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// The word among `known` that `typed` is most likely a misspelling of.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(typed, word), word))
        .filter(|(similarity, _)| *similarity > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}
