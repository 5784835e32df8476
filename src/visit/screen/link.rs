//! A way into the tavern as a screen shows it: the `ssh` line, the link, and the link's QR code.

use std::cell::OnceCell;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::layout::{below, rows_of};
use super::qr::Qr;
use crate::lobby::Link;
use crate::term::Canvas;
use crate::term::palette::CREAM;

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
        self.lines().map(|line| rows_of(line, width)).sum()
    }

    /// Leave nothing beside them if you can, so that each can be copied whole.
    pub fn draw_lines(&self, canvas: &mut Canvas, mut area: Rect) {
        for line in self.lines() {
            area = below(area, canvas.paragraph(area, line, Style::new().fg(CREAM).bold()));
        }
    }

    fn lines(&self) -> impl Iterator<Item = &String> {
        [&self.link.ssh].into_iter().chain(&self.link.url)
    }
}
