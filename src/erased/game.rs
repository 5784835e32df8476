//! A game in progress, which takes moves as words and gives views and events as JSON.

use std::sync::Arc;

use crate::engine::{Chance, Illegal, Json, Listing, Names, Outcome, Seat, Told, Viewer, Window};

/// [`Game`](crate::engine::Game) without its types.
pub trait AnyGame: Send + Sync {
    fn window(&self) -> Option<Window>;
    fn moves(&self, seat: Seat) -> Vec<String>;

    fn apply(
        &mut self,
        seat: Seat,
        words: &str,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Json>>, Illegal>;
    fn expire(&mut self, chance: &mut Chance) -> Vec<Told<Json>>;
    fn view(&self, viewer: Viewer) -> Json;
    fn outcome(&self) -> Option<Outcome>;
    fn all_hands(&self) -> Vec<String>;
    /// A copy to try a move on, which is thrown away if the move cannot be stored.
    fn fork(&self) -> Box<dyn AnyGame>;
}

#[derive(Clone)]
pub(super) struct TypedGame<G> {
    pub game: G,
    pub names: Arc<Names>,
}

impl<G: Listing> AnyGame for TypedGame<G> {
    fn window(&self) -> Option<Window> {
        self.game.window()
    }

    fn moves(&self, seat: Seat) -> Vec<String> {
        let names = self.names.seen_from(Some(seat));
        self.game.moves(seat).iter().map(|mv| G::spell(mv, &names)).collect()
    }

    fn apply(
        &mut self,
        seat: Seat,
        words: &str,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Json>>, Illegal> {
        let mv = G::parse(words, &self.names.seen_from(Some(seat)))?;
        self.game.apply(seat, mv, chance).map(erase)
    }

    fn expire(&mut self, chance: &mut Chance) -> Vec<Told<Json>> {
        erase(self.game.expire(chance))
    }

    fn view(&self, viewer: Viewer) -> Json {
        Json::of(&self.game.view(viewer))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn all_hands(&self) -> Vec<String> {
        self.game.all_hands(&self.names)
    }

    fn fork(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }
}

pub(super) fn erase<E: serde::Serialize>(told: Vec<Told<E>>) -> Vec<Told<Json>> {
    told.iter().map(|told| Told { audience: told.audience, event: Json::of(&told.event) }).collect()
}
