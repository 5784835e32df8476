//! Who a caller is, and whether they may come in.

use std::net::IpAddr;
use std::sync::Arc;

use super::guesses::household;
use super::{Lobby, Presence, names, secrets};
use crate::engine::Illegal;
use crate::store::{FIRST_COINS, Fault, Profile, Traveler, TravelerId};

/// What SSH has established about a connection.
#[derive(Clone)]
pub struct Client {
    pub address: IpAddr,
    /// A name, an invite code or a pass, so it is never logged.
    pub user: String,
    /// The base64 of a public key whose signature has been verified.
    pub key: Option<String>,
}

pub struct Admitted {
    pub traveler: Traveler,
    pub presence: Presence,
    /// The tavern has never seen them before.
    pub new: bool,
    /// What they should be told of how they got in.
    pub notes: Vec<String>,
}

impl Lobby {
    /// The traveler whom a caller's pass or key names, if any. Refuses those who may not enter.
    pub async fn recognise(&self, client: &Client) -> Result<Option<Traveler>, Illegal> {
        let banned = || Illegal::new("The host has barred you from this tavern.");
        if !self.keyring.admits(client.key.as_deref(), client.address) {
            return Err(Illegal::new(
                "This tavern is for members. Ask its host to add your public key.",
            ));
        }
        let address = household(client.address).to_string();
        if self.banned_addresses.lock().contains(&address)
            && !self.keyring.is_admin(client.key.as_deref(), client.address)
        {
            return Err(banned());
        }
        let mut traveler = match &client.key {
            Some(key) => self.store().traveler_with_key(key.clone()).await?,
            None => None,
        };
        let key_is_banned = traveler.as_ref().is_some_and(|traveler| traveler.banned);
        if secrets::looks_like_pass(&client.user) && !key_is_banned {
            self.may_guess(client.address)?;
            traveler = self.store().traveler_with_pass(secrets::hash_of(&client.user)).await?;
            if traveler.is_none() {
                self.note_wrong_guess(client.address);
                return Err(Illegal::new(
                    "That pass is not known here. Only the newest one works.",
                ));
            }
        }
        match traveler {
            Some(Traveler { banned: true, .. }) => Err(banned()),
            traveler => Ok(traveler),
        }
    }

    pub async fn admit(self: &Arc<Self>, client: &Client) -> Result<Admitted, Illegal> {
        let Some(mut traveler) = self.recognise(client).await? else {
            return self.admit_newcomer(client).await;
        };
        let mut notes = Vec::new();
        if let Some(key) = client.key.clone().filter(|_| secrets::looks_like_pass(&client.user)) {
            let owner = self.store().traveler_with_key(key.clone()).await?;
            if owner.as_ref().is_none_or(|owner| owner.id != traveler.id) {
                let linked = self.store().link_key(traveler.id, key).await?;
                traveler.guest &= !linked;
                notes.push(match (linked, owner) {
                    (false, Some(owner)) => {
                        format!("Your key stays with {}, who has played here.", owner.name)
                    }
                    _ => format!("From now on this key brings you in as {}.", traveler.name),
                });
            }
        }
        let who = (traveler.id, traveler.name.as_str(), traveler.guest);
        let presence = self.step_in(who, client.address, true)?.expect("a name insisted on is had");
        if traveler.guest {
            // Notes that they were seen, so that they are not the next to be forgotten.
            drop(self.remember(&traveler));
        }
        Ok(Admitted { traveler, presence, new: false, notes })
    }

    async fn admit_newcomer(self: &Arc<Self>, client: &Client) -> Result<Admitted, Illegal> {
        let (id, guest) = (rand::random_range(1..TravelerId::MAX), client.key.is_none());
        let (mut rng, mut notes) = (self.tables.rng(("name", self.who(0).1)), Vec::new());
        let unnamed = client.user == "guest" || secrets::looks_like_code(&client.user);
        let wanted = match names::check(&names::from_user(&client.user)) {
            Ok(name) if !unnamed => name,
            refused => {
                notes.extend(refused.err().filter(|_| !unnamed).map(|why| why.0));
                names::for_a_guest(&mut rng)
            }
        };
        let mut attempt = 0;
        let (name, presence) = loop {
            let name = names::variant(&wanted, attempt, &mut rng);
            attempt += 1;
            if self.present_like(&name).is_none()
                && self.store().traveler_like(names::likeness(&name)).await?.is_none()
                && let Some(presence) = self.step_in((id, &name, guest), client.address, false)?
            {
                break (name, presence);
            }
        };
        if attempt > 1 && !unnamed {
            notes.push(format!("Somebody here already goes by a name like {wanted}."));
        }
        if let Some(why) = notes.last_mut() {
            *why += &format!(" You are {name} for now.");
        }
        let (coins, profile) = (FIRST_COINS, Profile::default());
        let traveler = Traveler { id, name, coins, guest, has_pass: false, banned: false, profile };
        if let Some(key) = client.key.clone() {
            self.store().enrol(traveler.clone(), names::likeness(&traveler.name), key);
        }
        Ok(Admitted { traveler, presence, new: true, notes })
    }

    /// Stores a traveler's name and memory, if they could come back for them.
    pub fn remember(&self, traveler: &Traveler) -> impl Future<Output = Result<(), Fault>> + use<> {
        let save =
            || self.store().save_traveler(traveler.clone(), names::likeness(&traveler.name), None);
        let saving = traveler.can_return().then(save);
        async {
            match saving {
                Some(saving) => saving.await,
                None => Ok(()),
            }
        }
    }

    /// A new pass, in place of any earlier one. Only its hash is kept.
    pub async fn issue_pass(&self, traveler: &mut Traveler) -> Result<String, Fault> {
        let (pass, likeness) = (secrets::new_pass(), names::likeness(&traveler.name));
        self.store()
            .save_traveler(traveler.clone(), likeness, Some(secrets::hash_of(&pass)))
            .await?;
        traveler.has_pass = true;
        Ok(pass)
    }

    /// The id and the name of whoever is in, or is remembered, under a name like this.
    pub async fn find_traveler(&self, name: &str) -> Result<(TravelerId, String), Illegal> {
        if let Some(present) = self.present_like(name) {
            return Ok((present.traveler, present.name));
        }
        let stored = self.store().traveler_like(names::likeness(name)).await?;
        let unknown = || {
            Illegal(format!(
                "Nobody here is called {name}. The command who lists those who are in."
            ))
        };
        stored.map(|traveler| (traveler.id, traveler.name)).ok_or_else(unknown)
    }
}

impl Presence {
    pub async fn rename(&self, traveler: &mut Traveler, name: &str) -> Result<(), Illegal> {
        let name = names::check(name)?;
        let taken = |other: String| {
            Illegal(format!("{name} looks too like {other}, another traveler's name."))
        };
        let stored = self.lobby.store().traveler_like(names::likeness(&name)).await?;
        if let Some(other) = stored.filter(|other| other.id != traveler.id) {
            return Err(taken(other.name));
        }
        self.take_name(&name).map_err(taken)?;
        let renamed = Traveler { name, ..traveler.clone() };
        self.lobby
            .remember(&renamed)
            .await
            .inspect_err(|_| drop(self.take_name(&traveler.name)))?;
        *traveler = renamed;
        Ok(())
    }
}
