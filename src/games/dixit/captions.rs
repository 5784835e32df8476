//! What to tell a table whose cards lack the words that bots and plain mode go by.

use super::card::Card;

pub struct Shortage {
    /// The bots can make nothing of most cards, so beating them is worth no coins or rating.
    pub bots_must_guess: bool,
    pub notes: Vec<String>,
}

pub fn shortage<'a>(cards: impl Iterator<Item = &'a Card> + Clone, with_bots: bool) -> Shortage {
    let all = cards.clone().count();
    let uncaptioned = cards.clone().filter(|card| card.caption.is_empty()).count();
    let wordless = cards.filter(|card| !card.is_described()).count();
    let bots_must_guess = with_bots && 2 * wordless > all;
    let bots = match wordless {
        1.. if with_bots => ", and the bots choose them at random and give stock clues",
        _ => "",
    };
    let lack = match uncaptioned {
        0 => None,
        1 => Some("One card has no caption".into()),
        _ if uncaptioned == all => Some("These cards have no captions".into()),
        _ => Some(format!("{uncaptioned} of the {all} cards have no caption")),
    };
    let note = lack.map(|lack| format!("{lack}. Plain mode cannot describe such cards{bots}."));
    let unrated = bots_must_guess.then(|| "So this game is for no coins or rating.".into());
    Shortage { bots_must_guess, notes: Vec::from_iter(note.into_iter().chain(unrated)) }
}
