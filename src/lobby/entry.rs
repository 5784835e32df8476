//! Who a client is, and whether they may come in. Nothing here changes the store.

use super::addresses::household;
use super::client::{Client, Credential, Door};
use super::{Lobby, codes, secrets};
use crate::config::Admission;
use crate::engine::Refusal;
use crate::store::{Invitation, SecretHash, SignedIn, Token};

/// A client who may come in.
#[derive(Default)]
pub struct Identity {
    /// `None` for a newcomer.
    pub known: Option<SignedIn>,
    /// They are known by the client's secret, which is a pass.
    pub by_pass: bool,
    /// The client's secret is this personal invitation.
    pub invitation: Option<(Invitation, SecretHash)>,
    /// They may open tables for friends. With entry open to anyone, everyone may.
    pub is_member: bool,
}

pub async fn identify(lobby: &Lobby, client: &Client) -> Result<Identity, Refusal> {
    let is_browser = client.door() == Door::Web;
    let has_member_key = lobby.keyring.admits(client.key(), client.address);
    if lobby.config().entry == Admission::Members && !has_member_key && !is_browser {
        return Err(members_only(is_browser));
    }
    let address_is_banned =
        lobby.banned_addresses.lock().contains(&household(client.address).to_string());
    if address_is_banned && !lobby.keyring.is_admin(client.key(), client.address) {
        return Err(banned());
    }
    let mut identity = Identity::default();
    if let Some(token) = token_of(&client.credential) {
        identity.known = unless_banned(lobby.store().traveler_with(token).await?)?;
    }
    if let Some(secret) = &client.secret {
        let hash = secrets::hash_of(secret);
        if let Some(holder) = lobby.store().traveler_with(Token::Pass(hash)).await? {
            (identity.known, identity.by_pass) = (unless_banned(Some(holder))?, true);
        } else if let Some(invitation) = lobby.store().invitation(hash).await? {
            identity.invitation = Some((invitation, hash));
        } else {
            // Only a wrong secret meets the limit: one of 80 bits cannot be found by trying.
            lobby.guesses.count(lobby.guesser_at(client.address), false)?;
            return Err(Refusal::unknown(
                "That pass or invitation is not known here. Only the newest pass works, and an \
                 invitation works once.",
            ));
        }
    }
    identity.is_member = has_member_key || holds_a_members_pass(lobby, client, &identity).await?;
    match lobby.config().entry {
        _ if identity.is_member => Ok(identity),
        Admission::Invited => check_invited(lobby, client, &identity).await.map(|()| identity),
        Admission::Anyone | Admission::Members => Err(members_only(is_browser)),
    }
}

/// What the store would know a client's machine by.
pub fn token_of(credential: &Credential) -> Option<Token> {
    match credential {
        Credential::None | Credential::NoCookie => None,
        Credential::Key(key) => Some(Token::Key(key.clone())),
        Credential::Cookie(cookie) => Some(Token::Cookie(secrets::hash_of(cookie))),
    }
}

/// A key that the host has taken out of the file counts for nothing, nor does its traveler's pass.
async fn holds_a_members_pass(
    lobby: &Lobby,
    client: &Client,
    identity: &Identity,
) -> Result<bool, Refusal> {
    let Some(known) =
        identity.known.as_ref().filter(|_| identity.by_pass || client.key().is_none())
    else {
        return Ok(false);
    };
    let keys = lobby.store().keys_of(known.traveler.id).await?;
    Ok(keys.iter().any(|key| lobby.keyring.admits(Some(key), client.address)))
}

/// Succeeds if the client comes to a member's table, or has a place at one.
async fn check_invited(lobby: &Lobby, client: &Client, identity: &Identity) -> Result<(), Refusal> {
    let any_member = |keys: Vec<String>| keys.iter().any(|key| lobby.keyring.is_member(key));
    let traveler = identity.known.as_ref().map(|known| known.traveler.id);
    if let Some(id) = traveler
        && any_member(lobby.store().owner_keys_for(id).await?)
    {
        return Ok(());
    }
    let code = match (&identity.invitation, &client.code) {
        (Some((invitation, _)), _) => Some(&invitation.code),
        (None, Some(code)) => {
            codes::preview(lobby, code, traveler, lobby.guesser_at(client.address)).await?;
            Some(code)
        }
        (None, None) => None,
    };
    if let Some(code) = code
        && any_member(lobby.store().owner_keys_at(code.clone()).await?)
    {
        return Ok(());
    }
    Err(Refusal::forbidden(
        "This tavern is for members and their friends. Ask a member for an invitation to their table.",
    ))
}

fn unless_banned(known: Option<SignedIn>) -> Result<Option<SignedIn>, Refusal> {
    if known.as_ref().is_some_and(|known| known.traveler.banned) {
        Err(banned())
    } else {
        Ok(known)
    }
}

fn banned() -> Refusal {
    Refusal::forbidden("The host has barred you from this tavern.")
}

fn members_only(is_browser: bool) -> Refusal {
    Refusal::forbidden(match is_browser {
        true => {
            "This tavern is for members. If you are one, come in by ssh, type pass, and open the link that it shows."
        }
        false => "This tavern is for members. Ask its host to add your public key.",
    })
}
