//! Rebuilds the master's networks from nothing, by seeded games.

use std::ops::RangeInclusive;
use std::path::Path;
use std::{fs, io};

use indicatif::ProgressBar;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::episode::Player::{Learner, Rival};
use super::episode::{self, Player};
use super::network::Network;
use super::optimiser::Adam;
use crate::engine::Rng;
use crate::games::cambio::bots::classic::Classic;
use crate::games::cambio::hands::MOST_SEATS;

/// How one network is made.
struct Recipe {
    file: &'static str,
    full: bool,
    seats: RangeInclusive<usize>,
    stages: &'static [Stage],
}

/// A run of games, over which the learning rate falls from `rate` to 0.
struct Stage {
    games: u64,
    rate: f32,
    /// One seat is the learner's, and each of the others is drawn from these.
    rivals: &'static [Player],
}

const HEURISTIC: Player = Rival(Classic { deals: 1, depth: 0 });
/// Agrees with the usual `classic` about as often as that does with itself, in a third of the time.
const SHALLOW: Player = Rival(Classic { depth: 6, ..Classic::USUAL });
const QUICK: &[Player] = &[Learner, HEURISTIC];
const SEARCHING: &[Player] = &[SHALLOW, SHALLOW, SHALLOW, SHALLOW, Learner];

/// The longest first, so that two cores finish together.
const RECIPES: [Recipe; 4] = [
    Recipe {
        file: "full-duel.bin",
        full: true,
        seats: 2..=2,
        stages: &[
            Stage { games: 2_000_000, rate: 0.002, rivals: &[Learner, Learner, HEURISTIC] },
            Stage { games: 200_000, rate: 0.0004, rivals: SEARCHING },
            Stage { games: 160_000, rate: 0.0002, rivals: &[SHALLOW] },
        ],
    },
    Recipe {
        file: "basic-duel.bin",
        full: false,
        seats: 2..=2,
        stages: &[
            Stage { games: 1_000_000, rate: 0.002, rivals: QUICK },
            Stage { games: 500_000, rate: 0.0005, rivals: SEARCHING },
        ],
    },
    Recipe {
        file: "full-crowd.bin",
        full: true,
        seats: 3..=MOST_SEATS,
        stages: &[Stage { games: 300_000, rate: 0.002, rivals: QUICK }],
    },
    Recipe {
        file: "basic-crowd.bin",
        full: false,
        seats: 3..=MOST_SEATS,
        stages: &[Stage { games: 300_000, rate: 0.002, rivals: QUICK }],
    },
];

/// Writes every network into the folder `into`. The next build compiles them in.
pub fn rebuild(into: &Path) -> io::Result<()> {
    fs::create_dir_all(into)?;
    let stages = RECIPES.iter().flat_map(|recipe| recipe.stages);
    let progress = ProgressBar::new(stages.map(|stage| stage.games).sum());
    RECIPES.iter().par_bridge().try_for_each(|recipe| {
        fs::write(into.join(recipe.file), recipe.train(&progress).to_bytes())
    })
}

impl Recipe {
    fn train(&self, progress: &ProgressBar) -> Network {
        let blank = Network::random(&mut Rng::seed_from_u64(0));
        self.stages.iter().fold(blank, |network, stage| self.train_stage(network, stage, progress))
    }

    fn train_stage(&self, network: Network, stage: &Stage, progress: &ProgressBar) -> Network {
        let (mut adam, mut rng) = (Adam::new(network), Rng::seed_from_u64(stage.games));
        for game in 0..stage.games {
            let seats = rng.random_range(self.seats.clone());
            let mut players: Vec<Player> =
                (0..seats).filter_map(|_| stage.rivals.choose(&mut rng).copied()).collect();
            players[rng.random_range(0..seats)] = Learner;
            let rate = stage.rate * (stage.games - game) as f32 / stage.games as f32;
            for (features, win) in episode::play(&adam.network, self.full, &players, &mut rng) {
                adam.learn(&features, win, rate);
            }
            progress.inc(1);
        }
        adam.network
    }
}

#[cfg(test)]
mod tests {
    use super::super::position::Position;
    use super::super::{Master, lookahead};
    use super::*;
    use crate::games::cambio::bots::strategy::Strategy;
    use crate::games::cambio::tests::dealt;
    use crate::games::cambio::view::Move;

    fn trained(games: u64) -> Network {
        let stages = vec![Stage { games, rate: 0.01, rivals: QUICK }].leak();
        Recipe { file: "", full: false, seats: 2..=2, stages }.train(&ProgressBar::hidden())
    }

    #[test]
    fn a_short_recipe_teaches_which_card_to_swap() {
        let game = dealt("", &["5S 6S QS KH", "AH 2H 3H 5H"], "2C");
        let preference = |network: Network| {
            game.run.consult(0, |known| {
                let memory = Master.recall(known);
                let position = Position::new(known.view, &memory);
                let win = |own| lookahead::after(&network, &position, Move::Swap(own)).win;
                win(3) - win(4)
            })
        };
        assert!(preference(trained(0)) < 0.05 && preference(trained(1500)) > 0.15);
    }

    #[test]
    fn a_recipe_repeats_and_gives_a_network_of_the_size_that_is_shipped() {
        let bytes = trained(60).to_bytes();
        assert!(bytes == trained(60).to_bytes() && bytes != trained(0).to_bytes());
        for Recipe { file, .. } in RECIPES {
            let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/cambio").join(file);
            assert_eq!(fs::read(shipped).unwrap().len(), bytes.len(), "{file}");
        }
    }
}
