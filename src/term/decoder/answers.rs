//! The questions that a terminal is asked, and what it has answered so far.

use super::grammar::{Token, numbers};

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Answers {
    pub sixel: bool,
    pub kitty: bool,
    /// A cell's width and height in pixels.
    pub cell: Option<(u32, u32)>,
    /// The width and the height of the largest sixel picture that it draws whole.
    pub largest_sixel: Option<(u32, u32)>,
    /// It draws lines, blocks and other characters of ambiguous width two cells wide.
    pub wide_lines: bool,
    /// The last question has been answered.
    pub complete: bool,
}

impl Answers {
    /// Draws a line's character and asks where that left the cursor. It is on the second row,
    /// because on the first the answer would look like Shift-F3.
    pub const ASK_WIDTH: &str = "\x1b[2H─\x1b[6n";
    pub const ASK_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
    pub const ASK_SIZES: &str = "\x1b[16t\x1b[?2;1;0S";
    /// DA1, which goes last since every terminal answers it.
    pub const ASK_FEATURES: &str = "\x1b[c";

    pub(super) fn hear(&mut self, token: Token) {
        let (private, parameters, last) = match token {
            Token::Text(b"Gi=31;OK") => return self.kitty = true,
            Token::Csi([b'?', parameters @ ..], last) => (true, parameters, last),
            Token::Csi(parameters, last) => (false, parameters, last),
            _ => return,
        };
        match (private, numbers(parameters).unwrap_or_default().as_slice(), last) {
            (true, [class, features @ ..], b'c') => {
                // tmux is of class 1, and lists sixel even when the terminal around it has none.
                self.sixel = *class != 1 && features.contains(&4);
                self.complete = true;
            }
            (true, &[2, 0, width, height], b'S') => {
                self.largest_sixel = Some((width.into(), height.into()));
            }
            (false, &[6, height, width], b't') => self.cell = Some((width.into(), height.into())),
            (false, &[2, column], b'R') => self.wide_lines = column == 3,
            _ => {}
        }
    }
}
