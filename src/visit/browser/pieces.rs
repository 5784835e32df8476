//! A frame cut into the pieces that a page lays on its grid, and the changes from one to the next.

use ratatui::layout::Rect;

use super::changes::Changes;
use super::grants::Grants;
use super::patches::Patches;
use super::pictures;
use crate::term::layout::{around, overlap};
use crate::term::{Frame, Picture, Placement, Shape, Target};

/// The most columns in which a photograph's small copy is sharp, on a phone's fine screen.
const THUMBNAIL: u16 = 14;

/// What lies over the cells.
#[derive(PartialEq)]
struct Piece {
    area: Rect,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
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
    patches: Patches,
    shown: Vec<(Piece, Shown)>,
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

    /// What it takes for the page to show `frame`.
    pub fn change_to(&mut self, frame: &Frame) -> Changes {
        let (mut before, next_edition) = (std::mem::take(&mut self.shown), self.edition + 1);
        let (mut changes, mut gone) = (Changes::default(), Vec::new());
        self.patches.change_to(&frame.drawing, &mut gone, |patch| {
            self.last_number += 1;
            changes.add_patch(self.last_number, patch);
            self.last_number
        });
        self.shown.reserve_exact(frame.pictures.len() + frame.targets.len());
        for (piece, target) in cut(frame) {
            if self.shown.iter().any(|(other, _)| *other == piece) {
                continue;
            }
            let known = before.iter().position(|(known, _)| *known == piece);
            let shown = match known.map(|index| before.swap_remove(index).1) {
                Some(shown) if shown.target == target => shown,
                Some(shown) => {
                    self.edition = next_edition;
                    Shown { target, since: next_edition, ..shown }
                }
                None => {
                    self.last_number += 1;
                    piece.add_to(&mut changes, self.last_number, &mut self.grants);
                    self.edition = target.map_or(self.edition, |_| next_edition);
                    Shown { number: self.last_number, target, since: next_edition }
                }
            };
            self.shown.push((piece, shown));
        }
        gone.extend(before.iter().map(|(_, shown)| shown.number));
        changes.drop = gone;
        changes
    }

    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// The id of the target that was tapped, unless it has changed since the edition that was `seen`.
    pub fn tapped(&self, number: u64, seen: u64) -> Option<u32> {
        self.shown.iter().find(|(_, it)| it.number == number && it.since <= seen)?.1.target
    }
}

impl Piece {
    fn add_to(&self, changes: &mut Changes, number: u64, grants: &mut Grants) {
        match self.kind {
            Kind::Picture(ref picture, ref in_sight) => {
                let address = match picture.is_hosts() {
                    true if self.area.width <= THUMBNAIL => grants.address_of(&picture.thumbnail()),
                    true => grants.address_of(picture),
                    false => pictures::address_of(picture),
                };
                changes.add_picture(number, (self.area, in_sight), address, picture.is_hosts());
            }
            Kind::Target(ref label) => changes.add_target(number, self.area, label),
            Kind::Button { ref label, place, main, chosen } => {
                changes.add_button(number, place, label, main, chosen);
            }
        }
    }
}

/// Every piece, with the id of its target if it has one.
fn cut(frame: &Frame) -> impl Iterator<Item = (Piece, Option<u32>)> {
    let pictures = frame.pictures.iter().filter_map(picture);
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
    pictures.map(|piece| (piece, None)).chain(targets)
}

/// `None` if it is all covered: the page must then not learn of it.
fn picture(Placement { picture, area, hidden, .. }: &Placement) -> Option<Piece> {
    let mut in_sight = Vec::from_iter(hidden.first().map(|_| *area));
    for cover in hidden {
        in_sight = in_sight.into_iter().flat_map(|part| uncovered(part, *cover)).collect();
        in_sight.first()?;
    }
    Some(Piece { area: *area, kind: Kind::Picture(picture.clone(), in_sight) })
}

/// What is left of `area` outside `cover`, in parts that do not overlap.
fn uncovered(area: Rect, cover: Rect) -> Vec<Rect> {
    let Some(gap) = overlap(area, cover) else { return vec![area] };
    let [above, below, left, right] = around(area, gap);
    let beside = [left, right].map(|side| Rect { y: gap.y, height: gap.height, ..side });
    [above, below].into_iter().chain(beside).filter(|side| !side.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use ratatui::style::Stylize;
    use serde_json::{Value, json};

    use super::*;
    use crate::engine::{Illustration, PhotoRef};
    use crate::term::{Album, Canvas, DisplayMode, Photo, Taps, palette, widgets};

    fn change(pieces: &mut Pieces, draw: impl FnOnce(&mut Canvas)) -> Value {
        let mut canvas =
            Canvas::new(Rect::new(0, 0, 20, 4), DisplayMode::default()).without_fallback();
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
            let mut canvas = Canvas::new(Rect::new(0, 0, 20, 4), DisplayMode::default());
            canvas.target(Rect::new(0, 0, 4, 1), "Roll", ());
            let mut frame = canvas.finish();
            taps.expire();
            taps.show(&mut frame.targets);
            (json!(pieces.change_to(&frame)), pieces.edition(), frame.targets[0].id)
        };
        let (_, first, id) = ask(&mut pieces);
        assert_eq!(pieces.tapped(1, first), Some(id));
        let (sent, second, id) = ask(&mut pieces);
        assert_eq!(
            (sent, pieces.tapped(1, first), pieces.tapped(1, second)),
            (json!({}), None, Some(id))
        );
    }

    #[test]
    fn a_photograph_in_a_small_place_is_sent_small() {
        let (id, size) = ("a".to_owned(), (1, 1));
        let photo = Photo { id: id.clone(), large: vec![0; 9], small: vec![0; 2], size };
        let sent = [THUMBNAIL, THUMBNAIL + 1].map(|width| {
            let mut pieces = Pieces::default();
            let added = change(&mut pieces, |canvas| {
                canvas.album = Album::of(vec![photo.clone().into()]);
                let card = Illustration::Photo(PhotoRef::Stored(id.clone()));
                widgets::illustration(canvas, Rect::new(0, 0, width, 4), &card);
            });
            let address = added["pictures"][0][5].as_str().unwrap();
            super::super::grants::find(address, None).unwrap().bytes().len()
        });
        assert_eq!(sent, [2, 9]);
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
