//! A game together with what each seat has been told: all it takes to ask a bot for a move.

use std::sync::Arc;

use super::{Chance, Game, GameDirs, Illegal, Knowledge, Occupant, Resources, Seat, Told, Viewer};

pub struct LocalGame<G: Game> {
    pub game: G,
    /// Made with no folders, unless the caller puts others here.
    pub resources: Arc<G::Resources>,
    heard: Vec<Vec<G::Event>>,
}

// Not derived, which would ask the resources themselves to be `Clone`.
impl<G: Game> Clone for LocalGame<G> {
    fn clone(&self) -> Self {
        Self {
            game: self.game.clone(),
            resources: self.resources.clone(),
            heard: self.heard.clone(),
        }
    }
}

impl<G: Game> LocalGame<G> {
    pub fn start(
        options: &G::Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<G::Event>>) {
        let (game, told) = G::start(options, occupants, chance);
        let resources = Arc::new(G::Resources::new(&GameDirs::default()));
        let mut local = Self { game, resources, heard: vec![Vec::new(); occupants.len()] };
        let told = local.hear(told);
        (local, told)
    }

    pub fn apply(
        &mut self,
        seat: Seat,
        mv: G::Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<G::Event>>, Illegal> {
        let told = self.game.apply(seat, mv, chance)?;
        Ok(self.hear(told))
    }

    pub fn expire(&mut self, chance: &mut Chance) -> Vec<Told<G::Event>> {
        let told = self.game.expire(chance);
        self.hear(told)
    }

    /// Every event that `seat` has been told, oldest first.
    pub fn heard(&self, seat: Seat) -> &[G::Event] {
        &self.heard[seat]
    }

    /// Calls `decide` with what `seat` knows now.
    pub fn consult<T>(&self, seat: Seat, decide: impl FnOnce(&Knowledge<G>) -> T) -> T {
        let (view, moves) = (self.game.view(Viewer::Seat(seat)), self.game.moves(seat));
        decide(&Knowledge {
            seat,
            view: &view,
            events: self.heard(seat),
            moves: &moves,
            resources: &*self.resources,
        })
    }

    fn hear(&mut self, told: Vec<Told<G::Event>>) -> Vec<Told<G::Event>> {
        for (seat, heard) in self.heard.iter_mut().enumerate() {
            let audible = told.iter().filter(|told| told.audience.includes(Viewer::Seat(seat)));
            heard.extend(audible.map(|told| told.event.clone()));
        }
        told
    }
}
