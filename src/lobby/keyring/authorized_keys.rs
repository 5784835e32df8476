//! The text of a file of keys: OpenSSH's lines of `[OPTIONS] TYPE KEY [COMMENT]`, and the blocks of
//! RFC 4716 that PuTTYgen saves.
//!
//! `ssh-key` parses each key. Its reader of whole lines is not used, since it refuses tabs, a quoted
//! space in an option, and options before a key that has no comment.

use russh::keys::{PublicKeyBase64, parse_public_key_base64};

use super::restrictions::{Restrictions, Unenforceable};

const BEGIN: &str = "---- BEGIN SSH2 PUBLIC KEY ----";
const END: &str = "---- END SSH2 PUBLIC KEY ----";

pub struct Entry {
    pub key: String,
    pub restrictions: Restrictions,
}

#[derive(PartialEq, Debug, thiserror::Error)]
pub enum Unusable {
    #[error("not a public key. Paste the one line of a .pub file, such as ssh-ed25519 AAAAC3...")]
    NotAKey,
    #[error("this key is refused, because {0}")]
    Unenforceable(#[from] Unenforceable),
}

/// Each entry, with the number of its first line.
pub fn parse(text: &str) -> Vec<(usize, Result<Entry, Unusable>)> {
    // Files that were joined with `cat` keep their byte-order marks.
    let mut lines = (1..).zip(text.lines().map(|line| line.trim_start_matches('\u{feff}').trim()));
    let mut entries = Vec::new();
    while let Some((number, line)) = lines.next() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        // A block that is never closed must not swallow the keys after it.
        let mut markers =
            lines.clone().map(|(_, line)| line).filter(|line| [BEGIN, END].contains(line));
        let entry = match line == BEGIN && markers.next() == Some(END) {
            true => block(lines.by_ref().map(|(_, line)| line).take_while(|line| *line != END)),
            false => one_line(line),
        };
        entries.push((number, entry));
    }
    entries
}

fn one_line(line: &str) -> Result<Entry, Unusable> {
    let fields = Vec::from_iter(split_outside_quotes(line, char::is_whitespace).take(3));
    let found = (1..fields.len()).find_map(|at| Some((at, key(fields[at])?)));
    let (at, key) = found.ok_or(Unusable::NotAKey)?;
    // The key's type is among these. It is no option that restricts, and so is passed over.
    let options = fields[..at].iter().flat_map(|field| split_outside_quotes(field, |c| c == ','));
    Ok(Entry { key, restrictions: Restrictions::parse(options)? })
}

fn block<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Entry, Unusable> {
    let mut continued = false;
    let body = lines.filter(|line| {
        let is_header = continued || line.contains(':');
        continued = is_header && line.ends_with('\\');
        !is_header
    });
    let key = key(&String::from_iter(body)).ok_or(Unusable::NotAKey)?;
    Ok(Entry { key, restrictions: Restrictions::default() })
}

fn key(base64: &str) -> Option<String> {
    Some(parse_public_key_base64(base64).ok()?.public_key_base64())
}

fn split_outside_quotes(text: &str, at: fn(char) -> bool) -> impl Iterator<Item = &str> {
    let (mut quoted, mut escaped) = (false, false);
    let parts = text.split(move |c: char| {
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        at(c) && !quoted
    });
    parts.filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use russh::keys::{Algorithm, PrivateKey};

    use super::*;

    fn any_key() -> String {
        PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap().public_key_base64()
    }

    fn keys(text: &str) -> Vec<Option<String>> {
        parse(text).into_iter().map(|(_, entry)| Some(entry.ok()?.key)).collect()
    }

    #[test]
    fn a_key_is_found_however_it_was_pasted() {
        let (key, other) = (any_key(), any_key());
        let (head, tail) = key.split_at(64);
        for text in [
            format!("ssh-ed25519 {key}"),
            format!("  ssh-ed25519\t{key}  ann's \"laptop #2"),
            format!("no-pty ssh-ed25519 {key}"),
            format!("# ann\n\u{feff}# again\n\n\u{feff}ssh-ed25519\u{a0}{key}"),
            format!(r#"no-pty,command="echo \" {other} #" ssh-ed25519 {key} {other}"#),
            format!("{BEGIN}\nComment: \"ann's \\\nlaptop\"\n{head}\n{tail}\n{END}"),
        ] {
            assert_eq!(keys(&text), [Some(key.clone())], "{text}");
        }
    }

    #[test]
    fn a_line_that_is_commented_out_or_damaged_lets_nobody_in_and_spoils_no_other() {
        let key = any_key();
        let cut_short = &key[..40];
        let text = format!(
            "#\u{feff}ssh-ed25519 {key}\nthis is not {key}\nssh-ed25519 {cut_short}\n{key}\n{BEGIN}\nssh-ed25519 {key}\n{BEGIN}\n{END}"
        );
        assert_eq!(keys(&text), [None, None, None, None, Some(key), None]);
    }
}
