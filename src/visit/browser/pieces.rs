//! A frame cut into the pieces that a page lays on its grid, and the changes from one to the next.

use std::collections::{BTreeMap, HashMap};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use serde_json::{Value, json};

use super::grants::Grants;
use super::pictures;
use crate::term::{Frame, Picture, Placement, Shape, Target, palette, text, to_rgb};

/// Lines, which the page draws as shapes, as it does blocks. assets/web/glyphs.js has the same.
const LINES: &str = "─│┌┐└┘├┤┬┴┼╭╮╰╯━┃┏┓┗┛┣┫┳┻╋";
const STYLES: [(Modifier, char); 4] = [
    (Modifier::BOLD, 'b'),
    (Modifier::ITALIC, 'i'),
    (Modifier::UNDERLINED, 'u'),
    (Modifier::CROSSED_OUT, 's'),
];

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
struct Piece {
    area: Rect,
    kind: Kind,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
enum Kind {
    Ground(Color),
    /// A line or a block, repeated over the area.
    Glyph(Color, char),
    Text(Color, String, Modifier),
    /// And the parts of it that are in sight, unless all is.
    Picture(Picture, Vec<Rect>),
    Target(String),
    /// It has no cells, only a place in the row of buttons.
    Button {
        label: String,
        place: usize,
        main: bool,
        chosen: bool,
    },
}

/// The pieces that one page has.
#[derive(Default)]
pub struct Pieces {
    pub grants: Grants,
    shown: HashMap<Piece, Shown>,
    last_number: u64,
    /// Goes up whenever a tap on some piece comes to mean something else. A tap quotes it.
    edition: u64,
}

struct Shown {
    /// By this the page is told to drop it, and says that it was tapped.
    number: u64,
    /// The id of its target, which changes with every question though the piece may not.
    target: Option<u32>,
    /// The edition from which it has had that id.
    since: u64,
}

impl Pieces {
    pub fn new(cookie: Option<&str>) -> Self {
        Self { grants: Grants::new(cookie), ..Self::default() }
    }

    /// What it takes for the page to show `frame`: under `drop` the numbers of the pieces that go,
    /// and under the name of each layer the pieces that come. `Pieces` in assets/web/grid.js.
    pub fn change_to(&mut self, frame: &Frame) -> BTreeMap<&'static str, Vec<Value>> {
        let (mut before, next_edition) = (std::mem::take(&mut self.shown), self.edition + 1);
        let mut changes = BTreeMap::<_, Vec<Value>>::new();
        for (piece, target) in cut(frame) {
            self.shown.entry(piece).or_insert_with_key(|piece| match before.remove(piece) {
                Some(shown) if shown.target == target => shown,
                Some(shown) => {
                    self.edition = next_edition;
                    Shown { target, since: next_edition, ..shown }
                }
                None => {
                    self.last_number += 1;
                    let (layer, fields) = piece.to_json(self.last_number, &mut self.grants);
                    changes.entry(layer).or_default().push(fields);
                    self.edition = target.map_or(self.edition, |_| next_edition);
                    Shown { number: self.last_number, target, since: next_edition }
                }
            });
        }
        for gone in before.into_values() {
            changes.entry("drop").or_default().push(gone.number.into());
        }
        changes
    }

    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// The id of the target that was tapped, unless it has changed since the edition that was `seen`.
    pub fn tapped(&self, number: u64, seen: u64) -> Option<u32> {
        self.shown.values().find(|shown| shown.number == number && shown.since <= seen)?.target
    }
}

impl Piece {
    /// Its layer, and its fields.
    fn to_json(&self, number: u64, grants: &mut Grants) -> (&'static str, Value) {
        let Rect { x, y, width: w, height: h } = self.area;
        match &self.kind {
            Kind::Ground(ground) => ("grounds", json!([number, x, y, w, h, colour(*ground)])),
            Kind::Glyph(ink, glyph) => ("glyphs", json!([number, x, y, w, h, colour(*ink), glyph])),
            Kind::Text(ink, text, modifier) => {
                let styles = STYLES.iter().filter(|(style, _)| modifier.contains(*style));
                let styles = String::from_iter(styles.map(|(_, letter)| letter));
                ("texts", json!([number, x, y, w, colour(*ink), text, styles]))
            }
            Kind::Picture(picture, in_sight) => {
                let parts =
                    Vec::from_iter(in_sight.iter().map(|it| [it.x, it.y, it.width, it.height]));
                let fields = match picture.is_hosts() {
                    true => json!([number, x, y, w, h, grants.address_of(picture), parts, true]),
                    false => json!([number, x, y, w, h, pictures::address_of(picture), parts]),
                };
                ("pictures", fields)
            }
            Kind::Target(label) => ("targets", json!([number, x, y, w, h, label])),
            Kind::Button { label, place, main, chosen } => {
                ("buttons", json!([number, place, label, main, chosen]))
            }
        }
    }
}

/// Its index if it is one of the 240 that are the same on every terminal, as nearly all are.
fn colour(colour: Color) -> Value {
    match (colour, to_rgb(colour)) {
        (Color::Indexed(index @ 16..), _) => index.into(),
        (_, [red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}").into(),
    }
}

/// Every piece, with the id of its target if it has one.
fn cut(frame: &Frame) -> impl Iterator<Item = (Piece, Option<u32>)> {
    let cells = &*frame.cells;
    let grounds = patches(cells, |cell| {
        let (_, ground) = colours(cell);
        (ground != palette::NIGHT).then_some(Kind::Ground(ground))
    });
    let glyphs = patches(cells, |cell| Some(Kind::Glyph(colours(cell).0, glyph(cell)?)));
    let texts = cells.area.rows().flat_map(|row| texts(cells, row));
    let pictures = frame.pictures.iter().filter_map(picture);
    let drawn = grounds.into_iter().chain(glyphs).chain(texts).chain(pictures);
    let mut buttons = 0;
    let targets = frame.targets.iter().map(move |Target { shape, label, id, chosen, .. }| {
        let piece = match *shape {
            Shape::Area(area) => Piece { area, kind: Kind::Target(label.clone()) },
            Shape::Button { main } => {
                buttons += 1;
                let place = if main { 0 } else { buttons };
                let kind = Kind::Button { label: label.clone(), place, main, chosen: *chosen };
                Piece { area: Rect::ZERO, kind }
            }
        };
        (piece, Some(*id))
    });
    drawn.map(|piece| (piece, None)).chain(targets)
}

/// A cell's ink and ground.
fn colours(cell: &Cell) -> (Color, Color) {
    let or = |colour, usual| if colour == Color::Reset { usual } else { colour };
    let (ink, ground) = (or(cell.fg, palette::TEXT), or(cell.bg, palette::NIGHT));
    if cell.modifier.contains(Modifier::REVERSED) { (ground, ink) } else { (ink, ground) }
}

fn glyph(cell: &Cell) -> Option<char> {
    let is_drawn = |c: &char| !c.is_ascii() && (('▀'..='▟').contains(c) || LINES.contains(*c));
    cell.symbol().parse().ok().filter(is_drawn)
}

/// The cells of a row, each with the room that it takes: a wide letter covers its neighbour.
fn letters(cells: &Buffer, row: Rect) -> impl Iterator<Item = (Rect, &Cell)> {
    let mut x = row.x;
    std::iter::from_fn(move || {
        let cell = cells.cell((x, row.y))?;
        let area = Rect { x, width: text::width(cell.symbol()).max(1), ..row };
        x += area.width;
        Some((area, cell))
    })
}

/// Rectangles of cells that are of one kind.
fn patches(cells: &Buffer, kind_of: impl Fn(&Cell) -> Option<Kind>) -> Vec<Piece> {
    let (mut finished, mut above) = (Vec::new(), Vec::<Piece>::new());
    for row in cells.area.rows() {
        let mut runs: Vec<Piece> = Vec::new();
        for (area, cell) in letters(cells, row) {
            let Some(kind) = kind_of(cell) else { continue };
            match runs.last_mut() {
                Some(run) if run.kind == kind && run.area.right() == area.x => {
                    run.area.width += area.width
                }
                _ => runs.push(Piece { area, kind }),
            }
        }
        for patch in above {
            let below = Rect { y: row.y, height: 1, ..patch.area };
            match runs.iter_mut().find(|run| run.area == below && run.kind == patch.kind) {
                Some(run) => run.area = patch.area.union(below),
                None => finished.push(patch),
            }
        }
        above = runs;
    }
    [finished, above].concat()
}

/// Words of one style stay together, so that the browser can join their letters and order them.
/// Two blanks part them, which puts each column of a list back on the grid.
fn texts(cells: &Buffer, row: Rect) -> Vec<Piece> {
    let mut texts: Vec<Piece> = Vec::new();
    let is_text = |(_, cell): &(Rect, &Cell)| cell.symbol() != " " && glyph(cell).is_none();
    for (area, cell) in letters(cells, row).filter(is_text) {
        let (ink, _) = colours(cell);
        match texts.last_mut() {
            Some(Piece { area: run, kind: Kind::Text(colour, text, modifier) })
                if (*colour, *modifier) == (ink, cell.modifier) && area.x - run.right() < 2 =>
            {
                text.extend((run.right() < area.x).then_some(' '));
                text.push_str(cell.symbol());
                *run = run.union(area);
            }
            _ => texts
                .push(Piece { area, kind: Kind::Text(ink, cell.symbol().into(), cell.modifier) }),
        }
    }
    texts
}

/// `None` if it is all covered: the page must then not learn of it.
fn picture(Placement { picture, area, hidden, .. }: &Placement) -> Option<Piece> {
    let mut in_sight = vec![*area];
    for cover in hidden {
        in_sight = in_sight.into_iter().flat_map(|part| around(part, *cover)).collect();
    }
    in_sight.first()?;
    in_sight.retain(|part| part != area);
    Some(Piece { area: *area, kind: Kind::Picture(picture.clone(), in_sight) })
}

/// What is left of `area` outside `cover`, in parts that do not overlap.
fn around(area: Rect, cover: Rect) -> Vec<Rect> {
    let gap = area.intersection(cover);
    if gap.is_empty() {
        return vec![area];
    }
    let sides = [
        Rect { height: gap.y - area.y, ..area },
        Rect { y: gap.bottom(), height: area.bottom() - gap.bottom(), ..area },
        Rect { x: area.x, width: gap.x - area.x, ..gap },
        Rect { x: gap.right(), width: area.right() - gap.right(), ..gap },
    ];
    sides.into_iter().filter(|side| !side.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use ratatui::style::Stylize;

    use super::*;
    use crate::term::{Canvas, DisplayMode, Taps};

    fn change(pieces: &mut Pieces, draw: impl FnOnce(&mut Canvas)) -> Value {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 4));
        let mut canvas = Canvas::new(&mut buffer, DisplayMode::default()).without_fallback();
        draw(&mut canvas);
        json!(pieces.change_to(&canvas.finish()))
    }

    #[test]
    fn a_frame_is_sent_as_patches_and_words() {
        let added = change(&mut Pieces::default(), |canvas| {
            canvas.fill(Rect::new(0, 0, 20, 2), palette::BAR);
            canvas.repeat(Rect::new(0, 1, 1, 3), '│', palette::EMBER);
            canvas.put(1, 1, "a 日本  b".bold());
        });
        let expected = json!({
            "grounds": [[1, 0, 0, 20, 2, 235]],
            "glyphs": [[2, 0, 1, 1, 3, 215, "│"]],
            "texts": [[3, 1, 1, 6, 252, "a 日本", "b"], [4, 9, 1, 1, 252, "b", "b"]],
        });
        assert_eq!(added, expected);
    }

    #[test]
    fn only_what_has_changed_is_sent_again() {
        let mut pieces = Pieces::default();
        change(&mut pieces, |canvas| _ = canvas.put(0, 0, "Score  1"));
        let second = change(&mut pieces, |canvas| _ = canvas.put(0, 0, "Score  2"));
        assert_eq!(second, json!({ "drop": [2], "texts": [[3, 7, 0, 1, 252, "2", ""]] }));
    }

    #[test]
    fn a_target_outlives_its_question_and_a_tap_does_not() {
        let (mut pieces, mut taps) = (Pieces::default(), Taps::default());
        let mut ask = |pieces: &mut Pieces| {
            let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 4));
            let mut canvas = Canvas::new(&mut buffer, DisplayMode::default());
            canvas.target(Rect::new(0, 0, 4, 1), "Roll", ());
            let mut frame = canvas.finish();
            taps.expire();
            taps.show(&mut frame.targets);
            (pieces.change_to(&frame).len(), pieces.edition(), frame.targets[0].id)
        };
        let (_, first, id) = ask(&mut pieces);
        assert_eq!(pieces.tapped(1, first), Some(id));
        let (sent, second, id) = ask(&mut pieces);
        assert_eq!((sent, pieces.tapped(1, first), pieces.tapped(1, second)), (0, None, Some(id)));
    }

    #[test]
    fn a_picture_is_clipped_to_what_is_in_sight_and_not_sent_if_nothing_is() {
        let covered_by = |covers: &[Rect]| {
            let added = change(&mut Pieces::default(), |canvas| {
                canvas.picture(Rect::new(0, 0, 4, 2), "<svg/>");
                covers.iter().for_each(|cover| canvas.fill(*cover, palette::NIGHT));
            });
            added["pictures"][0][6].clone()
        };
        assert_eq!(covered_by(&[]), json!([]));
        assert_eq!(covered_by(&[Rect::new(1, 1, 9, 9)]), json!([[0, 0, 4, 1], [0, 1, 1, 1]]));
        assert_eq!(covered_by(&[Rect::new(0, 0, 4, 1), Rect::new(0, 1, 4, 1)]), Value::Null);
    }
}
