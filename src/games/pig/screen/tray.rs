//! Beside the die: the turn so far, and the choice between rolling and holding.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::super::rules::{Event, Move, Pig};
use super::layout::{split_columns, split_rows};
use super::stage::{Fate, Stage};
use crate::engine::sentence;
use crate::term::palette::{BAD, CREAM, DIM, FAINT, GOOD, NIGHT, PARCHMENT};
use crate::term::{Canvas, Context, text, widgets};

/// The rows that it takes for tall digits and a framed menu.
const ROOMY: u16 = 7;
/// Five rows of pixels, with each digit three wide and a space after it.
const DIGITS: [&str; 5] = [
    "###  #  ### ### # # ### ### ### ### ### ",
    "# # ##    #   # # # #   #     # # # # # ",
    "# #  #  ### ### ### ### ###   # ### ### ",
    "# #  #  #     #   #   # # #   # # #   # ",
    "### ### ### ###   # ### ###   # ### ### ",
];

pub fn turn(canvas: &mut Canvas, area: Rect, context: &Context<Pig>, stage: &Stage) {
    let when = match stage.game.winner() {
        Some(_) => "winning turn",
        None if stage.seat == stage.roller => "turn",
        None => "last turn",
    };
    let fate = match stage.fate {
        Fate::AtRisk => "at risk",
        Fate::Banked => "banked",
        Fate::Lost => "lost",
    };
    let (whose, ink) = (context.names.whose(stage.seat), stage.fate.ink());
    // A traveler's name keeps its case.
    let whose =
        if whose.starts_with(context.names.name(stage.seat)) { whose } else { sentence(&whose) };
    let title = match format!("{whose} {when}") {
        title if text::width(&title) <= area.width => title,
        _ => text::shorten(&format!("{whose} turn"), area.width),
    };
    widgets::heading(canvas, area, &title);
    let roomy = area.height >= ROOMY;
    let (rolls, total) = split_rows(split_rows(area, 1 + u16::from(roomy)).1, 1);
    if !roomy {
        let total = format!("{} {fate}", stage.points).fg(ink).bold();
        let (rolls, _) = split_columns(rolls, rolls.width.saturating_sub(total.width() as u16), 0);
        canvas.left(rolls, faces(stage.rolls, rolls.width));
        return canvas.right(split_rows(area, 1).1, total);
    }
    canvas.left(rolls, faces(stage.rolls, rolls.width));
    let total = split_rows(total, 1).1;
    if canvas.mode.ascii {
        canvas.left(total, format!("{} {fate}", stage.points).fg(ink).bold());
    } else {
        let end = big_number(canvas, total, stage.points, ink);
        canvas.put(end + 1, total.y + 1, fate.fg(ink).bold());
    }
}

/// As many of the latest rolls as fit in `columns`.
fn faces(rolls: &[u32], columns: u16) -> Line<'static> {
    let fit = usize::from(columns.saturating_sub(1) / 4);
    let hidden = rolls.len().saturating_sub(fit);
    let chips = rolls.iter().skip(hidden).flat_map(|&face| {
        let ground = if face == 1 { BAD } else { PARCHMENT };
        [format!(" {face} ").fg(NIGHT).bg(ground).bold(), Span::raw(" ")]
    });
    (hidden > 0).then(|| "…".fg(DIM)).into_iter().chain(chips).collect()
}

/// Three rows tall. Returns the column after it.
fn big_number(canvas: &mut Canvas, area: Rect, number: u32, ink: Color) -> u16 {
    let mut x = area.x;
    for digit in number.to_string().bytes() {
        let start = usize::from(digit - b'0') * 4;
        canvas.sprite(x, area.y, &DIGITS.map(|row| &row[start..start + 3]), &[('#', ink)]);
        x += 4;
    }
    x
}

/// The viewer's menu, or that of whoever has the die, with the mark on what they chose.
pub fn choice(
    canvas: &mut Canvas,
    area: Rect,
    context: &Context<Pig>,
    stage: &Stage,
    cursor: Move,
) {
    let (game, marked) = match &context.showing {
        None if stage.game.winner().is_some() => return,
        None => (stage.game, context.may_act().then_some(cursor)),
        Some(showing) => match showing.event {
            Event::Hold { .. } => (showing.before, Some(Move::Hold)),
            Event::Roll { .. } if stage.fate == Fate::Lost => return,
            Event::Roll { .. } => (stage.game, Some(Move::Roll)),
        },
    };
    let (is_mine, roomy) = (context.me() == Some(game.turn), area.height >= ROOMY);
    let title = if is_mine { "Your move" } else { context.names.name(game.turn) };
    let inside = match (roomy, is_mine) {
        (true, _) => widgets::panel(canvas, area, title, is_mine),
        (false, true) => area,
        // Without its title, another's menu would pass for one's own.
        (false, false) => return,
    };
    let rows = inside.rows().skip(usize::from(roomy)).step_by(1 + usize::from(roomy));
    for (row, mv) in rows.zip([Move::Roll, Move::Hold]) {
        widgets::row(canvas, row, entry(game, mv, is_mine), marked == Some(mv));
    }
}

fn entry(game: &Pig, mv: Move, is_mine: bool) -> Vec<Span<'static>> {
    let ink = if is_mine { CREAM } else { DIM };
    let (roll, hold) = ("Roll  ".fg(ink), "Hold  ".fg(ink));
    match (mv, game.turn_total) {
        (Move::Roll, 0) => vec![roll, "to start".fg(ink)],
        (Move::Hold, 0) => vec![hold.fg(FAINT)],
        (Move::Roll, total) => vec![roll, format!("risk {total}").fg(ink)],
        (Move::Hold, _) if game.holding_wins() => vec![hold, "and win!".fg(GOOD).bold()],
        (Move::Hold, total) => {
            vec![hold, format!("bank {total} → {}", game.score_if_held()).fg(ink)]
        }
    }
}
