//! A traveler's corner: a shelf of keepsakes, over a page of their deeds.

use ratatui::layout::Rect;

use super::page::TextPage;
use super::scroll::inside;
use crate::term::layout::{WIDE, below, take_left, take_top};
use crate::term::palette::WOOD;
use crate::term::{Bindings, Canvas};
use crate::visit::keepsakes::{KEEPSAKES, Keepsake};
use crate::visit::pages::Corner;
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::layer::{Context, Heading, Layer};

pub struct CornerPage {
    keepsakes: Vec<&'static Keepsake>,
    text: TextPage,
}

/// How the keepsakes stand on a screen of some size.
struct Shelves {
    per_shelf: usize,
    count: u16,
    /// The rows of a picture.
    picture: u16,
}

impl CornerPage {
    pub fn new(Corner { keepsakes, page }: Corner) -> Self {
        Self { keepsakes, text: TextPage::new(page) }
    }

    /// They take at most half of the height.
    fn shelves(&self, body: Rect) -> Shelves {
        let per_shelf = KEEPSAKES.len().div_ceil(if body.width < WIDE { 2 } else { 1 });
        let count = self.keepsakes.len().div_ceil(per_shelf).max(1) as u16;
        let by_width = inside(body).width / self.keepsakes.len().clamp(1, per_shelf) as u16 / 2;
        let by_height = (body.height / 2 / count).saturating_sub(1);
        let most = if self.keepsakes.is_empty() { 2 } else { 9 };
        Shelves { per_shelf, count, picture: by_width.min(by_height).min(most) }
    }

    fn under_the_shelves<'a>(&self, context: &Context<'a>) -> Context<'a> {
        let Shelves { count, picture, .. } = self.shelves(context.body);
        Context { body: below(context.body, 1 + count * (picture + 1)), ..*context }
    }
}

impl Layer for CornerPage {
    fn bindings(&self, context: &Context) -> Bindings<Action> {
        self.text.bindings(&self.under_the_shelves(context))
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let Shelves { per_shelf, count, picture } = self.shelves(context.body);
        let (mut area, mut keepsakes) = (inside(context.body), self.keepsakes.chunks(per_shelf));
        for _ in 0..count {
            let (mut shelf, standing) = (take_top(&mut area, picture), keepsakes.next());
            canvas.repeat(take_top(&mut area, 1), '▀', WOOD);
            let Some(standing) = standing else { continue };
            let gap = (shelf.width / standing.len() as u16).saturating_sub(2 * picture);
            take_left(&mut shelf, gap / 2, 0);
            for keepsake in standing {
                canvas.picture(take_left(&mut shelf, 2 * picture, gap), keepsake.picture);
            }
        }
        self.text.draw(canvas, &self.under_the_shelves(context))
    }

    fn change(&mut self, change: Change) {
        self.text.change(change);
    }
}
