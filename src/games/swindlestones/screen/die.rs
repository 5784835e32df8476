//! One die, or the cup that hides it. Each metal has a shape and a letter as well as a colour.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;

use super::sprites::sprite;
use crate::games::swindlestones::dice::Metal;
use crate::term::palette::{CREAM, DIM, NIGHT, PARCHMENT};
use crate::term::{Canvas, to_rgb};

/// How the die of one metal looks, or the cup. The paths are SVG, on a square of 100.
struct Look {
    /// Light, body and shade, among the 256 colours.
    inks: [u8; 3],
    outline: &'static str,
    light: &'static str,
    shade: &'static str,
    /// Drawn as a stroke, since pictures have no fonts.
    letter: &'static str,
}

/// The metals in their order, and then the cup.
const LOOKS: [Look; 5] = [
    Look {
        inks: [216, 173, 130],
        outline: "M6 52a44 44 0 1 0 88 0a44 44 0 1 0-88 0z",
        light: "M19 83A44 44 0 0 1 81 21A50 50 0 0 0 19 83z",
        shade: "M19 83A44 44 0 0 0 81 21A50 50 0 0 1 19 83z",
        letter: "M60 42a14 15 0 1 0 0 20",
    },
    Look {
        inks: [255, 250, 245],
        outline: "M8 12h84v84h-84z",
        light: "M8 12h84l-10 10h-64v64l-10 10z",
        shade: "M92 96h-84l10-10h64v-64l10-10z",
        letter: "M60 42c-7-7-20-4-20 4c0 11 21 5 21 16c0 9-15 11-22 3",
    },
    Look {
        inks: [229, 220, 178],
        outline: "M50 6l47 90h-94z",
        light: "M50 6v18l-32 63l-15 9z",
        shade: "M50 6l47 90h-94l15-9h64l-32-63z",
        letter: "M57 56a11 12 0 1 0 4 11h-9",
    },
    Look {
        inks: [195, 81, 38],
        outline: "M50 5l47 46l-47 46l-47-46z",
        light: "M50 5v13l-34 33h-13z",
        shade: "M50 97v-13l34-33h13z",
        letter: "M41 37v28h6a14 14 0 0 0 0-28z",
    },
    Look {
        inks: [138, 95, 137],
        outline: "M26 18h48l12 68h7v10h-86v-10h7z",
        light: "M26 18h48l2 10h-52z",
        shade: "M7 86h86v10h-86z",
        letter: "M41 47c1-11 19-10 18 1c-1 7-9 6-9 14M50 73v1",
    },
];
const IGNORED_INKS: [u8; 3] = [237, 237, 236];

#[derive(Clone, Copy, PartialEq, Hash, Debug)]
pub enum Die {
    Hidden,
    Shown(Metal),
    /// Not of the metal that is being counted.
    Ignored(Metal),
    /// With its number in the count.
    Counted(Metal, u8),
}

impl Die {
    pub fn metal(self) -> Option<Metal> {
        match self {
            Die::Hidden => None,
            Die::Shown(metal) | Die::Ignored(metal) | Die::Counted(metal, _) => Some(metal),
        }
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        canvas.part(area, self, |die, canvas, area| {
            canvas.picture_or(area, &die.svg(area), |canvas| die.draw_cells(canvas, area));
        });
    }

    fn draw_cells(self, canvas: &mut Canvas, area: Rect) {
        if let Some(pixels) = sprite(self.shape(), area.height) {
            let [light, body, shade] = self.inks();
            canvas.sprite(area.x, area.y, &pixels, &[('L', light), ('b', body), ('s', shade)]);
        }
        canvas.centre(Rect { y: area.y + area.height / 2, ..area }, self.in_three_columns());
    }

    pub fn in_three_columns(self) -> Span<'static> {
        let text = match self {
            Die::Hidden => " ? ".into(),
            Die::Shown(metal) => format!(" {} ", letter(metal)),
            Die::Ignored(metal) => format!(" {} ", &metal.name()[..1]),
            Die::Counted(_, number) => format!("{number:^3}"),
        };
        let text = text.fg(self.letter_ink()).bg(self.inks()[1]);
        if matches!(self, Die::Shown(_) | Die::Counted(..)) { text.bold() } else { text }
    }

    pub fn in_one_column(self) -> Span<'static> {
        match self {
            Die::Hidden => "■".fg(self.inks()[0]),
            Die::Shown(metal) => letter(metal).fg(colour(metal)).bold(),
            Die::Ignored(metal) => metal.name()[..1].fg(DIM),
            Die::Counted(metal, _) => letter(metal).fg(NIGHT).bg(colour(metal)).bold(),
        }
    }

    /// The name of its metal, to go under it.
    pub fn caption(self) -> Span<'static> {
        match self {
            Die::Hidden => Span::default(),
            Die::Ignored(metal) => metal.name().fg(DIM),
            Die::Shown(metal) | Die::Counted(metal, _) => metal.name().fg(colour(metal)),
        }
    }

    /// Its index in [`LOOKS`] and in a sheet of sprites.
    fn shape(self) -> usize {
        self.metal().map_or(Metal::ALL.len(), |metal| metal as usize)
    }

    fn inks(self) -> [Color; 3] {
        let [light, body, shade] = LOOKS[self.shape()].inks.map(Color::Indexed);
        match self {
            Die::Hidden | Die::Shown(_) => [light, body, shade],
            Die::Ignored(_) => IGNORED_INKS.map(Color::Indexed),
            Die::Counted(..) => [CREAM, light, body],
        }
    }

    fn letter_ink(self) -> Color {
        match self {
            Die::Hidden => PARCHMENT,
            Die::Shown(_) | Die::Counted(..) => NIGHT,
            Die::Ignored(metal) => colour(metal),
        }
    }

    /// With room above the die, so that it keeps its shape when stretched over `area`.
    fn svg(self, area: Rect) -> String {
        let hex = |ink: Color| {
            let [red, green, blue] = to_rgb(ink);
            format!("#{red:02x}{green:02x}{blue:02x}")
        };
        let Look { outline, light, shade, letter, .. } = LOOKS[self.shape()];
        let (die, rim) = match self {
            Die::Counted(metal, _) => (Die::Shown(metal), "#fff"),
            _ => (self, "none"),
        };
        let [light_ink, body_ink, shade_ink] = die.inks().map(hex);
        let letter_ink = hex(self.letter_ink());
        let height = 200 * i32::from(area.height) / i32::from(area.width);
        let top = 100 - height;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {top} 100 {height}">
<path fill="{body_ink}" d="{outline}"/>
<path fill="{light_ink}" d="{light}"/>
<path fill="{shade_ink}" d="{shade}"/>
<g fill="none" stroke-width="6" stroke-linecap="round" stroke-linejoin="round">
<path stroke="{rim}" d="{outline}"/>
<path stroke="{letter_ink}" d="{letter}"/>
</g>
</svg>"#
        )
    }
}

pub fn colour(metal: Metal) -> Color {
    Die::Shown(metal).inks()[1]
}

pub fn letter(metal: Metal) -> &'static str {
    ["C", "S", "G", "D"][metal as usize]
}
