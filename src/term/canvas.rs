//! Drawing that cannot go wrong: whatever falls outside the frame is left out.

use std::any::Any;
use std::hash::Hash;

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::bindings::{Binding, Bindings};
use super::colour::{Colours, DisplayMode};
use super::drawing::{Drawing, Paint};
use super::fingerprint::fingerprint;
use super::frame::{Frame, OpenField, Placement};
use super::key::Key;
use super::layout::overlap;
use super::parts::Part;
use super::picture::{Album, Blocks, Fitting, Picture};
use super::target::{AnyAction, FirstTap, Shape, Target};
use super::text::Columns;
use super::{palette, text};
use crate::engine::sentence;

/// A frame being drawn. A screen draws all of itself every time, and the frame works out what has
/// changed.
///
/// Whatever is drawn over a picture hides that part of it. [`Canvas::fill`] and [`Canvas::fade`]
/// also take away the targets beneath, so draw a thing first and declare its target afterwards.
pub struct Canvas {
    frame: Frame,
    pub mode: DisplayMode,
    /// The photographs of the game that is being drawn.
    pub album: Album,
    /// The ground wherever none has been painted.
    beneath: Color,
    /// Whether the cells under a picture are drawn too, for a door that may not show it.
    fallback: bool,
    /// Whether a picture that has yet to be fitted to cells is fitted on the spot.
    fits: bool,
    keeps_targets: bool,
}

/// A box of at most this size in the middle of `area`.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl Canvas {
    pub fn new(area: Rect, mode: DisplayMode) -> Self {
        let (frame, album, beneath) =
            (Frame::new(Drawing::new(area)), Album::default(), palette::NIGHT);
        Self { frame, mode, album, beneath, fallback: true, fits: true, keeps_targets: true }
    }

    /// For a door that shows every picture itself. The cells under a picture stay bare.
    pub fn without_fallback(self) -> Self {
        Self { fallback: false, ..self }
    }

    /// Leaves out the pictures that have yet to be fitted to cells, and lists them in the frame.
    pub fn without_fitting(self) -> Self {
        Self { fits: false, ..self }
    }

    /// A visitor who can neither tap nor click needs none.
    pub fn with_targets(self, keeps_targets: bool) -> Self {
        Self { keeps_targets, ..self }
    }

    /// For a screen that has work to do in naming them.
    pub fn keeps_targets(&self) -> bool {
        self.keeps_targets
    }

    /// Whether pictures have been left out, so that this frame will not be sent.
    pub fn lacks_pictures(&self) -> bool {
        !self.frame.unfitted.is_empty()
    }

    pub fn finish(self) -> Frame {
        self.frame
    }

    pub fn area(&self) -> Rect {
        self.frame.drawing.area()
    }

    /// Whether pictures can be made out. If not, a caption must do their work.
    pub fn has_colour(&self) -> bool {
        self.mode.colours != Colours::None
    }

    /// Wipes `area` to a plain ground.
    pub fn fill(&mut self, area: Rect, ground: Color) {
        self.frame.hide_targets(area);
        self.paint(area, Paint::Wipe(ground));
    }

    /// Greys out the text in `area`, so that what is drawn over it stands out. Pictures stay.
    pub fn fade(&mut self, area: Rect) {
        self.frame.hide_targets(area);
        self.frame.drawing.add(area, Paint::Fade);
    }

    /// Writes from a column and a row, over the ground that is there. Returns the column after it.
    pub fn put<'l>(&mut self, x: u16, y: u16, line: impl Into<Line<'l>>) -> u16 {
        self.left(Rect::new(x, y, self.area().right().saturating_sub(x), 1), line)
    }

    /// Writes on the first row of `area`, cut to its width. Returns the column after it.
    pub fn left<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) -> u16 {
        let Some(area) = overlap(area, self.area()) else { return area.x };
        let (line, mut x) = (line.into(), area.x);
        for span in &line {
            let room = Rect { x, y: area.y, width: area.right() - x, height: 1 };
            x += self.frame.drawing.write(room, &span.content, line.style.patch(span.style));
        }
        self.frame.hide_pictures(Rect { width: x - area.x, height: 1, ..area });
        x
    }

    pub fn centre<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let line = line.into();
        let spare = area.width.saturating_sub(line.columns());
        self.left(Rect { x: area.x + spare / 2, width: area.width - spare, ..area }, line);
    }

    pub fn right<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let line = line.into();
        let spare = area.width.saturating_sub(line.columns());
        self.left(Rect { x: area.x + spare, width: area.width - spare, ..area }, line);
    }

    /// Wraps `words` into `area`. Returns the rows used.
    pub fn paragraph(&mut self, area: Rect, words: &str, style: impl Into<Style>) -> u16 {
        let style = style.into();
        let rows = area.rows().zip(text::lines(words, area.width));
        rows.fold(0, |used, (row, line)| {
            self.left(row, Span::styled(line, style));
            used + 1
        })
    }

    /// Repeats `symbol` over `area`, keeping the ground.
    pub fn repeat(&mut self, area: Rect, symbol: char, ink: Color) {
        self.paint(area, Paint::Repeat(symbol, ink));
    }

    /// Draws within `area` something that takes work to draw, such as a die. `draw` is called once
    /// for each `look` and place, and all visitors share the result. It can capture nothing, so it
    /// depends on nothing else, and it can declare no target.
    pub fn part<L: Hash>(&mut self, area: Rect, look: L, draw: fn(L, &mut Canvas, Rect)) {
        let Some(in_sight) = overlap(area, self.area()) else { return };
        let beneath = self.ground(area);
        let inputs = (draw as usize, &look, area, in_sight, beneath, self.mode, self.fallback);
        let part = Part::of(fingerprint(inputs), || {
            let Self { fallback, fits, mode, .. } = *self;
            let mut canvas = Self { beneath, fallback, fits, ..Self::new(in_sight, mode) };
            draw(look, &mut canvas, area);
            canvas.finish()
        });
        match part {
            Ok(Part { drawing, pictures }) => {
                self.paint(in_sight, Paint::Part(drawing));
                self.frame.pictures.extend_from_slice(&pictures);
            }
            Err(unfitted) => self.frame.unfitted.extend(unfitted),
        }
    }

    /// Stretches an SVG over `area`. A square takes twice as many columns as rows. Where real
    /// pictures cannot be shown, it is fitted to block characters.
    pub fn picture(&mut self, area: Rect, svg: &str) {
        self.part(area, svg, |svg, canvas, area| canvas.fit(area, Picture::of(svg)));
    }

    /// Like [`Canvas::picture`], but where real pictures cannot be shown, `cells` draws within
    /// `area`: for a die or a playing card, whose marks must be read at any size.
    pub fn picture_or(&mut self, area: Rect, svg: &str, cells: impl FnOnce(&mut Self)) {
        self.place(area, Picture::of(svg), false, cells);
    }

    /// Call it within a [`Canvas::part`].
    pub(super) fn fit(&mut self, area: Rect, picture: Picture) {
        let ground = self.ground(area);
        self.place(area, picture.clone(), true, |canvas| {
            let (size, colours) = (area.as_size(), canvas.mode.colours);
            let fitting = Fitting { picture, size, ground, colours };
            let blocks =
                if canvas.fits { Some(Blocks::of(&fitting)) } else { Blocks::ready(&fitting) };
            let Some(blocks) = blocks else { return canvas.frame.unfitted.push(fitting) };
            let starts = (0..blocks.0.len()).step_by(area.width.into());
            for (row, first) in area.rows().zip(starts) {
                canvas.paint(row, Paint::Blocks(blocks.clone(), first));
            }
        });
    }

    fn place(
        &mut self,
        area: Rect,
        picture: Picture,
        is_fitted: bool,
        cells: impl FnOnce(&mut Self),
    ) {
        let Some(in_sight) = overlap(area, self.area()) else { return };
        let ground = self.ground(area);
        self.frame.hide_pictures(area);
        // A picture that the edge of the frame cuts is left to its cells.
        if self.fallback || in_sight != area {
            cells(self);
        } else {
            self.paint(area, Paint::Wipe(ground));
        }
        if in_sight == area {
            let hidden = Vec::new();
            self.frame.pictures.push(Placement { picture, area, ground, hidden, is_fitted });
        }
    }

    /// Pixel art, two pixels a cell: each string is a row of pixels, and `inks` gives the colour of
    /// each letter. Any other letter lets the ground through.
    pub fn sprite(&mut self, x: u16, y: u16, rows: &[&str], inks: &[(char, Color)]) {
        let ink = |row: Option<&&str>, column: usize| {
            let letter = char::from(*row?.as_bytes().get(column)?);
            inks.iter().find(|(key, _)| *key == letter).map(|(_, colour)| *colour)
        };
        for (down, pair) in (y..).zip(rows.chunks(2)) {
            let width = pair.iter().map(|row| row.len()).max().unwrap_or(0);
            let pixels = (0..width).map(|x| [ink(pair.first(), x), ink(pair.get(1), x)]);
            self.paint(Rect::new(x, down, width as u16, 1), Paint::Pixels(pixels.collect()));
        }
    }

    /// A tap on `area` does `action`. A game gives its own [`Screen::Action`](super::Screen).
    pub fn target(&mut self, area: Rect, label: impl Into<String>, action: impl Any + Send + Sync) {
        if self.keeps_targets {
            self.declare(area, label.into(), FirstTap::Acts, AnyAction::new(action));
        }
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
        if self.keeps_targets {
            let first_tap = FirstTap::Chooses(Some(AnyAction::new(choose)));
            self.declare(area, label.into(), first_tap, AnyAction::new(confirm));
        }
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
        let Some((_, action)) = to.keys.first().filter(|_| self.keeps_targets) else { return };
        let first_tap = if to.twice { FirstTap::Chooses(None) } else { FirstTap::Acts };
        let action = AnyAction::new(action.clone());
        self.frame.targets.push(Target::new(shape, sentence(label), first_tap, action));
    }

    fn declare(&mut self, area: Rect, label: String, first_tap: FirstTap, action: AnyAction) {
        if let Some(area) = overlap(area, self.area()) {
            self.frame.targets.push(Target::new(Shape::Area(area), label, first_tap, action));
        }
    }

    fn ground(&self, area: Rect) -> Color {
        self.frame.drawing.ground(area.as_position()).unwrap_or(self.beneath)
    }

    fn paint(&mut self, area: Rect, paint: Paint) {
        self.frame.hide_pictures(area);
        self.frame.drawing.add(area, paint);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Rect = Rect::new(0, 0, 20, 10);
    const CARD: Rect = Rect::new(2, 2, 8, 4);

    /// The parts of a card's picture that are hidden, and its target, after `cover` is drawn.
    fn card_under(cover: impl FnOnce(&mut Canvas)) -> (Option<Vec<Rect>>, Option<Rect>) {
        let mut canvas = Canvas::new(SCREEN, DisplayMode::default());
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
