//! The items, and what one player holds of them.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    Cigarette,
    Beer,
    Saw,
    Glass,
    Cuffs,
    Phone,
    Inverter,
    Adrenaline,
    Medicine,
}

impl Item {
    /// The items of the default rules.
    pub const BASIC: [Item; 4] = [Item::Cigarette, Item::Beer, Item::Saw, Item::Glass];
    pub const ARCADE: [Item; 5] =
        [Item::Cigarette, Item::Beer, Item::Saw, Item::Glass, Item::Cuffs];
    pub const ALL: [Item; 9] = [
        Item::Cigarette,
        Item::Beer,
        Item::Saw,
        Item::Glass,
        Item::Cuffs,
        Item::Phone,
        Item::Inverter,
        Item::Adrenaline,
        Item::Medicine,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Item::Cigarette => "cigarette",
            Item::Beer => "beer",
            Item::Saw => "saw",
            Item::Glass => "glass",
            Item::Cuffs => "cuffs",
            Item::Phone => "phone",
            Item::Inverter => "inverter",
            Item::Adrenaline => "adrenaline",
            Item::Medicine => "medicine",
        }
    }

    /// What it does, in at most 20 columns.
    pub fn does(self) -> &'static str {
        match self {
            Item::Cigarette => "gives one life back",
            Item::Beer => "ejects next shell",
            Item::Saw => "shot takes two lives",
            Item::Glass => "shows the next shell",
            Item::Cuffs => "other misses a turn",
            Item::Phone => "tells a later shell",
            Item::Inverter => "flips the next shell",
            Item::Adrenaline => "steals an item",
            Item::Medicine => "+2 lives or -1, even",
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How many of each item. In JSON, a list of names.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Item>", into = "Vec<Item>")]
pub struct Hand([u8; Item::ALL.len()]);

impl Hand {
    pub fn count(self, item: Item) -> u8 {
        self.0[item as usize]
    }

    pub fn holds(self, item: Item) -> bool {
        self.count(item) > 0
    }

    pub fn size(self) -> u8 {
        self.0.iter().sum()
    }

    /// Each kind that is held, once.
    pub fn kinds(self) -> impl Iterator<Item = Item> {
        Item::ALL.into_iter().filter(move |&item| self.holds(item))
    }

    pub fn with(mut self, item: Item) -> Self {
        self.0[item as usize] = self.count(item).saturating_add(1);
        self
    }

    pub fn without(mut self, item: Item) -> Self {
        self.0[item as usize] = self.count(item).saturating_sub(1);
        self
    }
}

impl From<Vec<Item>> for Hand {
    fn from(items: Vec<Item>) -> Self {
        items.into_iter().fold(Hand::default(), Hand::with)
    }
}

impl From<Hand> for Vec<Item> {
    fn from(hand: Hand) -> Self {
        hand.kinds().flat_map(|item| std::iter::repeat_n(item, hand.count(item).into())).collect()
    }
}
