//! Looking up a table by a code that may be a guess.

use super::Lobby;
use super::guesses::Guesser;
use crate::engine::Refusal;
use crate::store::{Setup, TravelerId};

/// What may be shown of a table to somebody who has its code.
pub struct TablePreview {
    pub title: &'static str,
    /// The owner's name. `None` at a table opened by `play`.
    pub host: Option<String>,
    pub has_seat: bool,
}

pub fn no_such_table() -> Refusal {
    Refusal::unknown("No table has that code. One is three words, such as amber-fox-lantern.")
}

/// Succeeds if there is such a table, with its setup if that is stored. A table where the traveler
/// has a seat is no guess, so a neighbour's wrong guesses do not keep them from it.
pub async fn look_up(
    lobby: &Lobby,
    code: &str,
    traveler: Option<TravelerId>,
    guesser: Option<Guesser>,
) -> Result<Option<Setup>, Refusal> {
    let setup = lobby.store().table_preview(code.into()).await?;
    let is_theirs = setup.as_ref().zip(traveler).is_some_and(|(setup, id)| setup.expects(id));
    let exists = setup.is_some() || lobby.tables.is_awake(code);
    if !is_theirs {
        lobby.guesses.count(guesser, exists)?;
    }
    if exists { Ok(setup) } else { Err(no_such_table()) }
}

/// Refuses whoever the table itself would turn away.
pub async fn preview(
    lobby: &Lobby,
    code: &str,
    traveler: Option<TravelerId>,
    guesser: Option<Guesser>,
) -> Result<TablePreview, Refusal> {
    let setup = look_up(lobby, code, traveler, guesser).await?.ok_or_else(no_such_table)?;
    let has_seat = traveler.is_some_and(|id| setup.has_place(id));
    // No traveler has the id 0, so it stands for a stranger.
    setup.check_open_to(traveler.unwrap_or(0))?;
    let host = setup.owner_name().map(String::from);
    Ok(TablePreview { title: lobby.title_of(&setup.game), host, has_seat })
}
