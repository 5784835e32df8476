//! A way into the tavern as a screen shows it: the `ssh` line, the link, and the link's QR code.

use std::cell::OnceCell;

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::qr::Qr;
use crate::lobby::Link;
use crate::term::palette::CREAM;
use crate::term::{Canvas, text};

pub struct ShownLink {
    link: Link,
    /// Made when it is first shown, since most tables never show theirs.
    qr: OnceCell<Option<Qr>>,
}

impl ShownLink {
    pub fn new(link: Link) -> Self {
        Self { link, qr: OnceCell::new() }
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    /// `None` with the web door shut.
    pub fn qr(&self) -> Option<&Qr> {
        self.qr.get_or_init(|| Qr::new(self.link.url.as_ref()?)).as_ref()
    }

    /// The rows that [`ShownLink::draw_lines`] takes.
    pub fn rows(&self, width: u16) -> u16 {
        self.lines(width).count() as u16
    }

    /// Leave nothing beside them if you can, so that each can be copied whole.
    pub fn draw_lines(&self, canvas: &mut Canvas, area: Rect) {
        for (row, line) in area.rows().zip(self.lines(area.width)) {
            canvas.left(row, line.fg(CREAM).bold());
        }
    }

    fn lines(&self, width: u16) -> impl Iterator<Item = &str> {
        [&self.link.ssh].into_iter().chain(&self.link.url).flat_map(move |it| broken(it, width))
    }
}

/// An address in rows of at most `width`, broken after an `@` or a `/` where that can be done.
pub fn broken(mut address: &str, width: u16) -> Vec<&str> {
    let mut rows = Vec::new();
    while !address.is_empty() {
        let fits = text::prefix(address, width.max(2));
        let joint = fits.rfind(['@', '/']).filter(|&at| at > "https://".len() && fits != address);
        let (row, rest) = address.split_at(joint.map_or(fits.len(), |at| at + 1));
        rows.push(row);
        address = rest;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_broken_at_its_joints_and_loses_nothing() {
        assert_eq!(broken("ssh amber-fox@inn -p 2222", 20), ["ssh amber-fox@", "inn -p 2222"]);
        assert_eq!(broken("https://inn.org/amber-fox", 20), ["https://inn.org/", "amber-fox"]);
        assert_eq!(broken("https://inn.example.org/a", 20), ["https://inn.example.", "org/a"]);
        assert_eq!(broken("https://inn.org/amber-fox", 25).len(), 1);
    }
}
