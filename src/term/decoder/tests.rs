use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::Key::{Backspace, Char, Click, Ctrl, Delete, Down, Enter, Escape, Left, Up, WordLeft};
use super::*;

fn keys(packets: &[&[u8]]) -> Vec<Key> {
    let mut decoder = Decoder::default();
    let mut keys: Vec<Key> = packets.iter().flat_map(|packet| decoder.feed(packet)).collect();
    keys.extend(decoder.flush());
    keys
}

/// What terminals really send, and the key that each stands for.
const SENT: [(&[u8], Option<Key>); 37] = [
    (b"q", Some(Char('q'))),
    ("日".as_bytes(), Some(Char('日'))),
    (b"\r", Some(Enter)),
    (b"\r\n", Some(Enter)),
    (b"\r\0", Some(Enter)),
    (b"\x7f", Some(Backspace)),
    (b"\x08", Some(Backspace)),
    (b"\x03", Some(Ctrl('c'))),
    (b"\x1b[A", Some(Up)),
    (b"\x1bOA", Some(Up)),
    (b"\x1b[1;5A", Some(Up)),
    (b"\x1b[3~", Some(Delete)),
    // With Alt.
    (b"\x1bb", Some(WordLeft)),
    (b"\x1bl", None),
    ("\x1bж".as_bytes(), None),
    (b"\x1b\r", None),
    (b"\x1b\x7f", Some(Ctrl('w'))),
    (b"\x1b\x1b[D", Some(Left)),
    // The keypad in application mode.
    (b"\x1bOq", Some(Char('1'))),
    (b"\x1bOM", Some(Enter)),
    // Function keys of xterm, the Linux console and rxvt.
    (b"\x1bOP", None),
    (b"\x1b[1;2R", None),
    (b"\x1b[[A", None),
    (b"\x1b[3$", None),
    (b"\x1b[11^", None),
    // The mouse: old, old and far to the right, a release, and new.
    (b"\x1b[M l'", Some(Click(75, 6))),
    (b"\x1b[M \xe6q", Some(Click(197, 80))),
    (b"\x1b[M#ll", None),
    (b"\x1b[<0;12;7M", Some(Click(11, 6))),
    (b"\x1b[<0;12;7m", None),
    (b"\x1b[<65;1;1M", Some(Down)),
    // Replies.
    (b"\x1b[?62;4c", None),
    (b"\x1b[?2026;2$y", None),
    (b"\x1bP>|XTerm(379)\x1b\\", None),
    (b"\x1b_Gi=31;OK\x1b\\", None),
    (b"\x1b]11;rgb:1212/1212/1212\x07", None),
    (b"\x1b]lquit\r\x1b\\", None),
];

/// One of [`SENT`], or a sequence of any length that is well formed and that no key sends.
fn sent() -> impl Strategy<Value = (Vec<u8>, Option<Key>)> {
    let unknown = prop_oneof![
        "\x1b\\[[?>=][0-9;:]{0,120}[ -/]?[@-~]",
        "\x1b\\[[0-9;]{1,120}[I-LN-Za-z]",
        "\x1b[P_\\]^X][ -~é日]{0,120}\x1b\\\\",
    ];
    prop_oneof![
        3 => select(SENT.to_vec()).prop_map(|(bytes, key)| (bytes.to_vec(), key)),
        1 => unknown.prop_map(|text| (text.into_bytes(), None)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_sequence_however_it_is_split_yields_a_key_that_it_does_not_stand_for(
        sent in prop::collection::vec(sent(), 0..12),
        size in 1..paste::BURST,
    ) {
        let (bytes, meant): (Vec<_>, Vec<_>) = sent.into_iter().unzip();
        let packets = bytes.concat();
        let packets = Vec::from_iter(packets.chunks(size));
        prop_assert_eq!(keys(&packets), Vec::from_iter(meant.into_iter().flatten()));
    }

    #[test]
    fn where_any_bytes_are_cut_changes_no_key(
        bytes in prop::collection::vec(prop_oneof![any::<u8>(), select(b"\x1b\x1b[[O_\\201~;<M\r\n".to_vec())], 0..paste::BURST),
        cut: Index,
    ) {
        let (first, second) = bytes.split_at(cut.index(bytes.len() + 1));
        prop_assert_eq!(keys(&[first, second]), keys(&[&bytes]));
    }
}

#[test]
fn each_sequence_is_its_key_and_spares_the_next_wherever_it_is_cut() {
    for (bytes, key) in SENT {
        let meant = Vec::from_iter(key.into_iter().chain([Char('x')]));
        for (first, second) in (0..bytes.len()).map(|cut| bytes.split_at(cut)) {
            assert_eq!(keys(&[first, second, b"x"]), meant, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn a_lone_escape_waits_and_then_counts() {
    let mut decoder = Decoder::default();
    assert_eq!(decoder.feed(b"\x1b"), []);
    assert_eq!(decoder.patience(), Some(ESCAPE_WAIT));
    assert_eq!((decoder.flush(), decoder.patience()), (vec![Escape], None));
    assert_eq!(decoder.feed(b"b"), [Char('b')]);
    assert_eq!(keys(&[b"\x1b\x1b\x1b"]), [Escape, Escape, Escape]);
}

#[test]
fn the_late_rest_of_a_sequence_is_not_typed() {
    let mut decoder = Decoder::default();
    decoder.feed(b"\x1b");
    decoder.flush();
    assert_eq!(decoder.feed(b"[?62;4c"), []);
}

#[test]
fn an_answer_with_a_pause_anywhere_in_it_is_no_key() {
    let answers = b"\x1b[2;3R\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?2;0;1000;800S\x1b[?62;4c";
    for (first, second) in (0..answers.len()).map(|cut| answers.split_at(cut)) {
        let mut decoder = Decoder::default();
        decoder.await_answers();
        let mut keys = decoder.feed(first);
        if decoder.patience() == Some(ESCAPE_WAIT) {
            keys.extend(decoder.flush());
        }
        keys.extend(decoder.feed(second));
        assert_eq!(keys, []);
        let (cell, largest_sixel) = (Some((10, 20)), Some((1000, 800)));
        let all = Answers {
            sixel: true,
            kitty: true,
            cell,
            largest_sixel,
            wide_lines: true,
            complete: true,
        };
        assert_eq!(decoder.answers, all);
    }
}

#[test]
fn escape_works_on_a_terminal_that_never_answers() {
    let pressed = || {
        let mut decoder = Decoder::default();
        decoder.await_answers();
        assert_eq!([decoder.feed(b"\x1b"), decoder.flush()], [[], []]);
        decoder
    };
    assert_eq!((pressed().patience(), pressed().flush()), (Some(ANSWER_WAIT), vec![Escape]));
    assert_eq!(pressed().feed(b"q"), [Escape, Char('q')]);
}

#[test]
fn half_a_sequence_is_given_up_after_a_while_or_for_ctrl_c() {
    for half in [b"\x1b[", b"\x1b]", b"\x1bO"] {
        let mut decoder = Decoder::default();
        decoder.feed(half);
        assert_eq!(decoder.patience(), Some(SEQUENCE_WAIT));
        assert_eq!((decoder.flush(), decoder.feed(b"A")), (vec![], vec![Char('A')]));
        assert_eq!(keys(&[half, b"\x03"]), [Ctrl('c')]);
    }
}

#[test]
fn a_paste_is_one_key_with_or_without_brackets() {
    let pasted = |text: &str| Key::Paste(text.into());
    assert_eq!(keys(&[b"\x1b[200~q\rq\x1b[2", b"01~q"]), [pasted("q\rq"), Char('q')]);
    let long = "quit\r".repeat(2000);
    assert_eq!(keys(&[long.as_bytes(), b"q\r"]), [pasted(&long[..paste::LIMIT])]);
}
