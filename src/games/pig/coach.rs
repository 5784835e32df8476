//! Hints and reviews: exact at two seats, and at more those of a race against the leader. A hint
//! states the chance of winning against the rivals who are really there.

use super::bots::Race;
use super::bots::solver::{Odds, odds};
use super::forecast::chance_of_winning;
use super::rules::{Move, Pig};
use crate::engine::{Advice, Coach, Knowledge, Names, Occupant, Rng, Verdict, percent};

impl Coach for Pig {
    const PUZZLES: bool = true;

    fn advise(known: &Knowledge<Self>, names: &Names, _: &mut Rng) -> Advice<Self> {
        let (game, race) = (known.view, Race::against_the_leader(known.view));
        let (now, total) = (odds(race), game.turn_total);
        let is_forecast = !is_exact(game) || has_a_weak_rival(game, names);
        let chances = match is_forecast {
            true => Some(forecast(game, names)),
            false => compare(now),
        };
        let win_is_stated = is_forecast || (total > 0 && !game.holding_wins() && chances.is_some());
        let chances = chances.as_deref().unwrap_or("the two differ by a hair");
        let reason = match now.best() {
            Move::Hold if game.holding_wins() => format!("Banking {total} wins the game."),
            Move::Hold => format!("{total} is too much to risk on a 1: {chances}."),
            Move::Roll if total == 0 && is_forecast => {
                format!("A turn starts with a roll: {chances}. {}", plan(race))
            }
            Move::Roll if total == 0 => format!("A turn starts with a roll. {}", plan(race)),
            Move::Roll => format!("{total} is worth risking: {chances}. {}", plan(race)),
        };
        Advice { best: now.best(), reason, win: is_exact(game).then_some(now.win()), win_is_stated }
    }

    fn judge(known: &Knowledge<Self>, made: &Move, _: &mut Rng) -> Verdict<Self> {
        let now = odds(Race::against_the_leader(known.view));
        let win = chance_against_all(known.view);
        // At two seats this is the plain difference. At more it shrinks with the chance itself.
        let loss = (now.win() - now.after(*made)) * win / now.win();
        let best = if loss > 0.0 { now.best() } else { *made };
        Verdict { best, loss, win, exact: is_exact(known.view) }
    }
}

fn is_exact(game: &Pig) -> bool {
    game.scores.len() == 2
}

/// The other bots play well enough for the solver's figure to stand within a few points.
fn has_a_weak_rival(game: &Pig, names: &Names) -> bool {
    let (occupants, weak) =
        (names.occupants(), ["easy", "random"].map(|bot| Occupant::Bot(bot.into())));
    game.rivals(game.turn).any(|rival| weak.contains(&occupants[rival]))
}

fn forecast(game: &Pig, names: &Names) -> String {
    // A sample cannot show that anything is certain.
    let chance = chance_of_winning(game, &names.occupants()).clamp(0.01, 0.99);
    format!("from here you win about {} at this table", percent(chance))
}

/// Adds up the odds against winning each race of two: exact for one rival, an estimate for more.
fn chance_against_all(game: &Pig) -> f64 {
    let odds_against = |rival| 1.0 / odds(Race::against(rival, game)).win() - 1.0;
    1.0 / (1.0 + game.rivals(game.turn).map(odds_against).sum::<f64>())
}

/// Both chances, with as many decimals as it takes to tell them apart. `None` past three.
fn compare(odds: Odds) -> Option<String> {
    let both = [odds.roll, odds.hold];
    let looks_certain = |places: usize| {
        let step = 0.01 / 10_f64.powi(places as i32);
        both.iter().any(|chance| !(step..1.0 - step).contains(chance))
    };
    let finer = (1..=3)
        .filter(|&places| !looks_certain(places))
        .map(|places| both.map(|chance| format!("{:.places$}%", chance * 100.0)));
    let mut wordings = std::iter::once(both.map(percent)).chain(finer);
    let [roll, hold] = wordings.find(|[roll, hold]| roll != hold)?;
    Some(format!("you win {roll} by rolling and {hold} by holding"))
}

/// The next turn total at which to hold.
fn plan(race: Race) -> String {
    let holds = |&turn_total: &u32| odds(Race { turn_total, ..race }).best() == Move::Hold;
    match (race.turn_total + 2..race.needs).find(holds) {
        Some(total) => format!("Roll on to {total}."),
        None => format!("Go for all {} that you need.", race.needs),
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::scene::Scene;
    use crate::engine::{BotSpec, Chance, Game, Settings};

    fn consult<T>(game: &Pig, ask: impl FnOnce(&Knowledge<Pig>, &mut Rng) -> T) -> T {
        let known =
            Knowledge { seat: 0, view: game, events: &[], moves: &game.moves(0), resources: &() };
        ask(&known, &mut Rng::seed_from_u64(0))
    }

    fn hint(scores: &[u32], turn_total: u32) -> Advice<Pig> {
        let names =
            Names::new(scores.iter().map(|_| ("Sixteen Columns!".into(), Occupant::Person)));
        consult(&Pig::at(scores, turn_total), |known, rng| Pig::advise(known, &names, rng))
    }

    fn review(scores: &[u32], turn_total: u32, made: Move) -> Verdict<Pig> {
        consult(&Pig::at(scores, turn_total), |known, rng| Pig::judge(known, &made, rng))
    }

    #[test]
    fn a_review_of_known_mistakes_gives_their_losses() {
        for (scores, total, mistake, best, with_best, with_mistake) in [
            ([0, 0], 20, Move::Hold, Move::Roll, 0.619878, 0.619257),
            ([0, 0], 21, Move::Roll, Move::Hold, 0.626939, 0.626246),
            ([41, 49], 22, Move::Roll, Move::Hold, 0.602305, 0.601274),
            ([41, 49], 27, Move::Hold, Move::Roll, 0.655582, 0.655365),
        ] {
            let verdict = review(&scores, total, mistake);
            assert_eq!((verdict.best, verdict.exact), (best, true));
            assert!((verdict.loss - (with_best - with_mistake)).abs() < 1e-6);
            assert!((verdict.win - with_best).abs() < 1e-6);
            assert_eq!(review(&scores, total, best).loss, 0.0);
        }
    }

    #[test]
    fn a_hint_gives_the_move_the_reason_and_the_exact_chance() {
        let advice = hint(&[0, 0], 21);
        assert_eq!(advice.best, Move::Hold);
        assert!((advice.win.unwrap() - 0.626939).abs() < 1e-6);
        let reason =
            "21 is too much to risk on a 1: you win 62.6% by rolling and 62.7% by holding.";
        assert_eq!(advice.reason, reason);
        assert!(advice.win_is_stated && !hint(&[0, 0], 0).win_is_stated);
        assert_eq!(hint(&[0, 0], 0).reason, "A turn starts with a roll. Roll on to 21.");
        assert!(hint(&[50, 95], 30).reason.ends_with("Go for all 50 that you need."));
        assert_eq!(hint(&[90, 95], 12).win, Some(1.0));
    }

    /// The share of games that one who follows the hints wins from a position.
    fn really_wins(from: &Pig, occupants: &[Occupant], rivals: &[&str]) -> f64 {
        let make = |name: &&str| (BotSpec::<Pig>::named(name).unwrap().make)(&Settings::default());
        let bots = Vec::from_iter(["master"].iter().chain(rivals).map(make));
        let mut rng = Rng::seed_from_u64(7);
        let wins = |&seed: &u64| {
            let mut game = Scene::<Pig>::among("", occupants, Chance::seeded(100 + seed));
            game.run.game = from.clone();
            while game.winner().is_none() {
                let seat = game.turn;
                let mv = game.run.consult(seat, |known| bots[seat].choose(known, &mut rng));
                game.run.apply(seat, mv, &mut game.chance).unwrap();
            }
            game.winner() == Some(0)
        };
        (0..800).filter(wins).count() as f64 / 800.0
    }

    #[test]
    fn stated_chances_are_within_ten_points_of_what_happens() {
        let alone = ["random", "easy", "medium", "hard", "master"].map(|rival| vec![rival]);
        for rivals in alone.into_iter().chain([vec!["easy", "medium", "hard"]]) {
            let bots = rivals.iter().map(|&bot| Occupant::Bot(bot.into()));
            let occupants = Vec::from_iter([Occupant::Person].into_iter().chain(bots));
            let names = Names::stand_ins(&occupants);
            for (own, others, total) in [(0, 0, 0), (20, 60, 10), (70, 45, 6), (65, 80, 12)] {
                let scores = Vec::from_iter([own].into_iter().chain(rivals.iter().map(|_| others)));
                let game = Pig::at(&scores, total);
                let advice = consult(&game, |known, rng| Pig::advise(known, &names, rng));
                let stated = match advice.reason.split_once("win about ") {
                    Some((_, rest)) => {
                        rest.split('%').next().unwrap().parse::<f64>().unwrap() / 100.0
                    }
                    None => advice.win.unwrap(),
                };
                let real = really_wins(&game, &occupants, &rivals);
                println!("{rivals:?} at {scores:?}: {:.3} out", stated - real);
                assert!((stated - real).abs() < 0.1, "{rivals:?} at {scores:?}: {stated}, {real}");
            }
        }
    }

    #[test]
    fn at_more_seats_the_figures_are_estimates() {
        let (advice, verdict) = (hint(&[0, 0, 99], 4), review(&[0; 4], 4, Move::Hold));
        assert!(advice.win.is_none() && advice.reason.len() <= 150, "{}", advice.reason);
        assert!(advice.reason.contains("at this table"));
        assert!(!verdict.exact && verdict.loss > 0.0 && (0.25..0.33).contains(&verdict.win));
    }
}
