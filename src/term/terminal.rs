//! What a terminal can show, from what its client says, what it answers and what its traveler chose.

use super::colour::{Colours, DisplayMode};
use super::decoder::Answers;
use super::encoder::Letters;
use super::picture::{Graphics, Protocol};
use crate::engine::Settings;

/// That of a VT340, for a traveler who asks for pictures on a terminal that gives no size.
const USUAL_CELL: (u32, u32) = (10, 20);

/// A terminal as its client describes it.
#[derive(Clone, Default)]
pub struct Terminal {
    /// `TERM`.
    pub kind: String,
    pub window: Window,
    pub environment: Environment,
}

/// Widths and heights as the client claims them. Zero means unknown.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Window {
    pub cells: (u32, u32),
    pub pixels: (u32, u32),
}

/// What matters of the variables that a client sends.
#[derive(Clone, Copy, Default)]
pub struct Environment {
    colours: Option<Colours>,
    /// Whether `LC_ALL`, `LC_CTYPE` and `LANG` rule out UTF-8. The first that is set counts.
    not_utf8: [Option<bool>; 3],
}

/// How to draw on a terminal.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Abilities {
    pub mode: DisplayMode,
    pub letters: Letters,
    pub graphics: Option<Graphics>,
}

impl Environment {
    /// Returns whether the variable is of any use.
    pub fn set(&mut self, name: &str, value: &str) -> bool {
        match (name, value) {
            (_, "") => return false,
            ("NO_COLOR", _) => self.colours = Some(Colours::None),
            ("COLORTERM", "truecolor" | "24bit") => _ = self.colours.get_or_insert(Colours::True),
            ("LC_ALL", _) => self.not_utf8[0] = Some(rules_out_utf8(value)),
            ("LC_CTYPE", _) => self.not_utf8[1] = Some(rules_out_utf8(value)),
            ("LANG", _) => self.not_utf8[2] = Some(rules_out_utf8(value)),
            _ => return false,
        }
        true
    }
}

fn rules_out_utf8(locale: &str) -> bool {
    match locale.split_once('.') {
        Some((_, charset)) => !charset.to_lowercase().starts_with("utf"),
        None => matches!(locale, "C" | "POSIX"),
    }
}

impl Terminal {
    /// What to ask it. Any of this may leave marks, so the screen is cleared afterwards.
    pub fn questions(&self) -> String {
        match self.may_draw_pictures() {
            true => [Answers::ASK_KITTY, Answers::ASK_SIZES, Answers::ASK_FEATURES].concat(),
            false => Answers::ASK_FEATURES.into(),
        }
    }

    /// `chosen` is the traveler's `display`, which overrules all else.
    pub fn abilities(&self, answers: &Answers, chosen: &Settings) -> Abilities {
        let colours = match (chosen.get("colours"), self.environment.colours) {
            (Some("true"), _) => Colours::True,
            (Some("256"), _) => Colours::Indexed,
            (Some("16"), _) => Colours::Basic,
            (Some("none"), _) => Colours::None,
            (_, Some(colours)) => colours,
            _ if self.is(&["vt"]) => Colours::None,
            _ if self.is(&["linux", "ansi"]) || self.kind.ends_with("-16color") => Colours::Basic,
            _ => Colours::Indexed,
        };
        let letters = match chosen.get("ascii") {
            Some(_) => chosen.flag("ascii").then_some(Letters::Ascii),
            None if self.is_ascii() => Some(Letters::Ascii),
            None if self.is(&["linux"]) => Some(Letters::Narrow),
            None => answers.wide_lines.then_some(Letters::Unambiguous),
        };
        let cell = self.cell(answers);
        let protocol = match chosen.get("pictures") {
            Some("sixel") => Some(Protocol::Sixel),
            Some("kitty") => Some(Protocol::Kitty),
            Some("cells") => None,
            _ if !self.may_draw_pictures() || colours == Colours::None => None,
            _ if chosen.flag("ascii") => None,
            // Sixel comes first, since terminals that have both know only part of kitty's protocol.
            // It cannot be stretched, so without a cell's size it might spill over the text.
            _ if answers.sixel && cell.is_some() => Some(Protocol::Sixel),
            _ => answers.kitty.then_some(Protocol::Kitty),
        };
        let (cell, largest_sixel) = (cell.unwrap_or(USUAL_CELL), answers.largest_sixel);
        let is_chosen = matches!(chosen.get("pictures"), Some("sixel" | "kitty"));
        Abilities {
            mode: DisplayMode { colours, ascii: letters.is_some() },
            letters: letters.unwrap_or_default(),
            graphics: protocol.map(|protocol| Graphics {
                protocol,
                cell,
                largest_sixel,
                is_chosen,
            }),
        }
    }

    /// The terminal's own word comes first, since some clients claim 640x480 for any window.
    fn cell(&self, answers: &Answers) -> Option<(u32, u32)> {
        let Window { cells, pixels } = self.window;
        let claimed = pixels.0.checked_div(cells.0).zip(pixels.1.checked_div(cells.1));
        let is_likely =
            |(width, height): &_| (4..=64).contains(width) && (8..=128).contains(height);
        [answers.cell, claimed].into_iter().flatten().find(is_likely)
    }

    fn is_ascii(&self) -> bool {
        let not_utf8 = self.environment.not_utf8.into_iter().flatten().next();
        not_utf8 == Some(true) || self.is(&["vt", "ansi"])
    }

    /// tmux and screen would also take kitty's question for a new title.
    fn may_draw_pictures(&self) -> bool {
        !self.is(&["tmux", "screen", "linux", "vt", "ansi"])
    }

    /// Whether `TERM` is of one of these families: `vt100` is of `vt`, and `vte` is not.
    pub(super) fn is(&self, families: &[&str]) -> bool {
        let family = self.kind.split(|c: char| !c.is_ascii_alphabetic()).next();
        family.is_some_and(|family| families.contains(&family))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::Decoder;

    const SIXEL: &str = "\x1b[?62;4c";
    const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[?62;c";

    fn terminal(kind: &str) -> Terminal {
        let window = Window { cells: (80, 24), pixels: (720, 432) };
        Terminal { kind: kind.into(), window, ..Terminal::default() }
    }

    /// `chosen` is as a traveler's display is stored.
    fn abilities(terminal: &Terminal, answered: &str, chosen: &str) -> Abilities {
        let mut decoder = Decoder::default();
        decoder.feed(answered.as_bytes());
        terminal.abilities(&decoder.answers, &serde_json::from_str(chosen).unwrap())
    }

    #[test]
    fn pictures_are_drawn_as_the_terminal_answers_unless_the_traveler_has_chosen() {
        for (kind, answered, chosen, protocol) in [
            ("xterm", "", "{}", None),
            ("xterm", "\x1b[?64;1;2;22c", "{}", None),
            ("xterm", SIXEL, r#"{"pictures":"auto"}"#, Some(Protocol::Sixel)),
            ("xterm-kitty", KITTY, "{}", Some(Protocol::Kitty)),
            ("xterm", "\x1b_Gi=31;ENOTSUPPORTED\x1b\\", "{}", None),
            ("tmux-256color", SIXEL, "{}", None),
            ("xterm", "\x1b[?1;2;4c", "{}", None),
            ("xterm", SIXEL, r#"{"pictures":"cells"}"#, None),
            ("xterm", SIXEL, r#"{"colours":"none"}"#, None),
            ("tmux", "", r#"{"pictures":"sixel"}"#, Some(Protocol::Sixel)),
        ] {
            let graphics = abilities(&terminal(kind), answered, chosen).graphics;
            assert_eq!(graphics.map(|it| it.protocol), protocol, "{kind} {answered:?} {chosen}");
        }
    }

    #[test]
    fn a_cell_is_as_large_as_the_terminal_says_or_else_as_the_client_does() {
        let cell = |pixels, answered: &str| {
            let terminal =
                Terminal { window: Window { cells: (80, 24), pixels }, ..terminal("xterm") };
            abilities(&terminal, &format!("{answered}{SIXEL}"), "{}").graphics.map(|it| it.cell)
        };
        assert_eq!(cell((720, 432), ""), Some((9, 18)));
        assert_eq!(cell((640, 480), "\x1b[6;20;10t"), Some((10, 20)));
        assert_eq!(cell((0, 0), ""), None);
        assert_eq!(cell((u32::MAX, u32::MAX), "\x1b[6;9999;9999t"), None);
    }

    #[test]
    fn an_old_terminal_gets_what_it_can_show_unless_the_traveler_has_chosen() {
        let mode = |terminal: &Terminal, answered, chosen| {
            let DisplayMode { colours, ascii } = abilities(terminal, answered, chosen).mode;
            (colours, ascii)
        };
        assert_eq!(mode(&terminal("vt100"), "", "{}"), (Colours::None, true));
        assert_eq!(mode(&terminal("linux"), "", "{}"), (Colours::Basic, true));
        assert_eq!(mode(&terminal("vte-256color"), "\x1b[2;2R", "{}"), (Colours::Indexed, false));
        assert_eq!(mode(&terminal("xterm"), "\x1b[2;3R", "{}"), (Colours::Indexed, true));
        let chosen = r#"{"ascii":"off","colours":"256"}"#;
        assert_eq!(mode(&terminal("vt100"), "", chosen), (Colours::Indexed, false));
    }

    #[test]
    fn the_locale_is_read_as_posix_reads_it() {
        let is_ascii = |variables: &[(&str, &str)]| {
            let mut terminal = terminal("xterm");
            variables.iter().for_each(|(name, value)| _ = terminal.environment.set(name, value));
            abilities(&terminal, "", "{}").mode.ascii
        };
        assert!(is_ascii(&[("LC_ALL", "C"), ("LANG", "en_GB.UTF-8")]));
        assert!(is_ascii(&[("LANG", "de_DE.ISO-8859-1")]));
        assert!(!is_ascii(&[("LANG", "C"), ("LC_CTYPE", "UTF-8"), ("LC_ALL", "")]));
        assert!(!is_ascii(&[("LC_ALL", "C.utf8")]));
    }
}
