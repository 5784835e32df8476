//! Rebuilds the Countess's networks from nothing, by seeded games of `practice`.

use std::ops::RangeInclusive;
use std::path::Path;
use std::{fs, io};

use indicatif::ProgressBar;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::learning::Learner;
use super::network::Network;
use super::practice::Player::{Pupil, Rival};
use super::practice::{self, Player};
use crate::engine::Rng;
use crate::games::cambio::MOST_SEATS;
use crate::games::cambio::bots::classic::Captain;

/// How one network is made.
struct Course {
    file: &'static str,
    full: bool,
    seats: RangeInclusive<usize>,
    terms: &'static [Term],
}

/// A run of games, over which the rate of learning falls from `rate` to 0.
struct Term {
    games: u64,
    rate: f32,
    /// One seat is the pupil's, and each of the others is drawn from these.
    rivals: &'static [Player],
}

const THUMB: Player = Rival(Captain { deals: 1, depth: 0 });
/// Agrees with the usual Captain about as often as he does with himself, in a third of the time.
const HASTY: Player = Rival(Captain { depth: 6, ..Captain::USUAL });
const QUICK: &[Player] = &[Pupil, THUMB];
const SEARCHING: &[Player] = &[HASTY, HASTY, HASTY, HASTY, Pupil];

/// The longest first, so that two cores finish together.
const COURSES: [Course; 4] = [
    Course {
        file: "full-duel.bin",
        full: true,
        seats: 2..=2,
        terms: &[
            Term { games: 2_000_000, rate: 0.002, rivals: &[Pupil, Pupil, THUMB] },
            Term { games: 200_000, rate: 0.0004, rivals: SEARCHING },
            Term { games: 160_000, rate: 0.0002, rivals: &[HASTY] },
        ],
    },
    Course {
        file: "basic-duel.bin",
        full: false,
        seats: 2..=2,
        terms: &[
            Term { games: 1_000_000, rate: 0.002, rivals: QUICK },
            Term { games: 500_000, rate: 0.0005, rivals: SEARCHING },
        ],
    },
    Course {
        file: "full-crowd.bin",
        full: true,
        seats: 3..=MOST_SEATS,
        terms: &[Term { games: 300_000, rate: 0.002, rivals: QUICK }],
    },
    Course {
        file: "basic-crowd.bin",
        full: false,
        seats: 3..=MOST_SEATS,
        terms: &[Term { games: 300_000, rate: 0.002, rivals: QUICK }],
    },
];

/// Writes every network into the folder `into`. The next build compiles them in.
pub fn rebuild(into: &Path) -> io::Result<()> {
    fs::create_dir_all(into)?;
    let terms = COURSES.iter().flat_map(|course| course.terms);
    let progress = ProgressBar::new(terms.map(|term| term.games).sum());
    COURSES
        .iter()
        .par_bridge()
        .try_for_each(|course| fs::write(into.join(course.file), course.take(&progress).to_bytes()))
}

impl Course {
    fn take(&self, progress: &ProgressBar) -> Network {
        let blank = Network::random(&mut Rng::seed_from_u64(0));
        self.terms.iter().fold(blank, |network, term| self.study(network, term, progress))
    }

    fn study(&self, network: Network, term: &Term, progress: &ProgressBar) -> Network {
        let (mut learner, mut rng) = (Learner::new(network), Rng::seed_from_u64(term.games));
        for game in 0..term.games {
            let seats = rng.random_range(self.seats.clone());
            let mut players: Vec<Player> =
                (0..seats).filter_map(|_| term.rivals.choose(&mut rng).copied()).collect();
            players[rng.random_range(0..seats)] = Pupil;
            let rate = term.rate * (term.games - game) as f32 / term.games as f32;
            for (features, win) in practice::play(&learner.network, self.full, &players, &mut rng) {
                learner.learn(&features, win, rate);
            }
            progress.inc(1);
        }
        learner.network
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Countess, Mind, Position, foresight};
    use super::*;
    use crate::games::cambio::tests::dealt;
    use crate::games::cambio::view::Move;

    fn taught(games: u64) -> Network {
        let terms = vec![Term { games, rate: 0.01, rivals: QUICK }].leak();
        Course { file: "", full: false, seats: 2..=2, terms }.take(&ProgressBar::hidden())
    }

    #[test]
    fn a_short_course_teaches_which_card_to_swap() {
        let game = dealt("", &["5S 6S QS KH", "AH 2H 3H 5H"], "2C");
        let preference = |network: Network| {
            game.run.consult(0, |known| {
                let memory = Countess.recall(known);
                let position = Position::new(known.view, &memory);
                let win = |own| foresight::after(&network, &position, Move::Swap(own)).win;
                win(3) - win(4)
            })
        };
        assert!(preference(taught(0)) < 0.05 && preference(taught(1500)) > 0.15);
    }

    #[test]
    fn a_course_repeats_and_gives_a_network_of_the_size_that_is_shipped() {
        let bytes = taught(60).to_bytes();
        assert!(bytes == taught(60).to_bytes() && bytes != taught(0).to_bytes());
        for Course { file, .. } in COURSES {
            let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/cambio").join(file);
            assert_eq!(fs::read(shipped).unwrap().len(), bytes.len(), "{file}");
        }
    }
}
