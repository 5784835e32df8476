//! A traveler is erased from a table at which they no longer play.

use super::play::Play;
use super::room::Room;
use super::viewers::Viewers;
use super::{challenges, dealing};
use crate::store::{Erasure, Fault};

const CLOSED: &str = "That table is closed, since whoever kept it has left the tavern for good.";

/// Frees their place. Returns whether that closes the table.
pub async fn from_room(
    erasure: &Erasure,
    room: &mut Room,
    viewers: &mut Viewers,
) -> Result<bool, Fault> {
    if let Some(traveler) = erasure.traveler
        && let Some(declined) = challenges::decline(traveler, room, viewers).await?
    {
        declined.untold.into_iter().for_each(|challenger| room.tables.nudge(challenger));
        if declined.closed {
            return Ok(true);
        }
    }
    room.proposal.take_if(|proposal| erasure.is_called(&proposal.by));
    let erased = erasure.of_setup(&room.setup);
    if erased == room.setup {
        return Ok(false);
    }
    if erased.people().next().is_none() {
        room.tables.store.put_away(room.code.clone()).await?;
        room.setup.chairs.clear();
        viewers.dismiss_all(CLOSED);
        return Ok(true);
    }
    room.change(|setup| *setup = erased).await?;
    viewers.seating_is_stale = true;
    Ok(false)
}

/// Takes their name out of the game that is on, and plays that again from what is then stored.
/// Returns false if `play` is no longer as it is stored, and so must not go on.
pub async fn from_game(erasure: &Erasure, room: &Room, play: &mut Play) -> Result<bool, Fault> {
    let Some(record) = erasure.of_record(&play.game.record) else { return Ok(true) };
    room.tables.store.erase_in_game(erasure.clone(), record.id).await?;
    room.setup.people().for_each(|person| room.tables.nudge(person.id));
    let Ok(Ok(game)) = dealing::resume(room, record).await else { return Ok(false) };
    play.replace_game(game);
    Ok(true)
}
