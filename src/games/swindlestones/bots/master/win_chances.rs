//! The chance of winning a game between two, from the chance of winning each round.

use std::sync::LazyLock;

use super::strategy_table::FILES;
use crate::games::swindlestones::MOST_DICE;

/// The opener's chance of winning a round between two masters: a line for each count of the opener's
/// dice, and in it a figure for each count of the answerer's.
pub const FILE: &str = "opener-wins.txt";

const SIZES: usize = MOST_DICE as usize + 1;

/// The opener's chance of winning the game, by the opener's dice and the answerer's.
type Openings = [[f64; SIZES]; SIZES];

static OPENINGS: LazyLock<Openings> = LazyLock::new(|| {
    let text = FILES.get_file(FILE).and_then(|file| file.contents_utf8());
    let mut rounds = Vec::new();
    for (own, line) in (1..).zip(text.expect("the file ships").lines()) {
        let figures = line.split(' ').map(|figure| figure.parse::<f64>().expect("a number"));
        rounds.extend((1..).zip(figures).map(|(rival, wins)| (own, rival, wins)));
    }
    // A round leads to one with a die fewer, which must be valued first.
    rounds.sort_by_key(|&(own, rival, _)| own + rival);
    let mut openings = [[0.0; SIZES]; SIZES];
    for (own, rival, wins) in rounds {
        let (lost, won) = after_a_round(&openings, own, rival);
        openings[own][rival] = lost + wins * (won - lost);
    }
    openings
});

/// The chance of winning the game after losing this round, and after winning it.
pub fn stakes(own: u8, rival: u8) -> (f64, f64) {
    after_a_round(&OPENINGS, own.into(), rival.into())
}

/// The loser opens the next round, and an opener with no dice has no chance.
fn after_a_round(openings: &Openings, own: usize, rival: usize) -> (f64, f64) {
    (openings[own - 1][rival], 1.0 - openings[rival - 1][own])
}
