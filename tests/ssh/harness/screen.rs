//! A client with a terminal, read through an emulator.

use super::{Client, block_on};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const ENTER: &str = "\r";
pub const ESC: &str = "\x1b";

pub struct Screen {
    pub client: Client,
    pub terminal: vt100::Parser,
    shown: usize,
}

impl Screen {
    pub fn new(client: Client, (columns, rows): (u16, u16)) -> Self {
        let terminal = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        Self { client, terminal, shown: 0 }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.client.send(keys);
        self
    }

    /// Types a command after `/`.
    pub fn command(&mut self, words: &str) -> &mut Self {
        self.press(&format!("/{words}\r"))
    }

    pub fn with_mouse(&mut self) -> &mut Self {
        self.command("display mouse");
        while self.terminal.screen().mouse_protocol_mode() == vt100::MouseProtocolMode::None {
            assert!(self.next_frame() > 0, "the session closed");
        }
        self
    }

    /// Waits for `text`, and clicks where it first stands. Each character must take one column.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let sketch = self.see(text).sketch();
        let mut rows = sketch.lines().enumerate();
        let (y, before) = rows.find_map(|(y, row)| Some((y, row.split_once(text)?.0))).unwrap();
        self.press(&format!("\x1b[<0;{};{}M", before.chars().count() + 1, y + 1))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        let _ = block_on(self.client.channel.window_change(columns.into(), rows.into(), 0, 0));
        self
    }

    /// Without the blanks that end a row, which the emulator keeps if written and not if erased.
    pub fn text(&self) -> String {
        let contents = self.terminal.screen().contents();
        Vec::from_iter(contents.lines().map(str::trim_end)).join("\n")
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(|shown| shown.contains(text))
    }

    #[track_caller]
    pub fn until(&mut self, wanted: impl Fn(&str) -> bool) -> &mut Self {
        while !wanted(&self.text()) {
            assert!(self.next_frame() > 0, "the session closed");
        }
        self
    }

    /// Waits for the next packet, and returns its size.
    #[track_caller]
    pub fn next_frame(&mut self) -> usize {
        self.client.receive();
        let new = &self.client.output[self.shown..];
        self.terminal.process(new);
        self.shown += new.len();
        new.len()
    }

    /// Reads to the end, and returns the exit status.
    pub fn closed(&mut self) -> Option<u32> {
        let status = self.client.exit_status();
        self.terminal.process(&self.client.output[self.shown..]);
        self.shown = self.client.output.len();
        status
    }

    /// Whether the terminal is as a shell would want it.
    pub fn is_restored(&self) -> bool {
        let screen = self.terminal.screen();
        let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        let coloured = screen.bgcolor() != vt100::Color::Default;
        !(screen.alternate_screen()
            || screen.hide_cursor()
            || screen.bracketed_paste()
            || mouse
            || coloured)
    }

    /// The text, with every block of a picture as `#`, for a snapshot.
    pub fn sketch(&self) -> String {
        let rows = self.terminal.screen().rows(0, self.terminal.screen().size().1.into());
        let rows =
            rows.map(|row| row.replace(|c| ('▀'..='▟').contains(&c), "#").trim_end().to_owned());
        Vec::from_iter(rows).join("\n")
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The screen:\n{}", self.sketch());
        }
    }
}
