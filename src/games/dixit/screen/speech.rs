//! What a character or a teacher says.

use ratatui::layout::Rect;

use super::super::rules::Dixit;
use super::layout::{NARROW, Shape, take_bottom, take_left};
use crate::term::{Canvas, Context, text, widgets};

pub const BUBBLE_ROWS: u16 = 3;

pub fn is_teaching(context: &Context<Dixit>) -> bool {
    context.speech.is_some_and(|speech| speech.teaching)
}

/// Takes rows off the bottom of `area`, even in silence, so that a remark never moves the cards.
/// A remark gets none if that would leave fewer than `needed`. A teacher always gets enough.
pub fn draw_below(
    canvas: &mut Canvas,
    area: &mut Rect,
    context: &Context<Dixit>,
    shape: Shape,
    needed: u16,
) {
    if let Some(speech) = context.speech.filter(|speech| speech.teaching) {
        let rows = text::wrap(&format!("\"{}\"", speech.text), area.width).len().max(2);
        widgets::speech(canvas, take_bottom(area, rows as u16), context);
        return;
    }
    let rows = if area.width < NARROW || shape == Shape::Tall { 2 } else { 1 };
    if area.height < needed + rows {
        return;
    }
    let mut room = take_bottom(area, rows);
    let speaker = context.speech.and_then(|speech| context.players.get(speech.seat));
    let face = speaker.and_then(|player| Some(player.character?.face(player.mood)));
    if let Some(face) = face.filter(|_| shape == Shape::Tall) {
        // Too small to make out in cells, so it is shown only as a real picture.
        canvas.picture_or(take_left(&mut room, 2 * rows), face, |_| {});
        take_left(&mut room, 1);
    }
    widgets::speech(canvas, room, context);
}

/// A bubble in `rows`, as near as it can be to the column `middle`.
pub fn draw_bubble(canvas: &mut Canvas, rows: Rect, context: &Context<Dixit>, middle: u16) {
    let Some(speech) = context.speech else { return };
    let title = text::width(&context.names.who(speech.seat));
    let width = (text::width(&speech.text).max(title) + 6).min(rows.width);
    let x = middle.saturating_sub(width / 2).clamp(rows.x, rows.right() - width);
    widgets::speech(canvas, Rect { x, width, ..rows }, context);
}
