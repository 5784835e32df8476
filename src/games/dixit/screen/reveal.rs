//! The end of a round: whose each card was, who voted for it, and how the points came about.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::super::reveal::{Found, Reveal};
use super::super::rules::Dixit;
use super::super::words::{verdict, whose};
use super::layout::{Grid, NARROW, Shape, row_under};
use super::{cards, heading, scores, speech};
use crate::engine::{Seat, count_of};
use crate::term::layout::{take_bottom, take_left, take_top};
use crate::term::palette::{self, CREAM, DIM, GOLD, GOOD, NIGHT, PARCHMENT, TEXT};
use crate::term::{Canvas, Context, centred, text, widgets};

/// The verdict and the points are kept to a width that is easy to read.
const TEXT_WIDTH: u16 = 76;
/// Remarks give way so that the cards keep this many rows.
const LEAST_CARD_ROWS: u16 = 5;

/// During the first beat only the votes are shown, and nothing that would give the answer away.
pub fn draw(canvas: &mut Canvas, mut area: Rect, context: &Context<Dixit>, reveal: &Reveal) {
    let in_suspense =
        context.showing.as_ref().is_some_and(|at| at.event.reveal().is_some() && at.beat == 0);
    let (shape, seats) = (Shape::of(area), reveal.votes.len() as u16);
    // Every verdict gets the same rows, so that the layout does not give it away.
    let verdict_rows = if area.width < NARROW { 2 } else { 1 };
    if shape == Shape::Large {
        let hidden = |seat: Seat| if in_suspense { reveal.points[seat] } else { 0 };
        let shown = Vec::from_iter(reveal.seats().map(|seat| reveal.scores[seat] - hidden(seat)));
        scores::draw_portraits(canvas, &mut area, context, &shown, |_| Span::default());
        take_top(&mut area, 1);
    }
    heading::clue(canvas, &mut area, context, reveal.teller, &reveal.clue, 0);
    if shape != Shape::Large {
        let needed = LEAST_CARD_ROWS + verdict_rows + seats;
        speech::draw_below(canvas, &mut area, context, shape, needed);
    }
    let mut points = centred(take_bottom(&mut area, verdict_rows + seats), TEXT_WIDTH, u16::MAX);
    if !in_suspense {
        let rows = points.height.saturating_sub(seats);
        let style = Style::new().fg(PARCHMENT).bold();
        canvas.paragraph(take_top(&mut points, rows), &verdict(reveal), style);
        for (row, seat) in points.rows().zip(reveal.seats()) {
            draw_points(canvas, row, context, reveal, seat);
        }
    }
    let margin = u16::from(shape != Shape::Tall && area.height >= 12);
    take_top(&mut area, margin);
    take_bottom(&mut area, margin);
    draw_cards(canvas, area, context, reveal, in_suspense);
}

fn draw_cards(
    canvas: &mut Canvas,
    area: Rect,
    context: &Context<Dixit>,
    reveal: &Reveal,
    in_suspense: bool,
) {
    let (laid, label_rows) = (&context.view.last_laid, if area.height >= 8 { 2 } else { 1 });
    let areas =
        Grid { count: laid.len(), label_rows, square: canvas.has_colour() }.largest_cards(area);
    for ((position, card), area) in (1..).zip(laid).zip(areas).filter(|(_, area)| area.height > 1) {
        cards::draw_face(canvas, area, card);
        let (owner, row) = (reveal.owners[position - 1], row_under(area, 0));
        let named = format!("{position} {}", context.names.label(owner));
        // Where a name has no room, the number is enough: the points below list it by its owner.
        let fitting = |wordings: &[String]| {
            let fits = |words: &&String| text::width(words) <= row.width;
            wordings.iter().find(fits).cloned().unwrap_or_else(|| position.to_string())
        };
        if in_suspense {
            canvas.centre(row, position.to_string().fg(PARCHMENT));
        } else if owner == reveal.teller {
            canvas.fill(row, GOLD);
            canvas.centre(row, fitting(&[format!("{named}, teller"), named]).fg(NIGHT).bold());
        } else {
            canvas.centre(row, fitting(&[named]).fg(palette::seat(owner)));
        }
        if label_rows > 1 {
            canvas.centre(row_under(area, 1), voters(context, reveal, position, area.width));
        }
    }
}

/// Their names if those fit, or else how many they are.
fn voters(context: &Context<Dixit>, reveal: &Reveal, position: usize, width: u16) -> Line<'static> {
    let voters: Vec<&str> = reveal.voters(position).map(|seat| context.names.label(seat)).collect();
    let counted = count_of(voters.len() as u32, "vote", "votes");
    let wordings = [format!("{counted}: {}", voters.join(", ")), counted, "x".repeat(voters.len())];
    let fitting = wordings.into_iter().find(|words| text::width(words) <= width);
    fitting.filter(|_| !voters.is_empty()).unwrap_or_default().fg(TEXT).into()
}

/// A seat's row: the cards that it played, its name, its vote, its points and its score.
fn draw_points(
    canvas: &mut Canvas,
    mut row: Rect,
    context: &Context<Dixit>,
    reveal: &Reveal,
    seat: Seat,
) {
    let is_wide = row.width >= NARROW;
    let label = if is_wide { "score " } else { "" };
    canvas.right(row, label.fg(DIM) + format!("{:>2}", reveal.scores[seat]).fg(CREAM).bold());

    let played = (1..).zip(&reveal.owners).filter(|(_, owner)| **owner == seat);
    let played = Vec::from_iter(played.map(|(position, _): (usize, _)| position.to_string()));
    let played_width = 2 * context.view.decoys as u16;
    canvas.left(take_left(&mut row, played_width, 0), played.join(",").fg(DIM));

    let (name_width, vote_width) =
        if is_wide { (17, 26) } else { (row.width.saturating_sub(24).min(17), 9) };
    let name = widgets::name(context, seat, name_width.saturating_sub(1));
    canvas.left(take_left(&mut row, name_width, 0), name);
    let vote = describe_vote(context, reveal, seat, is_wide);
    canvas.left(take_left(&mut row, vote_width, 0), text::shorten(&vote, vote_width).fg(TEXT));

    let gain = |points: u32| format!(" +{points}").fg(if points > 0 { GOOD } else { DIM });
    let mut gains = vec![gain(reveal.points_for_clue(seat))];
    if let fooled @ 1.. = reveal.fooled(seat) {
        let why = if is_wide { format!(" for fooling {fooled}") } else { " decoy".into() };
        gains.extend([gain(fooled), why.fg(DIM)]);
    }
    canvas.left(row, Line::from(gains));
}

fn describe_vote(context: &Context<Dixit>, reveal: &Reveal, seat: Seat, is_wide: bool) -> String {
    match (reveal.votes[seat], reveal.voted_for(seat)) {
        _ if seat == reveal.teller => match reveal.found() {
            Found::Some => "told well".into(),
            Found::All => "too plain".into(),
            Found::Nobody => "too dark".into(),
        },
        _ if reveal.is_finder(seat) => "found it".into(),
        (Some(position), Some(owner)) if is_wide => {
            format!("chose {position}, {}", whose(context.names, owner))
        }
        (Some(position), _) => format!("chose {position}"),
        (None, _) => "no vote".into(),
    }
}
