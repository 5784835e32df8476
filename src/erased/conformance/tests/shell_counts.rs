//! Plants leaks in Buckshot's counts of shells, and expects the suite to find them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::super::leaks;
use crate::engine::*;
use crate::games::buckshot::BuckshotScreen;
use crate::term::Screen;

type Buckshot = <BuckshotScreen as Screen>::Game;

/// A way of counting that looks harmless, and tells what the inverter or the phone found.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
enum Fault {
    None,
    /// The view counts the shells as they are now, and not as they were loaded.
    ViewFollowsInverter,
    /// The inverter's event says how many shells are live now.
    InverterAnnouncesCount,
    /// Every view leaves out the shells that the seat with the gun has heard of.
    ViewFollowsPhone,
    /// The phone's public event says how many of the other shells are live.
    PhoneAnnouncesCount,
}

#[derive(Clone, PartialEq, Debug)]
struct Miscounted {
    game: Buckshot,
    fault: Fault,
}

impl Miscounted {
    fn live_now(&self) -> usize {
        self.game.gun().iter().filter(|shell| shell.is_live()).count()
    }

    fn live_unheard(&self) -> usize {
        let view = self.game.view(Viewer::Seat(self.game.view(Viewer::Watcher).turn));
        usize::from(view.live) - view.heard.shells().filter(|(_, shell)| shell.is_live()).count()
    }

    fn spoil(&self, told: Vec<Told<<Buckshot as Game>::Event>>) -> Vec<Told<Value>> {
        let spoil_one = |told: Told<_>| {
            let mut event = json!(told.event);
            match (self.fault, event["item"].as_str()) {
                (Fault::InverterAnnouncesCount, Some("inverter")) => {
                    event["live"] = json!(self.live_now())
                }
                (Fault::PhoneAnnouncesCount, Some("phone")) => {
                    event["live"] = json!(self.live_unheard())
                }
                _ => {}
            }
            Told { audience: told.audience, event }
        };
        told.into_iter().map(spoil_one).collect()
    }
}

impl Game for Miscounted {
    type Options = Fault;
    type Move = <Buckshot as Game>::Move;
    type View = Value;
    type Event = Value;
    type Resources = ();

    fn start(
        &fault: &Fault,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Value>>) {
        let settings = Settings::parse(["rules=double"], Buckshot::OPTIONS).unwrap();
        let (game, told) =
            Buckshot::start(&Buckshot::options(&settings, &()).unwrap(), occupants, chance);
        let game = Self { game, fault };
        let told = game.spoil(told);
        (game, told)
    }

    fn window(&self) -> Option<Window> {
        self.game.window()
    }

    fn moves(&self, seat: Seat) -> Vec<Self::Move> {
        self.game.moves(seat)
    }

    fn apply(
        &mut self,
        seat: Seat,
        mv: Self::Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Value>>, Illegal> {
        let told = self.game.apply(seat, mv, chance)?;
        Ok(self.spoil(told))
    }

    fn view(&self, viewer: Viewer) -> Value {
        let mut view = json!(self.game.view(viewer));
        match self.fault {
            Fault::ViewFollowsInverter => view["live"] = json!(self.live_now()),
            Fault::ViewFollowsPhone => view["live"] = json!(self.live_unheard()),
            _ => {}
        }
        view
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        self.game.reshuffle(viewer, chance);
    }
}

#[test]
fn leaks_through_the_counts_of_shells_are_found() {
    for seats in Buckshot::SEATS {
        let occupants = vec![Occupant::Person; seats];
        let search = |fault| {
            (1..=8).try_for_each(|seed| leaks::search::<Miscounted>(&fault, &occupants, seed))
        };
        search(Fault::None).unwrap();
        for fault in [
            Fault::ViewFollowsInverter,
            Fault::InverterAnnouncesCount,
            Fault::ViewFollowsPhone,
            Fault::PhoneAnnouncesCount,
        ] {
            assert!(search(fault).is_err(), "{fault:?} is not found at {seats} seats");
        }
    }
}
