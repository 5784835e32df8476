//! Draws the cards: the hands, the piles, and those that are moving between them.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::cards::{self, Face, Highlight, Look};
use super::layout::{Layout, Spot};
use super::picker::{Choice, Picker};
use super::shown::{MovingCard, ShownCards, slots};
use crate::engine::{Seat, sentence};
use crate::games::cambio::hands::{Slot, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Event, Move, Phase};
use crate::games::cambio::words::phrases::card_at;
use crate::term::palette::{self, BAD, CREAM, DIM, EMBER, GOLD, GOOD};
use crate::term::text::Columns;
use crate::term::{Canvas, Context, widgets};

pub fn hands(
    canvas: &mut Canvas,
    layout: &Layout,
    context: &Context<Cambio>,
    shown: &ShownCards,
    picker: &Picker,
) {
    let (cursor, touched) = (picker.cursor(context), last_touched(context));
    for (seat, hand) in shown.hands.0.iter().enumerate() {
        // The line shows which cards belong together where hands stand close.
        let heading = layout.name(seat);
        canvas.repeat(Rect { width: layout.hand_width(seat), ..heading }, '─', palette::seat(seat));
        name(canvas, heading, context, shown, seat);
        for (position, face) in (1..).zip(hand) {
            let slot = at(seat, position);
            let (highlight, mark) = match () {
                _ if cursor == Some(Choice::Card(slot)) => (Highlight::Chosen, ">".fg(EMBER)),
                _ if shown.marks.contains(&slot) || picker.held(context) == Some(slot) => {
                    (Highlight::Marked, "→".fg(GOLD))
                }
                _ if shown.caller == Some(seat) => (Highlight::Locked, "".into()),
                _ if touched.contains(&slot) => (Highlight::Plain, "•".fg(GOLD)),
                _ => (Highlight::Plain, "".into()),
            };
            let area = layout.card(Spot::At(slot));
            match face {
                Some(face) => cards::draw(
                    canvas,
                    area,
                    Look { face: *face, position: Some(position), highlight },
                ),
                None => cards::outline(canvas, area),
            }
            canvas.put(area.x - 1, area.y + area.height.saturating_sub(2) / 2, mark.bold());
            if canvas.keeps_targets() {
                let label = sentence(&card_at(slot, context.names));
                picker.declare(canvas, area, label, Choice::Card(slot), context);
            }
        }
    }
}

/// The positions of the last move stay marked, for a viewer who looked away.
fn last_touched(context: &Context<Cambio>) -> Vec<Slot> {
    let is_move = |event: &&Event| !matches!(event, Event::Draw { .. } | Event::Seen { .. });
    let last = context.past.iter().rfind(is_move).filter(|_| context.showing.is_none());
    last.map(slots).unwrap_or_default()
}

fn name(
    canvas: &mut Canvas,
    area: Rect,
    context: &Context<Cambio>,
    shown: &ShownCards,
    seat: Seat,
) {
    let won = shown.winners.contains(&seat);
    let points =
        |(_, face): (Slot, &Face)| if let Face::Up(card) = face { card.points() } else { 0 };
    let head_start = context.view.head_start(seat);
    let after = match () {
        _ if shown.counting => {
            let total = head_start + shown.hands.of(seat).map(points).sum::<i32>();
            format!(": {total}").fg(if won { GOOD } else { CREAM })
        }
        _ if shown.caller == Some(seat) && area.width >= 16 => " Cambio!".fg(BAD),
        _ if shown.caller == Some(seat) => "!".fg(BAD),
        _ if let Some(tally) = &shown.tally => format!(" ({})", tally.scores[seat]).fg(DIM),
        _ if head_start != 0 => format!(" {head_start}").fg(GOOD),
        _ => "".into(),
    };
    let before = match () {
        _ if won => "◆".fg(GOOD),
        _ if shown.turn == Some(seat) => "►".fg(EMBER),
        _ => " ".into(),
    };
    let name = widgets::name(context, seat, area.width.saturating_sub(1 + after.columns()));
    canvas.left(area, Line::from(vec![before, name, after, " ".into()]).bold());
}

/// The deck, the drawn card and the pile. A tap on the first draws, and on the others discards.
pub fn piles(
    canvas: &mut Canvas,
    layout: &Layout,
    context: &Context<Cambio>,
    shown: &ShownCards,
    picker: &Picker,
) {
    let (deck, discard) = (shown.deck, Choice::Button(Move::Discard));
    let highlight = |spot| match spot {
        Spot::Drawn | Spot::Pile if picker.tapped(context) == Some(discard) => Highlight::Chosen,
        Spot::Pile if context.view.phase == Phase::Stick && context.showing.is_none() => {
            Highlight::Marked
        }
        _ => Highlight::Plain,
    };
    let count =
        if layout.card(Spot::Deck).width >= 7 { format!("deck {deck}") } else { deck.to_string() };
    for (spot, face, label) in [
        (Spot::Deck, (deck > 0).then_some(Face::Down), count.as_str()),
        (Spot::Drawn, shown.drawn, "drawn"),
        (Spot::Pile, shown.pile.map(Face::Up), "pile"),
    ] {
        let (area, highlight) = (layout.card(spot), highlight(spot));
        match face {
            Some(face) => {
                cards::draw_without_gap(canvas, area, Look { face, position: None, highlight })
            }
            None => cards::outline(canvas, Rect { height: area.height + 1, ..area }),
        }
        let ink = if highlight == Highlight::Chosen { EMBER } else { DIM };
        canvas.centre(Rect { y: area.bottom(), height: 1, ..area }, label.fg(ink));
    }
    for (spot, label) in [(Spot::Drawn, "The drawn card"), (Spot::Pile, "The pile")] {
        picker.declare(canvas, layout.card(spot), label.into(), discard, context);
    }
    let draw = Choice::Button(Move::Draw);
    picker.declare(canvas, layout.card(Spot::Deck), "The deck".into(), draw, context);
}

pub fn moving_cards(canvas: &mut Canvas, layout: &Layout, shown: &ShownCards) {
    let eased = shown.progress * shown.progress * (3.0 - 2.0 * shown.progress);
    let between = |from: u16, to: u16| {
        (f32::from(from) * (1.0 - eased) + f32::from(to) * eased).round() as u16
    };
    for &MovingCard { face, from, to } in &shown.moving {
        let (start, end) = (layout.card(from), layout.card(to));
        let size = if eased < 0.5 { start } else { end };
        let area = Rect { x: between(start.x, end.x), y: between(start.y, end.y), ..size };
        let position = if let Spot::At(slot) = from { Some(slot.position) } else { None };
        cards::draw(canvas, area, Look { face, position, highlight: Highlight::Marked });
    }
}
