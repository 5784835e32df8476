//! Codes, passes, invitations and cookies. All come from the system's generator, whatever the seed.

use rand::seq::{IndexedRandom, IteratorRandom};
use sha2::{Digest, Sha256};

use crate::store::SecretHash;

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

/// Two of three words in their places make a code, so that a mistyped one is not taken for a name
/// and shown to everyone.
pub fn is_meant_as_code(word: &str) -> bool {
    let is_listed =
        |(part, words): &(&str, &str)| words.lines().any(|word| word.eq_ignore_ascii_case(part));
    word.split('-').count() == 3 && word.split('-').zip(WORDS).filter(is_listed).count() >= 2
}

pub fn looks_like_code(word: &str) -> bool {
    let is_word = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphabetic());
    word.split('-').count() == 3 && word.split('-').all(is_word)
}

/// A pass or a personal invitation, and the hash by which it is stored.
pub fn new_secret() -> (String, SecretHash) {
    let secret = new_pass();
    let hash = hash_of(&secret);
    (secret, hash)
}

pub fn new_cookie() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub fn is_cookie(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Four groups of four letters: 80 bits, so a fast hash is enough to keep it.
fn new_pass() -> String {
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

pub fn hash_of(pass: &str) -> SecretHash {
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
    fn three_words_are_a_name_unless_two_are_words_of_the_codes_in_their_places() {
        let code = new_code();
        let [first, second, third] = code.split('-').collect::<Vec<_>>()[..] else { panic!() };
        for typed in
            [code.to_uppercase(), format!("{first}-{second}-x1"), format!("zz-{second}-{third}")]
        {
            assert!(is_meant_as_code(&typed), "{typed}");
        }
        for name in
            ["mary-jane-smith", &format!("{first}-jane-smith"), &format!("{first}-{second}")]
        {
            assert!(!is_meant_as_code(name), "{name}");
        }
    }

    #[test]
    fn a_pass_may_be_typed_in_capitals_and_with_look_alikes() {
        assert_eq!(hash_of("AB0l-2345-6789-zzzz"), hash_of("abo1-2345-6789-zzzz"));
        assert_ne!(hash_of("ab01-2345-6789-zzzz"), hash_of("ab01-2345-6789-zzzy"));
    }
}
