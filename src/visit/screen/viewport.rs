//! The room that a screen has, and how much of it is left between the bars.

use ratatui::layout::{Rect, Size};

use crate::term::layout::below;

/// The least room between the bars.
const SMALLEST_BODY: Size = Size::new(40, 18);

/// Who shows the main actions and the line being typed.
#[derive(Clone, Copy, PartialEq, Hash, Debug)]
pub enum Controls {
    /// The screen draws them in cells.
    Drawn,
    /// The door has real buttons and a real text field, and shows every picture.
    Native,
}

#[derive(Clone, Copy)]
pub struct Viewport {
    pub area: Rect,
    pub controls: Controls,
}

impl Viewport {
    pub fn smallest(self) -> Size {
        Size { height: SMALLEST_BODY.height + self.bar_rows(), ..SMALLEST_BODY }
    }

    pub fn is_too_small(self) -> bool {
        self.area.width < self.smallest().width || self.area.height < self.smallest().height
    }

    /// The room between the bars. A top bar of several rows takes from it only what it can spare.
    pub fn body(self, top_rows: u16) -> Rect {
        let height = self.area.height.saturating_sub(self.bar_rows());
        let spare = height.saturating_sub(SMALLEST_BODY.height);
        below(Rect { y: 1, height, ..self.area }, top_rows.saturating_sub(1).min(spare))
    }

    /// The row of hints, unless the door has buttons in its place.
    pub fn hint_bar(self) -> Option<Rect> {
        let bar = below(self.area, self.area.height.saturating_sub(1));
        (self.controls == Controls::Drawn).then_some(bar)
    }

    fn bar_rows(self) -> u16 {
        1 + u16::from(self.hint_bar().is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tall_top_bar_never_leaves_a_game_too_little_room() {
        let of = |rows, controls| Viewport { area: Rect::new(0, 0, 40, rows), controls };
        assert_eq!(of(20, Controls::Drawn).body(3), Rect::new(0, 1, 40, 18));
        assert_eq!(of(38, Controls::Native).body(3), Rect::new(0, 3, 40, 35));
        assert!(of(19, Controls::Drawn).is_too_small() && !of(19, Controls::Native).is_too_small());
    }
}
