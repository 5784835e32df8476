//! The table as a seat knows it, and what each move does to it.
//!
//! Only the order of the shells is secret, and a view holds all that its viewer has learnt of that.
//! So a view is a whole position, and the rules, the bots and the screen all update one.

use std::ops::{Not, Range};

use serde::{Deserialize, Serialize};

use super::by_seat::BySeat;
use super::events::{Event, Move};
use super::items::{Hand, Item};
use super::options::{Options, ROUNDS};
use super::shells::{Heard, Shell};
use crate::engine::Seat;

/// At a table of two.
pub fn other(seat: Seat) -> Seat {
    seat ^ 1
}

/// The lives that each player starts `round` with.
pub const fn lives_in(round: u8) -> u8 {
    2 * if round < ROUNDS { round } else { ROUNDS }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, Serialize, Deserialize)]
pub struct View {
    pub round: u8,
    pub wins: BySeat<u8>,
    pub lives: BySeat<u8>,
    pub max_lives: u8,
    /// Live shells left in the gun. Both counts take each shell as it was loaded: if they followed
    /// the inverter, they would tell everyone what it had found in the chamber.
    pub live: u8,
    pub blank: u8,
    pub items: BySeat<Hand>,
    /// The chambered shell as it is now, if the viewer saw it or heard of it.
    pub chamber: Option<Shell>,
    pub sawed: bool,
    /// Who holds the gun.
    pub turn: Seat,
    /// Whether somebody will miss a turn.
    pub cuffed: bool,
    /// At the long table, who will. At any other it can only be the one without the gun.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_cuffs: Option<BySeat<bool>>,
    /// Whether the chambered shell is the opposite of what was loaded.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub inverted: bool,
    #[serde(default, skip_serializing_if = "Heard::is_empty")]
    pub heard: Heard,
    #[serde(flatten)]
    pub options: Options,
}

impl View {
    /// A table at which no round has begun.
    pub fn new(options: Options, seats: usize) -> Self {
        let (none, items) = (BySeat::filled(0, seats), BySeat::filled(Hand::default(), seats));
        let in_cuffs = options.double.then(|| BySeat::filled(false, seats));
        Self { options, wins: none, lives: none, items, in_cuffs, ..Self::default() }
    }

    pub fn seats(&self) -> Range<Seat> {
        0..self.lives.len()
    }

    pub fn living(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| self.lives[seat] > 0)
    }

    /// The other seats, in the order of play after `seat`.
    pub fn seats_after(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        (seat + 1..self.lives.len()).chain(0..seat)
    }

    /// Those whom the one with the gun may shoot, in the order of play.
    pub fn rivals(&self) -> impl Iterator<Item = Seat> {
        self.seats_after(self.turn).filter(|&seat| self.lives[seat] > 0)
    }

    /// The first of the rivals with the most lives.
    pub fn strongest_rival(&self) -> Seat {
        let strongest = self.rivals().min_by_key(|&seat| std::cmp::Reverse(self.lives[seat]));
        strongest.unwrap_or(self.turn)
    }

    pub fn is_cuffed(&self, seat: Seat) -> bool {
        self.in_cuffs.map_or(self.cuffed && seat != self.turn, |in_cuffs| in_cuffs[seat])
    }

    pub fn shells(&self) -> u8 {
        self.live + self.blank
    }

    /// The chance that the chambered shell is live.
    pub fn odds(&self) -> f64 {
        match (self.chamber, self.candidates()) {
            (Some(shell), _) => f64::from(shell.is_live()),
            (None, (0, 0)) => 0.5,
            (None, (live, blank)) => f64::from(live) / f64::from(live + blank),
        }
    }

    /// The chambered shell, if it was seen or heard of, or is certain from the counts.
    pub fn known(&self) -> Option<Shell> {
        self.chamber.or(match self.candidates() {
            (1.., 0) => Some(Shell::Live),
            (0, 1..) => Some(Shell::Blank),
            _ => None,
        })
    }

    /// Of the shells that may be in the chamber, how many would fire and how many would not.
    fn candidates(&self) -> (u8, u8) {
        let live = self.live.saturating_sub(self.heard.count(Shell::Live));
        let blank = self.blank.saturating_sub(self.heard.count(Shell::Blank));
        if self.inverted { (blank, live) } else { (live, blank) }
    }

    /// The lives that a live shell takes.
    pub fn damage(&self) -> u8 {
        if self.sawed { 2 } else { 1 }
    }

    pub fn round_winner(&self) -> Option<Seat> {
        let mut living = self.living();
        living.next().filter(|_| living.next().is_none())
    }

    pub fn winner(&self) -> Option<Seat> {
        self.options.winner(&self.wins)
    }

    /// Whether the one with the gun may make this move.
    pub fn allows(&self, mv: Move) -> bool {
        let hand = self.items[self.turn];
        let is_rival = |seat| seat != self.turn && self.lives.get(seat).is_some_and(|&n| n > 0);
        mv.rival().is_none_or(is_rival)
            && match mv {
                Move::Shoot(_) | Move::ShootSelf => true,
                Move::Use(item) => hand.holds(item) && self.is_of_use(mv),
                Move::Cuff(_) => hand.holds(Item::Cuffs) && self.is_of_use(mv),
                Move::Steal(from, item) => {
                    hand.holds(Item::Adrenaline)
                        && self.items[from].holds(item)
                        && self.is_of_use(Move::using(item, from))
                }
            }
    }

    fn is_of_use(&self, mv: Move) -> bool {
        match mv {
            Move::Cuff(seat) => !self.is_cuffed(seat),
            Move::Use(Item::Cigarette) => self.lives[self.turn] < self.max_lives,
            Move::Use(Item::Saw) => !self.sawed,
            Move::Use(Item::Phone) => self.shells() > 1,
            Move::Use(Item::Cuffs | Item::Adrenaline) => false,
            _ => true,
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let hand = self.items[self.turn];
        let robbed = self.rivals().filter(move |_| hand.holds(Item::Adrenaline));
        let thefts = robbed
            .flat_map(|from| self.items[from].kinds().map(move |item| Move::Steal(from, item)));
        let shots = self.rivals().map(Move::Shoot).chain([Move::ShootSelf]);
        let uses = hand.kinds().map(Move::Use).chain(self.rivals().map(Move::Cuff));
        shots.chain(uses.chain(thefts).filter(|&mv| self.allows(mv)))
    }

    /// What a move may lead to, each with its chance. An empty gun is left empty. What the phone
    /// tells is left out, unless it gives the chambered shell away.
    pub fn outcomes(&self, mv: Move) -> impl Iterator<Item = (f64, View)> {
        let odds = match mv.item() {
            None | Some(Item::Beer | Item::Glass) => self.odds(),
            Some(Item::Phone) if self.shells() == 2 => self.odds(),
            Some(Item::Medicine) => 0.5,
            // Chance has no part in the rest, so one outcome will do.
            Some(_) => 1.0,
        };
        let luck = [(odds, true), (1.0 - odds, false)].into_iter();
        luck.filter(|&(chance, _)| chance > 0.0)
            .map(move |(chance, luck)| (chance, self.after(mv, luck)))
    }

    /// `luck` is whether the chambered shell is live, or whether the medicine cures.
    fn after(mut self, mv: Move, luck: bool) -> View {
        let shell = Shell::of(luck);
        let Some(item) = mv.item() else {
            self.shoot(mv.rival().unwrap_or(self.turn), shell);
            return self;
        };
        if let Move::Steal(from, _) = mv {
            self.steal(from, item);
        }
        self.spend(item, mv.rival());
        match item {
            Item::Beer => self.eject(shell),
            Item::Glass => self.chamber = Some(shell),
            Item::Phone if self.shells() == 2 => self.chamber = Some(shell),
            Item::Medicine => self.dose(luck),
            _ => {}
        }
        self
    }

    /// Brings the view up to date with the next event.
    pub fn follow(&mut self, event: &Event) {
        match *event {
            Event::Round { round, lives: max_lives, first, favour } => {
                let fresh = View { wins: self.wins, ..View::new(self.options, self.seats().len()) };
                *self = View { round, max_lives, turn: first, ..fresh };
                self.lives.fill(max_lives);
                self.lives[1] -= u8::from(favour);
            }
            Event::Deal { items } => self.items = items,
            Event::Load { live, blank } => {
                (self.live, self.blank, self.sawed) = (live, blank, false);
            }
            Event::Steal { from, item, .. } => self.steal(from, item),
            Event::Use { item, target, .. } => self.spend(item, target),
            Event::Seen { live } => self.chamber = Some(Shell::of(live)),
            Event::Heard { position, live } => {
                self.heard = self.heard.with(position, Shell::of(live))
            }
            Event::Dose { cured, .. } => self.dose(cured),
            Event::Eject { live, .. } => self.eject(Shell::of(live)),
            Event::Shot { target, live, .. } => self.shoot(target, Shell::of(live)),
            Event::Out { .. } | Event::Skip { .. } => {}
            Event::Won { wins, .. } => self.wins = wins,
        }
    }

    /// All that an item does which is not up to chance. At a table of two, cuffs need no `target`.
    pub fn spend(&mut self, item: Item, target: Option<Seat>) {
        self.items[self.turn] = self.items[self.turn].without(item);
        match item {
            Item::Cigarette => self.lives[self.turn] += 1,
            Item::Saw => self.sawed = true,
            Item::Cuffs => self.set_cuffed(target.unwrap_or(other(self.turn)), true),
            Item::Inverter => {
                self.inverted = !self.inverted;
                self.chamber = self.chamber.map(|shell| shell.inverted_if(true));
            }
            Item::Beer | Item::Glass | Item::Phone | Item::Adrenaline | Item::Medicine => {}
        }
    }

    /// The lives that the medicine would leave the one with the gun.
    pub fn lives_after_dose(&self, cured: bool) -> u8 {
        let lives = self.lives[self.turn];
        if cured { self.max_lives.min(lives + 2) } else { lives.saturating_sub(1) }
    }

    fn steal(&mut self, from: Seat, item: Item) {
        self.items[from] = self.items[from].without(item);
        self.items[self.turn] = self.items[self.turn].without(Item::Adrenaline).with(item);
    }

    fn set_cuffed(&mut self, seat: Seat, on: bool) {
        if let Some(in_cuffs) = &mut self.in_cuffs {
            in_cuffs[seat] = on;
        }
        self.cuffed = self.in_cuffs.map_or(on, |in_cuffs| in_cuffs.contains(&true));
    }

    fn dose(&mut self, cured: bool) {
        self.set_lives(self.turn, self.lives_after_dose(cured));
        if self.lives[self.turn] == 0 {
            self.sawed = false;
            self.pass_the_gun();
        }
    }

    fn eject(&mut self, shell: Shell) {
        match shell.inverted_if(std::mem::take(&mut self.inverted)) {
            Shell::Live => self.live = self.live.saturating_sub(1),
            Shell::Blank => self.blank = self.blank.saturating_sub(1),
        }
        self.chamber = self.heard.advance();
    }

    fn shoot(&mut self, target: Seat, shell: Shell) {
        if shell.is_live() {
            self.set_lives(target, self.lives[target].saturating_sub(self.damage()));
        }
        self.eject(shell);
        self.sawed = false;
        let goes_again = self.options.arcade && target == self.turn && shell == Shell::Blank;
        if !goes_again {
            self.pass_the_gun();
        }
    }

    /// Whoever is out of a round that goes on leaves no items or cuffs behind.
    fn set_lives(&mut self, seat: Seat, lives: u8) {
        self.lives[seat] = lives;
        if lives == 0 && self.round_winner().is_none() {
            self.items[seat] = Hand::default();
            self.set_cuffed(seat, false);
        }
    }

    /// It passes over those who are out, and frees each seat in cuffs that it passes over.
    fn pass_the_gun(&mut self) {
        let is_over = self.round_winner().is_some();
        let mut next = self.turn;
        loop {
            next = if next + 1 == self.lives.len() { 0 } else { next + 1 };
            if self.is_cuffed(next) {
                self.set_cuffed(next, false);
            } else if self.lives[next] > 0 || is_over {
                self.turn = next;
                return;
            }
        }
    }
}
