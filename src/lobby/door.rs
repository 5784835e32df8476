//! Letting a client in: as the traveler whom they have shown to be, or as a new one.

use std::sync::Arc;

use super::client::Client;
use super::entry::{self, Identity, token_of};
use super::links::Pass;
use super::presence::Presence;
use super::{Lobby, names};
use crate::engine::Refusal;
use crate::store::{Enrolled, FIRST_COINS, SecretHash, SignedIn, Token, Traveler, TravelerId};

pub struct Admitted {
    pub traveler: Traveler,
    pub presence: Presence,
    /// The tavern has never seen them before.
    pub new: bool,
    /// They are new, and did not choose their name for this tavern.
    pub unnamed: bool,
    /// What they should be told on arriving.
    pub notes: Vec<String>,
    /// Their key is new here, and the name that they came with is taken, perhaps by themselves.
    pub new_key: Option<String>,
    /// The pass that a guest came with.
    pub pass: Option<Pass>,
    /// The personal invitation that they came with: its table's code, and its hash.
    pub invitation: Option<(String, SecretHash)>,
}

/// With `tells_story`, a newcomer who comes to no table is stored as having seen the story, which
/// spares their first screen the wait for a second commit.
pub async fn admit(
    lobby: &Arc<Lobby>,
    client: &Client,
    tells_story: bool,
) -> Result<Admitted, Refusal> {
    let identity = entry::identify(lobby, client).await?;
    let mut admitted = match identity.known.clone() {
        Some(known) => admit_known(lobby, client, &identity, known).await?,
        None => admit_newcomer(lobby, client, &identity, tells_story).await?,
    };
    let config = lobby.config();
    let motd = Some(config.motd.clone()).filter(|motd| !motd.is_empty());
    let seed = config.seed.map(|_| "The host has set a seed, so chance here repeats.".to_owned());
    admitted.notes.splice(..0, motd.into_iter().chain(seed));
    admitted.invitation = identity.invitation.map(|(invitation, hash)| (invitation.code, hash));
    Ok(admitted)
}

impl Admitted {
    fn new(traveler: Traveler, presence: Presence) -> Self {
        let (notes, new_key, pass, invitation) = Default::default();
        Self { traveler, presence, new: false, unnamed: false, notes, new_key, pass, invitation }
    }
}

async fn admit_known(
    lobby: &Arc<Lobby>,
    client: &Client,
    identity: &Identity,
    mut known: SignedIn,
) -> Result<Admitted, Refusal> {
    let mut notes = Vec::new();
    if known.is_claimed {
        known = lobby.store().void_later_claims(known).await?;
    }
    if let Some(token) = token_of(&client.credential).filter(|_| identity.by_pass) {
        notes.extend(link(lobby, token, &mut known).await?);
    }
    let SignedIn { traveler, generation, .. } = known;
    let presence = Presence::enter(lobby, client, &traveler, identity, generation)?;
    let presence = presence.ok_or_else(|| Refusal::internal("Your name is in use."))?;
    // This notes that a guest was seen, so that they are not the next to be forgotten. They
    // can play on without it, so a failure does not keep them out.
    if traveler.guest
        && let Err(fault) = lobby.remember(&traveler).await
    {
        notes.push(fault.to_string());
    }
    let secret = client.secret.clone().filter(|_| identity.by_pass && traveler.guest);
    let pass = secret.map(|secret| Pass::new(lobby.config(), secret));
    Ok(Admitted { notes, pass, ..Admitted::new(traveler, presence) })
}

/// Makes the key or cookie that came with a pass open the door by itself. Returns what to say of it.
async fn link(
    lobby: &Lobby,
    token: Token,
    known: &mut SignedIn,
) -> Result<Option<String>, Refusal> {
    let owner = lobby.store().traveler_with(token.clone()).await?.map(|owner| owner.traveler);
    let traveler = &mut known.traveler;
    if owner.as_ref().is_some_and(|owner| owner.id == traveler.id) {
        return Ok(None);
    }
    let is_key = matches!(token, Token::Key(_));
    let linked = lobby.store().link(traveler.id, token, known.generation).await?;
    traveler.guest &= !(is_key && linked);
    let name = &traveler.name;
    Ok(Some(match owner {
        Some(owner) if !linked => {
            format!("Your key stays with {}, who has played here.", owner.name)
        }
        _ if is_key => format!("From now on this key brings you in as {name}."),
        Some(owner) => {
            format!("From now on this browser brings you in as {name}, and not as {}.", owner.name)
        }
        None => format!("From now on this browser brings you in as {name}."),
    }))
}

async fn admit_newcomer(
    lobby: &Arc<Lobby>,
    client: &Client,
    identity: &Identity,
    tells_story: bool,
) -> Result<Admitted, Refusal> {
    let token = token_of(&client.credential);
    let mut rng = lobby.tables.rng(("name", lobby.room.count()));
    let asked_for = match &identity.invitation {
        Some((invitation, _)) => Some(&invitation.name).filter(|_| !invitation.labels_only),
        None => client.name.as_ref(),
    };
    let checked = asked_for.map(|name| names::check(&names::from_user(name)));
    let wanted =
        checked.clone().and_then(Result::ok).unwrap_or_else(|| names::for_a_guest(&mut rng));
    let mut traveler = Traveler {
        id: rand::random_range(1..TravelerId::MAX),
        coins: FIRST_COINS,
        guest: client.key().is_none(),
        remembered: token.is_some(),
        ..Traveler::default()
    };
    traveler.profile.story_seen =
        tells_story && client.code.is_none() && identity.invitation.is_none();
    let mut attempt = 0;
    let presence = loop {
        traveler.name = names::variant(&wanted, attempt, &mut rng);
        attempt += 1;
        if lobby.look_alike(&traveler.name, None).await?.is_none()
            && let Some(presence) = Presence::enter(lobby, client, &traveler, identity, 0)?
        {
            break presence;
        }
    };
    if let Some(token) = token {
        let likeness = names::likeness(&traveler.name);
        if lobby.store().enrol(traveler.clone(), likeness, token).await? == Enrolled::AsAnother {
            // The same key has come twice at once, and the other connection was stored first.
            drop(presence);
            let identity = entry::identify(lobby, client).await?;
            let known = identity.known.clone().ok_or_else(|| Refusal::internal("Try again."))?;
            return admit_known(lobby, client, &identity, known).await;
        }
    }
    let for_now = format!("You are {} for now.", traveler.name);
    let unnamed = asked_for.is_none() && identity.invitation.is_none();
    let mut admitted = Admitted { new: true, unnamed, ..Admitted::new(traveler, presence) };
    let taken = format!("Somebody here already goes by a name like {wanted}. {for_now}");
    match checked {
        Some(Err(why)) => admitted.notes.push(format!("{why} {for_now}")),
        Some(Ok(_)) if attempt > 1 && client.key().is_some() => {
            admitted.new_key = Some(format!("This key is new here. {taken} {RETURN_BY_KEY}"));
        }
        Some(Ok(_)) if attempt > 1 => admitted.notes.push(format!("{taken} {RETURN_BY_PASS}")),
        Some(Ok(_)) | None => {}
    }
    Ok(admitted)
}

const RETURN_BY_KEY: &str = "If that somebody is you, offer your old key: add -i FILE -o \
    IdentitiesOnly=yes to the ssh line. To link this key as well, type pass there, and come in \
    with that pass and this key before you play with it.";
const RETURN_BY_PASS: &str = "If that somebody is you, your pass brings you back.";
