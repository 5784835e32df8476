//! The table as a seat knows it, and what each move does to it.
//!
//! Only the order of the shells is secret, and the shell that the glass shows is gone before the
//! turn passes. So a view holds a whole position, and the rules, the bots and the screen all update
//! one.

use serde::{Deserialize, Serialize};

use super::events::{Event, Move};
use super::items::{Hand, Item};
use super::options::Options;
use crate::engine::Seat;

pub fn other(seat: Seat) -> Seat {
    seat ^ 1
}

/// The lives that each player starts `round` with.
pub const fn lives_in(round: u8) -> u8 {
    2 * round
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shell {
    Live,
    Blank,
}

impl Shell {
    pub fn of(live: bool) -> Self {
        if live { Shell::Live } else { Shell::Blank }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
pub struct View {
    pub round: u8,
    pub wins: [u8; 2],
    pub lives: [u8; 2],
    pub max_lives: u8,
    /// Live shells left in the gun.
    pub live: u8,
    pub blank: u8,
    pub items: [Hand; 2],
    /// What the viewer saw through the glass.
    pub chamber: Option<Shell>,
    pub sawed: bool,
    /// Who holds the gun.
    pub turn: Seat,
    /// Whether the one without the gun will miss a turn.
    pub cuffed: bool,
    #[serde(flatten)]
    pub options: Options,
}

impl View {
    pub fn shells(&self) -> u8 {
        self.live + self.blank
    }

    /// The chance that the chambered shell is live.
    pub fn odds(&self) -> f64 {
        match self.chamber {
            Some(Shell::Live) => 1.0,
            Some(Shell::Blank) => 0.0,
            None if self.shells() == 0 => 0.5,
            None => f64::from(self.live) / f64::from(self.shells()),
        }
    }

    /// The chambered shell, if it was seen or is certain from the counts.
    pub fn known(&self) -> Option<Shell> {
        match (self.live, self.blank) {
            (1.., 0) => Some(Shell::Live),
            (0, 1..) => Some(Shell::Blank),
            _ => self.chamber,
        }
    }

    /// The lives that a live shell takes.
    pub fn damage(&self) -> u8 {
        if self.sawed { 2 } else { 1 }
    }

    pub fn round_winner(&self) -> Option<Seat> {
        self.lives.iter().position(|&lives| lives == 0).map(other)
    }

    pub fn winner(&self) -> Option<Seat> {
        self.options.winner(self.wins)
    }

    /// Whether the one with the gun may make this move.
    pub fn allows(&self, mv: Move) -> bool {
        let Move::Use(item) = mv else { return true };
        self.items[self.turn].holds(item)
            && match item {
                Item::Cigarette => self.lives[self.turn] < self.max_lives,
                Item::Saw => !self.sawed,
                Item::Cuffs => !self.cuffed,
                Item::Beer | Item::Glass => true,
            }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let shots = [Move::ShootOther, Move::ShootSelf].into_iter();
        shots.chain(Item::ALL.map(Move::Use)).filter(|&mv| self.allows(mv))
    }

    /// What a move may lead to, each with its chance. An empty gun is left empty.
    pub fn outcomes(&self, mv: Move) -> impl Iterator<Item = (f64, View)> {
        let odds = match mv {
            // The shell makes no difference to these, so one outcome will do.
            Move::Use(Item::Cigarette | Item::Saw | Item::Cuffs) => 1.0,
            _ => self.odds(),
        };
        let shells = [(odds, Shell::Live), (1.0 - odds, Shell::Blank)].into_iter();
        shells
            .filter(|&(chance, _)| chance > 0.0)
            .map(move |(chance, shell)| (chance, self.after(mv, shell)))
    }

    fn after(mut self, mv: Move, shell: Shell) -> View {
        match mv {
            Move::ShootOther => self.shoot(other(self.turn), shell),
            Move::ShootSelf => self.shoot(self.turn, shell),
            Move::Use(item) => {
                self.spend(item);
                match item {
                    Item::Beer => self.eject(shell),
                    Item::Glass => self.chamber = Some(shell),
                    _ => {}
                }
            }
        }
        self
    }

    /// Brings the view up to date with the next event.
    pub fn follow(&mut self, event: &Event) {
        match *event {
            Event::Round { round, lives, first, favour } => {
                let fresh = View { wins: self.wins, options: self.options, ..View::default() };
                *self = View { round, lives: [lives; 2], max_lives: lives, turn: first, ..fresh };
                self.lives[1] -= u8::from(favour);
            }
            Event::Deal { items } => self.items = items,
            Event::Load { live, blank } => {
                (self.live, self.blank, self.sawed) = (live, blank, false);
            }
            Event::Use { item, .. } => self.spend(item),
            Event::Seen { live } => self.chamber = Some(Shell::of(live)),
            Event::Eject { live, .. } => self.eject(Shell::of(live)),
            Event::Shot { target, live, .. } => self.shoot(target, Shell::of(live)),
            Event::Skip { .. } => {}
            Event::Won { wins, .. } => self.wins = wins,
        }
    }

    /// All that an item does without touching a shell.
    pub fn spend(&mut self, item: Item) {
        self.items[self.turn] = self.items[self.turn].without(item);
        match item {
            Item::Cigarette => self.lives[self.turn] += 1,
            Item::Saw => self.sawed = true,
            Item::Cuffs => self.cuffed = true,
            Item::Beer | Item::Glass => {}
        }
    }

    fn eject(&mut self, shell: Shell) {
        match shell {
            Shell::Live => self.live = self.live.saturating_sub(1),
            Shell::Blank => self.blank = self.blank.saturating_sub(1),
        }
        self.chamber = None;
    }

    fn shoot(&mut self, target: Seat, shell: Shell) {
        if shell == Shell::Live {
            self.lives[target] = self.lives[target].saturating_sub(self.damage());
        }
        self.eject(shell);
        self.sawed = false;
        let goes_again = self.options.arcade && target == self.turn && shell == Shell::Blank;
        if !goes_again && !std::mem::take(&mut self.cuffed) {
            self.turn = other(self.turn);
        }
    }
}
