//! The parts that screens share, so that five games look like one place.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred};
use super::colour::Colours;
use super::palette::{self, BRASS, CHOSEN, CREAM, DIM, EMBER, FAINT, NIGHT, PARCHMENT};
use super::picture::{Picture, backing_of};
use super::screen::Context;
use super::text;
use crate::engine::{Game, Illustration, PhotoRef, Seat, marked, sentence};

/// Lines along the edges of `area`.
pub fn outline(canvas: &mut Canvas, area: Rect, lines: border::Set, ink: Color) {
    if area.is_empty() {
        return;
    }
    let Rect { x: left, y: top, width, height } = area;
    let (right, bottom) = (area.right() - 1, area.bottom() - 1);
    let pieces = [
        (Rect::new(left, top, 1, height), lines.vertical_left),
        (Rect::new(left, top, width, 1), lines.horizontal_top),
        (Rect::new(right, top, 1, height), lines.vertical_right),
        (Rect::new(left, bottom, width, 1), lines.horizontal_bottom),
        (Rect::new(right, bottom, 1, 1), lines.bottom_right),
        (Rect::new(right, top, 1, 1), lines.top_right),
        (Rect::new(left, bottom, 1, 1), lines.bottom_left),
        (Rect::new(left, top, 1, 1), lines.top_left),
    ];
    for (piece, line) in pieces {
        canvas.repeat(piece, line.chars().next().unwrap_or(' '), ink);
    }
}

/// A rounded frame with a title, lit if it is where the keys act. Returns the room inside it.
pub fn panel(canvas: &mut Canvas, area: Rect, title: &str, lit: bool) -> Rect {
    outline(canvas, area, border::ROUNDED, if lit { EMBER } else { BRASS });
    if !title.is_empty() {
        canvas.left(area.inner(Margin::new(2, 0)), format!(" {title} ").fg(EMBER).bold());
    }
    area.inner(Margin::new(2, 1))
}

/// A label with a rule after it, on the first row of `area`.
pub fn heading(canvas: &mut Canvas, area: Rect, title: &str) {
    canvas.repeat(Rect { height: area.height.min(1), ..area }, '─', FAINT);
    canvas.left(area, format!("{title} ").fg(DIM));
}

/// One row of a list. The chosen one has a mark as well as a ground. Returns the room after the mark.
pub fn row<'l>(canvas: &mut Canvas, area: Rect, line: impl Into<Line<'l>>, chosen: bool) -> Rect {
    let area = Rect { height: area.height.min(1), ..area };
    let rest = Rect { x: area.x + 2, width: area.width.saturating_sub(2), ..area };
    if chosen {
        // Among 16 colours the only grey is too light to read on.
        canvas.fill(area, if canvas.mode.colours == Colours::Basic { NIGHT } else { CHOSEN });
        canvas.left(area, ">".fg(EMBER).bold());
    }
    let line = line.into();
    canvas.left(rest, if chosen { line.bold() } else { line });
    rest
}

/// One of a row of choices: `[Roll]` when chosen.
pub fn button(label: &str, chosen: bool, enabled: bool) -> Span<'static> {
    match (chosen, enabled) {
        (true, true) => format!("[{label}]").fg(NIGHT).bg(EMBER).bold(),
        (_, true) => format!(" {label} ").fg(PARCHMENT),
        (_, false) => format!(" {label} ").fg(FAINT),
    }
}

/// A bar filled to `share` (0 to 1), in eighths of a cell.
pub fn bar(canvas: &mut Canvas, area: Rect, share: f64, ink: Color) {
    let eighths = (share.clamp(0.0, 1.0) * f64::from(area.width) * 8.0).round() as u16;
    canvas.fill(area, CHOSEN);
    canvas.fill(Rect { width: eighths / 8, ..area }, ink);
    if let Some(tip) = "▏▎▍▌▋▊▉".chars().nth(usize::from(eighths % 8).wrapping_sub(1))
    {
        canvas.repeat(Rect { x: area.x + eighths / 8, width: 1, ..area }, tip, ink);
    }
}

/// A seat's name in its colour and in at most `columns`, marked if its traveler is away or a program.
pub fn name<G: Game>(context: &Context<G>, seat: Seat, columns: u16) -> Span<'static> {
    let label = context.names.label(seat);
    if context.players.get(seat).is_some_and(|player| player.away) {
        return format!("{} (away)", text::shorten(label, columns.saturating_sub(7))).fg(DIM);
    }
    let is_program = context.players.get(seat).is_some_and(|player| player.program);
    let shown = match marked(label, is_program) {
        whole if text::width(&whole) <= columns => whole,
        _ if is_program => format!("{} (bot)", text::shorten(label, columns.saturating_sub(6))),
        _ => text::shorten(label, columns),
    };
    shown.fg(palette::seat(seat))
}

/// The SVG of a character's face in its mood, or for a person that of a hooded traveler.
pub fn face<G: Game>(context: &Context<G>, seat: Seat) -> &'static str {
    const TRAVELER: &str = include_str!("../../assets/portraits/traveler.svg");
    let player = context.players.get(seat);
    player.and_then(|player| Some(player.character?.face(player.mood))).unwrap_or(TRAVELER)
}

/// Draws a seat's [`face`]. Best at 24x12.
pub fn portrait<G: Game>(canvas: &mut Canvas, area: Rect, context: &Context<G>, seat: Seat) {
    canvas.picture(area, face(context, seat));
}

/// Splits a narrow area between a [`portrait`] and a [`speech`]: side by side, or with enough rows
/// one above the other. With too few, the portrait's part is empty.
pub fn portrait_and_speech(area: Rect) -> (Rect, Rect) {
    let side = match area.height {
        ..6 => return (Rect::default(), area),
        6..10 => area.height.min(area.width / 5),
        10..17 => area.height.min(area.width / 4),
        17.. => {
            let [above, speech] = Layout::vertical([Fill(1), Length(5)]).areas(area);
            let side = above.height.min(area.width / 2);
            return (centred(above, 2 * side, side), speech);
        }
    };
    let area = centred(area, area.width, side.max(8));
    let [face, speech] = Layout::horizontal([Length(2 * side), Fill(1)]).spacing(1).areas(area);
    (Rect { height: side, ..face }, speech)
}

/// What is being said, if anything, from the top of `area` and in no more rows than it needs: in
/// a bubble where one fits, and as bare lines where not. Returns the rows used.
pub fn speech<G: Game>(canvas: &mut Canvas, area: Rect, context: &Context<G>) -> u16 {
    let Some(speech) = context.speech else { return 0 };
    let style =
        if speech.teaching { Style::new().fg(CREAM) } else { Style::new().fg(CREAM).italic() };
    let quoted = format!("\"{}\"", speech.text);
    let rows = text::wrap(&quoted, area.width.saturating_sub(4)).len() as u16 + 2;
    if rows <= area.height {
        let speaker = sentence(&context.names.who(speech.seat));
        let inside = panel(canvas, Rect { height: rows, ..area }, &speaker, speech.teaching);
        canvas.paragraph(inside, &quoted, style);
        return rows;
    }
    let signed = format!("{}: {quoted}", context.names.name(speech.seat));
    let fits = |words: &&String| text::wrap(words, area.width).len() <= area.height.into();
    match [&signed, &quoted].into_iter().find(fits) {
        Some(words) => canvas.paragraph(area, words, style),
        None if speech.teaching => canvas.paragraph(area, &speech.text, style),
        None => 0,
    }
}

/// A host's picture keeps its proportions, on a backing that fills the rest of `area`. Of a
/// photograph that is not in the canvas's album there is only the backing.
pub fn illustration(canvas: &mut Canvas, area: Rect, illustration: &Illustration) {
    let photo = match illustration {
        Illustration::Square(svg) => return canvas.picture(area, svg),
        Illustration::Drawing(svg) => {
            return canvas.part(area, svg, |svg, canvas, area| {
                on_backing(Picture::drawing(svg), canvas, area)
            });
        }
        Illustration::Photo(PhotoRef::Stored(id)) => canvas.album.get(id).cloned(),
        Illustration::Photo(PhotoRef::File { .. }) => None,
    };
    match photo {
        Some(photo) => canvas.part(area, Picture::photo(photo), on_backing),
        None => canvas.fill(area, palette::PANEL),
    }
}

fn on_backing(picture: Picture, canvas: &mut Canvas, area: Rect) {
    canvas.fill(area, backing_of(&picture));
    canvas.fit(area, picture);
}
