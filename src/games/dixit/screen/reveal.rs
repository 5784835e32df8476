//! The end of a round: whose each card was, who voted for it, and how the points came about.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::super::reveal::{Found, Reveal};
use super::super::rules::Dixit;
use super::super::words::{verdict, whose};
use super::cards;
use super::layout::{self, bottom, top, under};
use super::margins::{self, PAGE, ROOMY};
use crate::engine::{Seat, count_of};
use crate::term::palette::{self, CREAM, DIM, GOLD, GOOD, NIGHT, PARCHMENT, TEXT};
use crate::term::{Canvas, Context, centred, text, widgets};

pub fn draw(canvas: &mut Canvas, mut area: Rect, context: &Context<Dixit>, reveal: &Reveal) {
    let (roomy, seats) = (area.height >= ROOMY, reveal.votes.len() as u16);
    top(&mut area, roomy.into());
    margins::clue(canvas, &mut area, context, reveal.teller, &reveal.clue, 0);
    if area.height >= seats + 6 {
        margins::talk(canvas, &mut area, context, reveal.teller, roomy);
    }
    let page = |rows: Rect| centred(rows, PAGE, rows.height);
    let (ledger, verdict) = (page(bottom(&mut area, seats)), verdict(reveal));
    // Every verdict gets the same rows, so that the layout does not give it away.
    let rows = if area.width < PAGE { 2 } else { 1 };
    let above = page(bottom(&mut area, rows));
    let in_suspense =
        context.showing.as_ref().is_some_and(|at| at.event.reveal().is_some() && at.beat == 0);
    if !in_suspense {
        canvas.paragraph(above, &verdict, Style::new().fg(PARCHMENT).bold());
        ledger
            .rows()
            .zip(reveal.seats())
            .for_each(|(row, seat)| entry(canvas, row, context, reveal, seat));
    }
    let air = u16::from(area.height >= 12);
    top(&mut area, air);
    bottom(&mut area, air);
    laid(canvas, area, context, reveal, in_suspense);
}

fn laid(
    canvas: &mut Canvas,
    area: Rect,
    context: &Context<Dixit>,
    reveal: &Reveal,
    in_suspense: bool,
) {
    let (cards, labels) = (&context.view.last_laid, if area.height >= 8 { 2 } else { 1 });
    let [one_row, two_rows] = [cards.len(), layout::columns(cards.len())]
        .map(|across| layout::places(area, cards.len(), across, labels, canvas.has_colour()));
    let size = |places: &[Rect]| places.first().map_or(0, |place| place.area());
    let places = if size(&two_rows) > size(&one_row) { two_rows } else { one_row };
    for ((position, card), place) in (1..).zip(cards).zip(places).filter(|(_, at)| at.height > 1) {
        cards::small(canvas, place, card);
        let (owner, row) = (reveal.owners[position - 1], under(place, 0));
        let name = context.names.label(owner);
        let words = format!("{position} {name}");
        if in_suspense {
            canvas.centre(row, position.to_string().fg(PARCHMENT));
        } else if owner == reveal.teller {
            let told = format!("{words}, teller");
            let words = if text::width(&told) <= row.width { told } else { words };
            canvas.fill(row, GOLD);
            canvas.centre(row, words.fg(NIGHT).bold());
        } else {
            canvas.centre(row, words.fg(palette::seat(owner)));
        }
        if labels > 1 {
            canvas.centre(under(place, 1), voters(context, reveal, position, place.width));
        }
    }
}

/// By name where the names fit, and else by number.
fn voters(context: &Context<Dixit>, reveal: &Reveal, position: usize, width: u16) -> Line<'static> {
    let voters: Vec<&str> = reveal.voters(position).map(|seat| context.names.label(seat)).collect();
    let counted = count_of(voters.len() as u32, "vote", "votes");
    match format!("{counted}: {}", voters.join(", ")) {
        _ if voters.is_empty() => Line::default(),
        named if text::width(&named) <= width => named.fg(TEXT).into(),
        _ => counted.fg(TEXT).into(),
    }
}

/// A seat's line of the ledger: what it did, what each part of that earned, and its score.
fn entry(canvas: &mut Canvas, row: Rect, context: &Context<Dixit>, reveal: &Reveal, seat: Seat) {
    let wide = row.width >= 70;
    let did = match (reveal.votes[seat], reveal.voted_for(seat)) {
        _ if seat == reveal.teller => match reveal.found() {
            Found::Some => "told well".into(),
            Found::All => "too plain".into(),
            Found::Nobody => "too dark".into(),
        },
        _ if reveal.is_finder(seat) => "found it".into(),
        (Some(position), Some(owner)) if wide => {
            format!("chose {position}, {}", whose(context.names, owner))
        }
        (Some(position), _) => format!("chose {position}"),
        (None, _) => "no vote".into(),
    };
    let gain =
        |points: u32| -> Span { format!(" +{points}").fg(if points > 0 { GOOD } else { DIM }) };
    let (name, deed) = if wide { (17, 27) } else { (row.width.saturating_sub(28).min(17), 9) };
    let column = |from: u16| Rect { x: row.x + from, width: row.width.saturating_sub(from), ..row };
    canvas.left(row, widgets::name(context, seat, name.saturating_sub(1)));
    canvas.left(column(name), text::shorten(&did, deed).fg(TEXT));
    let mut gains = vec![gain(reveal.points_for_clue(seat))];
    if let fooled @ 1.. = reveal.fooled(seat) {
        let why = if wide { format!(" for fooling {fooled}") } else { " decoy".into() };
        gains.extend([gain(fooled), why.fg(DIM)]);
    }
    canvas.left(column(name + deed), Line::from(gains));
    let label = if wide { "score " } else { "" };
    canvas.right(row, label.fg(DIM) + format!("{:>2}", reveal.scores[seat]).fg(CREAM).bold());
}
