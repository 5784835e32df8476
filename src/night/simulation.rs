//! Whole nights played by a bot, by which the night is tuned. `examples/night.rs` prints the figures.

use rand::SeedableRng;

use super::Day;
use super::plan::{Plan, Stage};
use super::run::{Choice, Rival, Run};
use crate::engine::{Chance, Occupant, Refusal, Rng, Viewer};
use crate::erased::{BotEntry, GameEntry, SeatKnowledge};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Skill {
    /// Each game's [`ShortForm::beginner`](crate::engine::ShortForm::beginner).
    Beginner,
    Master,
}

/// How a simulated traveler plays and chooses.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    pub skill: Skill,
    pub rival: Rival,
    pub buys_favours: bool,
}

/// One table of a simulated night.
pub struct Played {
    pub won: bool,
    pub own_moves: usize,
}

pub fn play_night(
    day: Day,
    games: &[&'static GameEntry],
    habits: Habits,
) -> Result<(Run, Vec<Played>), Refusal> {
    let plan = Plan::of(day, games).ok_or_else(|| Refusal::unknown("No game has a short form."))?;
    let (mut run, mut tables, mut rng) =
        (Run::new(day), Vec::new(), Rng::seed_from_u64(!day as u64));
    while !run.is_over() {
        if habits.buys_favours && run.choices().contains(&Choice::Favour) {
            run.choose(Choice::Favour);
        }
        let rival = if run.is_at_last_table() { Rival::Safe } else { habits.rival };
        run.choose(Choice::Play(rival));
        let played =
            play_table(plan.stage(run.stage()), rival, run.has_favour, habits.skill, &mut rng)?;
        run.settle(played.won);
        tables.push(played);
    }
    Ok((run, tables))
}

pub fn play_table(
    stage: Stage,
    rival: Rival,
    has_favour: bool,
    skill: Skill,
    rng: &mut Rng,
) -> Result<Played, Refusal> {
    let (game, rivals) = (stage.game, stage.bots(rival));
    let own = if skill == Skill::Master { game.bot("master") } else { Ok(game.beginner()) };
    let players: Vec<&BotEntry> = [own]
        .into_iter()
        .chain(rivals.iter().map(|bot| game.bot(bot)))
        .collect::<Result<_, _>>()?;
    let occupants =
        [Occupant::Person].into_iter().chain(rivals.iter().map(|&bot| Occupant::Bot(bot.into())));
    let names = game.names(&Vec::from_iter(occupants), ["Traveler"]);
    let options = game.rules.options(&stage.settings(has_favour)?)?;
    let mut chance = Chance::seeded(rand::RngExt::random(rng));
    let (mut play, mut told) = game.rules.start(&options, &names, &mut chance)?;
    let mut own_moves = 0;
    while let Some(window) = play.window() {
        let Some(&seat) = window.seats().first() else {
            told.extend(play.expire(&mut chance));
            continue;
        };
        let view = play.view(Viewer::Seat(seat));
        let known = SeatKnowledge::new(seat, &names, view, &told, play.moves(seat));
        let words = (players[seat].think)(&known, false, rng)?.words;
        told.extend(play.apply(seat, &words, &mut chance)?);
        own_moves += usize::from(seat == 0);
    }
    let won = play.outcome().is_some_and(|outcome| outcome.winners.contains(&0));
    Ok(Played { won, own_moves })
}
