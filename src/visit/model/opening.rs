//! Where a visit begins.

use std::sync::Arc;

use super::account::Account;
use super::journey::{Done, Journey, Location};
use super::outbox::Outbox;
use crate::engine::Refusal;
use crate::lobby::{Admitted, Lobby};
use crate::store::{KeptSeat, Traveler};
use crate::table::{SLOW, Turn, Wants, greet_in_passing};
use crate::visit::command::{Command, Lineup};
use crate::visit::news::News;
use crate::visit::story::Story;

pub enum Opening {
    /// In their seat if they have one, a game under way first, or else in the common room.
    Usual {
        story: bool,
    },
    /// At the table with this code: seated if a seat is to be had, and otherwise watching.
    Join(String),
    Watch(String),
    Night,
    /// The game that was named on the command line, or what was wrong with the words.
    Play(Result<Lineup, Refusal>),
}

impl Opening {
    /// Whether a newcomer who comes to no table is told the story.
    pub fn tells_story(&self) -> bool {
        matches!(self, Self::Usual { story: true })
    }

    /// The seat that the visitor is taken back to, in place of what they opened with.
    /// A screen lists its slow tables in the common room instead.
    fn seat_to_resume<'a>(
        &self,
        kept: &'a [KeptSeat],
        turns: &[Turn],
        on_screen: bool,
    ) -> Option<&'a KeptSeat> {
        let is_slow = |seat: &KeptSeat| seat.setup.house.flag(SLOW.key);
        let waits = |seat: &KeptSeat| turns.iter().any(|turn| turn.code == seat.code);
        match self {
            Self::Usual { .. } => {
                let seats = kept.iter().filter(|seat| !(seat.got_up || on_screen && is_slow(seat)));
                seats.min_by_key(|seat| {
                    (!seat.playing, is_slow(seat), is_slow(seat) && !waits(seat))
                })
            }
            Self::Play(Ok(lineup)) if lineup.is_usual() => {
                let mut games =
                    kept.iter().filter(|seat| seat.playing && seat.setup.night().is_none());
                games.find(|seat| {
                    seat.setup.game == lineup.game.entry.name && (!is_slow(seat) || waits(seat))
                })
            }
            Self::Play(_) | Self::Join(_) | Self::Watch(_) | Self::Night => None,
        }
    }
}

/// Greets the visitor, and takes them to where they start.
pub async fn begin(mut admitted: Admitted, on_screen: bool, opening: Opening) -> Journey {
    let mut outbox = Outbox::default();
    outbox.push(News::Hello);
    outbox.extend(std::mem::take(&mut admitted.notes).into_iter().map(News::Info));
    outbox.extend(admitted.new_key.take().map(News::NewKey));
    outbox.extend(admitted.pass.take().map(|pass| News::WayBack(Arc::new(pass))));
    let (is_new, invitation) = (admitted.new, admitted.invitation.take());
    let asks_name = admitted.unnamed && matches!(opening, Opening::Join(_));
    let mut journey = Journey::new(Account::new(admitted), outbox, on_screen);
    let arrived = match invitation {
        Some((code, hash)) => journey.join(&code, Wants::Invited(hash)).await,
        None => go_in(&mut journey, opening, is_new).await,
    };
    match arrived {
        Ok(()) => journey.outbox.extend(asks_name.then_some(News::AskName)),
        Err(refusal) => journey.outbox.push(News::Refused(refusal)),
    }
    journey.look_at_room();
    if !is_new {
        journey.look_at_turns().await;
    }
    journey
}

async fn go_in(journey: &mut Journey, opening: Opening, is_new: bool) -> Done {
    let store = journey.lobby.store();
    let kept = if is_new { Vec::new() } else { store.kept_seats(journey.me().id).await? };
    let turns = if kept.is_empty() { Vec::new() } else { journey.turns().await? };
    let resumed = opening.seat_to_resume(&kept, &turns, journey.on_screen);
    let resumed = resumed.map(|seat| seat.code.clone());
    journey.outbox.push(News::Kept(kept));
    match (resumed, opening) {
        (Some(code), _) => journey.join(&code, Wants::Seat).await,
        (None, Opening::Join(code)) => journey.join(&code, Wants::Either).await,
        (None, Opening::Watch(code)) => journey.join(&code, Wants::Watch).await,
        (None, Opening::Night) => journey.night().await,
        (None, Opening::Play(lineup)) => {
            let lineup = lineup?;
            let is_held = journey.holds(&Command::Play(lineup.clone())).await?;
            if is_held { Ok(()) } else { journey.play(lineup).await }
        }
        (None, Opening::Usual { story: true }) => welcome(journey, is_new).await,
        (None, Opening::Usual { story: false }) => Ok(()),
    }
}

/// The story for a stranger, and a word from the corner for anyone else.
async fn welcome(journey: &mut Journey, is_new: bool) -> Done {
    let profile = &journey.me().profile;
    if !is_new && (profile.story_seen || !profile.met.is_empty()) {
        let greeting = greet(&journey.lobby, journey.me()).await?;
        journey.outbox.push(greeting);
        return Ok(());
    }
    journey.outbox.push(News::Story(Box::new(Story::new(&journey.lobby, journey.me()))));
    if let Location::Room { asked, .. } = &mut journey.location {
        *asked = true;
    }
    journey.account.change_profile(|profile| profile.story_seen = true).await
}

/// What the first game's host says to a traveler who has been here before.
async fn greet(lobby: &Lobby, traveler: &Traveler) -> Result<News, Refusal> {
    let Story { host, words, .. } = Story::new(lobby, traveler);
    let line = greet_in_passing(&lobby.tables, host, traveler).await?;
    Ok(News::Greeting(host.name, line.unwrap_or(words.returning)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::{GAMES, find};
    use crate::store::Setup;

    fn kept(code: &str, playing: bool, got_up: bool) -> KeptSeat {
        let (code, setup) = (code.into(), Setup::new("pig", None));
        KeptSeat { code, setup, playing, got_up, alone: true, at_stake: false, touched: 0 }
    }

    #[test]
    fn a_visit_starts_in_a_game_under_way_or_else_in_a_room_that_was_not_left() {
        let seats =
            [kept("left", true, true), kept("room", false, false), kept("game", true, false)];
        let start = |opening: Opening, seats: &[KeptSeat]| {
            Some(opening.seat_to_resume(seats, &[], false)?.code.clone())
        };
        let usual = || Opening::Usual { story: true };
        assert_eq!(start(usual(), &seats).unwrap(), "game");
        assert_eq!(start(usual(), &seats[..2]).unwrap(), "room");
        assert_eq!(start(usual(), &seats[..1]), None);

        let pig = Lineup::usual(find("pig", &*GAMES).unwrap());
        assert_eq!(start(Opening::Play(Ok(pig.clone())), &seats).unwrap(), "left");
        assert_eq!(start(Opening::Play(Ok(Lineup { bots: vec!["easy"], ..pig })), &seats), None);
    }
}
