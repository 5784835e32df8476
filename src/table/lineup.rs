//! Who is dealt into a game, and in which order.

use super::options::SLOW;
use crate::engine::{Names, Occupant};
use crate::erased::GameEntry;
use crate::store::{Chair, Person, Record, Setup, TravelerId};

/// The chairs that would be dealt in now, by their index. Whoever is away sits out. If there are
/// still too many, the last bots do, and then the last people.
pub fn dealt_in(setup: &Setup, seats: usize, is_here: impl Fn(TravelerId) -> bool) -> Vec<usize> {
    let chairs = &setup.chairs;
    let plays = |chair: &Chair| chair.is_bot() || chair.traveler().is_some_and(&is_here);
    let mut dealt: Vec<usize> = (0..chairs.len()).filter(|&index| plays(&chairs[index])).collect();
    dealt.sort_by_key(|&index| chairs[index].is_bot());
    dealt.truncate(seats);
    dealt.sort_unstable();
    dealt
}

/// Among people, turns `dealt` so that the chair after the last game's first is first.
pub fn pass_first_move(setup: &mut Setup, dealt: &mut [usize]) {
    if dealt.iter().filter(|&&index| !setup.chairs[index].is_bot()).count() > 1 {
        let next = setup.last_first.and_then(|last| dealt.iter().position(|&index| index > last));
        dealt.rotate_left(next.unwrap_or(0));
        setup.last_first = dealt.first().copied();
    }
}

/// Those who got up are gone, but for the owner, and at a slow table, where people get up between
/// moves. If there are more people than `seats`, the losers go to the back of the line.
pub fn after_game(setup: &mut Setup, seats: usize, record: &Record) {
    let (owner, is_slow) = (setup.owner, setup.house.flag(SLOW.key));
    let resigned = |id| record.seat_of(id).is_some_and(|seat| record.seats[seat].resigned);
    let stays = |p: &Person| !p.got_up || Some(p.id) == owner || is_slow && !resigned(p.id);
    setup.chairs.retain(|chair| chair.person().is_none_or(stays));
    setup.warmed.clear();
    if setup.people().count() > seats && !record.winners().is_empty() {
        let seat = |chair: &Chair| record.seat_of(chair.traveler()?);
        setup.chairs.sort_by_key(|chair| seat(chair).is_some_and(|seat| !record.seats[seat].won));
    }
}

/// A character's name tells its level, so in a blind study all bots are named as the usual one is.
pub fn names_of(entry: &GameEntry, chairs: &[Chair], is_blind: bool) -> Names {
    let named_as = |chair: &Chair| match chair {
        Chair::Bot(_) if is_blind => Occupant::Bot(entry.usual_bot().name.into()),
        chair => chair.occupant(),
    };
    let named_as = Vec::from_iter(chairs.iter().map(named_as));
    let names = entry.names(&named_as, chairs.iter().filter_map(Chair::name));
    Names::new(names.seats().map(|seat| (names.name(seat).into(), chairs[seat].occupant())))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A digit is that traveler, and any other letter a bot.
    fn setup(chairs: &str) -> Setup {
        let chair = |letter: char| match letter.to_digit(10) {
            Some(id) => Chair::Person(Person::new(id.into(), "", false)),
            None => Chair::Bot("easy".into()),
        };
        Setup { chairs: chairs.chars().map(chair).collect(), ..Setup::new("pig", Some(1)) }
    }

    #[test]
    fn the_absent_sit_out_and_a_bot_gives_way_to_a_person() {
        assert_eq!(dealt_in(&setup("1b23"), 6, |id| id != 2), [0, 1, 3]);
        assert_eq!(dealt_in(&setup("1b23"), 3, |_| true), [0, 2, 3]);
        assert_eq!(dealt_in(&setup("1b23"), 2, |_| true), [0, 2]);
    }

    #[test]
    fn the_first_move_passes_round_whoever_is_there() {
        let mut setup = setup("123");
        let mut deal = |absent| {
            let mut dealt = dealt_in(&setup, 6, |id| id != absent);
            pass_first_move(&mut setup, &mut dealt);
            dealt
        };
        let deals = [deal(0), deal(0), deal(1), deal(0)];
        assert_eq!(deals, [vec![0, 1, 2], vec![1, 2, 0], vec![2, 1], vec![0, 1, 2]]);
    }

    #[test]
    fn alone_with_bots_the_seats_stay() {
        let (mut setup, mut dealt) = (setup("1bb"), [0, 1, 2]);
        (0..2).for_each(|_| pass_first_move(&mut setup, &mut dealt));
        assert_eq!(dealt, [0, 1, 2]);
    }
}
