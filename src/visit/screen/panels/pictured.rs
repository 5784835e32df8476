//! The layout of a list with a picture of the row that is pointed at.

use ratatui::layout::Rect;

use crate::term::layout::{WIDE, padded, take_left, take_top};
use crate::term::{Canvas, centred};
use crate::visit::screen::layer::Context;
use crate::visit::screen::list::List;

const LIST_WIDTH: u16 = 46;

/// `picture` is a square. It stands beside the list, or on a narrow screen above it.
pub fn draw(canvas: &mut Canvas, context: &Context, list: &List, picture: Option<&str>) {
    let body = padded(context.body);
    let rows = list.height(Rect { width: body.width.min(LIST_WIDTH), ..body }, context);
    let (square, rest) = if context.body.width >= WIDE {
        let side = ((body.width - LIST_WIDTH - 3) / 2).min(body.height - 2).min(19);
        let mut stage = centred(body, 2 * side + 3 + LIST_WIDTH, side.max(rows));
        (Rect { height: side, ..take_left(&mut stage, 2 * side, 3) }, stage)
    } else {
        let side = body.height.saturating_sub(rows + 2).min(12);
        let mut stage = centred(body, body.width, side + 1 + rows);
        let top = Rect { height: side, ..take_top(&mut stage, side + 1) };
        (centred(top, 2 * side, side), stage)
    };
    if let Some(picture) = picture.filter(|_| square.height >= 4) {
        canvas.picture(square, picture);
    }
    list.draw_with_about(canvas, rest, context);
}
