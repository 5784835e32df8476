//! `ssh HOST admin`, for the keys in `keys/admins`.

use std::sync::Arc;

use super::addresses::household;
use super::client::Client;
use super::farewell::{Farewell, Why};
use super::room::{Notice, Room};
use super::status::Status;
use super::{Lobby, erasing, names};
use crate::engine::{Refusal, count_of, rough_likeness};

enum AdminCommand<'a> {
    Who,
    Status {
        json: bool,
    },
    Kick(&'a str),
    /// By key and pass. By address only when asked, since friends share one.
    Ban {
        name: String,
        by_address: bool,
    },
    Unban(&'a str),
    Erase(&'a str),
    Announce(&'a str),
}

impl<'a> AdminCommand<'a> {
    fn parse(words: &'a str) -> Result<Self, Refusal> {
        let (word, rest) = words.split_once(' ').unwrap_or((words, ""));
        match (word.to_lowercase().as_str(), rest.is_empty()) {
            ("who", true) => Ok(Self::Who),
            ("status", bare) if bare || rest == "--json" => Ok(Self::Status { json: !bare }),
            ("kick", false) => Ok(Self::Kick(rest)),
            ("ban", false) => {
                let name = rest.replace("--address", "");
                Ok(Self::Ban { by_address: name != rest, name: name.trim().into() })
            }
            ("unban", false) => Ok(Self::Unban(rest)),
            ("erase", false) => Ok(Self::Erase(rest)),
            ("announce", false) => Ok(Self::Announce(rest)),
            _ => Err(Refusal::unknown(
                "The admin commands are who, status [--json], kick NAME, ban NAME [--address], unban NAME, erase NAME and announce TEXT.",
            )),
        }
    }
}

/// `words` are those after `admin`, already cleaned. Returns the lines to print.
pub async fn admin(
    lobby: &Arc<Lobby>,
    client: &Client,
    words: &str,
) -> Result<Vec<String>, Refusal> {
    if !lobby.keyring.is_admin(client.key(), client.address) {
        let refusal =
            Refusal::forbidden("Refused: admin is only for the keys in the host's keys/admins.");
        lobby.note_refusal(client, &refusal);
        return Err(refusal);
    }
    let (command, rest) = words.split_once(' ').unwrap_or((words, ""));
    let rest = Some(rest).filter(|_| !command.eq_ignore_ascii_case("erase"));
    tracing::info!(command, rest, "an admin speaks");
    let done = match AdminCommand::parse(words)? {
        AdminCommand::Who => return Ok(who(&lobby.room)),
        AdminCommand::Status { json: false } => return Ok(Status::of(lobby).await?.lines()),
        AdminCommand::Status { json: true } => Status::of(lobby).await?.json(),
        AdminCommand::Kick(name) => kick(&lobby.room, name)?,
        AdminCommand::Ban { name, by_address } => ban(lobby, &name, by_address).await?,
        AdminCommand::Unban(name) => unban(lobby, name).await?,
        AdminCommand::Erase(name) => erasing::erase_named(lobby, name).await?,
        AdminCommand::Announce(text) => {
            let told = lobby.room.tell_all(&Notice::Announcement(text.into()));
            format!("Told {}.", count_of(told as i64, "traveler", "travelers"))
        }
    };
    Ok(vec![done])
}

fn who(room: &Room) -> Vec<String> {
    let all = room.latest(usize::MAX);
    let lines = all.iter().map(|present| {
        let (how, at) =
            (if present.guest { "guest" } else { "key" }, present.at.unwrap_or("common room"));
        format!("{:16}  {how:5}  {at:17}  {}", present.name, present.address.to_canonical())
    });
    lines.chain([format!("{} in.", all.len())]).collect()
}

fn kick(room: &Room, name: &str) -> Result<String, Refusal> {
    let absent = || Refusal::unknown(format!("Nobody called {name} is in."));
    let present = room.present_like(&names::likeness(name)).ok_or_else(absent)?;
    present.dismiss(Farewell::new(Why::Dismissed, "The host has shown you the door."));
    Ok(format!("{} is out.", present.name))
}

async fn ban(lobby: &Lobby, name: &str, by_address: bool) -> Result<String, Refusal> {
    let (id, name) = lobby.find_traveler(name).await?;
    let present = lobby.room.present_like(&names::likeness(&name));
    let address = present.as_ref().filter(|_| by_address).map(|p| household(p.address).to_string());
    if by_address && address.is_none() {
        return Err(Refusal::illegal(format!("{name} is not in, and addresses are not stored.")));
    }
    lobby.store().ban(id, names::likeness(&name), address.clone()).await?;
    lobby.banned_addresses.lock().extend(address.clone());
    if let Some(present) = &present {
        present.dismiss(Farewell::new(Why::Dismissed, "The host has barred you from this tavern."));
    }
    Ok(match (address, present) {
        (Some(address), _) => format!("{name} is banned, and so is {address}."),
        (None, Some(present)) if present.guest => format!(
            "{name} is banned. A guest can come back as another: ban NAME --address stops that."
        ),
        _ => format!("{name} is banned."),
    })
}

async fn unban(lobby: &Lobby, name: &str) -> Result<String, Refusal> {
    if !lobby.store().unban(names::likeness(name), rough_likeness(name)).await? {
        return Err(Refusal::unknown(format!("Nobody called {name} is banned.")));
    }
    let addresses = lobby.store().banned_addresses().await?;
    *lobby.banned_addresses.lock() = addresses.into_iter().collect();
    Ok(format!("{name} may come in again."))
}
