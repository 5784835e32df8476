//! Lets a test of the rules read as a scene: scripted luck, and moves in words.

use super::{
    Chance, GameDirs, Illegal, Listing, LocalGame, Names, Occupant, Resources, Seat, Settings, Told,
};

/// A game among Ann, Bob, Cy, Di, Ed, Flo, Gus and Hal.
pub struct Scene<G: Listing> {
    /// The game now, with what each seat has been told.
    pub run: LocalGame<G>,
    pub chance: Chance,
    pub names: Names,
    /// What the last step told.
    pub told: Vec<Told<G::Event>>,
    /// The game before the last step.
    pub before: G,
}

impl<G: Listing> Scene<G> {
    /// `seats` people, with `options` as they would be typed.
    pub fn new(options: &str, seats: usize, chance: Chance) -> Self {
        Self::among(options, &vec![Occupant::Person; seats], chance)
    }

    pub fn among(options: &str, occupants: &[Occupant], mut chance: Chance) -> Self {
        let settings = Settings::parse(options.split_whitespace(), G::OPTIONS).unwrap();
        let options = G::options(&settings, &G::Resources::new(&GameDirs::default())).unwrap();
        let (run, told) = LocalGame::<G>::start(&options, occupants, &mut chance);
        Self { before: run.game.clone(), run, chance, names: Names::stand_ins(occupants), told }
    }

    /// Each move is made by the first seat that may act.
    #[track_caller]
    pub fn play<'a>(&mut self, moves: impl IntoIterator<Item = &'a str>) -> &mut Self {
        for words in moves {
            let seat = self.run.game.window().expect("the game is over").seats()[0];
            self.attempt(seat, words).unwrap_or_else(|why| panic!("{words}: {why}"));
        }
        self
    }

    pub fn attempt(&mut self, seat: Seat, words: &str) -> Result<(), Illegal> {
        let before = self.run.game.clone();
        let mv = G::parse(words, &self.names.seen_from(Some(seat)))?;
        self.told = self.run.apply(seat, mv, &mut self.chance)?;
        self.before = before;
        Ok(())
    }

    pub fn expire(&mut self) -> &mut Self {
        self.before = self.run.game.clone();
        self.told = self.run.expire(&mut self.chance);
        self
    }
}

impl<G: Listing> std::ops::Deref for Scene<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.run.game
    }
}
