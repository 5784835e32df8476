//! Plants leaks in each game's events, and expects the suite to find them.

mod shell_counts;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::leaks;
use crate::engine::*;
use crate::games::buckshot::BuckshotScreen;
use crate::games::cambio::CambioScreen;
use crate::games::dixit::DixitScreen;
use crate::games::pig::PigScreen;
use crate::games::swindlestones::SwindlestonesScreen;
use crate::term::Screen;

/// A mistake that the author of a game could make in an event.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
enum Fault {
    None,
    /// A private event goes to everyone.
    ToldToAll,
    /// A private event goes to the next seat.
    ToldToNeighbour,
    /// The event gains a field with every hand in it.
    HoldsAllHands,
    /// The event gains a field with a roll that has yet to be made.
    HoldsNextRoll,
}

/// The game `G`, with a fault in its events of one kind.
#[derive(Clone, PartialEq, Debug)]
struct Leaky<G> {
    game: G,
    names: Names,
    kind: String,
    fault: Fault,
}

impl<G: Words> Leaky<G> {
    fn spoil(&self, told: Vec<Told<G::Event>>, chance: &mut Chance) -> Vec<Told<Value>> {
        let spoil_one = |told: Told<G::Event>| {
            let (mut audience, mut event) = (told.audience, json!(told.event));
            match (self.fault, audience) {
                _ if event["kind"] != *self.kind => {}
                (Fault::ToldToAll, _) => audience = Audience::All,
                (Fault::ToldToNeighbour, Audience::Only(seat)) => {
                    audience = Audience::Only((seat + 1) % self.names.seats().len());
                }
                (Fault::HoldsAllHands, _) => event["all"] = json!(self.game.all_hands(&self.names)),
                (Fault::HoldsNextRoll, _) => event["next"] = json!(1 + chance.below(6)),
                (Fault::None | Fault::ToldToNeighbour, _) => {}
            }
            Told { audience, event }
        };
        told.into_iter().map(spoil_one).collect()
    }
}

impl<G: Words> Game for Leaky<G> {
    type Options = (G::Options, String, Fault);
    type Move = G::Move;
    type View = G::View;
    type Event = Value;
    type Resources = ();

    fn start(
        (options, kind, fault): &Self::Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Value>>) {
        let (game, told) = G::start(options, occupants, chance);
        let names = Names::stand_ins(occupants);
        let leaky = Self { game, names, kind: kind.clone(), fault: *fault };
        let told = leaky.spoil(told, chance);
        (leaky, told)
    }

    fn window(&self) -> Option<Window> {
        self.game.window()
    }

    fn moves(&self, seat: Seat) -> Vec<G::Move> {
        self.game.moves(seat)
    }

    fn apply(
        &mut self,
        seat: Seat,
        mv: G::Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Value>>, Illegal> {
        let told = self.game.apply(seat, mv, chance)?;
        Ok(self.spoil(told, chance))
    }

    fn expire(&mut self, chance: &mut Chance) -> Vec<Told<Value>> {
        let told = self.game.expire(chance);
        self.spoil(told, chance)
    }

    fn view(&self, viewer: Viewer) -> G::View {
        self.game.view(viewer)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        self.game.reshuffle(viewer, chance);
    }
}

/// Eight games must find each of `faults`, and none when there is no fault.
#[track_caller]
fn assert_found<S: Screen>(options: &str, faults: &[(&str, Fault)]) {
    let settings = Settings::parse(options.split_whitespace(), S::Game::OPTIONS).unwrap();
    let options = S::Game::options(&settings, &Resources::new(&GameDirs::default())).unwrap();
    let occupants = vec![Occupant::Person; *S::Game::SEATS.start()];
    let search = |kind: &str, fault| {
        let options = (options.clone(), kind.to_owned(), fault);
        (1..=8).try_for_each(|seed| leaks::search::<Leaky<S::Game>>(&options, &occupants, seed))
    };
    search("", Fault::None).unwrap();
    for &(kind, fault) in faults {
        let leak = search(kind, fault).expect_err(&format!("{fault:?} in {kind} is not found"));
        assert!(leak.told.contains(kind) || leak.told_instead.contains(kind), "{leak}");
    }
}

#[test]
fn leaks_in_swindlestones_are_found() {
    let faults = [
        ("hand", Fault::ToldToAll),
        ("hand", Fault::ToldToNeighbour),
        ("bid", Fault::HoldsAllHands),
    ];
    assert_found::<SwindlestonesScreen>("", &faults);
}

/// Pig hides nothing but the rolls to come.
#[test]
fn a_leak_in_pig_is_found() {
    assert_found::<PigScreen>("", &[("hold", Fault::HoldsNextRoll)]);
}

#[test]
fn leaks_in_cambio_are_found() {
    let faults = [
        ("seen", Fault::ToldToAll),
        ("seen", Fault::ToldToNeighbour),
        ("draw", Fault::ToldToAll),
        ("attempt", Fault::ToldToAll),
        ("swap", Fault::HoldsAllHands),
    ];
    assert_found::<CambioScreen>("rules=full", &faults);
}

#[test]
fn leaks_in_buckshot_are_found() {
    let faults = [
        ("seen", Fault::ToldToAll),
        ("seen", Fault::ToldToNeighbour),
        ("load", Fault::HoldsAllHands),
    ];
    assert_found::<BuckshotScreen>("", &faults);
    let faults = [("heard", Fault::ToldToAll), ("heard", Fault::ToldToNeighbour)];
    assert_found::<BuckshotScreen>("rules=double", &faults);
}

#[test]
fn leaks_in_dixit_are_found() {
    let faults =
        [("offer", Fault::ToldToAll), ("vote", Fault::ToldToAll), ("clue", Fault::HoldsAllHands)];
    assert_found::<DixitScreen>("", &faults);
}
