//! What a character or a teacher says.

use ratatui::layout::Rect;

use super::super::rules::Dixit;
use super::super::view::Phase;
use super::layout::{NARROW, Shape};
use crate::term::layout::{take_bottom, take_left};
use crate::term::{Canvas, Context, Speech, text, widgets};

pub const BUBBLE_ROWS: u16 = 3;
/// Of the speaker's face beside a remark, on a tall screen.
const FACE_ROWS: u16 = 2;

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
        widgets::speech(canvas, take_bottom(area, rows_for(speech, area.width)), context);
        return;
    }
    let face_width = if shape == Shape::Tall { 2 * FACE_ROWS + 1 } else { 0 };
    let rows = match context.speech {
        // Parting words are longer, and by then no card is being chosen.
        Some(speech) if context.view.phase == Phase::Reveal => {
            rows_for(speech, area.width.saturating_sub(face_width))
        }
        _ if area.width < NARROW || shape == Shape::Tall => 2,
        _ => 1,
    };
    if area.height < needed + rows {
        return;
    }
    let mut room = take_bottom(area, rows);
    let beside = take_left(&mut room, face_width, 0);
    let is_said = widgets::speech(canvas, room, context) > 0;
    let speaker = context.speech.and_then(|speech| context.players.get(speech.seat));
    let face = speaker.and_then(|player| Some(player.character?.face(player.mood)));
    if let Some(face) = face.filter(|_| is_said && shape == Shape::Tall) {
        // Too small to make out in cells, so it is shown only as a real picture.
        canvas.picture_or(Rect { width: 2 * FACE_ROWS, height: FACE_ROWS, ..beside }, face, |_| {});
    }
}

fn rows_for(speech: &Speech, width: u16) -> u16 {
    text::wrap(&format!("\"{}\"", speech.text), width).len().max(2) as u16
}

/// A bubble in `rows`, as near as it can be to the column `middle`.
pub fn draw_bubble(canvas: &mut Canvas, rows: Rect, context: &Context<Dixit>, middle: u16) {
    let Some(speech) = context.speech else { return };
    let title = text::width(&context.names.who(speech.seat));
    let width = (text::width(&speech.text).max(title) + 6).min(rows.width);
    let x = middle.saturating_sub(width / 2).clamp(rows.x, rows.right() - width);
    widgets::speech(canvas, Rect { x, width, ..rows }, context);
}
