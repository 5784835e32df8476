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

/// About the first of a script's `numbers` that may not count to the card which was meant.
pub fn warning(options: &Options, order: Option<Order>, numbers: &[usize]) -> Option<String> {
    let [by_text, natural] = [Order::Text, Order::Natural].map(|order| ids(options, order));
    let first = |doubt: &dyn Fn(usize) -> Option<String>| numbers.iter().copied().find_map(doubt);
    let of_order = |number: usize| {
        let index = number.checked_sub(1)?;
        let (is, might_be) = (by_text.get(index)?, natural.get(index)?);
        (is != might_be).then(|| {
            format!(
                "Card {number} of this script is \"{is}\", and not \"{might_be}\", since ids are \
                 sorted as text. Write order = \"natural\" in it, or order = \"text\" to keep that."
            )
        })
    };
    let of_gaps = |number: usize| {
        let is = natural.get(number.checked_sub(1)?).filter(|id| id.parse() != Ok(number))?;
        let might_be = natural.iter().find(|id| id.parse() == Ok(number))?;
        Some(format!(
            "Card {number} of this script is \"{is}\", and not \"{might_be}\", since the files do \
             not count from 1 without a gap. Name cards by their ids, in quotes."
        ))
    };
    match order {
        None => first(&of_order).or_else(|| first(&of_gaps)),
        Some(Order::Natural) => first(&of_gaps),
        Some(Order::Text) => None,
    }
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
