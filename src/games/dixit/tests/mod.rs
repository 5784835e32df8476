//! Dixit's tests, and the scenes that they share.

mod bots;
mod files;
mod rules;
mod strength;
mod studies;

use super::Dixit;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game, Occupant, Seat, Viewer};

/// Cards are dealt in the deck's order and laid out in the seats', so seat 0's card is card 1.
pub fn in_order(options: &str, occupants: &[Occupant]) -> Scene<Dixit> {
    Scene::among(options, occupants, Chance::scripted([0; 1000]))
}

pub fn people(options: &str, seats: usize) -> Scene<Dixit> {
    in_order(options, &vec![Occupant::Person; seats])
}

/// `p` for a person, `m` for a master and `e` for an easy bot.
pub fn occupants(letters: &str) -> Vec<Occupant> {
    let occupant = |letter| match letter {
        'm' => Occupant::Bot("master".into()),
        'e' => Occupant::Bot("easy".into()),
        _ => Occupant::Person,
    };
    letters.chars().map(occupant).collect()
}

impl Scene<Dixit> {
    pub fn seen_by(&self, seat: Seat) -> super::View {
        self.view(Viewer::Seat(seat))
    }

    /// Tells the first card, and has all the others offer theirs.
    pub fn lay_out(&mut self, clue: &str) -> &mut Self {
        let offers = vec!["offer 1"; self.seats().len() - 1];
        self.play([format!("tell 1 {clue}").as_str()]).play(offers)
    }

    /// Plays a round. `votes` are those of all but the teller, in the seats' order; 0 is none.
    pub fn round(&mut self, clue: &str, votes: &[usize]) -> &mut Self {
        let voters = self.lay_out(clue).seen_by(0).waiting;
        for (seat, vote) in voters.into_iter().zip(votes).filter(|(_, vote)| **vote > 0) {
            self.attempt(seat, &format!("vote {vote}")).unwrap();
        }
        if votes.contains(&0) { self.expire() } else { self }
    }
}
