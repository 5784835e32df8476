//! Invite codes and passes. Both come from the system's generator, whatever the seed.

use rand::seq::{IndexedRandom, IteratorRandom};
use sha2::{Digest, Sha256};

const WORDS: [&str; 3] = [
    include_str!("../../assets/words/adjectives.txt"),
    include_str!("../../assets/words/animals.txt"),
    include_str!("../../assets/words/things.txt"),
];
/// Crockford's base 32: no letter that could be read as a digit.
const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// Three words of 8 bits each.
pub fn new_code() -> String {
    WORDS.map(|words| words.lines().choose(&mut rand::rng()).unwrap_or_default()).join("-")
}

pub fn looks_like_code(word: &str) -> bool {
    let is_word = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphabetic());
    word.split('-').count() == 3 && word.split('-').all(is_word)
}

/// Four groups of four letters: 80 bits, so a fast hash is enough to keep it.
pub fn new_pass() -> String {
    let letter = |_| char::from(*LETTERS.choose(&mut rand::rng()).unwrap_or(&b'0'));
    [(); 4].map(|()| (0..4).map(letter).collect::<String>()).join("-")
}

/// Generous, so that a mistyped pass is refused, and not shown to everyone as a name.
pub fn looks_like_pass(word: &str) -> bool {
    let groups = || word.split('-');
    let of_four = groups().filter(|group| group.len() == 4).count();
    let is_plain = word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
    is_plain && (17..=21).contains(&word.len()) && of_four >= 2 && !looks_like_code(word)
}

pub fn hash_of(pass: &str) -> [u8; 32] {
    let pass = pass.to_lowercase().replace('-', "").replace(['i', 'l'], "1").replace('o', "0");
    Sha256::digest(pass).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_passes_and_names_are_told_apart() {
        let (code, pass) = (new_code(), new_pass());
        assert!(looks_like_code(&code) && !looks_like_pass(&code));
        assert!(looks_like_pass(&pass) && !looks_like_code(&pass));
        assert!(looks_like_pass(&pass[1..]) && looks_like_pass("k7m29xqe-4hbt-w3nd"));
        for name in ["ann", "mary-jane", "ec2-user", "a-very-long-user-name-indeed"] {
            assert!(!looks_like_pass(name) && !looks_like_code(name), "{name}");
        }
    }

    #[test]
    fn a_pass_may_be_typed_in_capitals_and_with_look_alikes() {
        assert_eq!(hash_of("AB0l-2345-6789-zzzz"), hash_of("abo1-2345-6789-zzzz"));
        assert_ne!(hash_of("ab01-2345-6789-zzzz"), hash_of("ab01-2345-6789-zzzy"));
    }
}
