//! Keyboards without Latin letters, on which a shortcut is the key in the same place.

const QWERTY: &str = "qwertyuiopasdfghjklzxcvbnm";
/// What each of those keys types. A space stands for one that types no single letter of its own.
const LAYOUTS: [&str; 7] = [
    // Russian, and where Ukrainian and Belarusian differ from it.
    "йцукенгшщзфывапролдячсмить",
    "        ў  і              ",
    " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
    "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
];

/// The character of a US keyboard's key that types `typed`, or else `typed` itself.
pub fn latin(typed: char) -> char {
    let lower = typed.to_lowercase().next().unwrap_or(typed);
    let on = |layout: &&str| QWERTY.chars().nth(layout.chars().position(|key| key == lower)?);
    match typed {
        _ if typed.is_ascii() => typed,
        // An input method for Chinese or Japanese types ASCII at full width.
        '！'..='～' => char::from_u32(typed as u32 - 0xfee0).unwrap_or(typed),
        _ => LAYOUTS.iter().find_map(on).unwrap_or(typed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::{Bindings, Key};

    #[test]
    fn the_key_marked_t_talks_on_every_layout() {
        let keys = Bindings::default().letter('t', "talk", ());
        for typed in "tTеЕτΤאفㅅะｔ".chars() {
            assert!(keys.find(&Key::Char(typed)).is_some(), "{typed}");
        }
        assert!(keys.find(&Key::Char('т')).is_none());
    }

    #[test]
    fn every_layout_has_every_key() {
        assert!(LAYOUTS.iter().all(|layout| layout.chars().count() == QWERTY.len()));
    }
}
