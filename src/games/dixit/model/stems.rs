//! The words of a text, each cut to its English stem so that `sails` matches `sailing`.

use std::collections::BTreeSet;
use std::sync::Arc;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_segmentation::UnicodeSegmentation;

/// Too common to say anything about a picture.
const STOP_WORDS: &str = "a an and are as at be but by for from has have i in into is it its me \
    my no not of on or our so that the their this to too up was what who with you your";

/// Each stem once. In a script without spaces, such as Chinese, each character is a word.
pub fn stems(text: &str) -> Arc<[String]> {
    let (stemmer, text) =
        (Stemmer::create(Algorithm::English), text.to_lowercase().replace('’', "'"));
    let stems = text.unicode_words().map(|word| stemmer.stem(word));
    let telling = stems.filter(|stem| !STOP_WORDS.split(' ').any(|stop| stop == stem));
    BTreeSet::from_iter(telling.map(String::from)).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_and_common_words_do_not_count() {
        assert_eq!(stems("The wolf’s ponies are RUNNING"), stems("run, pony, wolf"));
        assert!(stems("It's what you have, and what was yours").is_empty());
    }
}
