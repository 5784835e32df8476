//! The rules: loading the gun, dealing items, and winning rounds.

use std::ops::RangeInclusive;

use super::events::{Event, Move};
use super::items::{Hand, Item};
use super::options::{Options, ROUNDS};
use super::view::{Shell, View, lives_in, other};
use crate::engine::{Chance, Game, Illegal, Occupant, Outcome, Seat, Told, Viewer, Window, list};

/// How many shells a load may have.
pub const LOAD: RangeInclusive<u8> = 2..=8;
/// The most items that a player keeps under the arcade rules.
const FULL_HAND: u8 = 8;

#[derive(Clone, PartialEq, Debug)]
pub struct Buckshot {
    /// As the seat with the gun knows it.
    view: View,
    /// The chambered shell comes first. Never empty while the game goes on.
    gun: Vec<Shell>,
}

impl Game for Buckshot {
    type Options = Options;
    type Move = Move;
    type View = View;
    type Event = Event;
    type Resources = ();

    fn start(&options: &Options, _: &[Occupant], chance: &mut Chance) -> (Self, Vec<Told<Event>>) {
        let mut game = Self { view: View { options, ..View::default() }, gun: Vec::new() };
        let told = game.begin_round(0, chance);
        (game, told)
    }

    fn window(&self) -> Option<Window> {
        self.view.winner().is_none().then_some(Window::Turn(self.view.turn))
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        self.view.moves().filter(|_| self.window() == Some(Window::Turn(seat))).collect()
    }

    fn apply(
        &mut self,
        seat: Seat,
        mv: Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Event>>, Illegal> {
        if self.window() != Some(Window::Turn(seat)) {
            return Err(Illegal::out_of_turn());
        }
        let mut told = match mv {
            Move::ShootOther => self.shoot(seat, other(seat)),
            Move::ShootSelf => self.shoot(seat, seat),
            Move::Use(item) if self.view.allows(mv) => self.use_item(seat, item),
            Move::Use(item) => return Err(self.refusal(seat, item)),
        };
        if let Some(winner) = self.view.round_winner() {
            told.extend(self.end_round(winner, chance));
        } else if self.gun.is_empty() {
            told.extend(self.load(chance));
        }
        Ok(told)
    }

    fn view(&self, viewer: Viewer) -> View {
        let has_the_gun = viewer == Viewer::Seat(self.view.turn);
        View { chamber: self.view.chamber.filter(|_| has_the_gun), ..self.view }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.view.winner().map(|winner| Outcome::ranked([0, 1].map(|seat| seat == winner)))
    }

    #[cfg(test)]
    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        let seen = usize::from(self.view(viewer).chamber.is_some());
        self.gun[seen..].sort_by_key(|&shell| shell == Shell::Live);
        chance.shuffle(&mut self.gun[seen..]);
        self.view.chamber = self.view.chamber.map(|_| self.gun[0]);
    }
}

impl Buckshot {
    /// The shells in the order in which they will fire.
    pub(super) fn gun(&self) -> &[Shell] {
        &self.gun
    }

    /// The view changes by events alone, so whoever follows them sees the same table.
    fn announce(&mut self, event: Event) -> Told<Event> {
        self.view.follow(&event);
        match event {
            Event::Seen { .. } => Told::only(self.view.turn, event),
            _ => Told::all(event),
        }
    }

    fn begin_round(&mut self, first: Seat, chance: &mut Chance) -> Vec<Told<Event>> {
        let Options { quick, favour, .. } = self.view.options;
        let round = if quick { ROUNDS } else { self.view.round + 1 };
        let mut told =
            vec![self.announce(Event::Round { round, lives: lives_in(round), first, favour })];
        told.extend(self.load(chance));
        told
    }

    fn end_round(&mut self, seat: Seat, chance: &mut Chance) -> Vec<Told<Event>> {
        let mut wins = self.view.wins;
        wins[seat] += 1;
        let last = self.view.options.winner(wins).is_some();
        let mut told = vec![self.announce(Event::Won { seat, wins, last })];
        if !last {
            told.extend(self.begin_round(other(seat), chance));
        }
        told
    }

    fn load(&mut self, chance: &mut Chance) -> [Told<Event>; 2] {
        let items = self.view.items.map(|held| self.deal(held, chance));
        let shells = LOAD.start() + chance.below(LOAD.len()) as u8;
        let live = 1 + chance.below(usize::from(shells) - 1) as u8;
        self.gun = (0..shells).map(|shell| Shell::of(shell < live)).collect();
        chance.shuffle(&mut self.gun);
        [Event::Deal { items }, Event::Load { live, blank: shells - live }]
            .map(|event| self.announce(event))
    }

    fn deal(&self, held: Hand, chance: &mut Chance) -> Hand {
        let (kept, kinds) = match self.view.options.arcade {
            true => (held, &Item::ALL[..]),
            false => (Hand::default(), &Item::BASIC[..]),
        };
        let dealt = self.view.round.min(FULL_HAND - kept.size());
        (0..dealt).fold(kept, |hand, _| hand.with(kinds[chance.below(kinds.len())]))
    }

    fn shoot(&mut self, seat: Seat, target: Seat) -> Vec<Told<Event>> {
        let live = self.gun.remove(0) == Shell::Live;
        let View { lives, cuffed, .. } = self.view;
        let damage = if live { self.view.damage().min(lives[target]) } else { 0 };
        let left = lives[target] - damage;
        let mut told = vec![self.announce(Event::Shot { seat, target, live, damage, left })];
        if cuffed && !self.view.cuffed && left > 0 {
            told.push(self.announce(Event::Skip { seat: other(seat) }));
        }
        told
    }

    fn use_item(&mut self, seat: Seat, item: Item) -> Vec<Told<Event>> {
        let result = match item {
            Item::Beer => Some(Event::Eject { seat, live: self.gun.remove(0) == Shell::Live }),
            Item::Glass => Some(Event::Seen { live: self.gun[0] == Shell::Live }),
            _ => None,
        };
        let events = std::iter::once(Event::Use { seat, item }).chain(result);
        events.map(|event| self.announce(event)).collect()
    }

    fn refusal(&self, seat: Seat, item: Item) -> Illegal {
        let why = match item {
            _ if !self.view.items[seat].holds(item) => format!("You have no {item}."),
            Item::Cigarette => "You are at full lives.".into(),
            Item::Saw => "The barrel is already sawed.".into(),
            _ => "The cuffs are already on.".into(),
        };
        let usable = Item::ALL.into_iter().filter(|&item| self.view.allows(Move::Use(item)));
        match list(usable, "or") {
            items if items.is_empty() => Illegal(format!("{why} You can only shoot.")),
            items => Illegal(format!("{why} You can shoot, or use your {items}.")),
        }
    }
}
