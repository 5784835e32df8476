//! Counts of dice as words.

const NUMBERS: [&str; 21] = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// A count as it is spoken: `no`, `three`, `27`.
pub fn spoken(count: u8) -> String {
    NUMBERS.get(usize::from(count)).map_or_else(|| count.to_string(), |&word| word.into())
}

pub fn from_spoken(word: &str) -> Option<u8> {
    NUMBERS.iter().position(|&number| number == word).map(|count| count as u8)
}
