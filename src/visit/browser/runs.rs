//! A row of cells as a page draws it: runs of ground, of lines and blocks, and of words.

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use crate::term::{Cell, Symbol, palette};

/// Lines, which the page draws as shapes, as it does blocks. assets/web/glyphs.js has the same.
const LINES: &str = "─│┌┐└┘├┤┬┴┼╭╮╰╯━┃┏┓┗┛┣┫┳┻╋";

#[derive(Clone, PartialEq, Debug)]
pub struct Run {
    pub area: Rect,
    pub ink: Color,
    pub kind: Kind,
}

#[derive(Clone, PartialEq, Debug)]
pub enum Kind {
    Ground,
    /// A line or a block, repeated over the area.
    Glyph(char),
    Text(String, Modifier),
}

impl Run {
    /// Whether its part in the row of `run` is just that run.
    pub fn has(&self, run: &Run) -> bool {
        let row = Rect { y: run.area.y, height: 1, ..self.area };
        row == run.area
            && (self.area.top()..self.area.bottom()).contains(&row.y)
            && (self.ink, &self.kind) == (run.ink, &run.kind)
    }
}

/// The grounds, the glyphs and the words of row `y`.
///
/// Words of one style stay together, so that the browser can join their letters and order them.
/// Two blanks part them, which puts each column of a list back on the grid.
pub fn runs(cells: &[Cell], y: u16) -> Vec<Run> {
    let (mut grounds, mut glyphs, mut texts) = (Vec::with_capacity(16), Vec::new(), Vec::new());
    let mut x = 0;
    while let Some(cell) = cells.get(usize::from(x)) {
        let is_shape = |c: char| !c.is_ascii() && (cell.symbol.is_art() || LINES.contains(c));
        let glyph = if let Symbol::Char(c) = cell.symbol { Some(c) } else { None };
        let glyph = glyph.filter(|&c| c == ' ' || is_shape(c));
        let width = match glyph {
            Some(_) => cells[x.into()..].iter().take_while(|next| *next == cell).count() as u16,
            // A wide letter covers its neighbour.
            None => cell.symbol.width(),
        };
        let (area, (ink, ground)) = (Rect { x, y, width, height: 1 }, colours(cell));
        x += width;
        if ground != palette::NIGHT {
            extend(&mut grounds, Run { area, ink: ground, kind: Kind::Ground });
        }
        match glyph {
            Some(' ') => {}
            Some(c) => extend(&mut glyphs, Run { area, ink, kind: Kind::Glyph(c) }),
            None => write(&mut texts, area, ink, cell),
        }
    }
    grounds.extend(glyphs.into_iter().chain(texts));
    grounds
}

fn extend(runs: &mut Vec<Run>, next: Run) {
    match runs.last_mut() {
        Some(run)
            if (run.ink, &run.kind, run.area.right()) == (next.ink, &next.kind, next.area.x) =>
        {
            run.area.width += next.area.width;
        }
        _ => runs.push(next),
    }
}

fn write(texts: &mut Vec<Run>, area: Rect, ink: Color, cell: &Cell) {
    match texts.last_mut() {
        Some(Run { area: run, ink: colour, kind: Kind::Text(text, modifier) })
            if (*colour, *modifier) == (ink, cell.modifier) && area.x - run.right() < 2 =>
        {
            text.extend((run.right() < area.x).then_some(' '));
            cell.symbol.push_to(text);
            run.width = area.right() - run.x;
        }
        _ => {
            let mut text = String::with_capacity(24);
            cell.symbol.push_to(&mut text);
            texts.push(Run { area, ink, kind: Kind::Text(text, cell.modifier) });
        }
    }
}

/// A cell's ink and ground.
fn colours(cell: &Cell) -> (Color, Color) {
    let or = |colour, usual| if colour == Color::Reset { usual } else { colour };
    let (ink, ground) = (or(cell.ink, palette::TEXT), or(cell.ground, palette::NIGHT));
    if cell.modifier.contains(Modifier::REVERSED) { (ground, ink) } else { (ink, ground) }
}
