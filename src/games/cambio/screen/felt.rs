//! The cards on the table: the hands, the deck and the pile, and those in the air between.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::cards::{self, Face, Light};
use super::layout::{Layout, Spot};
use super::picker::{Picker, Target};
use super::stage::{Flight, Stage, slots};
use crate::engine::Seat;
use crate::games::cambio::hands::{Slot, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Event, Phase, winners};
use crate::term::palette::{self, BAD, CREAM, DIM, EMBER, GOLD, GOOD};
use crate::term::{Canvas, Context, widgets};

pub fn hands(
    canvas: &mut Canvas,
    layout: &Layout,
    context: &Context<Cambio>,
    stage: &Stage,
    picker: &Picker,
) {
    let (cursor, touched) = (picker.cursor(context), last_touched(context));
    for (seat, hand) in stage.hands.0.iter().enumerate() {
        // The rule shows which cards belong together where hands stand close.
        let heading = layout.name(seat);
        canvas.repeat(Rect { width: layout.breadth(seat), ..heading }, '─', palette::seat(seat));
        name(canvas, heading, context, stage, seat);
        for (position, face) in (1..).zip(hand) {
            let slot = at(seat, position);
            let (light, mark) = match () {
                _ if cursor == Some(Target::Card(slot)) => (Light::Chosen, ">".fg(EMBER)),
                _ if stage.marks.contains(&slot) || picker.held(context) == Some(slot) => {
                    (Light::Marked, "→".fg(GOLD))
                }
                _ if stage.caller == Some(seat) => (Light::Locked, "".into()),
                _ if touched.contains(&slot) => (Light::Plain, "•".fg(GOLD)),
                _ => (Light::Plain, "".into()),
            };
            let area = layout.card(Spot::At(slot));
            match face {
                Some(face) => cards::draw(canvas, area, *face, Some(position), light),
                None => cards::outline(canvas, area),
            }
            canvas.put(area.x - 1, area.y + area.height.saturating_sub(2) / 2, mark.bold());
        }
    }
}

/// The positions of the last move stay marked, for a viewer who looked away.
fn last_touched(context: &Context<Cambio>) -> Vec<Slot> {
    let is_move = |event: &&Event| !matches!(event, Event::Draw { .. } | Event::Seen { .. });
    let last = context.past.iter().rfind(is_move).filter(|_| context.showing.is_none());
    last.map(slots).unwrap_or_default()
}

fn name(canvas: &mut Canvas, area: Rect, context: &Context<Cambio>, stage: &Stage, seat: Seat) {
    let totals = context.view.totals.as_ref().filter(|_| stage.counted);
    let won = totals.is_some_and(|totals| winners(totals, stage.caller).contains(&seat));
    let points =
        |(_, face): (Slot, &Face)| if let Face::Up(card) = face { card.points() } else { 0 };
    let after = match () {
        _ if stage.counting => {
            let total: i32 = stage.hands.of(seat).map(points).sum();
            format!(": {total}").fg(if won { GOOD } else { CREAM })
        }
        _ if stage.caller == Some(seat) && area.width >= 16 => " Cambio!".fg(BAD),
        _ if stage.caller == Some(seat) => "!".fg(BAD),
        _ => "".into(),
    };
    let before = match () {
        _ if won => "◆".fg(GOOD),
        _ if stage.turn == Some(seat) => "►".fg(EMBER),
        _ => " ".into(),
    };
    let name = widgets::name(context, seat, area.width.saturating_sub(1 + after.width() as u16));
    canvas.left(area, Line::from(vec![before, name, after, " ".into()]).bold());
}

pub fn middle(canvas: &mut Canvas, layout: &Layout, context: &Context<Cambio>, stage: &Stage) {
    let deck = context.view.deck;
    let sticking = context.view.phase == Phase::Stick && context.showing.is_none();
    let count =
        if layout.card(Spot::Deck).width >= 7 { format!("deck {deck}") } else { deck.to_string() };
    for (spot, face, label, light) in [
        (Spot::Deck, (deck > 0).then_some(Face::Down), count.as_str(), Light::Plain),
        (Spot::Drawn, stage.drawn, "drawn", Light::Plain),
        (
            Spot::Pile,
            stage.pile.map(Face::Up),
            "pile",
            if sticking { Light::Marked } else { Light::Plain },
        ),
    ] {
        // The label takes the card's last row, which it would only half fill.
        let area = layout.card(spot);
        match face {
            Some(face) => cards::draw(canvas, area, face, None, light),
            None => cards::outline(canvas, area),
        }
        let beneath = Rect { y: area.bottom() - u16::from(area.height > 3), height: 1, ..area };
        canvas.repeat(beneath, ' ', DIM);
        canvas.centre(beneath, label.fg(DIM));
    }
}

pub fn flights(canvas: &mut Canvas, layout: &Layout, stage: &Stage) {
    let eased = stage.progress * stage.progress * (3.0 - 2.0 * stage.progress);
    let between = |from: u16, to: u16| {
        (f32::from(from) * (1.0 - eased) + f32::from(to) * eased).round() as u16
    };
    for &Flight { face, from, to } in &stage.flights {
        let (start, end) = (layout.card(from), layout.card(to));
        let size = if eased < 0.5 { start } else { end };
        let area = Rect { x: between(start.x, end.x), y: between(start.y, end.y), ..size };
        let position = if let Spot::At(slot) = from { Some(slot.position) } else { None };
        cards::draw(canvas, area, face, position, Light::Marked);
    }
}
