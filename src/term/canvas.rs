//! Drawing that cannot go wrong: whatever falls outside the frame is left out.

use std::any::Any;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::bindings::{Binding, Bindings};
use super::colour::{Colours, DisplayMode};
use super::frame::{Frame, OpenField, Placement};
use super::key::Key;
use super::picture::{Album, Blocks, Picture};
use super::target::{AnyAction, FirstTap, Shape, Target};
use super::{palette, text};
use crate::engine::sentence;

/// A frame being drawn. Any ratatui widget goes through [`Canvas::widget`]; the rest is shorthand.
///
/// Whatever is drawn over a picture hides that part of it. [`Canvas::fill`] and [`Canvas::fade`]
/// also take away the targets beneath, so draw a thing first and declare its target afterwards.
pub struct Canvas<'a> {
    frame: Frame<'a>,
    pub mode: DisplayMode,
    /// The photographs of the game that is being drawn.
    pub album: Album,
    /// Whether the cells under a picture are drawn too, for a door that may not show it.
    fallback: bool,
}

/// A box of at most this size in the middle of `area`.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, mode: DisplayMode) -> Self {
        let frame = Frame { cells: buffer, pictures: Vec::new(), targets: Vec::new(), field: None };
        Self { frame, mode, album: Album::default(), fallback: true }
    }

    /// For a door that shows every picture itself. The cells under a picture stay bare.
    pub fn without_fallback(self) -> Self {
        Self { fallback: false, ..self }
    }

    pub fn finish(self) -> Frame<'a> {
        self.frame
    }

    pub fn area(&self) -> Rect {
        self.frame.cells.area
    }

    /// Whether pictures can be made out. If not, a caption must do their work.
    pub fn has_colour(&self) -> bool {
        self.mode.colours != Colours::None
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        self.frame.hide_pictures(area);
        widget.render(area.intersection(self.area()), self.frame.cells);
    }

    /// Wipes `area` to a plain ground.
    pub fn fill(&mut self, area: Rect, ground: Color) {
        self.frame.hide_pictures(area);
        self.frame.hide_targets(area);
        self.wipe(area, ground);
    }

    /// Greys out the text in `area`, so that what is drawn over it stands out. Pictures stay.
    pub fn fade(&mut self, area: Rect) {
        self.frame.hide_targets(area);
        self.each(area, |cell| {
            if !cell.symbol().starts_with(|c| c == ' ' || ('▀'..='▟').contains(&c)) {
                cell.set_fg(palette::FAINT);
            }
        });
    }

    /// Writes from a column and a row, over the ground that is there. Returns the column after it.
    pub fn put<'l>(&mut self, x: u16, y: u16, line: impl Into<Line<'l>>) -> u16 {
        self.left(Rect::new(x, y, self.area().right().saturating_sub(x), 1), line)
    }

    /// Writes on the first row of `area`, cut to its width. Returns the column after it.
    pub fn left<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) -> u16 {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area.x;
        }
        let (line, mut x) = (line.into(), area.x);
        for span in &line {
            let (style, room) = (line.style.patch(span.style), area.right() - x);
            if text::is_plain(&span.content) {
                let cells = self.cells(x, area.y, room);
                for (cell, letter) in cells.iter_mut().zip(span.content.bytes()) {
                    cell.set_char(letter.into()).set_style(style);
                    x += 1;
                }
            } else {
                x = self.frame.cells.set_stringn(x, area.y, &span.content, room.into(), style).0;
            }
        }
        self.frame.hide_pictures(Rect::new(area.x, area.y, x - area.x, 1));
        x
    }

    pub fn centre<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let line = line.into();
        let spare = area.width.saturating_sub(line.width() as u16);
        self.left(Rect { x: area.x + spare / 2, width: area.width - spare, ..area }, line);
    }

    pub fn right<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let line = line.into();
        let spare = area.width.saturating_sub(line.width() as u16);
        self.left(Rect { x: area.x + spare, width: area.width - spare, ..area }, line);
    }

    /// Wraps `words` into `area`. Returns the rows used.
    pub fn paragraph(&mut self, area: Rect, words: &str, style: impl Into<Style>) -> u16 {
        let (style, lines) = (style.into(), text::wrap(words, area.width));
        for (row, line) in area.rows().zip(&lines) {
            self.left(row, Line::styled(*line, style));
        }
        area.height.min(lines.len() as u16)
    }

    /// Repeats `symbol` over `area`, keeping the ground.
    pub fn repeat(&mut self, area: Rect, symbol: char, ink: Color) {
        self.frame.hide_pictures(area);
        self.each(area, |cell| _ = cell.set_char(symbol).set_fg(ink));
    }

    /// Stretches an SVG over `area`. A square takes twice as many columns as rows. Where real
    /// pictures cannot be shown, it is fitted to block characters.
    pub fn picture(&mut self, area: Rect, svg: &str) {
        self.show(area, Picture::of(svg));
    }

    pub(super) fn show(&mut self, area: Rect, picture: Picture) {
        let ground = self.ground(area);
        self.place(area, picture.clone(), |canvas| {
            let blocks = Blocks::of(&picture, area.as_size(), ground, canvas.mode.colours);
            for (position, &(symbol, ink, ground)) in area.positions().zip(&*blocks.0) {
                if let Some(cell) = canvas.frame.cells.cell_mut(position) {
                    cell.reset();
                    cell.set_char(symbol).set_fg(ink).set_bg(ground);
                }
            }
        });
    }

    /// Like [`Canvas::picture`], but where real pictures cannot be shown, `cells` draws within
    /// `area`: for a die or a playing card, whose marks must be read at any size.
    pub fn picture_or(&mut self, area: Rect, svg: &str, cells: impl FnOnce(&mut Self)) {
        self.place(area, Picture::of(svg), cells);
    }

    fn place(&mut self, area: Rect, picture: Picture, cells: impl FnOnce(&mut Self)) {
        let (ground, in_sight) = (self.ground(area), area.intersection(self.area()));
        if in_sight.is_empty() {
            return;
        }
        self.frame.hide_pictures(area);
        // A picture that the edge of the frame cuts is left to its cells.
        if self.fallback || in_sight != area {
            cells(self);
        } else {
            self.wipe(area, ground);
        }
        if in_sight == area {
            self.frame.pictures.push(Placement { picture, area, ground, hidden: Vec::new() });
        }
    }

    /// Pixel art, two pixels a cell: each string is a row of pixels, and `inks` gives the colour of
    /// each letter. Any other letter lets the ground through.
    pub fn sprite(&mut self, x: u16, y: u16, rows: &[&str], inks: &[(char, Color)]) {
        let ink = |row: Option<&&str>, column: usize| {
            let letter = row?.chars().nth(column)?;
            inks.iter().find(|(key, _)| *key == letter).map(|(_, colour)| *colour)
        };
        for (down, pair) in (y..).zip(rows.chunks(2)) {
            for column in 0..pair.iter().map(|row| row.len()).max().unwrap_or(0) {
                let Some(cell) = self.frame.cells.cell_mut((x + column as u16, down)) else {
                    continue;
                };
                match (ink(pair.first(), column), ink(pair.get(1), column)) {
                    (None, None) => continue,
                    (Some(top), None) => cell.set_char('▀').set_fg(top),
                    (None, Some(bottom)) => cell.set_char('▄').set_fg(bottom),
                    (Some(top), Some(bottom)) if top == bottom => cell.set_char(' ').set_bg(top),
                    (Some(top), Some(bottom)) => cell.set_char('▄').set_fg(bottom).set_bg(top),
                };
                self.frame.hide_pictures(Rect::new(x + column as u16, down, 1, 1));
            }
        }
    }

    /// A tap on `area` does `action`. A game gives its own [`Screen::Action`](super::Screen).
    pub fn target(&mut self, area: Rect, label: impl Into<String>, action: impl Any + Send + Sync) {
        self.declare(area, label.into(), FirstTap::Acts, AnyAction::new(action));
    }

    /// For a move that cannot be taken back: a tap on `area` does `choose`, which must show what
    /// has been chosen, and a second does `confirm`. The label must be the only one of its kind on
    /// the screen, and stay the same between the two.
    pub fn choice<A: Any + Send + Sync>(
        &mut self,
        area: Rect,
        label: impl Into<String>,
        choose: A,
        confirm: A,
    ) {
        let first_tap = FirstTap::Chooses(Some(AnyAction::new(choose)));
        self.declare(area, label.into(), first_tap, AnyAction::new(confirm));
    }

    /// Makes a tap on `area` do what the binding's button does: for the hint bar.
    pub fn shortcut<A: Any + Clone + Send + Sync>(&mut self, area: Rect, binding: &Binding<A>) {
        let label = binding.button.as_ref().unwrap_or(&binding.does);
        self.bind(Shape::Area(area), label, binding);
    }

    /// Declares the buttons of these bindings. That of Enter is the main one.
    pub fn buttons<A: Any + Clone + Send + Sync>(&mut self, bindings: &Bindings<A>) {
        for binding in &bindings.0 {
            let main = matches!(binding.keys.first(), Some((Key::Enter, _)));
            if let Some(label) = &binding.button {
                self.bind(Shape::Button { main }, label, binding);
            }
        }
    }

    pub(super) fn open_field(&mut self, field: OpenField) {
        self.frame.field = Some(field);
    }

    fn bind<A: Any + Clone + Send + Sync>(&mut self, shape: Shape, label: &str, to: &Binding<A>) {
        let Some((_, action)) = to.keys.first() else { return };
        let first_tap = if to.twice { FirstTap::Chooses(None) } else { FirstTap::Acts };
        let action = AnyAction::new(action.clone());
        self.frame.targets.push(Target::new(shape, sentence(label), first_tap, action));
    }

    fn declare(&mut self, area: Rect, label: String, first_tap: FirstTap, action: AnyAction) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            self.frame.targets.push(Target::new(Shape::Area(area), label, first_tap, action));
        }
    }

    fn ground(&self, area: Rect) -> Color {
        let corner = self.frame.cells.cell(area.as_position());
        corner.map(|cell| cell.bg).filter(|&bg| bg != Color::Reset).unwrap_or(palette::NIGHT)
    }

    fn wipe(&mut self, area: Rect, ground: Color) {
        self.each(area, |cell| {
            *cell = Cell::EMPTY;
            cell.set_fg(palette::TEXT).set_bg(ground);
        });
    }

    fn each(&mut self, area: Rect, mut change: impl FnMut(&mut Cell)) {
        for row in area.intersection(self.area()).rows() {
            self.cells(row.x, row.y, row.width).iter_mut().for_each(&mut change);
        }
    }

    /// A stretch of a row, which must lie within the frame unless it is empty.
    fn cells(&mut self, x: u16, y: u16, count: u16) -> &mut [Cell] {
        if count == 0 {
            return &mut [];
        }
        let first = self.frame.cells.index_of(x, y);
        &mut self.frame.cells.content[first..][..count.into()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Rect = Rect::new(0, 0, 20, 10);
    const CARD: Rect = Rect::new(2, 2, 8, 4);

    /// The parts of a card's picture that are hidden, and its target, after `cover` is drawn.
    fn card_under(cover: impl FnOnce(&mut Canvas)) -> (Option<Vec<Rect>>, Option<Rect>) {
        let mut buffer = Buffer::empty(SCREEN);
        let mut canvas = Canvas::new(&mut buffer, DisplayMode::default());
        canvas.picture_or(CARD, "<svg/>", |canvas| _ = canvas.left(CARD, "Q"));
        canvas.target(CARD, "Queen", ());
        cover(&mut canvas);
        let Frame { mut pictures, targets, .. } = canvas.finish();
        (pictures.pop().map(|it| it.hidden), targets.first().and_then(Target::area))
    }

    #[test]
    fn what_is_drawn_over_a_picture_hides_it_and_its_target() {
        assert_eq!(card_under(|_| ()), (Some(vec![]), Some(CARD)));
        assert_eq!(card_under(|canvas| canvas.fill(SCREEN, palette::PANEL)), (None, None));
        assert_eq!(card_under(|canvas| canvas.fade(SCREEN)), (Some(vec![]), None));
        assert_eq!(
            card_under(|canvas| canvas.fill(Rect::new(0, 0, 20, 3), palette::PANEL)),
            (Some(vec![Rect::new(2, 2, 8, 1)]), Some(Rect::new(2, 3, 8, 3)))
        );
        let written = card_under(|canvas| _ = canvas.put(0, 3, "four"));
        assert_eq!(written, (Some(vec![Rect::new(2, 3, 2, 1)]), Some(CARD)));
    }
}
