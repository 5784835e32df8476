//! Who may be challenged, and by whom.

use super::addresses::network_of;
use super::presence::Presence;
use super::room::Notice;
use super::{Lobby, names};
use crate::engine::Refusal;
use crate::store::{Person, Traveler, TravelerId};
use crate::table;

/// How many challenges may wait for one traveler, as a multiple of how many one may have made.
const CHALLENGERS: usize = 10;

/// The program that is in under a name like this.
pub fn program_called(lobby: &Lobby, name: &str) -> Option<String> {
    let present = lobby.room.present_like(&names::likeness(name))?;
    present.program.then_some(present.name)
}

/// The traveler with this name, in or out, if `me` may challenge them now.
pub async fn challengeable(
    presence: &Presence,
    me: &Traveler,
    name: &str,
) -> Result<Person, Refusal> {
    presence.check_may_host()?;
    let (lobby, limits) = (&presence.lobby, &presence.lobby.config().limits);
    let (id, name) = lobby.find_traveler(name).await?;
    if id == me.id {
        return Err(Refusal::illegal("That is your own name. To play alone: play GAME"));
    }
    // A guest who has only just walked in is not stored.
    let unstored = || Traveler { id, guest: true, ..Traveler::default() };
    let them = lobby.store().traveler(id).await?.unwrap_or_else(unstored);
    if them.banned || them.profile.has_muted(me.id) {
        return Err(Refusal::forbidden(format!("{name} takes no challenge just now.")));
    }
    let most = limits.challenges.count();
    let kept = lobby.store().kept_seats(me.id).await?;
    let made = kept.iter().flat_map(|seat| seat.setup.challenges()).filter(|it| it.by.id == me.id);
    if made.count() >= most {
        return Err(Refusal::limit(format!(
            "You have as many unanswered challenges as one may: {most}. To take one back, go to \
             its table and remove NAME."
        )));
    }
    let waiting = table::turns(&lobby.tables, &them).await?;
    if waiting.iter().filter(|turn| turn.challenger.is_some()).count() >= CHALLENGERS * most {
        return Err(Refusal::limit(format!("{name} has too many challenges to answer already.")));
    }
    // It rings a person's bell, so it may come no faster than chat.
    if !them.program {
        let too_fast = |_| Refusal::limit("You are challenging too fast. Wait a moment.");
        lobby.chat_limit.count(me.id, network_of(presence.address, limits)).map_err(too_fast)?;
    }
    Ok(Person { program: them.program, ..Person::new(id, &name, them.guest) })
}

/// Turns a challenge down, and tells the challenger if they are in. A code that is not of a
/// challenge to this traveler gets one answer, whether or not a table has it.
pub async fn decline(lobby: &Lobby, me: TravelerId, code: &str) -> Result<(), Refusal> {
    let unknown =
        || Refusal::unknown("No challenge to you has that code. Type turns to list them.");
    if lobby.store().challenges_to(me).await?.iter().all(|(open, _)| open != code) {
        return Err(unknown());
    }
    let declined = table::decline(&lobby.tables, code, me).await?.ok_or_else(unknown)?;
    if let Some(challenger) = declined.untold {
        lobby.room.tell(challenger, Notice::Declined(declined.notice));
    }
    Ok(())
}
