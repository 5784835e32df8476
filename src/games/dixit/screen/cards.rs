//! The cards to choose from: the hand, or those laid out.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::super::card::Card;
use super::super::rules::Dixit;
use super::super::view::Phase;
use super::layout::{self, bottom, top, under};
use super::margins::{self, ROOMY};
use crate::term::palette::{self, DIM, GOLD, GOOD, NIGHT, PARCHMENT, TEXT};
use crate::term::{Canvas, Context, text, widgets};

const BACK: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<path fill="#5f0000" d="M0 0h100v100H0z"/><path fill="#af875f" d="M50 14L84 50 50 86 16 50z"/>
<path fill="#5f0000" d="M50 32L67 50 50 68 33 50z"/></svg>"##;

/// `focus` is the position of the card that is shown large.
pub fn draw(canvas: &mut Canvas, mut area: Rect, context: &Context<Dixit>, focus: usize) {
    let (view, cards) = (context.view, context.view.cards());
    let (roomy, narrow) = (area.height >= ROOMY, area.width < 70);
    let is_taught = context.speech.is_some_and(|speech| speech.teaching);
    top(&mut area, roomy.into());
    margins::heading(canvas, &mut area, context);
    top(&mut area, roomy.into());
    if roomy || !is_taught {
        margins::scores(canvas, &mut area, context);
        bottom(&mut area, roomy.into());
    }
    margins::talk(canvas, &mut area, context, view.teller, roomy);
    let caption = bottom(&mut area, if narrow { 2 } else { 1 });

    let (large, rest) = match layout::large_and_rest(area) {
        // Without colour the captions are the cards, and need the room.
        _ if narrow && !canvas.has_colour() => (Rect::default(), area),
        both => both,
    };
    let Some(focused) = cards.get(focus - 1) else {
        widgets::portrait(canvas, large, context, view.teller);
        return face_down(canvas, rest, context);
    };
    canvas.picture(large, &focused.picture);
    canvas.paragraph(caption, &focused.caption, DIM);
    let places =
        layout::places(rest, cards.len(), layout::columns(cards.len()), 1, canvas.has_colour());
    for ((position, card), place) in (1..).zip(cards).zip(places) {
        small(canvas, place, card);
        label(canvas, under(place, 0), context, position, position == focus);
    }
}

/// A card's picture, or without colour its caption.
pub fn small(canvas: &mut Canvas, place: Rect, card: &Card) {
    if canvas.has_colour() {
        canvas.picture(place, &card.picture);
    } else {
        let rows = text::wrap(&card.caption, place.width).len() as u16;
        canvas.paragraph(bottom(&mut { place }, rows), &card.caption, TEXT);
    }
}

fn label(canvas: &mut Canvas, row: Rect, context: &Context<Dixit>, position: usize, focused: bool) {
    let view = context.view;
    let is_open = context.moves.iter().any(|mv| mv.position() == position);
    let (note, ink) = match view.owner(position) {
        _ if view.chosen.contains(&position) => (if row.width < 8 { "*" } else { "chosen" }, GOOD),
        Some(owner) if context.me() == Some(owner) => ("yours", DIM),
        Some(owner) => (context.names.name(owner), palette::seat(owner)),
        None if view.phase == Phase::Offer && context.may_act() && !is_open => ("kept", DIM),
        None => ("", PARCHMENT),
    };
    // Cut short, a word is still a mark that needs no colour.
    let words = text::shorten(format!("{position} {note}").trim_end(), row.width);
    let pointed = format!("> {words} <");
    let words = if focused && text::width(&pointed) <= row.width { pointed } else { words };
    if focused {
        canvas.fill(row, if view.chosen.contains(&position) { GOOD } else { GOLD });
    }
    let style = if focused { Style::new().fg(NIGHT).bold() } else { Style::new().fg(ink) };
    canvas.centre(row, Line::styled(words, style));
}

/// For a watcher: a place for each seat, and a card's back in it once they have chosen.
fn face_down(canvas: &mut Canvas, area: Rect, context: &Context<Dixit>) {
    let (view, seats) = (context.view, context.view.scores.len());
    for (seat, place) in
        layout::places(area, seats, layout::columns(seats), 1, true).into_iter().enumerate()
    {
        if view.clue.is_some() && !view.waiting.contains(&seat) {
            canvas.picture(place, BACK);
        } else {
            widgets::panel(canvas, place, "", false);
        }
        canvas.centre(under(place, 0), widgets::name(context, seat, place.width));
    }
}
