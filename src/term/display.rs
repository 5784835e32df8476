//! One visitor's terminal as a place to draw: its modes, and all the bytes that it is sent.

use ratatui::layout::Rect;

use super::decoder::Answers;
use super::encoder::Encoder;
use super::frame::Frame;
use super::pace::Room;
use super::picture::Painter;
use super::terminal::{Abilities, Terminal};

/// The alternate screen, no cursor, pastes in brackets, and no wrapping at the right edge.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l";
const LEAVE: &[u8] = b"\x1b[0m\x1b[2J\x1b[H\x1b[?2004l\x1b[?25h\x1b[?1049l\x1b[?7h";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";
/// Off, and on.
const MOUSE: [&[u8]; 2] = [b"\x1b[?1006l\x1b[?1000l", b"\x1b[?1000h\x1b[?1006h"];
const CURSOR: [&[u8]; 2] = [b"\x1b[?25l", b"\x1b[?25h"];

pub struct Display {
    encoder: Encoder,
    painter: Painter,
    /// What to ask before the screen is next cleared.
    questions: String,
    /// The size and the abilities of the last frame. `None` when the next must be drawn whole.
    last: Option<(Rect, Abilities)>,
    /// It has been asked how wide it draws a line. That takes a character beyond ASCII.
    measured: bool,
    entered: bool,
    mouse: bool,
    cursor: bool,
}

impl Display {
    pub fn new(terminal: &Terminal) -> Self {
        Self {
            encoder: Encoder::for_terminal(&terminal.kind),
            painter: Painter::default(),
            questions: terminal.questions(),
            last: None,
            measured: false,
            entered: false,
            mouse: false,
            cursor: false,
        }
    }

    /// Appends the bytes that turn the last frame into this one: none if they are the same.
    pub fn draw(&mut self, mut frame: Frame, abilities: Abilities, room: Room, out: &mut Vec<u8>) {
        if !std::mem::replace(&mut self.entered, true) {
            out.extend(ENTER);
        }
        let area = frame.drawing.area();
        match self.last.replace((area, abilities)) {
            Some((was, last)) if was == area && can_follow(last, abilities) => {}
            _ => self.clear(abilities, out),
        }
        let how = (abilities.mode, abilities.graphics);
        self.painter.frame(&mut frame, how, room, &mut self.encoder, out);
        // An input method shows what is being composed wherever the terminal's cursor is.
        if let Some(field) = &frame.field {
            self.encoder.move_to(field.caret, out);
        }
        switch(&mut self.cursor, frame.field.is_some(), CURSOR, out);
    }

    pub fn set_mouse(&mut self, on: bool, out: &mut Vec<u8>) {
        switch(&mut self.mouse, on, MOUSE, out);
    }

    /// Makes the next frame start from a cleared screen.
    pub fn repaint(&mut self) {
        self.last = None;
    }

    /// The same, for a window that has changed. Its font may have changed with it.
    pub fn resized(&mut self) {
        if self.last.take().is_some_and(|(_, abilities)| abilities.graphics.is_some()) {
            self.questions = Answers::ASK_SIZES.into();
        }
    }

    /// Whether a picture of the last frame is still being encoded, or waits for room on the line.
    pub fn awaits_pictures(&self) -> bool {
        self.painter.is_waiting()
    }

    /// Whether one of those could be sent, so that the frame should be drawn again.
    pub fn has_new_pictures(&self) -> bool {
        self.painter.has_news()
    }

    /// Leaves the terminal as it was found, and prints lines on its normal screen, where they stay.
    /// The next frame, if there is one, goes back to the alternate screen.
    pub fn leave(&mut self, text: &str, out: &mut Vec<u8>) {
        self.painter.clear(out);
        self.set_mouse(false, out);
        if std::mem::take(&mut self.entered) {
            out.extend(LEAVE);
        }
        (self.last, self.cursor) = (None, false);
        out.extend(text.replace('\n', "\r\n").as_bytes());
        out.extend(b"\r\n");
    }

    fn clear(&mut self, abilities: Abilities, out: &mut Vec<u8>) {
        self.painter.clear(out);
        if !abilities.mode.ascii && !std::mem::replace(&mut self.measured, true) {
            out.extend(Answers::ASK_WIDTH.as_bytes());
        }
        out.extend(std::mem::take(&mut self.questions).as_bytes());
        out.extend(CLEAR);
        self.encoder.allow(abilities.letters);
        self.encoder.forget();
    }
}

/// Whether a frame can be drawn over the last. Once a cell's size has changed it cannot, because
/// the last one's pictures may have spilled over their cells.
fn can_follow(last: Abilities, next: Abilities) -> bool {
    let same_cell = last.graphics.zip(next.graphics).is_none_or(|(a, b)| a.cell == b.cell);
    (last.mode, last.letters) == (next.mode, next.letters) && same_cell
}

fn switch(is_on: &mut bool, wanted: bool, sequences: [&[u8]; 2], out: &mut Vec<u8>) {
    if std::mem::replace(is_on, wanted) != wanted {
        out.extend(sequences[usize::from(wanted)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::picture::{Graphics, Protocol};
    use crate::term::{Canvas, Field, palette};

    const SCREEN: Rect = Rect::new(0, 0, 20, 8);
    const PLACE: Rect = Rect::new(2, 1, 4, 2);
    const DISC: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
        <circle cx="4" cy="4" r="3" fill="gold"/></svg>"#;

    struct Viewer(Display, Abilities);

    impl Viewer {
        fn new(protocol: Protocol) -> Self {
            let graphics =
                Some(Graphics { protocol, cell: (10, 20), largest_sixel: None, is_chosen: false });
            Self(Display::new(&Terminal::default()), Abilities { graphics, ..Abilities::default() })
        }

        /// All that is sent for a frame, until no picture is awaited.
        fn sent(&mut self, draw: impl Fn(&mut Canvas)) -> String {
            let mut out = Vec::new();
            loop {
                let mut canvas = Canvas::new(SCREEN, self.1.mode);
                canvas.fill(SCREEN, palette::NIGHT);
                draw(&mut canvas);
                self.0.draw(canvas.finish(), self.1, Room::ENDLESS, &mut out);
                if !self.0.awaits_pictures() {
                    return String::from_utf8(out).unwrap();
                }
                std::thread::yield_now();
            }
        }
    }

    #[test]
    fn a_picture_on_the_last_row_is_drawn_in_cells_since_sixel_would_scroll() {
        let has_sixel = |y| {
            let draw = |canvas: &mut Canvas| canvas.picture(Rect { y, ..PLACE }, DISC);
            Viewer::new(Protocol::Sixel).sent(draw).contains("\x1bP")
        };
        assert_eq!([5, 6, 7].map(has_sixel), [true, false, false]);
    }

    #[test]
    fn a_picture_that_cannot_be_encoded_is_left_to_its_cells() {
        let sent = Viewer::new(Protocol::Sixel).sent(|canvas| {
            canvas.picture_or(PLACE, "<svg", |canvas| _ = canvas.left(PLACE, "die"));
        });
        assert!(sent.contains("die") && !sent.contains("\x1bP"));
    }

    #[test]
    fn kitty_is_sent_a_picture_once_however_often_it_comes_and_goes() {
        let mut viewer = Viewer::new(Protocol::Kitty);
        let disc = |canvas: &mut Canvas| canvas.picture(PLACE, DISC);
        assert!(viewer.sent(disc).contains("a=T"));
        assert_eq!(viewer.sent(disc), "");
        assert!(viewer.sent(|_| ()).contains("a=d,d=i"));
        let again = viewer.sent(disc);
        assert!(again.contains("a=p") && !again.contains("a=T"));
    }

    /// Each frame that is sent for some discs and a word, on a line with room for `most` bytes.
    fn paced(abilities: Abilities, most: usize, discs: &[Rect]) -> Vec<String> {
        let (mut display, mut frames) = (Display::new(&Terminal::default()), Vec::new());
        while frames.is_empty() || display.awaits_pictures() {
            let (mut canvas, mut out) = (Canvas::new(SCREEN, abilities.mode), Vec::new());
            canvas.fill(SCREEN, palette::NIGHT);
            discs.iter().for_each(|area| canvas.picture(*area, DISC));
            canvas.put(0, 7, "word");
            display.draw(canvas.finish(), abilities, Room { now: most, most }, &mut out);
            frames.extend(String::from_utf8(out).ok().filter(|frame| !frame.is_empty()));
        }
        frames
    }

    #[test]
    fn on_a_slow_line_text_goes_first_and_a_picture_in_cells_follows_by_rows() {
        let [slow, fast] = [200, usize::MAX]
            .map(|most| paced(Abilities::default(), most, &[Rect::new(0, 0, 12, 6)]));
        assert!(slow[0].contains("word"));
        assert_eq!((slow.len(), fast.len()), (6, 1));
        let [slow, fast] = [slow, fast].map(|frames| {
            let mut terminal = vt100::Parser::new(8.try_into().unwrap(), 20.try_into().unwrap(), 0);
            terminal.process(frames.concat().as_bytes());
            terminal.screen().contents()
        });
        assert_eq!(slow, fast);
    }

    #[test]
    fn real_pictures_go_one_at_a_time_and_one_that_would_hold_up_the_line_only_if_asked_for() {
        let Viewer(_, mut abilities) = Viewer::new(Protocol::Sixel);
        let discs = [PLACE, Rect { x: 9, ..PLACE }];
        let sixels = |abilities, most| -> Vec<usize> {
            let frames = paced(abilities, most, &discs).into_iter();
            frames.map(|frame| frame.matches("\x1bP").count()).filter(|&count| count > 0).collect()
        };
        assert_eq!(sixels(abilities, usize::MAX).iter().sum::<usize>(), 2);
        assert_eq!(sixels(abilities, 100), [0; 0]);
        abilities.graphics.as_mut().unwrap().is_chosen = true;
        assert_eq!(sixels(abilities, 100), [1, 1]);
    }

    #[test]
    fn the_cursor_is_at_the_caret_while_a_field_is_open_and_hidden_otherwise() {
        let mut viewer = Viewer::new(Protocol::Kitty);
        let mut terminal = vt100::Parser::new(8.try_into().unwrap(), 20.try_into().unwrap(), 0);
        let field = Field::new("日本".into(), 9);
        terminal
            .process(viewer.sent(|canvas| field.draw(canvas, Rect::new(3, 6, 9, 1))).as_bytes());
        assert_eq!(terminal.screen().cursor_position(), (6, 7));
        assert!(!terminal.screen().hide_cursor());
        terminal.process(viewer.sent(|_| ()).as_bytes());
        assert!(terminal.screen().hide_cursor());
    }
}
