//! The kitty graphics protocol, in which a terminal keeps a picture and shows it again when told.
//! Every command says `q=2`, so that the terminal does not answer it.

use std::collections::VecDeque;

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Rect;

use super::encoding::Format;

/// The pictures that a terminal is asked to keep, besides those on its screen.
const KEPT: usize = 48;
/// The most bytes whose base64 fits in one command.
const CHUNK: usize = 3072;

/// The pictures that one terminal keeps, the longest unused first.
#[derive(Default)]
pub struct Kitty {
    images: VecDeque<Image>,
    last_id: u32,
}

struct Image {
    format: Format,
    id: u32,
    placements: usize,
}

impl Kitty {
    /// Shows a picture at the cursor, which stays where it is. `png` is sent only the first time.
    pub fn place(&mut self, format: &Format, png: &[u8], area: Rect, out: &mut Vec<u8>) {
        let Rect { width, height, .. } = area;
        let how = format!("p={},c={width},r={height},C=1,q=2", placement_id(area));
        let known = self.images.iter().position(|image| image.format == *format);
        let image = match known.and_then(|index| self.images.remove(index)) {
            Some(image) => {
                command(&format!("a=p,i={},{how}", image.id), out);
                image
            }
            None => {
                self.last_id = self.last_id.wrapping_add(1).max(1);
                transmit(format!("a=T,f=100,i={},{how}", self.last_id), png, out);
                Image { format: format.clone(), id: self.last_id, placements: 0 }
            }
        };
        self.images.push_back(Image { placements: image.placements + 1, ..image });
    }

    pub fn keeps(&self, format: &Format) -> bool {
        self.images.iter().any(|image| image.format == *format)
    }

    pub fn remove(&mut self, format: &Format, area: Rect, out: &mut Vec<u8>) {
        if let Some(image) = self.images.iter_mut().find(|image| image.format == *format) {
            image.placements -= 1;
            command(&format!("a=d,d=i,i={},p={},q=2", image.id, placement_id(area)), out);
        }
        let unused = |image: &Image| image.placements == 0;
        if self.images.iter().filter(|image| unused(image)).count() > KEPT {
            let oldest = self.images.iter().position(unused);
            oldest.and_then(|index| self.images.remove(index)).inspect(|image| free(image, out));
        }
    }

    /// Takes every picture off the screen and out of the terminal's memory.
    pub fn clear(&mut self, out: &mut Vec<u8>) {
        self.images.drain(..).for_each(|image| free(&image, out));
    }
}

/// No two pictures on a screen have the same corner.
fn placement_id(area: Rect) -> u32 {
    (u32::from(area.y) << 16 | u32::from(area.x)) + 1
}

fn transmit(mut keys: String, png: &[u8], out: &mut Vec<u8>) {
    let mut chunks = png.chunks(CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        let more = u8::from(chunks.peek().is_some());
        command(&format!("{keys},m={more};{}", BASE64_STANDARD.encode(chunk)), out);
        keys = "q=2".into();
    }
}

fn free(image: &Image, out: &mut Vec<u8>) {
    command(&format!("a=d,d=I,i={},q=2", image.id), out);
}

fn command(text: &str, out: &mut Vec<u8>) {
    out.extend(["\x1b_G", text, "\x1b\\"].concat().as_bytes());
}
