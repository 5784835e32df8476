//! What counts as a clue.

use unicode_segmentation::UnicodeSegmentation;

use crate::engine::Illegal;
use crate::term::text;

pub const MOST_WORDS: usize = 10;
/// Letters as a reader sees them, however many code points or columns each takes.
pub const MOST_LETTERS: usize = 100;
/// The clue with which a `tell` is listed among the legal moves. Any other clue is legal too.
pub const PLACEHOLDER: &str = "dream";
/// In a script without spaces, the columns that still pass for one word: four Chinese characters.
const WIDEST_UNSPACED_WORD: u16 = 8;

/// Words are what spaces divide, so in a script without spaces only the letters are limited.
pub fn check(clue: &str) -> Result<(), Illegal> {
    let (words, letters) = (clue.split_whitespace().count(), text::length(clue));
    if !(1..=MOST_WORDS).contains(&words) {
        Err(Illegal(format!("A clue has 1 to {MOST_WORDS} words, and this has {words}.")))
    } else if letters > MOST_LETTERS {
        Err(Illegal(format!("A clue has at most {MOST_LETTERS} letters, and this has {letters}.")))
    } else {
        Ok(())
    }
}

/// As much of the start of `text` as a clue may hold.
pub fn first_words(text: &str) -> String {
    text.split(' ').take(MOST_WORDS).collect::<Vec<_>>().join(" ")
}

/// A whole sentence of Chinese or Thai has no space either, and is not one word.
pub fn is_one_word(clue: &str) -> bool {
    let is_unbroken = clue.split('-').all(|part| part.unicode_words().count() <= 1);
    !clue.contains(' ') && (is_unbroken || text::width(clue) <= WIDEST_UNSPACED_WORD)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_counts_the_letters_that_a_reader_sees() {
        for letter in ["a", "夢", "e\u{301}", "กี่", "कि", "👩\u{200d}🚀", "❤\u{fe0f}"]
        {
            assert_eq!(check(&letter.repeat(100)), Ok(()), "{letter}");
            assert!(check(&letter.repeat(101)).unwrap_err().0.contains("has 101"), "{letter}");
        }
    }

    #[test]
    fn a_sentence_without_spaces_is_a_clue_but_not_one_word() {
        for sentence in ["月が綺麗ですね、帰り道は遠いけれど", "ทางกลับบ้านที่แสนยาวไกล"]
        {
            assert!(check(sentence).is_ok() && !is_one_word(sentence), "{sentence}");
        }
        for word in ["homesickness", "mother-in-law", "Escargot!", "井底之蛙", "ความฝัน", "🐌"]
        {
            assert!(is_one_word(word), "{word}");
        }
    }
}
