//! A finished screen, which each door sends in its own way: cells, pictures, targets and a field.

use std::cell::RefCell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::picture::Picture;
use super::target::Target;

thread_local! {
    static BUFFER: RefCell<Buffer> = RefCell::default();
}

/// Lends this thread's one buffer to draw a frame in, so that no visit has to keep its own.
/// It still holds the last frame that was drawn, so `draw` must begin by filling all of it.
pub fn with_buffer<T>(area: Rect, draw: impl FnOnce(&mut Buffer) -> T) -> T {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(area);
        draw(buffer)
    })
}

pub struct Frame<'a> {
    pub cells: &'a mut Buffer,
    /// Lowest first. A picture that was wholly drawn over is not among them.
    pub pictures: Vec<Placement>,
    /// Lowest first, and buttons in the order of their bindings.
    pub targets: Vec<Target>,
    /// The field that is being typed in.
    pub field: Option<OpenField>,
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
