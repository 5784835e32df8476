//! What a place or a panel is: something that draws itself and says which keys work on it.

use ratatui::layout::{Rect, Size};
use ratatui::text::Span;

use super::action::{Action, Change};
use super::known::Known;
use super::viewport::Controls;
use crate::term::{Bindings, Canvas};

pub trait Layer: Send {
    fn bindings(&self, context: &Context) -> Bindings<Action>;

    /// Draws within [`Context::body`], and declares what can be tapped.
    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading;

    fn change(&mut self, change: Change);

    /// Whether it is a card, around which the place stays in sight.
    fn is_card(&self) -> bool {
        false
    }
}

pub struct Context<'a> {
    pub known: &'a Known,
    /// The screen without its bars.
    pub body: Rect,
    pub controls: Controls,
}

/// What a layer has to say to the bars around it.
#[derive(Default)]
pub struct Heading {
    pub title: String,
    /// Follows the title: `round 2`.
    pub detail: String,
    /// Takes the place of the purse: whose turn it is, where the body has no room for that.
    pub badge: Option<Span<'static>>,
    /// The bottom right corner of the body, which a toast must leave alone.
    pub reserved: Size,
    /// The link that is on show.
    pub link: Option<String>,
}

impl Heading {
    pub fn new(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { title: title.into(), detail: detail.into(), ..Self::default() }
    }
}
