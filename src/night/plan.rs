//! The tables of one night, which follow from the day and the open games alone.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::Day;
use super::run::{Rival, STAGES};
use crate::engine::{FAVOUR, Illegal, Rng, Settings, ShortForm};
use crate::erased::GameEntry;

/// At each stage before the last, which of a game's [`ShortForm::rivals`] is the safer. The richer
/// is the next one up.
const SAFE_LEVELS: [usize; STAGES - 1] = [0, 0, 1, 1, 1];

#[derive(Clone)]
pub struct Plan(Vec<Stage>);

#[derive(Clone, Copy)]
pub struct Stage {
    pub game: &'static GameEntry,
    pub form: ShortForm,
    pub safe: &'static [&'static str],
    pub rich: &'static [&'static str],
}

impl Plan {
    /// The last table is that of the first game, against its usual bots. `None` if no game has a
    /// short form.
    pub fn of(day: Day, games: &[&'static GameEntry]) -> Option<Self> {
        let mut games =
            Vec::from_iter(games.iter().filter_map(|&game| Some((game, game.short_form?))));
        let &(house, form) = games.first()?;
        let last = Stage { game: house, form, safe: house.usual_bots, rich: house.usual_bots };
        let mut rng = Rng::seed_from_u64(day as u64);
        games.shuffle(&mut rng);
        // So that one game does not come twice running, unless it is the only one.
        while games.len() > 1 && games[(STAGES - 2) % games.len()].0.name == house.name {
            games.shuffle(&mut rng);
        }
        let stages = games.iter().cycle().zip(SAFE_LEVELS).map(|(&(game, form), level)| Stage {
            game,
            form,
            safe: form.rivals[level],
            rich: form.rivals[level + 1],
        });
        Some(Self(stages.chain([last]).collect()))
    }

    /// From 0.
    pub fn stage(&self, stage: usize) -> Stage {
        self.0[stage]
    }
}

impl Stage {
    pub fn bots(&self, rival: Rival) -> &'static [&'static str] {
        if rival == Rival::Rich { self.rich } else { self.safe }
    }

    pub fn settings(&self, has_favour: bool) -> Result<Settings, Illegal> {
        let mut settings = Settings::parse(self.form.options.iter().copied(), self.game.options)?;
        if has_favour {
            settings.set_number(FAVOUR, 1);
        }
        Ok(settings)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::catalog::GAMES;

    fn games_on(day: Day, open: &[&'static GameEntry]) -> Vec<&'static str> {
        Plan::of(day, open).unwrap().0.iter().map(|stage| stage.game.name).collect()
    }

    #[test]
    fn a_day_has_one_plan_which_goes_through_every_game_and_ends_with_the_first() {
        let open = Vec::from_iter(GAMES.iter());
        let week = HashSet::<_>::from_iter((0..7).map(|day| games_on(day, &open)));
        assert!(week.len() >= open.len() - 1 && week.contains(&games_on(3, &open)));
        for games in week {
            assert_eq!(HashSet::<_>::from_iter(&games).len(), open.len());
            assert_eq!(games[STAGES - 1], open[0].name);
            assert!(games.windows(2).all(|pair| pair[0] != pair[1]));
        }
        assert_eq!(games_on(0, &open[1..2]), [open[1].name; STAGES]);
    }

    #[test]
    fn a_favour_changes_every_games_options_and_no_visitor_can_type_it() {
        for game in GAMES.iter() {
            let stage = Plan::of(0, &[game]).unwrap().stage(0);
            let options = |favour| game.rules.options(&stage.settings(favour).unwrap()).unwrap();
            assert_ne!(options(true), options(false), "{}", game.name);
            assert!(Settings::parse([FAVOUR], game.options).is_err());
            for bot in stage.form.rivals.concat() {
                game.bot(bot).unwrap();
            }
        }
    }
}
