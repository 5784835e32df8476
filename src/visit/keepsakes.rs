//! The keepsakes that coins buy.

use crate::engine::{Refusal, list};
use crate::store::Traveler;

pub struct Keepsake {
    /// What `buy` takes. Stored, so never changed.
    pub word: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub price: i64,
    /// A square SVG.
    pub picture: &'static str,
}

macro_rules! keepsakes {
    ($($word:literal, $price:literal, $title:literal, $about:literal;)*) => {
        &[$(Keepsake {
            word: $word,
            title: $title,
            about: $about,
            price: $price,
            picture: include_str!(concat!("../../assets/keepsakes/", $word, ".svg")),
        },)*]
    };
}

/// The cheapest first. Each costs more than a newcomer has, and all together about a month of nights.
pub static KEEPSAKES: &[Keepsake] = keepsakes! {
    "tankard", 120, "A pewter tankard", "Your own, on its own hook. Nobody else may dent it.";
    "horseshoe", 150, "A lucky horseshoe", "It does nothing for the dice. The horse had no luck either.";
    "lantern", 200, "A storm lantern", "Like the one in the window, on the night that you first came.";
    "ship", 250, "A ship in a bottle", "Somebody had to empty the bottle first.";
    "cat", 350, "A ginger cat", "The coins are for herring. The cat decides the rest.";
    "crown", 500, "A small king's crown", "Lost here at dice, along with a small kingdom.";
};

impl Keepsake {
    pub fn named(word: &str) -> Result<&'static Self, Refusal> {
        KEEPSAKES.iter().find(|keepsake| keepsake.word.eq_ignore_ascii_case(word)).ok_or_else(
            || {
                let words = list(KEEPSAKES.iter().map(|keepsake| keepsake.word), "or");
                Refusal::unknown(format!("There is no such keepsake. You can buy: {words}."))
            },
        )
    }

    pub fn belongs_to(&self, traveler: &Traveler) -> bool {
        traveler.keepsakes.iter().any(|owned| owned == self.word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_has_a_picture_and_costs_more_than_a_newcomer_has() {
        for Keepsake { word, price, picture, .. } in KEEPSAKES {
            assert_eq!(crate::term::check_svg(picture), Ok(()), "{word}");
            assert!(*price > crate::store::FIRST_COINS, "{word}");
        }
    }
}
