//! How far each subject of a study has come, which the researcher is kept told of.

use super::play::Play;
use super::room::Room;
use super::update::{Subject, SubjectState};
use super::viewers::Viewers;
use crate::engine::{Seat, list};
use crate::store::Chair;

/// What the researcher was last told.
#[derive(Default)]
pub struct Briefing {
    subjects: Vec<Subject>,
    warning: Option<String>,
}

impl Briefing {
    /// Passes on a new warning about the script. Returns whether any subject has moved on.
    pub fn refresh(&mut self, room: &Room, play: Option<&Play>, viewers: &mut Viewers) -> bool {
        let setup = &room.setup;
        // At a table that `play` opened, whoever named the script is the one to warn.
        let writer = setup.owner.or(setup.people().next().map(|person| person.id));
        let warning = setup.study.as_ref().and_then(|study| study.warning.as_ref());
        let warning = warning.filter(|_| writer.is_some_and(|id| viewers.contains(id)));
        if self.warning.as_ref() != warning {
            self.warning = warning.cloned();
            warning.iter().for_each(|text| viewers.announce_to(|id| Some(id) == writer, text));
        }
        let subjects = progress(room, play, viewers);
        std::mem::replace(&mut self.subjects, subjects) != self.subjects
    }
}

/// Empty unless the table is a study with a researcher. Without a script, every other person
/// counts as a subject.
pub fn progress(room: &Room, play: Option<&Play>, viewers: &Viewers) -> Vec<Subject> {
    let (Some(_), Some(researcher)) = (&room.setup.study, room.setup.owner) else {
        return Vec::new();
    };
    let Some(play) = play else {
        let others = room.setup.chairs.iter().filter(|chair| chair.traveler() != Some(researcher));
        return others.filter_map(|chair| before_the_game(chair, room, viewers)).collect();
    };
    let others = play.game.players().filter(|&(_, traveler)| traveler != researcher);
    let own_seat = play.game.record.seat_of(researcher);
    others.map(|(seat, id)| in_the_game(seat, viewers.contains(id), play, own_seat)).collect()
}

fn before_the_game(chair: &Chair, room: &Room, viewers: &Viewers) -> Option<Subject> {
    let (state, words) = match chair.traveler() {
        None => (SubjectState::Invited, "has yet to come"),
        Some(id) if !viewers.contains(id) => (SubjectState::Away, "is away"),
        Some(id) if room.ready.contains(&id) => (SubjectState::Ready, "is ready"),
        Some(_) => (SubjectState::Here, "is here"),
    };
    Some(subject(chair.name()?, state, words))
}

fn in_the_game(seat: Seat, is_connected: bool, play: &Play, researcher: Option<Seat>) -> Subject {
    let game = &play.game;
    // A move begins with its verb, and the moves of one prompt mostly share it.
    let moves = game.prompt(seat).map(|prompt| prompt.moves).unwrap_or_default();
    let mut verbs = Vec::from_iter(moves.iter().filter_map(|words| words.split(' ').next()));
    verbs.dedup();
    let (names, due) = (game.names.seen_from(researcher), list(verbs, "or"));
    let others = list(game.open_seats().iter().map(|&other| names.who(other)), "and");
    let (state, words) = match (is_connected, moves.is_empty()) {
        (false, true) => (SubjectState::Away, "is away".into()),
        (false, false) => (SubjectState::Away, format!("is away, and has yet to {due}")),
        (true, false) => (SubjectState::Deciding, format!("has yet to {due}")),
        (true, true) if others.is_empty() => (SubjectState::Waiting, "waits for the clock".into()),
        (true, true) => (SubjectState::Waiting, format!("waits for {others}")),
    };
    subject(names.name(seat), state, &words)
}

fn subject(name: &str, state: SubjectState, words: &str) -> Subject {
    Subject { name: name.into(), state, text: format!("{name} {words}.") }
}
