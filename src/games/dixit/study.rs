//! The terms of a study, and the "stupid" rounds, in which a bot offers its worst card.

use super::options::Options;
use super::reveal::FINDING;
use super::tellers::Tellers;
use crate::engine::{Chance, Illegal, Occupant, Seat, Study, Terms};

pub fn of(options: &Options) -> Option<Study> {
    let Some(script) = &options.script else { return options.is_study().then(Study::default) };
    let unused =
        ["goal"].into_iter().chain((!script.stupid_rounds().is_empty()).then_some("stupid"));
    Some(Study {
        subjects: script.subjects().collect(),
        blind: script.blind,
        fixed: script.options.clone(),
        unused: unused.map(String::from).collect(),
        summary: script.summary(),
        warning: script.warning.clone(),
    })
}

pub fn terms(options: &Options, occupants: &[Occupant]) -> Result<Terms, Illegal> {
    let order = options.script.as_ref().map(|script| script.seating(occupants)).transpose()?;
    let seated: Vec<Occupant> = match &order {
        Some(order) => order.iter().map(|&index| occupants[index].clone()).collect(),
        None => occupants.to_vec(),
    };
    options.check_seats(seated.len())?;
    check_stupid_option(options, &seated)?;
    let least = least_rounds(options, &seated);
    let notes = [
        (options.is_study(), "This table is a study, and plays for no coins or rating.".into()),
        (options.seer, "The bots are seers: they are told the teller's card.".into()),
        (options.show_bot_card, "A bot's offer is marked when the cards are laid out.".into()),
        (options.script.is_some(), format!("The game lasts {least} rounds, whatever the scores.")),
        (
            options.script.is_none() && least > shortest_game(options, seated.len()),
            format!("The game lasts at least {least} rounds, whatever the scores."),
        ),
    ];
    let notes = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
    Ok(Terms { practice: options.is_study(), timed: true, order, notes, ..Terms::default() })
}

fn check_stupid_option(options: &Options, occupants: &[Occupant]) -> Result<(), Illegal> {
    let (stupid, most) = (options.stupid, options.most_rounds(occupants.len()));
    if stupid == 0 {
        return Ok(());
    }
    let offers = |bot| offering_rounds(occupants, bot).take_while(|&round| round <= most).count();
    match bots(occupants).map(offers).min() {
        None => Err(Illegal(format!("stupid={stupid} needs a bot at the table. Add one."))),
        _ if occupants.contains(&Occupant::Bot("random".into())) => {
            Err(Illegal(format!("To random, no card fits worst. Seat master for stupid={stupid}.")))
        }
        Some(offers) if offers < stupid => Err(Illegal(format!(
            "A bot offers in {offers} rounds of this game at most. Try stupid={offers}."
        ))),
        Some(_) => Ok(()),
    }
}

/// The rounds that are played whatever the scores: long enough for every stupid card.
pub fn least_rounds(options: &Options, occupants: &[Occupant]) -> usize {
    let last_stupid_round = |bot| offering_rounds(occupants, bot).take(options.stupid).last();
    let needed = bots(occupants).filter_map(last_stupid_round).max().unwrap_or(0);
    needed.max(shortest_game(options, occupants.len()))
}

/// Picks the rounds in which `seat` offers its worst card, among those that are sure to be played.
pub fn stupid_rounds(
    options: &Options,
    occupants: &[Occupant],
    seat: Seat,
    chance: &mut Chance,
) -> Vec<usize> {
    if options.stupid == 0 || !occupants[seat].is_bot() {
        return Vec::new();
    }
    let least = least_rounds(options, occupants);
    let mut rounds: Vec<usize> =
        offering_rounds(occupants, seat).take_while(|&r| r <= least).collect();
    chance.shuffle(&mut rounds);
    rounds.truncate(options.stupid);
    rounds
}

/// The fewest rounds in which anyone can reach the goal, by finding the card and fooling all the
/// other voters every time.
fn shortest_game(options: &Options, seats: usize) -> usize {
    let best_round = FINDING as usize + seats.saturating_sub(2);
    match &options.script {
        Some(script) => script.rounds,
        None => (options.goal as usize).div_ceil(best_round).min(options.most_rounds(seats)),
    }
}

fn bots(occupants: &[Occupant]) -> impl Iterator<Item = Seat> {
    (0..occupants.len()).filter(|&seat| occupants[seat].is_bot())
}

/// The rounds in which `seat` is not the teller.
fn offering_rounds(occupants: &[Occupant], seat: Seat) -> impl Iterator<Item = usize> {
    let tellers = Tellers::new(occupants.iter().map(Occupant::is_bot));
    (1..).filter(move |&round| tellers.of_round(round) != seat)
}
