//! `ssh HOST admin`, for the keys in `keys/admins`.

use super::guesses::household;
use super::{Client, Lobby, names};
use crate::engine::{Illegal, count_of};

const USAGE: &str =
    "The admin commands are who, kick NAME, ban NAME [--address], unban NAME and announce TEXT.";

impl Lobby {
    /// `words` are those after `admin`, already harmless. Returns the lines to print.
    pub async fn admin(&self, client: &Client, words: &str) -> Result<Vec<String>, Illegal> {
        if !self.keyring.is_admin(client.key.as_deref(), client.address) {
            return Err(Illegal::new(
                "Refused: admin is only for the keys in the host's keys/admins.",
            ));
        }
        let (command, rest) = words.split_once(' ').unwrap_or((words, ""));
        tracing::info!(command, rest, "an admin speaks");
        let done = match (command.to_lowercase().as_str(), rest) {
            ("who", "") => return Ok(self.roll_call()),
            (_, "") => return Err(Illegal::new(USAGE)),
            ("kick", name) => {
                let present = self.present_like(name);
                let present =
                    present.ok_or_else(|| Illegal(format!("Nobody called {name} is in.")))?;
                present.dismiss("The host has shown you the door.");
                format!("{} is out.", present.name)
            }
            ("ban", name) => self.ban(name).await?,
            ("unban", name) => self.unban(name).await?,
            ("announce", text) => {
                format!("Told {}.", count_of(self.announce(text) as i64, "traveler", "travelers"))
            }
            _ => return Err(Illegal::new(USAGE)),
        };
        Ok(vec![done])
    }

    fn roll_call(&self) -> Vec<String> {
        let (all, count) = self.who(usize::MAX);
        let lines = all.iter().map(|present| {
            let (how, at) =
                (if present.guest { "guest" } else { "key" }, present.at.unwrap_or("common room"));
            format!("{:16}  {how:5}  {at:17}  {}", present.name, present.address.to_canonical())
        });
        lines.chain([format!("{count} in.")]).collect()
    }

    /// By key and pass. By address only when asked, since friends share one.
    async fn ban(&self, words: &str) -> Result<String, Illegal> {
        let name = words.replace("--address", "");
        let (by_address, name) = (name != words, name.trim());
        let ((id, name), present) = (self.find_traveler(name).await?, self.present_like(name));
        let address =
            present.as_ref().filter(|_| by_address).map(|p| household(p.address).to_string());
        if by_address && address.is_none() {
            return Err(Illegal(format!("{name} is not in, and addresses are not stored.")));
        }
        self.store().ban(id, names::likeness(&name), address.clone()).await?;
        self.banned_addresses.lock().extend(address.clone());
        present
            .iter()
            .for_each(|present| present.dismiss("The host has barred you from this tavern."));
        Ok(match (address, present) {
            (Some(address), _) => format!("{name} is banned, and so is {address}."),
            (None, Some(present)) if present.guest => format!(
                "{name} is banned. A guest can come back as another: ban NAME --address stops that."
            ),
            _ => format!("{name} is banned."),
        })
    }

    async fn unban(&self, name: &str) -> Result<String, Illegal> {
        if !self.store().unban(names::likeness(name)).await? {
            return Err(Illegal(format!("Nobody called {name} is banned.")));
        }
        let addresses = self.store().banned_addresses().await?;
        *self.banned_addresses.lock() = addresses.into_iter().collect();
        Ok(format!("{name} may come in again."))
    }
}
