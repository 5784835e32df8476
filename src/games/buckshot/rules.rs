//! The rules: loading the gun, dealing items, and winning rounds.

use super::by_seat::BySeat;
use super::events::{Event, Move};
use super::items::{Hand, Item};
use super::options::{Options, ROUNDS};
use super::refusal::refusal;
use super::shells::{LOAD, Shell};
use super::view::{View, lives_in};
use crate::engine::{Chance, Game, Illegal, Occupant, Outcome, Seat, Told, Viewer, Window};

/// The most items that a player keeps under the arcade rules.
const FULL_HAND: u8 = 8;

/// Each view changes only by the events that its viewer is told, so it can hold no other secret.
#[derive(Clone, PartialEq, Debug)]
pub struct Buckshot {
    /// As a watcher knows it.
    view: View,
    seat_views: BySeat<View>,
    /// The chambered shell comes first. Never empty while the game goes on.
    gun: Vec<Shell>,
    /// Those who have lost their last life in this round, the earliest first.
    fallen: Vec<Seat>,
}

impl Game for Buckshot {
    type Options = Options;
    type Move = Move;
    type View = View;
    type Event = Event;
    type Resources = ();

    fn start(
        &options: &Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Event>>) {
        let view = View::new(options, occupants.len());
        let seat_views = BySeat::filled(view, occupants.len());
        let mut game = Self { view, seat_views, gun: Vec::new(), fallen: Vec::new() };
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
        if !self.view.allows(mv) {
            return Err(refusal(&self.view, mv));
        }
        let before = self.view;
        let mut told = match mv.item() {
            Some(item) => self.use_item(mv, item, chance),
            None => vec![self.shoot(mv.rival().unwrap_or(seat))],
        };
        let fallen = before.living().find(|&seat| self.view.lives[seat] == 0);
        self.fallen.extend(fallen);
        if let Some(winner) = self.view.round_winner() {
            told.extend(self.end_round(winner, chance));
            return Ok(told);
        }
        told.extend(fallen.map(|seat| self.announce(Event::Out { seat })));
        for seat in before.rivals().filter(|&seat| Some(seat) != fallen) {
            if before.is_cuffed(seat) && !self.view.is_cuffed(seat) {
                told.push(self.announce(Event::Skip { seat }));
            }
        }
        if self.gun.is_empty() {
            told.extend(self.load(chance));
        }
        Ok(told)
    }

    fn view(&self, viewer: Viewer) -> View {
        viewer.seat().map_or(self.view, |seat| self.seat_views[seat])
    }

    /// The losers are ranked by the rounds that they won, and then by who lasted longer in the last.
    fn outcome(&self) -> Option<Outcome> {
        let winner = self.view.winner()?;
        let lasted = |seat| self.fallen.iter().position(|&fallen| fallen == seat);
        let merit = |seat| (seat == winner, self.view.wins[seat], lasted(seat));
        Some(Outcome::ranked(self.view.seats().map(merit)))
    }

    /// The other seats forget what they have seen and heard, since it would no longer be true.
    #[cfg(test)]
    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        let view = self.view(viewer);
        let chambered = view.chamber.map(|shell| (1, shell.inverted_if(view.inverted)));
        let known = Vec::from_iter(chambered.into_iter().chain(view.heard.shells()));
        let live = view.live - known.iter().filter(|(_, shell)| shell.is_live()).count() as u8;
        let unknown = view.shells() - known.len() as u8;
        self.gun = (0..unknown).map(|shell| Shell::of(shell < live)).collect();
        chance.shuffle(&mut self.gun);
        for (position, shell) in known {
            self.gun.insert(usize::from(position) - 1, shell);
        }
        if let Some(chambered) = self.gun.first_mut() {
            *chambered = chambered.inverted_if(view.inverted);
        }
        for seat in view.seats().filter(|&seat| viewer != Viewer::Seat(seat)) {
            self.seat_views[seat] = self.view;
        }
    }
}

impl Buckshot {
    /// The shells in the order in which they will fire.
    pub fn gun(&self) -> &[Shell] {
        &self.gun
    }

    fn announce(&mut self, event: Event) -> Told<Event> {
        if let Event::Seen { .. } | Event::Heard { .. } = event {
            self.seat_views[self.view.turn].follow(&event);
            return Told::only(self.view.turn, event);
        }
        self.view.follow(&event);
        self.seat_views.iter_mut().for_each(|view| view.follow(&event));
        Told::all(event)
    }

    fn begin_round(&mut self, first: Seat, chance: &mut Chance) -> Vec<Told<Event>> {
        let Options { quick, favour, .. } = self.view.options;
        let round = if quick { ROUNDS } else { self.view.round + 1 };
        self.fallen.clear();
        let mut told =
            vec![self.announce(Event::Round { round, lives: lives_in(round), first, favour })];
        told.extend(self.load(chance));
        told
    }

    fn end_round(&mut self, seat: Seat, chance: &mut Chance) -> Vec<Told<Event>> {
        let mut wins = self.view.wins;
        wins[seat] += 1;
        let last = self.view.options.winner(&wins).is_some();
        let mut told = vec![self.announce(Event::Won { seat, wins, last })];
        if !last {
            told.extend(self.begin_round(self.fallen[0], chance));
        }
        told
    }

    fn load(&mut self, chance: &mut Chance) -> [Told<Event>; 2] {
        let mut items = self.view.items;
        for seat in self.view.living() {
            items[seat] = self.deal(items[seat], chance);
        }
        let shells = LOAD.start() + chance.below(LOAD.len()) as u8;
        let live = 1 + chance.below(usize::from(shells) - 1) as u8;
        self.gun = (0..shells).map(|shell| Shell::of(shell < live)).collect();
        chance.shuffle(&mut self.gun);
        [Event::Deal { items }, Event::Load { live, blank: shells - live }]
            .map(|event| self.announce(event))
    }

    fn deal(&self, held: Hand, chance: &mut Chance) -> Hand {
        let options = self.view.options;
        let (kept, kinds) = (if options.arcade { held } else { Hand::default() }, options.items());
        let dealt = self.view.round.min(FULL_HAND - kept.size());
        (0..dealt).fold(kept, |hand, _| hand.with(kinds[chance.below(kinds.len())]))
    }

    fn shoot(&mut self, target: Seat) -> Told<Event> {
        let live = self.gun.remove(0).is_live();
        let View { turn: seat, lives, .. } = self.view;
        let damage = if live { self.view.damage().min(lives[target]) } else { 0 };
        self.announce(Event::Shot { seat, target, live, damage, left: lives[target] - damage })
    }

    fn use_item(&mut self, mv: Move, item: Item, chance: &mut Chance) -> Vec<Told<Event>> {
        let seat = self.view.turn;
        let theft = match mv {
            Move::Steal(from, _) => Some(Event::Steal { seat, from, item }),
            _ => None,
        };
        let target = mv.rival().filter(|_| item == Item::Cuffs && self.view.options.double);
        let result = match item {
            Item::Beer => Some(Event::Eject { seat, live: self.gun.remove(0).is_live() }),
            Item::Glass => Some(Event::Seen { live: self.gun[0].is_live() }),
            Item::Phone => {
                let later = 1 + chance.below(self.gun.len() - 1);
                Some(Event::Heard { position: later as u8 + 1, live: self.gun[later].is_live() })
            }
            Item::Medicine => {
                let cured = chance.below(2) == 0;
                Some(Event::Dose { seat, cured, left: self.view.lives_after_dose(cured) })
            }
            Item::Inverter => {
                self.gun[0] = self.gun[0].inverted_if(true);
                None
            }
            Item::Cigarette | Item::Saw | Item::Cuffs | Item::Adrenaline => None,
        };
        let events = [theft, Some(Event::Use { seat, item, target }), result];
        events.into_iter().flatten().map(|event| self.announce(event)).collect()
    }
}
