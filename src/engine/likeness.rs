//! Which names look alike. Each function gives a key, and names with equal keys do.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::mixed_script::AugmentedScriptSet;
use unicode_security::skeleton;

/// The same for names that differ only in case, in punctuation, or in letters of another alphabet
/// that are drawn the same. Accents count, and so do the differences within one alphabet, since
/// they tell ordinary names apart. It is stored, so a change here needs a migration.
pub fn likeness(name: &str) -> String {
    let mut key = String::new();
    for c in name.to_lowercase().nfd() {
        match c {
            // A dot on an `i` does not show, and `ʻ` and `ʼ` are apostrophes that count as letters.
            '\u{307}' if key.ends_with('i') => {}
            'ʻ' | 'ʼ' | '\u{fe0e}' | '\u{fe0f}' => {}
            '0' => key.push('o'),
            '1' => key.push('l'),
            _ if is_combining_mark(c) => key.push(c),
            _ if c.is_alphanumeric() => key += &twin(c).to_lowercase(),
            _ => {}
        }
    }
    key
}

/// The [`likeness`] of what a name could be misread as. This is kept apart because it depends on
/// case: `AIice` passes for `Alice`, and `Aiice` does not.
pub fn misreading(name: &str) -> String {
    let has_lower_case = name.chars().any(char::is_lowercase);
    let mut read = String::new();
    for c in name.nfkd() {
        match c {
            'I' if has_lower_case && read.ends_with(char::is_alphabetic) => read.push('l'),
            // Another script's mark on a Latin letter is a speck at most.
            '\u{370}'.. if is_combining_mark(c) && read.ends_with(|c: char| c.is_ascii()) => {}
            _ => read += &twin(c),
        }
    }
    likeness(&read)
}

/// The same for names that are even roughly alike: accents are ignored, `i` is `l` and `m` is `rn`.
/// Format 1 of the database has these keys.
pub fn rough_likeness(name: &str) -> String {
    let folded: String = skeleton(&name.to_lowercase()).collect();
    let folded = folded.to_lowercase();
    let letters = skeleton(&folded).filter(|c| c.is_alphanumeric());
    letters.map(|c| if c == 'i' { 'l' } else { c }).collect()
}

/// The letters of ASCII or of another script that are drawn like `c`, or else `c` itself.
fn twin(c: char) -> String {
    // In Turkish the dotless i is a letter of its own.
    if c.is_ascii() || c == 'ı' {
        return c.into();
    }
    let twin: String = skeleton(c.encode_utf8(&mut [0; 4])).collect();
    let mut shared = AugmentedScriptSet::for_char(c);
    shared.intersect_with(AugmentedScriptSet::for_str(&twin));
    let deceives = twin.chars().all(char::is_alphabetic) && (twin.is_ascii() || shared.is_empty());
    if deceives { twin } else { c.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_would_deceive_are_alike() {
        for other in ["ALICE", "Аlice", "A1ice", "a-lice", "Ali\u{307}ce", "Alice\u{fe0f}"] {
            assert_eq!(likeness(other), likeness("Alice"), "{other}");
        }
        assert_eq!(likeness("аda"), likeness("ada"));
        assert_eq!(likeness("Zoe\u{308}"), likeness("Zoë"));
        assert_eq!(likeness("D’Arcy"), likeness("D'Arcy"));
        for (false_name, name) in [
            ("AIice", "Alice"),
            ("ВОВ", "Bob"),
            ("Τom", "Tom"),
            ("𝐀da", "ada"),
            ("ada\u{5c4}", "ada"),
        ] {
            assert_eq!(misreading(false_name), likeness(name), "{false_name}");
        }
    }

    #[test]
    fn ordinary_names_of_one_language_are_not() {
        let pairs = "Hùng Hưng, Lan Ian, Amie Arnie, Alda AIDA, René Rene, Sıla Sila, root root2, \
                     カナ ガナ, ดาว ตาว, कमल कमला, מיכל מכל, Инна Иван, 민수 민주";
        for (one, other) in pairs.split(", ").filter_map(|pair| pair.split_once(' ')) {
            let keys = |name| [likeness(name), misreading(name)];
            assert!(keys(one).iter().all(|key| !keys(other).contains(key)), "{one} {other}");
        }
    }

    /// So names that format 1 kept apart stay apart.
    #[test]
    fn no_letter_gains_a_twin_that_it_did_not_roughly_have() {
        for letter in ('0'..'\u{3400}').filter(|c| c.is_alphanumeric()).map(String::from) {
            assert_eq!(rough_likeness(&likeness(&letter)), rough_likeness(&letter), "{letter}");
        }
    }
}
