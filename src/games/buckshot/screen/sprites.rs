//! Pixel art: the gun, its shells and the items.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::games::buckshot::items::Item;
use crate::games::buckshot::view::Shell;
use crate::term::{Canvas, centred};

const INKS: &[(char, Color)] = &[
    ('S', Color::Indexed(250)), // steel
    ('s', Color::Indexed(243)),
    ('k', Color::Indexed(239)),
    ('W', Color::Indexed(130)), // wood
    ('w', Color::Indexed(94)),
    ('G', Color::Indexed(221)), // brass
    ('R', Color::Indexed(160)),
    ('B', Color::Indexed(74)),
    ('b', Color::Indexed(153)),
    ('O', Color::Indexed(208)),
    ('C', Color::Indexed(230)),
];

const GUN: &[&str] = &[
    " G                                      ",
    "SSSSSSSSSSSSSSSSSSSSSSSSSSSs            ",
    "ssssssssssssssssssssSkkkksssWWw    WWWWk",
    "   kkkkkWWWWWWWWWkkkssssssssWWWWWWWWWWWk",
    "        wWwWwWwWw      s G s wwWWWWWWWWk",
    "                        sss     wwWWWWWk",
    "                                   wwwwk",
];

const SMALL_GUN: &[&str] = &[
    " G                          ",
    "SSSSSSSSSSSSSSSSSSSs        ",
    "ssssssssssssssSkksssWWw WWWk",
    "  kkkkWWWWWWkkssssssWWWWWWWk",
    "      wWwWwW    s Gs  wwWWWk",
    "                 ss      wwk",
];

const FLASH: &[&str] = &[" O  G ", "OGGCCC", " OGCCC", "O  G  "];
const SMOKE: &[&str] = &[" sk   ", "k ssk ", "   kss", "      "];

/// A picture that can be turned and enlarged before it is drawn.
pub struct Sprite(Vec<String>);

/// What is coming out of the barrel.
#[derive(Clone, Copy)]
pub enum Muzzle {
    Nothing,
    Flash,
    Smoke,
}

impl Sprite {
    fn new(rows: &[&str]) -> Self {
        Self(rows.iter().map(|row| row.to_string()).collect())
    }

    /// Pointing left, with room for the flash at both ends so that it stays put when turned.
    pub fn gun(small: bool, sawed: bool, muzzle: Muzzle) -> Self {
        let (gun, cut) = if small { (SMALL_GUN, 5) } else { (GUN, 7) };
        let cut = if sawed { cut } else { 0 };
        let puff = match muzzle {
            Muzzle::Nothing => &[],
            Muzzle::Flash => FLASH,
            Muzzle::Smoke => SMOKE,
        };
        let row = |(y, row): (usize, &&str)| {
            let puff = puff.get(y).copied().unwrap_or_default();
            format!("{:cut$}{puff:6}{}{:6}", "", &row[cut..], "")
        };
        Self(gun.iter().enumerate().map(row).collect())
    }

    /// Standing on the table. A blank is hollow, so that colour is not the only signal.
    pub fn shell(shell: Shell) -> Self {
        Self::new(match shell {
            Shell::Live => &["RRR", "RRR", "RRR", "RRR", "GGG", "GGG"],
            Shell::Blank => &["BBB", "B B", "B B", "BBB", "GGG", "GGG"],
        })
    }

    pub fn item(item: Item) -> Self {
        Self::new(match item {
            Item::Cigarette => &[
                "  s             ",
                " s  s           ",
                "  s             ",
                "                ",
                " sOCCCCCCCCCWWWW",
                " kRSSSSSSSSSwwww",
            ],
            Item::Beer => &[
                "CCCCCCC   ",
                "CGCGGCCSS ",
                "SGGGGGS  S",
                "SGGGGGS  S",
                "SOOOOOSSS ",
                "SSSSSSS   ",
            ],
            Item::Saw => &[
                "          SSSSWWWWW ",
                "   SSSSSSSSSSSWW  WW",
                "SSSSSSSSSSSSSSWW  WW",
                "ssssssssssssssWWWWW ",
                "s s s s s s s       ",
            ],
            Item::Glass => &[
                " GGGGG        ",
                "GbCbbbG       ",
                "GCbbbbG       ",
                "GbbbbbGGWW    ",
                " GGGGG  wWWWW ",
                "           wWW",
            ],
            Item::Cuffs => &[
                " SSSS        SSSS ",
                "S    S      S    S",
                "S    SGsksksG    S",
                "S    S      S    S",
                " ssss        ssss ",
            ],
        })
    }

    pub fn width(&self) -> u16 {
        self.0.first().map_or(0, |row| row.len() as u16)
    }

    pub fn mirrored(self) -> Self {
        Self(self.0.iter().map(|row| row.chars().rev().collect()).collect())
    }

    /// Draws it in the middle of `area`, each pixel `scale` wide and high.
    pub fn draw(&self, scale: u16, area: Rect, canvas: &mut Canvas) {
        let times = usize::from(scale);
        let widen =
            |row: &String| row.chars().flat_map(|ink| std::iter::repeat_n(ink, times)).collect();
        let wide: Vec<String> = self.0.iter().map(widen).collect();
        let rows: Vec<&str> =
            wide.iter().flat_map(|row| std::iter::repeat_n(row.as_str(), times)).collect();
        let place = centred(area, self.width() * scale, rows.len().div_ceil(2) as u16);
        canvas.sprite(place.x, place.y, &rows, INKS);
    }
}
