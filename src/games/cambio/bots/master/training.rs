//! Rebuilds the master's networks from nothing, by seeded games.

use std::path::Path;
use std::{fs, io};

use indicatif::ProgressBar;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::episode::Player::{Learner, Partner, Rival};
use super::episode::{self, Player};
use super::features::{INPUTS, MATCH_INPUTS};
use super::network::{NARROW, Network, WIDE};
use super::optimiser::Adam;
use crate::engine::Rng;
use crate::games::cambio::bots::classic::Classic;
use crate::games::cambio::bots::habits::{Calls, Habits};
use crate::games::cambio::hands::MOST_SEATS;
use crate::games::cambio::options::Options;
use crate::games::cambio::tally::{MatchRules, PENALTY};

/// How one network is made.
struct Recipe {
    file: &'static str,
    full: bool,
    is_match: bool,
    /// Each game has one of these numbers of seats.
    seats: &'static [usize],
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

const COUNTER: Player = Partner(&Habits::sound(Calls::AtTotal(8)));
const CAREFUL: Player = Partner(&Habits::sound(Calls::WhenSure(6)));
const MATCH_RIVALS: &[Player] = &[Learner, Learner, Learner, HEURISTIC, COUNTER, CAREFUL];
const CROWDS: &[usize] = &[3, 4, 5, MOST_SEATS];
const MOSTLY_DUELS: &[usize] = &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 4, MOST_SEATS];

/// The longest first, so that two cores finish together.
const RECIPES: [Recipe; 6] = [
    Recipe {
        file: "full-duel.bin",
        full: true,
        is_match: false,
        seats: &[2],
        stages: &[
            Stage { games: 2_000_000, rate: 0.002, rivals: &[Learner, Learner, HEURISTIC] },
            Stage { games: 200_000, rate: 0.0004, rivals: SEARCHING },
            Stage { games: 160_000, rate: 0.0002, rivals: &[SHALLOW] },
        ],
    },
    Recipe {
        file: "basic-duel.bin",
        full: false,
        is_match: false,
        seats: &[2],
        stages: &[
            Stage { games: 1_000_000, rate: 0.002, rivals: QUICK },
            Stage { games: 500_000, rate: 0.0005, rivals: SEARCHING },
        ],
    },
    Recipe {
        file: "full-crowd.bin",
        full: true,
        is_match: false,
        seats: CROWDS,
        stages: &[Stage { games: 300_000, rate: 0.002, rivals: QUICK }],
    },
    Recipe {
        file: "basic-crowd.bin",
        full: false,
        is_match: false,
        seats: CROWDS,
        stages: &[Stage { games: 300_000, rate: 0.002, rivals: QUICK }],
    },
    Recipe {
        file: "full-match.bin",
        full: true,
        is_match: true,
        seats: MOSTLY_DUELS,
        stages: &[Stage { games: 60_000, rate: 0.003, rivals: MATCH_RIVALS }],
    },
    Recipe {
        file: "basic-match.bin",
        full: false,
        is_match: true,
        seats: MOSTLY_DUELS,
        stages: &[Stage { games: 60_000, rate: 0.003, rivals: MATCH_RIVALS }],
    },
];

/// Writes every network into the folder `into`. The next build compiles them in.
pub fn rebuild(into: &Path) -> io::Result<()> {
    fs::create_dir_all(into)?;
    let stages = RECIPES.iter().flat_map(|recipe| recipe.stages);
    let progress = ProgressBar::new(stages.map(|stage| stage.games).sum());
    RECIPES
        .iter()
        .par_bridge()
        .try_for_each(|recipe| fs::write(into.join(recipe.file), recipe.bytes(&progress)))
}

impl Recipe {
    fn bytes(&self, progress: &ProgressBar) -> Vec<u8> {
        match self.is_match {
            true => self.train::<NARROW>(MATCH_INPUTS, progress).to_bytes(),
            false => self.train::<WIDE>(INPUTS, progress).to_bytes(),
        }
    }

    fn options(&self) -> Options {
        // Only the first deal of a match is played, so its limit does not matter.
        let match_rules = self.is_match.then_some(MatchRules { limit: 0, penalty: PENALTY });
        Options { full: self.full, match_rules, ..Options::default() }
    }

    fn train<const N: usize>(&self, inputs: usize, progress: &ProgressBar) -> Network<N> {
        let blank = Network::random(inputs, &mut Rng::seed_from_u64(0));
        self.stages.iter().fold(blank, |network, stage| self.train_stage(network, stage, progress))
    }

    fn train_stage<const N: usize>(
        &self,
        network: Network<N>,
        stage: &Stage,
        progress: &ProgressBar,
    ) -> Network<N> {
        let (mut adam, mut rng) = (Adam::new(network), Rng::seed_from_u64(stage.games));
        for game in 0..stage.games {
            let seats = self.seats[rng.random_range(0..self.seats.len())];
            let mut players: Vec<Player> =
                (0..seats).filter_map(|_| stage.rivals.choose(&mut rng).copied()).collect();
            players[rng.random_range(0..seats)] = Learner;
            let rate = stage.rate * (stage.games - game) as f32 / stage.games as f32;
            for (features, win) in episode::play(&adam.network, self.options(), &players, &mut rng)
            {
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

    fn trained(games: u64) -> Network<WIDE> {
        let stages = vec![Stage { games, rate: 0.01, rivals: QUICK }].leak();
        Recipe { file: "", full: false, is_match: false, seats: &[2], stages }
            .train(INPUTS, &ProgressBar::hidden())
    }

    #[test]
    fn a_short_recipe_teaches_which_card_to_swap() {
        let game = dealt("", &["5S 6S QS KH", "AH 2H 3H 5H"], "2C");
        let preference = |network: Network<WIDE>| {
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
        for recipe @ Recipe { file, .. } in RECIPES {
            let stages = &[Stage { games: 2, rate: 0.01, rivals: MATCH_RIVALS }];
            let bytes = Recipe { stages, ..recipe }.bytes(&ProgressBar::hidden());
            let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/cambio").join(file);
            assert_eq!(fs::read(shipped).unwrap().len(), bytes.len(), "{file}");
        }
    }
}
