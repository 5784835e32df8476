//! The bot's strategy for one pair of dice counts, and the file that it ships in.
//!
//! A file has a row for each situation and hand, in their order. It is two deflated streams, which
//! pack better apart, after the length of the first in four bytes:
//!
//! - the moves: [`NO_ROW`], or a byte a move ([`Entry::step`]), with [`MORE`] on all but the last;
//! - the shares of the moves that have [`MORE`]. The last takes what is left of [`WHOLE`].

use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;

use super::Mix;
use super::bidding::Bidding;
use super::graph::Graph;
use super::hands::HandList;
use super::lean::Lean;
use crate::games::swindlestones::MOST_DICE;
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::Move;

pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/swindlestones");

/// What the shares of a row add up to.
pub const WHOLE: u8 = 240;
const NO_ROW: u8 = 0x7f;
const MORE: u8 = 0x80;
const SIZES: usize = MOST_DICE as usize;

pub struct StrategyTable {
    pub own: &'static HandList,
    graph: Graph,
    /// By situation, in the order of the hands.
    entries: Vec<Box<[Entry]>>,
}

/// One move that one hand makes.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Entry {
    pub hand: u8,
    /// 0 for a call, 1 for the least raise, and so on up.
    pub step: u8,
    pub share: u8,
}

impl StrategyTable {
    /// The table for a rival of whom nothing is known.
    pub fn of(own: u8, rival: u8) -> &'static Self {
        Self::leaning(None, own, rival)
    }

    /// The shipped table, unpacked when it is first wanted and then shared. Where `lean` has none
    /// for these counts, it is the plain one.
    pub fn leaning(lean: Option<Lean>, own: u8, rival: u8) -> &'static Self {
        type Tables = [[OnceLock<StrategyTable>; SIZES]; SIZES];
        static SETS: [Tables; 1 + Lean::ALL.len()] =
            [const { [const { [const { OnceLock::new() }; SIZES] }; SIZES] }; _];
        let lean = lean.filter(|lean| lean.covers(own, rival));
        let tables = &SETS[lean.map_or(0, |lean| 1 + lean as usize)];
        tables[usize::from(own - 1)][usize::from(rival - 1)].get_or_init(|| {
            let file = FILES.get_file(Self::file_name(lean, own, rival));
            let table = file.and_then(|file| Self::unpack(file.contents(), own, rival));
            table.expect("every table ships, and fits its graph")
        })
    }

    pub fn new(own: u8, graph: Graph, entries: Vec<Box<[Entry]>>) -> Self {
        Self { own: HandList::of(own), graph, entries }
    }

    pub fn file_name(lean: Option<Lean>, own: u8, rival: u8) -> String {
        match lean {
            Some(lean) => format!("{own}-against-{rival}-{}.bin", lean.name()),
            None => format!("{own}-against-{rival}.bin"),
        }
    }

    /// The moves of the hand of that number.
    pub fn mix(&self, hand: usize, bidding: Bidding) -> Mix {
        let mut rows =
            self.graph.closest_situations(bidding).map(|situation| self.row(situation, hand));
        let Some(row) = rows.find(|row| !row.is_empty()) else {
            // A far-fetched bid is called, unless the bot's own hand makes it true.
            let held = |bid: &Bid| self.own.held(bid.metal)[hand] >= bid.count;
            let raise = |bid: Bid| Move::Bid(Bid { count: bid.count + 1, ..bid });
            return vec![(bidding.standing().filter(held).map_or(Move::Call, raise), 1.0)];
        };
        let mv = |step: u8| match step {
            0 => Move::Call,
            _ => Move::Bid(Bid::ranked(bidding.least_raise() + usize::from(step - 1))),
        };
        let chance = |share: u8| f64::from(share) / f64::from(WHOLE);
        row.iter().map(|entry| (mv(entry.step), chance(entry.share))).collect()
    }

    fn row(&self, situation: usize, hand: usize) -> &[Entry] {
        let entries = &self.entries[situation];
        let rest = &entries[entries.partition_point(|entry| usize::from(entry.hand) < hand)..];
        &rest[..rest.iter().take_while(|entry| usize::from(entry.hand) == hand).count()]
    }

    pub fn pack(&self) -> Vec<u8> {
        let (mut moves, mut shares) = (Vec::new(), Vec::new());
        for situation in 0..self.entries.len() {
            for hand in 0..self.own.all.len() {
                let row = self.row(situation, hand);
                for entry in &row[..row.len().saturating_sub(1)] {
                    moves.push(entry.step | MORE);
                    shares.push(entry.share);
                }
                moves.push(row.last().map_or(NO_ROW, |entry| entry.step));
            }
        }
        let [moves, shares] = [moves, shares].map(|stream| compress_to_vec(&stream, 10));
        [(moves.len() as u32).to_le_bytes().to_vec(), moves, shares].concat()
    }

    fn unpack(file: &[u8], own: u8, rival: u8) -> Option<Self> {
        let (length, streams) = file.split_first_chunk()?;
        let (moves, shares) = streams.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let mut moves = decompress_to_vec(moves).ok()?.into_iter();
        let mut shares = decompress_to_vec(shares).ok()?.into_iter();
        let situation = |_| {
            let mut entries = Vec::new();
            for hand in 0..HandList::of(own).all.len() as u8 {
                let mut left = WHOLE;
                while left > 0 {
                    let (step, share) = match moves.next()? {
                        NO_ROW => break,
                        step @ ..MORE => (step, left),
                        step => (step & !MORE, shares.next()?),
                    };
                    entries.push(Entry { hand, step, share });
                    left = left.checked_sub(share)?;
                }
            }
            Some(entries.into())
        };
        let graph = Graph::new(own + rival);
        let entries = graph.situations.iter().map(situation).collect::<Option<_>>()?;
        moves.next().is_none().then(|| Self::new(own, graph, entries))
    }
}
