//! The master's search under the arcade rules, where kept items make a round too large to solve.
//! It follows a load to its last shell, and estimates the round from the lives and items left.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::{Hand, Item};
use crate::games::buckshot::shells::Shell;
use crate::games::buckshot::view::{View, other};

/// The most combinations of shells and items left that one search takes on.
const BUDGET: u32 = 6_000;
/// What an item in hand, and the first shot of a load, are reckoned to be worth in lives.
const ITEM: f64 = 0.4;
const FIRST_SHOT: f64 = 0.5;

/// The items that the search chooses when to use. A cigarette is smoked as soon as it can be.
const CHOICES: [Item; 4] = [Item::Beer, Item::Saw, Item::Glass, Item::Cuffs];

pub struct Search {
    root: View,
    /// By seat, the items that did not fit the budget. They are kept for the next load.
    spare: [u8; 2],
    pub solved: HashMap<u64, f64, FixedState>,
}

impl Search {
    /// While over the budget, sets aside one copy of whichever item is most plentiful. The seat
    /// with the gun keeps one of each kind, so that each of its moves can be rated.
    pub fn of(view: &View) -> Self {
        let (mut root, mut spare) = (*view, [0; 2]);
        while combinations(&root) > BUDGET {
            let held = (0..2).flat_map(|seat| CHOICES.map(|item| (seat, item)));
            let copies = |&(seat, item): &(usize, Item)| root.items[seat].count(item);
            let most =
                held.filter(|held| copies(held) > u8::from(held.0 == view.turn)).max_by_key(copies);
            let Some((seat, item)) = most else { break };
            root.items[seat] = root.items[seat].without(item);
            spare[seat] += 1;
        }
        let room = combinations(&root) as usize;
        Self { root, spare, solved: HashMap::with_capacity_and_hasher(room, FixedState::default()) }
    }

    /// The estimated chance that the seat with the gun wins the round after making `mv`.
    pub fn after(&mut self, mv: Move) -> f64 {
        let root = self.root;
        self.expect(&root, mv)
    }

    fn expect(&mut self, view: &View, mv: Move) -> f64 {
        let mut mean = 0.0;
        for (chance, next) in view.outcomes(mv) {
            let value = self.value(&next);
            mean += chance * if next.turn == view.turn { value } else { 1.0 - value };
        }
        mean
    }

    fn value(&mut self, view: &View) -> f64 {
        if let Some(winner) = view.round_winner() {
            return f64::from(winner == view.turn);
        }
        if view.shells() == 0 {
            return self.estimate(view);
        }
        if view.allows(Move::Use(Item::Cigarette)) {
            return self.expect(view, Move::Use(Item::Cigarette));
        }
        // A shell that was seen is spent by the next move, so such a view is not worth caching.
        if view.chamber.is_some() {
            return self.best(view);
        }
        let key = key(view);
        if let Some(&value) = self.solved.get(&key) {
            return value;
        }
        let value = self.best(view);
        self.solved.insert(key, value);
        value
    }

    fn best(&mut self, view: &View) -> f64 {
        let known = view.known();
        let mut best = match known {
            Some(Shell::Blank) => self.expect(view, Move::Shoot(other(view.turn))),
            _ => self.best_shot(view, &[Item::Cuffs, Item::Saw]),
        };
        let others = [
            (Move::ShootSelf, known != Some(Shell::Live)),
            (Move::Use(Item::Glass), known.is_none()),
            (Move::Use(Item::Beer), true),
        ];
        for (mv, sensible) in others {
            if sensible && view.allows(mv) {
                best = best.max(self.expect(view, mv));
            }
        }
        best
    }

    /// A shot at the other, with or without each of `extras`, which can wait until the shot.
    fn best_shot(&mut self, view: &View, extras: &[Item]) -> f64 {
        let Some((&item, rest)) = extras.split_first() else {
            return self.expect(view, Move::Shoot(other(view.turn)));
        };
        let without = self.best_shot(view, rest);
        if !view.allows(Move::using(item, other(view.turn))) {
            return without;
        }
        let mut with = *view;
        with.spend(item, None);
        without.max(self.best_shot(&with, rest))
    }

    /// A lead counts for less the more lives there are still to lose. Cuffs that are on count as an
    /// item.
    fn estimate(&self, view: &View) -> f64 {
        let strength = |seat: usize| {
            let items = view.items[seat].size() + self.spare[seat];
            f64::from(view.lives[seat]) + ITEM * f64::from(items)
        };
        let turn = FIRST_SHOT + if view.cuffed { ITEM } else { 0.0 };
        let lead = strength(view.turn) + turn - strength(other(view.turn));
        let spread = f64::from(view.lives[0] + view.lives[1]).sqrt() / 1.5;
        1.0 / (1.0 + (-lead / spread).exp())
    }
}

fn combinations(view: &View) -> u32 {
    let counts = view.items.iter().flat_map(|hand| CHOICES.map(|item| hand.count(item)));
    // Cigarettes add no choice, but about double the numbers of lives that their holder can reach.
    let smokers = view.items.iter().map(|hand| u8::from(hand.holds(Item::Cigarette)));
    counts.chain(smokers).chain([view.live, view.blank]).map(|count| u32::from(count) + 1).product()
}

/// A key for the cache, four bits to a count, which is quicker to hash than a view.
fn key(view: &View) -> u64 {
    let pack = |key: u64, count: u8| key << 4 | u64::from(count);
    let hand =
        |key, hand: &Hand| Item::ARCADE.iter().fold(key, |key, &item| pack(key, hand.count(item)));
    let flags = u8::from(view.sawed) << 2 | u8::from(view.cuffed) << 1 | view.turn as u8;
    let counts = [view.lives[0], view.lives[1], view.live, view.blank, flags];
    view.items.iter().fold(counts.into_iter().fold(0, pack), hand)
}
