//! Whom to erase, and what that makes of a table, a game's seats and another traveler's profile.

use super::record::{Profile, Record, SeatRecord, TravelerId};
use super::setup::{Chair, Challenge, Person, Setup};
use crate::engine::handle;

/// What stands in place of an erased name.
const NAMELESS: &str = "Someone";

/// A traveler is found by their id, under whatever name they had at the time. Their name is also
/// taken from where it stands without that id: a seat that was claimed from them, say, or one from
/// an earlier visit as a guest who has been forgotten.
#[derive(Clone, Debug)]
pub struct Erasure {
    /// `None` if no traveler has the name any longer.
    pub traveler: Option<TravelerId>,
    pub name: String,
    /// Only the tavern's host erases the labels of a study, since any visitor could take one as a name.
    pub by_host: bool,
}

impl Erasure {
    pub fn is(&self, traveler: TravelerId) -> bool {
        self.traveler == Some(traveler)
    }

    /// It ignores case as SQLite does, which makes the same search.
    pub fn is_called(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(&self.name) && !is_nameless(name)
    }

    fn owns(&self, seat: &SeatRecord) -> bool {
        seat.traveler.is_some_and(|traveler| self.is(traveler))
    }

    /// Whether the traveler played it with nobody but bots.
    pub(super) fn is_alone_in(&self, record: &Record) -> bool {
        record.seats.iter().all(|seat| seat.bot.is_some() || self.owns(seat))
    }

    /// The record as it is to be. `None` if it is so already.
    pub fn of_record(&self, record: &Record) -> Option<Record> {
        let by_name = self.by_host || !record.study;
        let (mut erased, mut is_changed) = (record.clone(), false);
        for (seat, own) in record.seats.iter().enumerate() {
            if self.owns(own) || by_name && own.bot.is_none() && self.is_called(&own.name) {
                erased.seats[seat].name = nameless_beside(&erased.seats);
                erased.seats[seat].traveler.take_if(|traveler| self.is(*traveler));
                is_changed = true;
            }
        }
        is_changed.then_some(erased)
    }

    /// Whether they are the researcher of a blind study, whose design no subject may inherit.
    pub fn ends_study(&self, setup: &Setup) -> bool {
        setup.is_blind() && setup.owner.is_some_and(|owner| self.is(owner))
    }

    /// The setup as it is to be. A table passes to the first who has played there with its owner.
    pub fn of_setup(&self, setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        if self.ends_study(&setup) {
            setup.chairs.clear();
        }
        while let Some(chair) = setup.chairs.iter().position(|chair| self.frees(chair)) {
            setup.remove_chair(chair);
        }
        for chair in &mut setup.chairs {
            match chair {
                Chair::Person(person) => self.unname(person),
                Chair::Challenged(Challenge { to, by, .. }) => {
                    self.unname(to);
                    self.unname(by);
                }
                Chair::Bot(_) | Chair::Reserved(_) => {}
            }
        }
        setup.companions.retain(|&id| !self.is(id));
        setup.kicked.retain(|&id| !self.is(id));
        setup.deal_for.take_if(|id| self.is(*id));
        setup.tally.retain(|score| !score.traveler.is_some_and(|id| self.is(id)));
        for score in &mut setup.tally {
            if score.traveler.is_some() && self.is_called(&score.name) {
                score.name = NAMELESS.into();
            }
        }
        if setup.owner.is_some_and(|owner| self.is(owner)) {
            let heirs = setup.people().map(|person| person.id);
            setup.owner = heirs.min_by_key(|id| !setup.companions.contains(id));
        }
        setup
    }

    fn frees(&self, chair: &Chair) -> bool {
        match chair {
            Chair::Person(person) => self.is(person.id),
            Chair::Challenged(Challenge { to, by, .. }) => self.is(to.id) || self.is(by.id),
            Chair::Reserved(kept) => {
                self.is_called(&kept.name) && (self.by_host || !kept.labels_only)
            }
            Chair::Bot(_) => false,
        }
    }

    fn unname(&self, person: &mut Person) {
        let is_label = person.labelled && person.lent_by.is_empty();
        let is_lent = person.lent_by.first().is_some_and(|&id| self.is(id));
        if is_lent || self.is_called(&person.name) && (self.by_host || !is_label) {
            person.name = NAMELESS.into();
        }
        person.lent_by.retain(|&id| !self.is(id));
    }

    /// Another who was muted under the name stays muted.
    pub fn apply_to(&self, profile: &mut Profile) {
        profile.muted.retain(|(id, _)| !self.is(*id));
        let namesakes = profile.muted.iter_mut().filter(|(_, name)| self.is_called(name));
        namesakes.for_each(|(_, name)| *name = NAMELESS.into());
    }
}

fn is_nameless(name: &str) -> bool {
    name.trim_end_matches(char::is_numeric).trim_end().eq_ignore_ascii_case(NAMELESS)
}

/// Moves name a seat by its handle, so no two may share one.
fn nameless_beside(seats: &[SeatRecord]) -> String {
    let numbered = (2..).map(|number| format!("{NAMELESS} {number}"));
    let is_free = |name: &String| seats.iter().all(|seat| handle(&seat.name) != handle(name));
    std::iter::once(NAMELESS.into()).chain(numbered).find(is_free).expect("numbers do not run out")
}

#[cfg(test)]
mod tests {
    use super::super::setup::{Reserved, Score};
    use super::*;

    fn of_zed(by_host: bool) -> Erasure {
        Erasure { traveler: Some(1), name: "Zed".into(), by_host }
    }

    fn person(id: TravelerId, name: &str) -> Chair {
        Chair::Person(Person::new(id, name, true))
    }

    #[test]
    fn a_table_passes_to_a_companion_and_keeps_nothing_of_its_owner() {
        let mut setup = Setup::new("pig", Some(1));
        setup.chairs = vec![person(1, "Once Zed"), person(2, "Ann"), person(3, "Bob")];
        setup.tally.push(Score { traveler: Some(1), name: "Once Zed".into(), wins: 2 });
        (setup.companions, setup.deal_for) = (vec![1, 3], Some(1));
        let chairs = setup.chairs[1..].to_vec();
        let left = Setup { chairs, companions: vec![3], ..Setup::new("pig", Some(3)) };
        assert_eq!(of_zed(false).of_setup(&setup), left);
    }

    #[test]
    fn a_place_that_was_claimed_from_them_stays_with_its_holder_under_no_name() {
        let mut setup = Setup::new("pig", Some(2));
        setup.chairs = vec![person(2, "Ann"), person(1, "Zed")];
        setup.tally.push(Score { traveler: Some(1), name: "Zed".into(), wins: 2 });
        setup.lend_place(1, 3, true);
        let erased = of_zed(false).of_setup(&setup);
        assert!(
            erased.has_place(3) && !erased.expects(1) && !format!("{erased:?}").contains("Zed")
        );
    }

    #[test]
    fn only_the_host_withdraws_the_label_of_a_study() {
        let kept = Reserved { name: "zed".into(), hash: [0; 32], labels_only: true };
        let setup = Setup { chairs: vec![Chair::Reserved(kept)], ..Setup::new("dixit", Some(2)) };
        assert_eq!(of_zed(false).of_setup(&setup), setup);
        assert_eq!(of_zed(true).of_setup(&setup).chairs, []);
    }

    #[test]
    fn taking_the_old_name_of_somebody_muted_does_not_unmute_them() {
        let muted = vec![(1, "Once Zed".into()), (2, "Zed".into())];
        let mut profile = Profile { muted, ..Profile::default() };
        of_zed(false).apply_to(&mut profile);
        assert_eq!(profile.muted, [(2, NAMELESS.into())]);
    }
}
