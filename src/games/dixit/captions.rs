//! What to tell a table whose cards lack the words that bots and plain mode go by.

use super::card::Card;

/// The bots can make nothing of most cards, so beating them is worth no coins or rating.
pub fn are_mostly_wordless(cards: &[&Card]) -> bool {
    2 * cards.iter().filter(|card| !card.is_described()).count() > cards.len()
}

/// `None` if every card has a caption.
pub fn shortage(cards: &[&Card], with_bots: bool) -> Option<String> {
    let all = cards.len();
    let (lack, them) = match cards.iter().filter(|card| card.caption.is_empty()).count() {
        0 => return None,
        1 => ("One card has no caption".into(), "it"),
        some if some < all => (format!("{some} of the {all} cards have no caption"), "them"),
        _ => ("These cards have no captions".into(), "them"),
    };
    let bots_guess = with_bots && cards.iter().any(|card| !card.is_described());
    let bots = if bots_guess { format!(", and bots play {them} at random") } else { String::new() };
    Some(format!("{lack}. Plain mode cannot describe {them}{bots}."))
}
