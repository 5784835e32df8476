//! Splits a terminal's input into characters and whole sequences, by ECMA-48 and the ways in which
//! keyboards depart from it.
//!
//! Parsers of a terminal's output, such as `vte`, do not fit. They cannot tell that a lone ESC is
//! waiting, and they end `ESC O q`, `ESC [ [ A` and an old mouse report early.

const ESC: u8 = 0x1b;
/// The most that is kept of a sequence. A longer one is read to its end and dropped.
const LONGEST: usize = 96;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Token<'a> {
    /// Control characters too.
    Char(char),
    /// ESC and a character.
    Alt(char),
    /// `ESC [`: its parameters and its final byte.
    Csi(&'a [u8], u8),
    /// `ESC O`: its final byte.
    Ss3(u8),
    /// `ESC [ M`: the button, the column and the row, each plus 32.
    OldMouse([u8; 3]),
    /// The text of a DCS, APC, OSC, PM or SOS.
    Text(&'a [u8]),
}

#[derive(Clone, Copy, PartialEq, Default)]
enum State {
    #[default]
    Idle,
    Escape,
    /// Some terminals send Alt with an arrow as ESC before the arrow's own sequence.
    TwoEscapes,
    Utf8 {
        alt: bool,
    },
    Csi,
    Ss3,
    /// After `ESC [ [`, a function key of the Linux console.
    ConsoleKey,
    OldMouse,
    Text,
    /// After an ESC within a text, which a backslash makes its end.
    TextEscape,
}

#[derive(Default)]
pub struct Grammar {
    state: State,
    /// What has come of the current sequence, without its introducer.
    body: Vec<u8>,
}

impl Grammar {
    pub fn is_idle(&self) -> bool {
        self.state == State::Idle
    }

    /// How many presses of Escape are waiting, if nothing more comes.
    pub fn lone_escapes(&self) -> usize {
        match self.state {
            State::Escape => 1,
            State::TwoEscapes => 2,
            _ => 0,
        }
    }

    pub fn push(&mut self, byte: u8, found: &mut dyn FnMut(Token)) {
        match (self.state, byte) {
            (State::Idle, ESC) => self.begin(State::Escape),
            (State::Idle, _) => self.character(byte, false, found),

            // Ctrl-C and Ctrl-D always get through.
            (_, 0x03 | 0x04) => self.abandon(byte, found),

            (State::Escape | State::TwoEscapes, b'[') => self.begin(State::Csi),
            (State::Escape | State::TwoEscapes, b'O') => self.begin(State::Ss3),
            (State::Escape, b'P' | b'_' | b']' | b'^' | b'X') => self.begin(State::Text),
            (State::Escape, ESC) => self.begin(State::TwoEscapes),
            (State::Escape, _) => self.character(byte, true, found),
            (State::TwoEscapes, _) => {
                found(Token::Char(ESC.into()));
                self.state = State::Escape;
                self.push(byte, found);
            }

            (State::Utf8 { alt }, 0x80..=0xbf) => {
                self.body.push(byte);
                match std::str::from_utf8(&self.body) {
                    Err(fault) if fault.error_len().is_none() => return,
                    Err(_) => {}
                    Ok(text) => text.chars().map(|c| typed(c, alt)).for_each(found),
                }
                self.state = State::Idle;
            }

            (State::Csi, b'[') if self.body.is_empty() => self.begin(State::ConsoleKey),
            (State::Csi, b'M') if self.body.is_empty() => self.begin(State::OldMouse),
            // rxvt ends a shifted key with `$`, which elsewhere comes before the final byte.
            (State::Csi, b'$') if self.body.iter().all(u8::is_ascii_digit) => {
                self.state = State::Idle;
            }
            (State::Csi, 0x20..=0x3f) | (State::Ss3, b'0'..=b'9' | b';') => self.keep(byte),
            (State::Csi, 0x40..=0x7e) => self.finish(|body| Token::Csi(body, byte), found),
            (State::Ss3, 0x20..=0x7e) => self.finish(|_| Token::Ss3(byte), found),
            (State::ConsoleKey, 0x20..=0x7e) => self.state = State::Idle,

            // A column past 223 is sent as a zero.
            (State::OldMouse, 0 | 0x20..) => match self.body[..] {
                [button, column] => self.finish(|_| Token::OldMouse([button, column, byte]), found),
                _ => self.keep(byte),
            },

            (State::Text, 0x07) | (State::TextEscape, b'\\') => {
                self.finish(|body| Token::Text(body), found)
            }
            (State::Text, ESC) => self.state = State::TextEscape,
            (State::Text, _) => self.keep(byte),
            (State::TextEscape, _) => {
                self.begin(State::Escape);
                self.push(byte, found);
            }

            _ => self.abandon(byte, found),
        }
    }

    fn character(&mut self, byte: u8, alt: bool, found: &mut dyn FnMut(Token)) {
        self.begin(State::Idle);
        match byte {
            0..0x80 => found(typed(byte.into(), alt)),
            0xc2..=0xf4 => (self.state, self.body) = (State::Utf8 { alt }, vec![byte]),
            _ => {}
        }
    }

    fn begin(&mut self, state: State) {
        self.state = state;
        self.body.clear();
    }

    fn keep(&mut self, byte: u8) {
        if self.body.len() <= LONGEST {
            self.body.push(byte);
        }
    }

    fn finish(&mut self, token: impl FnOnce(&[u8]) -> Token, found: &mut dyn FnMut(Token)) {
        self.state = State::Idle;
        if self.body.len() <= LONGEST {
            found(token(&self.body));
        }
    }

    /// Drops a sequence that `byte` cannot belong to, and starts afresh with that byte.
    fn abandon(&mut self, byte: u8, found: &mut dyn FnMut(Token)) {
        self.state = State::Idle;
        self.push(byte, found);
    }
}

fn typed(character: char, alt: bool) -> Token<'static> {
    if alt { Token::Alt(character) } else { Token::Char(character) }
}

/// The parameters of a sequence, if all are numbers.
pub fn numbers(parameters: &[u8]) -> Option<Vec<u16>> {
    let text = std::str::from_utf8(parameters).ok()?;
    text.split_terminator(';').map(|number| number.parse().ok()).collect()
}
