//! Searches for an event or a view that tells a viewer what they cannot know.
//!
//! Each step is played again with one secret changed: the hidden state, the step's luck, or a sealed
//! move. If [`Game::reshuffle`] then makes the two games equal, they differ only in what the viewer
//! cannot know, and so the viewer must have been told the same events in both.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::engine::{Chance, Game, Occupant, Rng, Seat, Told, Viewer};

/// How often each kind of secret is changed, for one step and one viewer.
const TRIES: usize = 3;
/// The steps of one game that are searched.
const STEPS: usize = 40;

/// A game after a step, and what the step told.
type Played<G> = (G, Vec<Told<<G as Game>::Event>>);
/// A seat's move, or `None` when the clock runs out.
type Step<G> = Option<(Seat, <G as Game>::Move)>;

#[derive(Debug, thiserror::Error)]
#[error(
    "an event or a view tells {viewer:?} a secret, or something that the state does not keep. In two games \
     that this viewer cannot tell apart, they were told\n  {told}\nand\n  {told_instead}"
)]
pub struct Leak {
    pub viewer: Viewer,
    pub told: String,
    pub told_instead: String,
}

/// Plays the opening of one random game.
pub fn search<G: Game>(
    options: &G::Options,
    occupants: &[Occupant],
    seed: u64,
) -> Result<(), Leak> {
    let (mut rng, mut chance) = (Rng::seed_from_u64(seed), Chance::seeded(seed));
    let dealt = G::start(options, occupants, &mut chance);
    let luck = chance.take_drawn();
    for viewer in viewers(occupants.len(), &mut rng) {
        for _ in 0..TRIES {
            let other = G::start(options, occupants, &mut with_one_change(&luck, &mut rng));
            compare(viewer, &dealt, &other)?;
        }
    }

    let mut game = dealt.0;
    for _ in 0..STEPS {
        let Some(window) = game.window() else { break };
        let expires = window.clock().is_some() && rng.random_bool(0.1);
        let seat = window.seats().choose(&mut rng).filter(|_| !expires);
        let step = seat.map(|&seat| random_move(&game, seat, &mut rng));
        let played = play(game.clone(), &step, &mut chance).expect("a listed move applies");
        let luck = chance.take_drawn();
        for viewer in viewers(occupants.len(), &mut rng) {
            for tried in 0..TRIES {
                compare_views(viewer, &played.0, &reshuffled(&played.0, viewer, tried as u64))?;
                for other in replays(&game, &step, &luck, viewer, &mut rng) {
                    compare(viewer, &played, &other)?;
                }
            }
        }
        game = played.0;
    }
    Ok(())
}

/// A watcher and one seat, since trying every seat at every step would be slow.
fn viewers(seats: usize, rng: &mut Rng) -> [Viewer; 2] {
    [Viewer::Watcher, Viewer::Seat(rng.random_range(0..seats))]
}

fn random_move<G: Game>(game: &G, seat: Seat, rng: &mut Rng) -> (Seat, G::Move) {
    (seat, game.moves(seat).choose(rng).expect("an open seat has a move").clone())
}

/// `None` if the move is refused.
fn play<G: Game>(mut game: G, step: &Step<G>, chance: &mut Chance) -> Option<Played<G>> {
    let told = match step {
        Some((seat, mv)) => game.apply(*seat, mv.clone(), chance).ok()?,
        None => game.expire(chance),
    };
    Some((game, told))
}

/// The step played again: from other hidden state, with other luck, and with another sealed move.
fn replays<G: Game>(
    game: &G,
    step: &Step<G>,
    luck: &[u32],
    viewer: Viewer,
    rng: &mut Rng,
) -> Vec<Played<G>> {
    let same_luck = || Chance::scripted(luck.iter().copied());
    let other_state = reshuffled(game, viewer, rng.random());
    assert!(
        reshuffled(game, viewer, 0) == reshuffled(&other_state, viewer, 0),
        "the result of reshuffle depends on a secret from {viewer:?}: sort before you shuffle"
    );
    let mut replays = Vec::from_iter(play(other_state, step, &mut same_luck()));
    if !luck.is_empty() {
        replays.extend(play(game.clone(), step, &mut with_one_change(luck, rng)));
    }
    // A move is sealed if its window stays open for the others.
    let clock = |game: &G| game.window()?.clock();
    if let Some((seat, _)) = *step
        && viewer != Viewer::Seat(seat)
        && clock(game).is_some()
    {
        let other_move = play(game.clone(), &Some(random_move(game, seat, rng)), &mut same_luck());
        replays.extend(other_move.filter(|(after, _)| clock(after) == clock(game)));
    }
    replays
}

fn with_one_change(luck: &[u32], rng: &mut Rng) -> Chance {
    let mut luck = luck.to_vec();
    if !luck.is_empty() {
        let changed = rng.random_range(0..luck.len());
        luck[changed] = rng.random();
    }
    Chance::scripted(luck)
}

fn reshuffled<G: Game>(game: &G, viewer: Viewer, seed: u64) -> G {
    let mut game = game.clone();
    game.reshuffle(viewer, &mut Chance::seeded(seed));
    game
}

fn compare_views<G: Game>(viewer: Viewer, one: &G, other: &G) -> Result<(), Leak> {
    let [view, instead] = [one, other].map(|game| game.view(viewer));
    if view == instead {
        return Ok(());
    }
    Err(Leak { viewer, told: format!("{view:?}"), told_instead: format!("{instead:?}") })
}

fn compare<G: Game>(viewer: Viewer, one: &Played<G>, other: &Played<G>) -> Result<(), Leak> {
    let [told, told_instead] = [one, other].map(|(_, told)| {
        let heard = told.iter().filter(|told| told.audience.includes(viewer));
        Vec::from_iter(heard.map(|told| &told.event))
    });
    if told == told_instead || reshuffled(&one.0, viewer, 0) != reshuffled(&other.0, viewer, 0) {
        return Ok(());
    }
    Err(Leak { viewer, told: format!("{told:?}"), told_instead: format!("{told_instead:?}") })
}
