//! Which card of a deck a script means by a number.

use serde::Deserialize;

use super::super::options::Options;

/// How numbers count the cards of a host's deck.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As a file manager lists them: `9` before `10`, whatever the letter case.
    Natural,
    /// By the characters of the ids: `10` before `9`.
    Text,
}

/// The ids of the deck, card 1 first. A built-in card has the number with which its id begins.
pub fn ids(options: &Options, order: Order) -> Vec<String> {
    let mut ids = Vec::from_iter(options.cards().iter().map(|card| card.id.clone()));
    match order {
        _ if options.deck.is_none() => {}
        Order::Natural => ids.sort_by_cached_key(|id| (natural_key(id), id.clone())),
        Order::Text => ids.sort(),
    }
    ids
}

/// For a script that names no order: the first of its `numbers` whose card depends on that.
pub fn warning(options: &Options, mut numbers: impl Iterator<Item = usize>) -> Option<String> {
    let [by_text, natural] = [Order::Text, Order::Natural].map(|order| ids(options, order));
    numbers.find_map(|number| {
        let index = number.checked_sub(1)?;
        let (is, might_be) = (by_text.get(index)?, natural.get(index)?);
        (is != might_be).then(|| {
            format!(
                "Card {number} of this script is \"{is}\", and not \"{might_be}\", since ids are \
                 sorted as text. Write order = \"natural\" in it, or order = \"text\" to keep that."
            )
        })
    })
}

/// The id in lower case, with every run of digits padded to one length.
fn natural_key(id: &str) -> String {
    let letters = Vec::from_iter(id.to_lowercase().chars());
    let runs = letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let padded = runs.map(|run| match String::from_iter(run) {
        digits if run[0].is_ascii_digit() => format!("{digits:0>40}"),
        text => text,
    });
    padded.collect()
}

#[cfg(test)]
mod tests {
    use super::natural_key;

    #[test]
    fn numbers_count_by_their_value_wherever_they_stand() {
        let ids =
            ["2", "09", "10", "IMG_7", "img_12", "Scan 2", "scan 2 (3)", "scan 2 (11)", "Scan 10"];
        assert!(ids.is_sorted_by_key(|id| natural_key(id)));
    }
}
