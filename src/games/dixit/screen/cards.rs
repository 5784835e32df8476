//! The small cards: their pictures, their labels, and what a tap on one does.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use super::super::card::or_no_caption;
use super::super::dealt_card::DealtCard;
use super::super::rules::Dixit;
use super::super::view::Phase;
use super::layout::{Grid, row_under};
use super::{Action, Focus, move_for, verb};
use crate::term::layout::take_bottom;
use crate::term::palette::{self, DIM, GOLD, GOOD, NIGHT, PARCHMENT, TEXT};
use crate::term::{Canvas, Context, text, widgets};

const BACK: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<path fill="#5f0000" d="M0 0h100v100H0z"/><path fill="#af875f" d="M50 14L84 50 50 86 16 50z"/>
<path fill="#5f0000" d="M50 32L67 50 50 68 33 50z"/></svg>"##;

/// A card's picture, or on a screen without colour its caption, if it has one.
pub fn draw_face(canvas: &mut Canvas, mut area: Rect, card: &DealtCard) {
    if canvas.has_colour() || card.caption.is_empty() {
        widgets::illustration(canvas, area, &card.illustration());
    } else {
        let rows = text::wrap(&card.caption, area.width).len() as u16;
        canvas.paragraph(take_bottom(&mut area, rows), &card.caption, TEXT);
    }
}

/// The cards to choose from, one in each of `areas`.
pub fn draw(canvas: &mut Canvas, areas: &[Rect], context: &Context<Dixit>, focus: Option<Focus>) {
    for ((position, card), &area) in (1..).zip(context.view.cards()).zip(areas) {
        draw_face(canvas, area, card);
        let focus = focus.filter(|focus| focus.position == position);
        draw_label(canvas, row_under(area, 0), context, position, focus);
        if context.showing.is_some() || !canvas.keeps_targets() {
            continue;
        }
        let with_label = Rect { height: area.height + 1, ..area };
        let name = format!("Card {position}: {}", or_no_caption(&caption(context, position)));
        match move_for(context, position) {
            Some(mv) => canvas.choice(with_label, name, Action::Look(position), Action::Play(mv)),
            None => canvas.target(with_label, name, Action::Look(position)),
        }
    }
}

/// A card's caption, and its note, for which a small card's label may have no room.
pub fn caption(context: &Context<Dixit>, position: usize) -> String {
    let caption = &context.view.card(position).caption;
    let noted = |(note, _)| format!("{caption} ({note})").trim_start().into();
    note(context, position).map_or(caption.clone(), noted)
}

/// Why a card cannot be chosen, or whose it is.
fn note<'a>(context: &Context<'a, Dixit>, position: usize) -> Option<(&'a str, Color)> {
    let view = context.view;
    let is_kept = view.phase == Phase::Offer && context.may_act();
    match view.owner(position) {
        _ if view.chosen.contains(&position) => Some(("chosen", GOOD)),
        Some(owner) if context.me() == Some(owner) => Some(("yours", DIM)),
        Some(owner) => Some((context.names.name(owner), palette::seat(owner))),
        None if is_kept && move_for(context, position).is_none() => Some(("kept", DIM)),
        None => None,
    }
}

fn draw_label(
    canvas: &mut Canvas,
    row: Rect,
    context: &Context<Dixit>,
    position: usize,
    focus: Option<Focus>,
) {
    let is_chosen = context.view.chosen.contains(&position);
    let is_picked = focus.is_some_and(|focus| focus.is_picked);
    let note = note(context, position);
    let (long, short) = match (note, move_for(context, position).filter(|_| is_picked)) {
        (Some((note, _)), _) if is_chosen => (format!("{position} {note}"), format!("{position}*")),
        (Some((note, _)), _) => (format!("{position} {note}"), format!("({position})")),
        (None, Some(mv)) => (format!("{} {position}?", verb(&mv)), format!("{position}?")),
        (None, None) => (position.to_string(), position.to_string()),
    };
    let (wordings, style) = if focus.is_some() {
        canvas.fill(row, if is_chosen { GOOD } else { GOLD });
        let pointed = [format!("> {long} <"), format!(">{long}<"), format!(">{short}<"), short];
        (pointed.to_vec(), Style::new().fg(NIGHT).bold())
    } else {
        (vec![long, short], Style::new().fg(note.map_or(PARCHMENT, |(_, ink)| ink)))
    };
    let fitting = wordings.into_iter().find(|words| text::width(words) <= row.width);
    canvas.centre(row, Line::styled(fitting.unwrap_or_else(|| position.to_string()), style));
}

/// For a watcher: an outline for each seat, which holds a card's back once that seat has chosen.
pub fn draw_backs(canvas: &mut Canvas, area: Rect, context: &Context<Dixit>) {
    let view = context.view;
    let grid = Grid { count: view.scores.len(), label_rows: 1, square: true };
    for (seat, card) in grid.largest_cards(area).into_iter().enumerate() {
        if view.clue.is_some() && !view.waiting.contains(&seat) {
            canvas.picture(card, BACK);
        } else {
            widgets::panel(canvas, card, "", false);
        }
        canvas.centre(row_under(card, 0), widgets::name(context, seat, card.width));
    }
}
