//! A terminal that draws pictures. It takes them out of what it is sent and decodes them, and gives
//! the rest to an emulator of text.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::harness::*;

/// A cell's width and height in pixels.
pub const CELL: (u16, u16) = (10, 20);
/// A sixel picture is part of its cells, and goes when they are written. So each of them is given
/// a character of private use, counted from this one, that says which picture it shows.
const MARK: u32 = 0xe000;

#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
}

/// An image on the screen, at a row and a column.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub at: (u16, u16),
    pub image: Image,
}

pub struct Graphical {
    pub client: Client,
    pub text: vt100::Parser,
    /// How many images have been sent in full.
    pub received: usize,
    read: usize,
    sixels: Vec<Shown>,
    /// kitty's images by their id, its placements by both ids, and an image that is on its way.
    pub kept: HashMap<String, Image>,
    placed: HashMap<(String, String), Shown>,
    coming: Option<(HashMap<String, String>, Vec<u8>)>,
}

impl Graphical {
    pub fn new(tavern: &Tavern, (columns, rows): (u16, u16), command: &str) -> Self {
        let client = Connection::to(tavern.address).log_in(&Who::keyed("ada")).channel().unwrap();
        let [across, down, width, height] =
            [columns, rows, columns * CELL.0, rows * CELL.1].map(u32::from);
        block_on(client.channel.request_pty(false, "xterm", across, down, width, height, &[]))
            .unwrap();
        let text = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        let (sixels, kept, placed) = Default::default();
        let client = client.start(command, None);
        Self { client, text, received: 0, read: 0, sixels, kept, placed, coming: None }
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.text.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        let [across, down, width, height] =
            [columns, rows, columns * CELL.0, rows * CELL.1].map(u32::from);
        block_on(self.client.channel.window_change(across, down, width, height)).unwrap();
    }

    #[track_caller]
    pub fn until(&mut self, wanted: impl Fn(&Self) -> bool) -> &mut Self {
        while !wanted(self) {
            assert!(self.receive(), "the session closed");
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(|terminal| terminal.shows(text))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.text.screen().contents().contains(text)
    }

    /// The pictures in sight, row by row. `None` if one is partly gone, or lies over text.
    pub fn pictures(&self) -> Option<Vec<Shown>> {
        let mut all = Vec::new();
        let contents = self.text.screen().contents();
        for (index, shown) in self.sixels.iter().enumerate() {
            match contents.matches(mark(index)).count() {
                0 => {}
                left if left == shown.cells().count() => all.push(shown.clone()),
                _ => return None,
            }
        }
        for shown in self.placed.values() {
            let cell = |(row, column)| self.text.screen().cell(row, column);
            shown
                .cells()
                .all(|at| cell(at).is_some_and(|it| it.contents().trim().is_empty()))
                .then_some(())?;
            all.push(shown.clone());
        }
        all.sort_by_key(|shown| shown.at);
        Some(all)
    }

    pub fn receive(&mut self) -> bool {
        let open = self.client.receive();
        let new = self.client.output[self.read..].to_vec();
        let mut rest = new.as_slice();
        while let Some(start) = rest.windows(2).position(|two| matches!(two, b"\x1bP" | b"\x1b_")) {
            self.text.process(&rest[..start]);
            rest = &rest[start..];
            let Some(end) = rest.windows(2).position(|two| two == b"\x1b\\") else { break };
            match rest[1] {
                b'P' => self.sixel(&rest[..end + 2]),
                _ => self.kitty(std::str::from_utf8(&rest[3..end]).unwrap()),
            }
            rest = &rest[end + 2..];
        }
        if !matches!(rest, [0x1b, b'P' | b'_', ..]) {
            let whole = rest.len() - usize::from(rest.ends_with(b"\x1b"));
            self.text.process(&rest[..whole]);
            rest = &rest[whole..];
        }
        self.read += new.len() - rest.len();
        open
    }

    fn sixel(&mut self, sequence: &[u8]) {
        let decoded = icy_sixel::SixelImage::decode(sequence).unwrap();
        let image = Image { width: decoded.width, height: decoded.height, rgba: decoded.pixels };
        let shown = Shown { at: self.text.screen().cursor_position(), image };
        let rows = u16::from(self.text.screen().size().0);
        for (row, column) in shown.cells() {
            assert!(row + 1 < rows, "a picture on the last row scrolls the screen");
            let marked = format!("\x1b[{};{}H{}", row + 1, column + 1, mark(self.sixels.len()));
            self.text.process(marked.as_bytes());
        }
        self.sixels.push(shown);
        self.received += 1;
    }

    fn kitty(&mut self, command: &str) {
        let (keys, payload) = command.split_once(';').unwrap_or((command, ""));
        let keys = keys.split(',').map(|pair| pair.split_once('=').unwrap());
        let keys = HashMap::from_iter(keys.map(|(key, value)| (key.to_owned(), value.to_owned())));
        let has_more = keys.get("m").is_some_and(|more: &String| more == "1");
        let (keys, mut data) = self.coming.take().unwrap_or((keys, Vec::new()));
        assert!(payload.len() <= 4096);
        data.extend(BASE64_STANDARD.decode(payload).unwrap());
        if has_more {
            return self.coming = Some((keys, data));
        }
        let id = keys["i"].clone();
        match (keys["a"].as_str(), keys.get("d").map(String::as_str)) {
            ("q", _) => {}
            ("d", Some("i")) => drop(self.placed.remove(&(id, keys["p"].clone())).unwrap()),
            ("d", Some("I")) => {
                self.placed.retain(|(image, _), _| *image != id);
                self.kept.remove(&id);
            }
            (action @ ("T" | "p"), _) => {
                if action == "T" {
                    self.kept.insert(id.clone(), png(&data));
                    self.received += 1;
                }
                assert_eq!(keys["C"], "1", "a picture that moves the cursor can scroll the screen");
                let (at, image) = (self.text.screen().cursor_position(), self.kept[&id].clone());
                self.placed.insert((id, keys["p"].clone()), Shown { at, image });
            }
            _ => panic!("an unknown command: {keys:?}"),
        }
    }
}

impl Drop for Graphical {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The screen:\n{}", self.text.screen().contents());
        }
    }
}

impl Shown {
    fn cells(&self) -> impl Iterator<Item = (u16, u16)> {
        let (top, left) = self.at;
        let rows = (self.image.height as u16).div_ceil(CELL.1);
        let columns = (self.image.width as u16).div_ceil(CELL.0);
        (top..top + rows)
            .flat_map(move |row| (left..left + columns).map(move |column| (row, column)))
    }
}

fn mark(index: usize) -> char {
    char::from_u32(MARK + index as u32).unwrap()
}

fn png(bytes: &[u8]) -> Image {
    let image = image::load_from_memory(bytes).unwrap().into_rgba8();
    Image { width: image.width() as usize, height: image.height() as usize, rgba: image.into_raw() }
}
