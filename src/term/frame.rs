//! A finished screen, which each door sends in its own way: a drawing, pictures, targets and a field.

use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::drawing::Drawing;
use super::layout::{around, overlap};
use super::picture::{Fitting, Picture};
use super::target::{Shape, Target};

pub struct Frame {
    pub drawing: Drawing,
    /// Lowest first. A picture that was wholly drawn over is not among them.
    pub pictures: Vec<Placement>,
    /// Lowest first, and buttons in the order of their bindings.
    pub targets: Vec<Target>,
    /// The field that is being typed in.
    pub field: Option<OpenField>,
    /// The pictures that were left out by [`Canvas::without_fitting`](super::Canvas::without_fitting).
    pub unfitted: Vec<Fitting>,
}

/// A picture, stretched over some cells.
#[derive(Clone, PartialEq, Debug)]
pub struct Placement {
    pub picture: Picture,
    pub area: Rect,
    /// The colour that shows wherever the picture is transparent.
    pub ground: Color,
    /// The parts of `area` that were drawn over, where the cells must show and not the picture.
    pub hidden: Vec<Rect>,
    /// Its cells are the picture fitted to blocks, and not marks that must be read.
    pub is_fitted: bool,
}

/// A text field as it was drawn.
#[derive(Clone, PartialEq, Debug)]
pub struct OpenField {
    pub area: Rect,
    /// The cell in which the next letter will appear.
    pub caret: Position,
    pub label: String,
    pub text: String,
}

impl Frame {
    pub(super) fn new(drawing: Drawing) -> Self {
        let (pictures, targets, field, unfitted) = Default::default();
        Self { drawing, pictures, targets, field, unfitted }
    }

    pub(super) fn hide_pictures(&mut self, cover: Rect) {
        // Nearly always so, and quicker to find out than to sift the list.
        if self.pictures.iter().all(|placement| overlap(placement.area, cover).is_none()) {
            return;
        }
        self.pictures.retain_mut(|placement| {
            let part = overlap(placement.area, cover);
            placement.hidden.extend(part);
            part != Some(placement.area)
        });
    }

    /// A target that is partly covered shrinks to the largest rectangle that is still in sight.
    pub(super) fn hide_targets(&mut self, cover: Rect) {
        self.targets.retain_mut(|target| match &mut target.shape {
            Shape::Area(area) => {
                *area = largest_outside(*area, cover);
                !area.is_empty()
            }
            Shape::Button { .. } => true,
        });
    }
}

fn largest_outside(area: Rect, cover: Rect) -> Rect {
    let Some(part) = overlap(area, cover) else { return area };
    around(area, part).into_iter().max_by_key(|side| side.area()).unwrap_or_default()
}
