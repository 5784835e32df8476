//! Playing cards: what each counts, and what it can do.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Four times the rank, plus the suit. The two jokers are alike, and have a rank to themselves.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card(u8);

/// What a card does when it is drawn and discarded.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    PeekOwn,
    PeekOther,
    /// The black king's, which goes on to [`Power::Switch`].
    PeekAny,
    Switch,
}

const INDICES: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANKS: [&str; 14] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king", "joker",
];
const SUITS: [(char, char, &str); 4] =
    [('S', '♠', "spades"), ('C', '♣', "clubs"), ('H', '♥', "hearts"), ('D', '♦', "diamonds")];

impl Card {
    pub const JOKER: Card = Card(52);
    /// How many different cards there are.
    const KINDS: usize = 53;

    pub fn pack(jokers: bool) -> Vec<Card> {
        let jokers = std::iter::repeat_n(Card::JOKER, if jokers { 2 } else { 0 });
        (0..52).map(Card).chain(jokers).collect()
    }

    pub fn kinds() -> impl Iterator<Item = Card> {
        (0..Self::KINDS as u8).map(Card)
    }

    /// Its index among [`Card::kinds`].
    pub fn kind(self) -> usize {
        self.0.into()
    }

    /// From 1 for an ace to 13 for a king, and 14 for a joker.
    pub fn rank(self) -> u8 {
        self.0 / 4 + 1
    }

    pub fn is_red(self) -> bool {
        self.0 % 4 >= 2
    }

    pub fn points(self) -> i32 {
        match self.rank() {
            14 => 0,
            13 if self.is_red() => -1,
            rank => rank.min(10).into(),
        }
    }

    pub fn power(self) -> Option<Power> {
        match self.rank() {
            7 | 8 => Some(Power::PeekOwn),
            9 | 10 => Some(Power::PeekOther),
            11 | 12 => Some(Power::Switch),
            13 if !self.is_red() => Some(Power::PeekAny),
            _ => None,
        }
    }

    /// What is printed in its corner: `10` and `♥`.
    pub fn corner(self) -> (&'static str, char) {
        match INDICES.get(self.kind() / 4) {
            Some(index) => (index, SUITS[self.kind() % 4].1),
            None => ("Jo", '*'),
        }
    }

    /// `a seven`, `an ace`.
    pub fn a_rank(self) -> String {
        let article = if matches!(self.rank(), 1 | 8) { "an" } else { "a" };
        format!("{article} {}", RANKS[self.kind() / 4])
    }

    /// `the seven of hearts`, `a joker`.
    pub fn spoken(self) -> String {
        match self {
            Card::JOKER => self.a_rank(),
            _ => format!("the {} of {}", RANKS[self.kind() / 4], SUITS[self.kind() % 4].2),
        }
    }
}

/// `AS`, `10H`, `joker`.
impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (index, suit) = (self.corner().0, SUITS[self.kind() % 4].0);
        if *self == Card::JOKER { write!(out, "joker") } else { write!(out, "{index}{suit}") }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Card::kinds().find(|card| card.to_string() == text);
        found.ok_or_else(|| format!("{text} is not a card such as AS, 10H or joker"))
    }
}

impl TryFrom<String> for Card {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Card> for String {
    fn from(card: Card) -> String {
        card.to_string()
    }
}
