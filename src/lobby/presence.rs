//! One visit's place in the tavern, and what it may do there by right of who it is.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::mpsc;

use super::addresses::network_of;
use super::client::Client;
use super::entry::{Identity, token_of};
use super::guesses::Guesser;
use super::links::Pass;
use super::room::Notice;
use super::{Lobby, codes, erasing, names, secrets};
use crate::engine::Refusal;
use crate::store::{Generation, Token, Traveler, TravelerId};
use crate::table::{self, Online, TableHandle, Visitor, Wants};
use crate::term::text;

/// The place is given up when this is dropped.
pub struct Presence {
    pub lobby: Arc<Lobby>,
    pub visit: u64,
    pub address: IpAddr,
    pub notices: mpsc::UnboundedReceiver<Notice>,
    traveler: TravelerId,
    /// Of the key or pass that the visit came by. A pass that it is issued is no stronger.
    generation: Generation,
    /// A browser's, which follows the visit if it becomes another traveler.
    cookie: Option<Token>,
    is_member: bool,
    /// Keeps their seats from being claimed, and hears when a table begins to wait for them.
    pub online: Online,
}

impl Presence {
    /// `None` if the traveler is new, and somebody else who is in has their name.
    pub(super) fn enter(
        lobby: &Arc<Lobby>,
        client: &Client,
        traveler: &Traveler,
        identity: &Identity,
        generation: Generation,
    ) -> Result<Option<Self>, Refusal> {
        let (sender, notices) = mpsc::unbounded_channel();
        let visit = lobby.room.enter(traveler, identity.known.is_none(), client, sender)?;
        Ok(visit.map(|visit| Self {
            lobby: lobby.clone(),
            visit,
            address: client.address,
            notices,
            traveler: traveler.id,
            generation,
            cookie: token_of(&client.credential).filter(|token| matches!(token, Token::Cookie(_))),
            is_member: identity.is_member,
            online: lobby.tables.online(traveler.id),
        }))
    }

    /// Shows them at a table of the game with this title, or in the common room.
    pub fn go_to(&self, game: Option<&'static str>) {
        self.lobby.room.go_to(self.visit, game);
    }

    pub async fn rename(&self, traveler: &Traveler, name: &str) -> Result<Traveler, Refusal> {
        let renamed = Traveler { name: names::check(name)?, ..traveler.clone() };
        let taken = |other: String| {
            let name = &renamed.name;
            Refusal::illegal(match *name == other {
                true => format!(
                    "Another traveler is called {name}. If that is you, use your pass or key."
                ),
                false => format!("{name} looks too like {other}, another traveler's name."),
            })
        };
        if let Some(other) = self.lobby.look_alike(&renamed.name, Some(traveler.id)).await? {
            return Err(taken(other));
        }
        self.lobby.room.show_as(self.visit, &renamed).map_err(taken)?;
        if let Err(fault) = self.lobby.remember(&renamed).await {
            // The old name is still stored as theirs, so nobody else can have taken it.
            let _ = self.lobby.room.show_as(self.visit, traveler);
            return Err(fault.into());
        }
        Ok(renamed)
    }

    /// Says, or takes back, that a program plays under the traveler's name.
    pub async fn set_program(
        &self,
        traveler: &Traveler,
        program: bool,
    ) -> Result<Traveler, Refusal> {
        if traveler.guest {
            return Err(Refusal::forbidden("A program needs an SSH key. Come in with one."));
        }
        let changed = Traveler { program, ..traveler.clone() };
        self.lobby.remember(&changed).await?;
        // The name is the same, so nobody else can have it.
        let _ = self.lobby.room.show_as(self.visit, &changed);
        Ok(changed)
    }

    /// A new pass, in place of any earlier one. Only its hash is kept.
    pub async fn issue_pass(&self, traveler: &Traveler) -> Result<Pass, Refusal> {
        let ((secret, hash), likeness) = (secrets::new_secret(), names::likeness(&traveler.name));
        self.lobby.store().replace_pass(traveler.clone(), likeness, hash, self.generation).await?;
        Ok(Pass::new(self.lobby.config(), secret))
    }

    /// Becomes a guest whose seat was claimed, with a pass that the guest's older one can void.
    pub async fn become_guest(&mut self, id: TravelerId) -> Result<(Traveler, Pass), Refusal> {
        let (lobby, (secret, hash)) = (self.lobby.clone(), secrets::new_secret());
        let is_back = || Refusal::forbidden("That guest has come back, so the seat is theirs.");
        let guest = lobby.store().traveler(id).await?;
        let guest = guest.filter(|_| !lobby.room.is_shut_out(id)).ok_or_else(is_back)?;
        if guest.banned {
            return Err(Refusal::forbidden("The host has barred that guest from this tavern."));
        }
        let tokens = Vec::from_iter([Token::Pass(hash)].into_iter().chain(self.cookie.clone()));
        let likeness = names::likeness(&guest.name);
        let claimed = lobby.store().grant_claim(id, likeness, tokens).await?;
        lobby.room.show_as(self.visit, &claimed.traveler).map_err(|_| is_back())?;
        (self.traveler, self.generation) = (id, claimed.generation);
        self.online = lobby.tables.online(id);
        Ok((claimed.traveler, Pass::new(lobby.config(), secret)))
    }

    /// The guest's own pass takes back all that a claim gave, which it could not after an erasure.
    pub fn check_may_erase(&self) -> Result<(), Refusal> {
        let text = "You have this name by a claim, which cannot erase it. Come with the pass that \
                    it had before, or ask the tavern's host.";
        if self.generation == 0 { Ok(()) } else { Err(Refusal::forbidden(text)) }
    }

    /// After this the visit must end, and store nothing more.
    pub async fn erase(&self, name: &str) -> Result<(), Refusal> {
        self.check_may_erase()?;
        erasing::erase_own(&self.lobby, self.visit, self.traveler, name).await
    }

    pub fn check_may_host(&self) -> Result<(), Refusal> {
        let text = "Only members open tables for friends here. You can join theirs, or play bots.";
        if self.is_member { Ok(()) } else { Err(Refusal::forbidden(text)) }
    }

    /// Counts a line of chat against the limits, and returns it as it may be shown.
    pub fn check_chat(&self, line: &str) -> Result<String, Refusal> {
        let (line, limits) = (text::clean(line), &self.lobby.config().limits);
        let most = limits.typed_characters.count();
        if line.is_empty() {
            return Err(Refusal::illegal("There is nothing in that line to say."));
        }
        if text::length(&line) > most {
            return Err(Refusal::limit(format!("A line of chat holds at most {most} characters.")));
        }
        self.lobby.chat_limit.count(self.traveler, network_of(self.address, limits))?;
        Ok(line)
    }

    pub async fn join_table(
        &self,
        code: &str,
        visitor: Visitor,
        wants: Wants,
    ) -> Result<TableHandle, Refusal> {
        if !matches!(wants, Wants::Invited(_)) {
            let guesser = self.lobby.guesser_at(self.address).or(Some(Guesser::Visit(self.visit)));
            codes::look_up(&self.lobby, code, Some(self.traveler), guesser).await?;
        }
        let table = table::join(&self.lobby.tables, code, visitor, wants).await?;
        table.ok_or_else(codes::no_such_table)
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.lobby.room.leave(self.visit);
    }
}
