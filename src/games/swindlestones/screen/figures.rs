//! Dice and cups, as large as there is room for. Each metal has a shape and a letter of its own,
//! as well as a colour.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;

use crate::games::swindlestones::dice::Metal;
use crate::term::Canvas;
use crate::term::palette::{CREAM, DIM, NIGHT, PARCHMENT};

/// Pixel art, two pixels a cell: the four metals and a cup, in light, body and shade. Largest first.
const SHEETS: [&[&str]; 3] = [
    &[
        "........... ........... ........... ........... ...........",
        "...LLLLL... ........... .....L..... .....L..... ...........",
        ".LLLbbbbbb. LLLLLLLLLLL .....L..... ....LLb.... ...LLLLL...",
        ".Lbbbbbbbb. Lbbbbbbbbbs ....LLb.... ...LLLbb... ..bbbbbbb..",
        "LLbbbbbbbbb Lbbbbbbbbbs ....Lbb.... ..LLLbbbb.. ..bbbbbbb..",
        "Lbbbbbbbbbb Lbbbbbbbbbs ...Lbbbb... .LLLbbbbbb. ..bbbbbbb..",
        "Lbbbbbbbbbs Lbbbbbbbbbs ...Lbbbb... LLLbbbbbsss ..bbbbbbb..",
        "bbbbbbbbbbs Lbbbbbbbbbs ..Lbbbbbb.. .bbbbbbsss. .bbbbbbbbb.",
        "bbbbbbbbbss Lbbbbbbbbbs ..Lbbbbbb.. ..bbbbsss.. .bbbbbbbbb.",
        ".bbbbbbbbs. Lbbbbbbbbbs .Lbbbbbbbb. ...bbsss... .bbbbbbbbb.",
        ".bbbbbbsss. Lbbbbbbbbbs .Lbbbbbbbb. ....bss.... bbbbbbbbbbb",
        "...sssss... sssssssssss sssssssssss .....s..... sssssssssss",
    ],
    &[
        "....... ....... ....... ....... .......",
        "..LLL.. LLLLLLL ...L... ...L... ..LLL..",
        ".Lbbbb. bbbbbbb ..LLb.. ..LLb.. .bbbbb.",
        "Lbbbbbb bbbbbbb ..Lbb.. .LLbbb. .bbbbb.",
        "Lbbbbbs bbbbbbb .Lbbbb. LLbbbss .bbbbb.",
        "bbbbbbs bbbbbbb .bbbbb. .bbbbs. .bbbbb.",
        ".bbbbs. bbbbbbb bbbbbbb ..bss.. bbbbbbb",
        "..sss.. sssssss sssssss ...s... sssssss",
    ],
    &[
        "..... ..... ..... ..L.. .....",
        ".LLL. LLLLL ..L.. .LLb. .LLL.",
        "Lbbbb bbbbb .bbb. Lbbbb .bbb.",
        "bbbbb bbbbb .bbb. bbbbs .bbb.",
        "bbbbs bbbbb bbbbb .bss. bbbbb",
        ".sss. sssss sssss ..s.. sssss",
    ],
];

/// Light, body and shade, in the order of the sheets.
const INKS: [[u8; 3]; 5] =
    [[216, 173, 130], [255, 250, 245], [229, 220, 178], [195, 81, 38], [138, 95, 137]];
const PASSED_INKS: [u8; 3] = [237, 237, 236];

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Die {
    Hidden,
    Shown(Metal),
    /// Not of the metal that is being counted.
    Passed(Metal),
    /// With its number in the count.
    Counted(Metal, u8),
}

impl Die {
    fn metal(self) -> Option<Metal> {
        match self {
            Die::Hidden => None,
            Die::Shown(metal) | Die::Passed(metal) | Die::Counted(metal, _) => Some(metal),
        }
    }

    fn figure(self) -> usize {
        self.metal().map_or(Metal::ALL.len(), |metal| metal as usize)
    }

    fn inks(self) -> [Color; 3] {
        let [light, body, shade] = INKS[self.figure()].map(Color::Indexed);
        match self {
            Die::Hidden | Die::Shown(_) => [light, body, shade],
            Die::Passed(_) => PASSED_INKS.map(Color::Indexed),
            Die::Counted(..) => [CREAM, light, body],
        }
    }

    /// What is written on it, in three columns.
    fn face(self) -> Span<'static> {
        let body = self.inks()[1];
        match self {
            Die::Hidden => " ? ".fg(PARCHMENT).bg(body),
            Die::Shown(metal) => format!(" {} ", letter(metal)).fg(NIGHT).bg(body).bold(),
            Die::Passed(metal) => format!(" {} ", &metal.name()[..1]).fg(colour(metal)).bg(body),
            Die::Counted(_, number) => format!("{number:^3}").fg(NIGHT).bg(body).bold(),
        }
    }

    /// The whole die in one column.
    fn mark(self) -> Span<'static> {
        match self {
            Die::Hidden => "■".fg(self.inks()[0]),
            Die::Shown(metal) => letter(metal).fg(colour(metal)).bold(),
            Die::Passed(metal) => metal.name()[..1].fg(DIM),
            Die::Counted(metal, _) => letter(metal).fg(NIGHT).bg(colour(metal)).bold(),
        }
    }
}

pub fn colour(metal: Metal) -> Color {
    Die::Shown(metal).inks()[1]
}

pub fn letter(metal: Metal) -> &'static str {
    ["C", "S", "G", "D"][metal as usize]
}

/// Draws `dice` from the top left of `area`: as figures if some size fits, else as a line of text.
pub fn draw(canvas: &mut Canvas, area: Rect, dice: &[Die]) {
    let count = dice.len() as u16;
    for sheet in SHEETS {
        let (width, height) = (sheet[0].len() as u16 / 5, sheet.len() as u16 / 2);
        // The larger a figure, the more air it needs.
        let rows = area.height.saturating_sub(height / 2 - 1);
        let (across, down) = ((area.width + 1) / (width + 1), rows / height);
        if count > across * down {
            continue;
        }
        let across = count.div_ceil(count.div_ceil(across.max(1)).max(1));
        let pitch = width + if across * (width + 2) <= area.width { 2 } else { 1 };
        let named = across == count && width >= 7;
        for (place, &die) in (0..).zip(dice) {
            let (x, y) = (area.x + place % across * pitch, area.y + place / across * height);
            figure(canvas, Rect::new(x, y, width, height), sheet, die);
            if let Some(metal) = die.metal().filter(|_| named) {
                let ink = if die == Die::Passed(metal) { DIM } else { colour(metal) };
                canvas.centre(Rect::new(x, y + height, width, 1), metal.name().fg(ink));
            }
        }
        return;
    }
    let roomy = count * 4 <= area.width + 1;
    let mut x = area.x;
    for die in dice {
        x = canvas.put(
            x,
            area.y + u16::from(area.height == 3),
            if roomy { die.face() } else { die.mark() },
        ) + 1;
    }
}

fn figure(canvas: &mut Canvas, area: Rect, sheet: &[&str], die: Die) {
    let rows = Vec::from_iter(sheet.iter().filter_map(|row| row.split(' ').nth(die.figure())));
    let [light, body, shade] = die.inks();
    canvas.sprite(area.x, area.y, &rows, &[('L', light), ('b', body), ('s', shade)]);
    canvas.centre(Rect { y: area.y + area.height / 2, ..area }, die.face());
}
