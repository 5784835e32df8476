use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::*;
use crate::term::snapshot::buffer_of;
use crate::term::{Canvas, Colours, text};

const WIDTH: u16 = 24;
const WORDS: [&str; 12] = [
    "👨\u{200d}👩\u{200d}👧",
    "❤\u{fe0f}",
    "स्त्री",
    "a",
    "  ",
    "dice",
    "日本",
    "e\u{301}",
    "▄▄",
    "─",
    "x y",
    "                ",
];

const DISC: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
    <circle cx="4" cy="4" r="3" fill="gold"/></svg>"#;

/// Something drawn, of any kind that a canvas knows. There are few of each, so that two often
/// differ in one respect alone.
#[derive(Clone, Copy, Debug)]
struct Stroke {
    kind: u8,
    area: Rect,
    word: usize,
    style: Style,
}

fn stroke() -> impl Strategy<Value = Stroke> {
    let colour = || prop_oneof![Just(233u8), Just(215), Just(252), any::<u8>()];
    let area =
        (0..WIDTH, 0..3u16, 1..16u16, 1..3u16).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h));
    (0..12u8, area, 0..WORDS.len(), colour(), colour(), 0..4usize).prop_map(
        |(kind, area, word, ink, ground, attribute)| {
            let style = Style::reset().fg(Color::Indexed(ink)).bg(Color::Indexed(ground));
            let attributes =
                [Modifier::empty(), Modifier::BOLD, Modifier::ITALIC, Modifier::UNDERLINED];
            Stroke { kind, area, word, style: style.add_modifier(attributes[attribute]) }
        },
    )
}

/// A run of frames, each the last with one stroke added, removed or changed in one respect.
fn frames() -> impl Strategy<Value = Vec<Vec<Stroke>>> {
    let edits = prop::collection::vec((0..7u8, any::<usize>(), stroke()), 1..12);
    (prop::collection::vec(stroke(), 1..12), edits).prop_map(|(mut strokes, edits)| {
        let edit = |(how, which, other): (u8, usize, Stroke)| {
            let which = which % strokes.len();
            match how {
                0 => strokes[which].kind = other.kind,
                1 => strokes[which].area = other.area,
                2 => strokes[which].word = other.word,
                3 => strokes[which].style = other.style,
                4 if strokes.len() > 1 => drop(strokes.remove(which)),
                5 => strokes.swap(0, which),
                _ => strokes.push(other),
            }
            strokes.clone()
        };
        edits.into_iter().map(edit).collect()
    })
}

fn drawn(strokes: &[Stroke], mode: DisplayMode) -> Drawing {
    let mut canvas = Canvas::new(Rect::new(0, 0, WIDTH, 3), mode);
    for &Stroke { kind, area, word, style } in strokes {
        let (ink, ground) = (style.fg.unwrap(), style.bg.unwrap());
        match kind {
            0 => canvas.fill(area, ground),
            1 => canvas.fade(area),
            2 => canvas.repeat(area, ['─', '▄'][word % 2], ink),
            3 => canvas.sprite(
                area.x,
                area.y,
                &["ab a", " bb", "a"][word % 3..],
                &[('a', ink), ('b', ground)],
            ),
            4 => canvas.picture(area, DISC),
            5 => canvas.part(area, (word, style), |(word, style), canvas, area| {
                canvas.centre(area, Span::styled(WORDS[word], style));
            }),
            _ => _ = canvas.put(area.x, area.y, Span::styled(WORDS[word], style)),
        }
    }
    canvas.finish().drawing
}

fn written(x: u16, y: u16, words: &str, style: Style) -> Drawing {
    let mut canvas = Canvas::new(Rect::new(0, 0, WIDTH, y + 1), DisplayMode::default());
    canvas.put(x, y, Span::styled(words, style));
    canvas.finish().drawing
}

fn terminal() -> vt100::Parser {
    vt100::Parser::new(3.try_into().unwrap(), WIDTH.try_into().unwrap(), 0)
}

/// All that an eye could tell apart on the emulated screen.
fn seen(terminal: &vt100::Parser) -> Vec<String> {
    let cells = (0..3).flat_map(|y| (0..WIDTH).map(move |x| terminal.screen().cell(y, x).unwrap()));
    let describe = |cell: &vt100::Cell| {
        let ground = (cell.bgcolor(), cell.inverse(), cell.underline());
        match cell.contents().trim() {
            _ if cell.is_wide_continuation() => "covered".into(),
            "" => format!("{ground:?}"),
            text => {
                format!("{text} {ground:?} {:?}", (cell.fgcolor(), cell.bold(), cell.italic()))
            }
        }
    };
    cells.map(describe).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_run_of_frames_leaves_the_screen_of_a_full_repaint(
        frames in frames(),
        colours in prop::sample::select(vec![Colours::True, Colours::Indexed, Colours::Basic, Colours::None]),
        ascii: bool,
        kind in prop::sample::select(vec!["xterm", "screen"]),
    ) {
        let mode = DisplayMode { colours, ascii };
        let (mut encoder, mut stepped) = (Encoder::for_terminal(kind), terminal());
        for strokes in frames {
            let frame = drawn(&strokes, mode);
            let (mut changes, mut whole, mut again) = (vec![], vec![], vec![]);
            encoder.frame(&frame, mode, &mut changes);
            encoder.frame(&frame, mode, &mut again);
            // On a thread of its own, which has no rows ready.
            std::thread::scope(|scope| {
                scope.spawn(|| Encoder::default().frame(&frame, mode, &mut whole));
            });
            let mut repainted = terminal();
            stepped.process(&changes);
            repainted.process(&whole);
            prop_assert_eq!(seen(&stepped), seen(&repainted));
            prop_assert!(again.is_empty());
            prop_assert!(!ascii || whole.is_ascii());
        }
    }

    #[test]
    fn rows_with_one_fingerprint_have_the_same_cells(frames in frames()) {
        let mut seen = std::collections::HashMap::new();
        for drawing in frames.iter().map(|strokes| drawn(strokes, DisplayMode::default())) {
            let buffer = buffer_of(&drawing);
            for (print, cells) in drawing.fingerprints().iter().zip(buffer.content.chunks(WIDTH.into())) {
                prop_assert_eq!(&**seen.entry(*print).or_insert(cells.to_vec()), cells);
            }
        }
    }
}

#[test]
fn a_repaint_shows_the_text_in_its_colours() {
    let frame = written(2, 1, "日本 gold", Style::new().fg(Color::Indexed(221)));
    let (mut bytes, mut terminal) = (vec![], terminal());
    Encoder::default().frame(&frame, DisplayMode::default(), &mut bytes);
    terminal.process(&bytes);
    assert_eq!(terminal.screen().contents().trim(), "日本 gold");
    assert_eq!(terminal.screen().cell(1, 7).unwrap().fgcolor(), vt100::Color::Idx(221));
}

#[test]
fn blanks_are_erased_only_where_that_leaves_their_ground_and_never_in_the_last_column() {
    let frame = written(0, 0, &format!("{:2}a{:21}", "", ""), Style::new().bg(Color::Indexed(233)));
    let sent = |kind| {
        let mut bytes = Vec::new();
        Encoder::for_terminal(kind).frame(&frame, DisplayMode::default(), &mut bytes);
        String::from_utf8(bytes).unwrap()
    };
    assert_eq!(
        sent("xterm-256color"),
        "\x1b[H\x1b[0;38;5;233;48;5;233m  \x1b[39ma\x1b[20X\x1b[20C "
    );
    assert_eq!(sent("screen").matches(' ').count(), 23);
}

#[test]
fn columns_stay_aligned_on_a_terminal_that_joins_nothing() {
    for text in ["👨\u{200d}👩\u{200d}👧", "❤\u{fe0f}", "👍🏽", "می\u{200c}روم", "سلام", "स्त्री"]
    {
        let frame = written(0, 0, &format!("{text}|"), Style::new().bg(Color::Indexed(233)));
        let (mut bytes, mut terminal) = (vec![], terminal());
        Encoder::default().frame(&frame, DisplayMode::default(), &mut bytes);
        terminal.process(&bytes);
        let cell = |x| terminal.screen().cell(0, x).unwrap();
        let bar = text::width(text);
        assert_eq!(cell(0).contents().chars().next(), text.chars().next());
        assert_eq!(cell(bar).contents(), "|", "{text}");
        assert!((bar + 1..WIDTH).all(|x| cell(x).contents().trim().is_empty()), "{text}");
    }
}

#[test]
fn with_ascii_lines_a_terminal_keeps_the_letters_that_it_can_draw() {
    let frame = written(0, 0, "╭─ é ж 日 D’Arcy", Style::new());
    let shown = |letters| {
        let (mut encoder, mut bytes, mut terminal) = (Encoder::default(), vec![], terminal());
        encoder.allow(letters);
        encoder.frame(&frame, DisplayMode { ascii: true, ..DisplayMode::default() }, &mut bytes);
        terminal.process(&bytes);
        terminal.screen().contents().trim().to_owned()
    };
    assert_eq!(shown(Letters::Ascii), "+- e ? ?  D'Arcy");
    assert_eq!(shown(Letters::Narrow), "+- é ж ?  D'Arcy");
    assert_eq!(shown(Letters::Unambiguous), "+- e ? 日 D'Arcy");
}
