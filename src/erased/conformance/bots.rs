//! What every game's bots, coach and characters must do.

use std::collections::{BTreeSet, HashMap};

use rand::SeedableRng;

use crate::engine::scene::Scene;
use crate::engine::*;
use crate::erased::entry::GameEntry;
use crate::term::{Screen, text};

/// Each table is played under the first of `variants` that seats it.
pub fn keep_to_the_rules<G: Listing>(variants: &[String]) {
    let mut rng = Rng::seed_from_u64(0);
    assert!(BotSpec::<G>::named("master").is_ok());
    check_seats::<G>(1 + G::USUAL_BOTS.len()).unwrap();
    for (spec, seats) in
        BotSpec::<G>::all().flat_map(|r| [(r, *G::SEATS.start()), (r, *G::SEATS.end())])
    {
        let bot = (spec.make)(&Settings::default());
        let occupants = vec![Occupant::Bot(spec.name.into()); seats];
        let seats_all = |options: &&String| {
            G::most_seats(&Settings::parse(options.split_whitespace(), G::OPTIONS).unwrap())
                >= seats
        };
        let options = variants.iter().find(seats_all).expect("some rules seat a full table");
        let mut scene = Scene::<G>::among(options, &occupants, Chance::seeded(1));
        for step in 0..40 {
            let Some(&seat) = scene.window().as_ref().and_then(|w| w.seats().first()) else {
                break;
            };
            let mv = scene.run.consult(seat, |known| bot.choose(known, &mut rng));
            if step % 8 == 1 {
                coach_is_sound(&scene, seat, &mv);
            }
            scene.run.apply(seat, mv, &mut scene.chance).unwrap();
        }
    }
}

fn coach_is_sound<G: Listing>(scene: &Scene<G>, seat: Seat, made: &G::Move) {
    let names = scene.names.seen_from(Some(seat));
    let advise = |run: &LocalGame<G>| {
        run.consult(seat, |known| G::advise(known, &names, &mut Rng::seed_from_u64(0)))
    };
    let (advice, mut other) = (advise(&scene.run), scene.run.clone());
    other.game.reshuffle(Viewer::Seat(seat), &mut Chance::seeded(2));
    let again = advise(&other);
    assert_eq!((&advice.best, &advice.reason, advice.win), (&again.best, &again.reason, again.win));
    assert!((10..=150).contains(&text::width(&advice.reason)), "{}", advice.reason);
    other.apply(seat, advice.best, &mut Chance::seeded(0)).unwrap();
    let verdict =
        scene.run.consult(seat, |known| G::judge(known, made, &mut Rng::seed_from_u64(0)));
    assert!((0.0..=1.0).contains(&verdict.loss) && (0.0..=1.0).contains(&verdict.win));
}

pub fn characters_have_faces_and_voices<S: Screen>() {
    for character in GameEntry::of::<S, _>(&GameDirs::default()).all_characters() {
        character.faces.iter().for_each(|face| crate::term::check_svg(face).unwrap());
        let lines: HashMap<String, Vec<String>> = toml::from_str(character.lines).unwrap();
        for moment in ["greet", "greet_winner", "greet_loser", "greet_regular", "win", "lose"] {
            assert!(lines.contains_key(moment), "the {} has no {moment}", character.name);
        }
        for line in lines.values().flatten() {
            assert!(line.is_ascii() && line.len() <= 100, "{line}");
        }
    }
}

/// A full table of one bot is the mix that needs the most characters.
pub fn every_seat_has_its_own_character<S: Screen>() {
    let entry = GameEntry::of::<S, _>(&GameDirs::default());
    for bot in &entry.bots {
        let mut occupants = vec![Occupant::Bot(bot.name.into()); *entry.seats.end()];
        occupants[0] = Occupant::Person;
        let characters = entry.characters(&entry.names(&occupants, ["Ann"]));
        let distinct = BTreeSet::from_iter(characters.iter().flatten().map(|who| who.name));
        assert_eq!(distinct.len(), occupants.len() - 1, "{} needs more EXTRAS", bot.name);
    }
}
