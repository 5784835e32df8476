//! What a page is sent to change its grid. `Pieces` in assets/web/grid.js reads it.

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use serde::Serialize;

use super::runs::{Kind, Run};
use crate::term::to_rgb;

const STYLES: [(Modifier, char); 4] = [
    (Modifier::BOLD, 'b'),
    (Modifier::ITALIC, 'i'),
    (Modifier::UNDERLINED, 'u'),
    (Modifier::CROSSED_OUT, 's'),
];

// A piece's number and area, and then what its layer needs.
type Placed<A> = (u64, u16, u16, u16, u16, A);
type Placed2<A, B> = (u64, u16, u16, u16, u16, A, B);
type Placed3<A, B, C> = (u64, u16, u16, u16, u16, A, B, C);

/// The numbers of the pieces that go, and by layer the pieces that come.
#[derive(Default, Serialize)]
pub struct Changes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drop: Vec<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    grounds: Vec<Placed<Colour>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<Placed2<Colour, char>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    texts: Vec<(u64, u16, u16, u16, Colour, String, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pictures: Vec<Placed3<String, Vec<[u16; 4]>, bool>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    targets: Vec<Placed<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buttons: Vec<(u64, usize, String, bool, bool)>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Colour {
    /// One of the 240 that are the same on every terminal, as nearly all are.
    Index(u8),
    Css(String),
}

impl Changes {
    pub fn add_patch(&mut self, number: u64, Run { area, ink, kind }: &Run) {
        let (Rect { x, y, width, height }, ink) = (*area, Colour::of(*ink));
        match kind {
            Kind::Ground => self.grounds.push((number, x, y, width, height, ink)),
            Kind::Glyph(glyph) => self.glyphs.push((number, x, y, width, height, ink, *glyph)),
            Kind::Text(text, modifier) => {
                let styles = STYLES.iter().filter(|(style, _)| modifier.contains(*style));
                let styles = styles.map(|(_, letter)| letter).collect();
                self.texts.push((number, x, y, width, ink, text.clone(), styles));
            }
        }
    }

    /// `in_sight` is empty if all of it is.
    pub fn add_picture(
        &mut self,
        number: u64,
        (Rect { x, y, width, height }, in_sight): (Rect, &[Rect]),
        address: String,
        keeps_shape: bool,
    ) {
        let parts = in_sight.iter().map(|it| [it.x, it.y, it.width, it.height]).collect();
        self.pictures.push((number, x, y, width, height, address, parts, keeps_shape));
    }

    pub fn add_target(&mut self, number: u64, Rect { x, y, width, height }: Rect, label: &str) {
        self.targets.push((number, x, y, width, height, label.into()));
    }

    pub fn add_button(&mut self, number: u64, place: usize, label: &str, main: bool, chosen: bool) {
        self.buttons.push((number, place, label.into(), main, chosen));
    }
}

impl Colour {
    fn of(colour: Color) -> Self {
        if let Color::Indexed(index @ 16..) = colour {
            return Self::Index(index);
        }
        let [red, green, blue] = to_rgb(colour);
        Self::Css(format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}
