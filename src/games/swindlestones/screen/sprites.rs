//! Dice as pixel art, for terminals that cannot show a picture.

/// Largest first, two pixels a cell. Each sheet has the four metals and a cup side by side, drawn
/// in `L` for light, `b` for body and `s` for shade.
const SHEETS: [&[&str]; 4] = [
    &[
        "................. ................. ................. ................. .................",
        "......LLLLL...... ................. ........L........ ........L........ .................",
        "....LLLLLLLLL.... .LLLLLLLLLLLLLLL. ........L........ .......LLb....... .................",
        "...LLbbbbbbbbb... .LLLLLLLLLLLLLLL. .......LLb....... ......LLLbb...... .................",
        "..LLbbbbbbbbbbb.. .Lbbbbbbbbbbbbbs. .......LLb....... .....LLLbbbb..... ....LLLLLLLLL....",
        ".LLbbbbbbbbbbbbs. .Lbbbbbbbbbbbbbs. ......LLbbb...... ....LLLbbbbbb.... ...LLLLLLLLLLL...",
        ".Lbbbbbbbbbbbbbs. .Lbbbbbbbbbbbbbs. ......LLbbb...... ...LLLbbbbbbbb... ...bbbbbbbbbbb...",
        "LLbbbbbbbbbbbbbss .Lbbbbbbbbbbbbbs. .....LLbbbbb..... ..LLLbbbbbbbbbb.. ...bbbbbbbbbbb...",
        "LLbbbbbbbbbbbbbss .Lbbbbbbbbbbbbbs. .....LLbbbbb..... .LLLbbbbbbbbbbbb. ...bbbbbbbbbbb...",
        "LLbbbbbbbbbbbbbss .Lbbbbbbbbbbbbbs. ....LLbbbbbbb.... LLLbbbbbbbbbbbsss ..bbbbbbbbbbbbb..",
        "LLbbbbbbbbbbbbbss .Lbbbbbbbbbbbbbs. ....LLbbbbbbb.... .bbbbbbbbbbbbsss. ..bbbbbbbbbbbbb..",
        "LLbbbbbbbbbbbbbss .Lbbbbbbbbbbbbbs. ...LLbbbbbbbbb... ..bbbbbbbbbbsss.. ..bbbbbbbbbbbbb..",
        ".Lbbbbbbbbbbbbbs. .Lbbbbbbbbbbbbbs. ...LLbbbbbbbbb... ...bbbbbbbbsss... ..bbbbbbbbbbbbb..",
        ".Lbbbbbbbbbbbbss. .Lbbbbbbbbbbbbbs. ..LLbbbbbbbbbbb.. ....bbbbbbsss.... .bbbbbbbbbbbbbbb.",
        "..bbbbbbbbbbbss.. .Lbbbbbbbbbbbbbs. ..LLbbbbbbbbbbb.. .....bbbbsss..... .bbbbbbbbbbbbbbb.",
        "...bbbbbbbbbss... .Lbbbbbbbbbbbbbs. .LLbbbbbbbbbbbbb. ......bbsss...... .bbbbbbbbbbbbbbb.",
        "....sssssssss.... .sssssssssssssss. .sssssssssssssss. .......bss....... sssssssssssssssss",
        "......sssss...... .sssssssssssssss. sssssssssssssssss ........s........ sssssssssssssssss",
    ],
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

/// The rows of pixels of the shape with this number, if there is a sheet of so many rows of cells.
pub fn sprite(shape: usize, rows: u16) -> Option<Vec<&'static str>> {
    let sheet = SHEETS.iter().find(|sheet| sheet.len() == 2 * usize::from(rows))?;
    sheet.iter().map(|row| row.split(' ').nth(shape)).collect()
}
