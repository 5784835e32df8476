//! A round under way: the clue, one card large, the others small, and the scores.

use ratatui::layout::Rect;

use super::super::rules::Dixit;
use super::layout::{self, Grid, NARROW, Shape};
use super::{Action, Focus, cards, heading, scores, speech};
use crate::term::layout::{take_bottom, take_left, take_top};
use crate::term::palette::DIM;
use crate::term::{Canvas, Context, centred, text, widgets};

/// Remarks give way so that the cards and their labels keep this many rows.
const LEAST_CARD_ROWS: u16 = 8;

/// Where the parts go. One that is not shown has an empty rectangle.
#[derive(Default)]
struct Areas {
    large_card: Rect,
    caption: Rect,
    small_cards: Rect,
    score_lines: Rect,
    score_column: Rect,
}

/// With no `focus`, no card is large, and all are as large as they can be.
pub fn draw(canvas: &mut Canvas, mut area: Rect, context: &Context<Dixit>, focus: Option<Focus>) {
    let (view, shape) = (context.view, Shape::of(area));
    let mut portraits = Rect::default();
    if shape == Shape::Large {
        let status = |seat| scores::status(view, seat);
        portraits = scores::draw_portraits(canvas, &mut area, context, &view.scores, status);
        take_top(&mut area, 1);
    }
    heading::draw(canvas, &mut area, context);

    // On a narrow screen without colour, the captions that replace the small cards need the room.
    let has_large_card = focus.is_some() && (canvas.has_colour() || area.width >= NARROW);
    let caption_rows = if focus.is_some() { caption_rows(context, area.width) } else { 0 };
    let score_rows = match shape {
        Shape::Large => 0,
        Shape::Wide if speech::is_teaching(context) => 0,
        Shape::Wide | Shape::Tall => scores::line_count(view, area.width),
    };
    let areas = if shape == Shape::Tall && has_large_card {
        speech::draw_below(canvas, &mut area, context, shape, 2 * LEAST_CARD_ROWS + caption_rows);
        stacked(area, context, caption_rows, score_rows)
    } else {
        let score_lines = take_bottom(&mut area, score_rows);
        if shape == Shape::Large {
            take_top(&mut area, 1);
        } else {
            speech::draw_below(canvas, &mut area, context, shape, LEAST_CARD_ROWS + caption_rows);
        }
        Areas { score_lines, ..side_by_side(area, has_large_card, caption_rows) }
    };

    scores::draw_lines(canvas, areas.score_lines, context);
    scores::draw_column(canvas, areas.score_column, context);
    draw_cards(canvas, &areas, context, focus);
    let scores = [portraits, areas.score_lines, areas.score_column];
    if view.last.is_some() && context.showing.is_none() {
        for area in scores.into_iter().filter(|area| !area.is_empty()) {
            canvas.target(area, "Scores: show the last round", Action::ShowLastRound(true));
        }
    }
}

fn draw_cards(canvas: &mut Canvas, areas: &Areas, context: &Context<Dixit>, focus: Option<Focus>) {
    let count = context.view.cards().len();
    let grid = Grid { count, label_rows: 1, square: canvas.has_colour() };
    match focus {
        _ if count == 0 => cards::draw_backs(canvas, areas.small_cards, context),
        None => cards::draw(canvas, &grid.largest_cards(areas.small_cards), context, None),
        Some(Focus { position, .. }) => {
            let picture = context.view.card(position).illustration();
            widgets::illustration(canvas, areas.large_card, &picture);
            canvas.paragraph(areas.caption, &cards::caption(context, position), DIM);
            let small = grid.cards(areas.small_cards, layout::cards_across(count));
            cards::draw(canvas, &small, context, focus);
        }
    }
}

/// Enough for the longest caption, so that none is cut and the cards stay put as the focus moves.
fn caption_rows(context: &Context<Dixit>, width: u16) -> u16 {
    let rows = |position| text::wrap(&cards::caption(context, position), width).len() as u16;
    (1..=context.view.cards().len()).map(rows).max().unwrap_or(0)
}

fn side_by_side(mut area: Rect, has_large_card: bool, caption_rows: u16) -> Areas {
    let caption = take_bottom(&mut area, caption_rows);
    if !has_large_card {
        return Areas { caption, small_cards: area, ..Areas::default() };
    }
    let (large_card, small_cards) = layout::side_by_side(area);
    let caption = Rect { y: large_card.bottom(), ..caption };
    Areas { large_card, caption, small_cards, ..Areas::default() }
}

/// The scores go beside the large card, unless they do not fit there or the card would gain
/// several rows by having the whole width.
fn stacked(mut area: Rect, context: &Context<Dixit>, caption_rows: u16, score_rows: u16) -> Areas {
    let for_cards = Rect { height: area.height.saturating_sub(caption_rows), ..area };
    let small_rows = layout::small_card_rows(for_cards, context.view.cards().len());
    let free = for_cards.height.saturating_sub(small_rows);
    let beside_scores = free.min(area.width.saturating_sub(scores::COLUMN_WIDTH + 1) / 2);
    let alone = free.saturating_sub(score_rows).min(area.width / 2);
    let seats = context.view.scores.len() as u16;

    let mut areas = Areas::default();
    if beside_scores >= seats && alone < beside_scores + 3 {
        take_top(&mut area, u16::from(free > beside_scores));
        areas.score_column = take_top(&mut area, beside_scores);
        areas.large_card = take_left(&mut areas.score_column, 2 * beside_scores, 2);
    } else {
        areas.score_lines = take_bottom(&mut area, score_rows);
        areas.large_card = centred(take_top(&mut area, alone), 2 * alone, alone);
    }
    areas.caption = take_top(&mut area, caption_rows);
    Areas { small_cards: area, ..areas }
}
