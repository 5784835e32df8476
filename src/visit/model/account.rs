//! Who the visitor is, and what they change about themselves.

use std::sync::Arc;

use crate::engine::{Refusal, Settings, list};
use crate::erased::GameEntry;
use crate::lobby::{Admitted, Lobby, Pass, Presence};
use crate::store::{Profile, Traveler, TravelerId};
use crate::table::Chat;
use crate::visit::command::DISPLAY_OPTIONS;

/// People whom one traveler may have muted. Past it, the first is heard again.
const MUTED: usize = 100;

pub struct Account {
    pub presence: Presence,
    traveler: Arc<Traveler>,
    /// The front end has yet to be told of a change.
    changed: bool,
}

impl Account {
    pub fn new(Admitted { traveler, presence, .. }: Admitted) -> Self {
        Self { presence, traveler: Arc::new(traveler), changed: true }
    }

    pub fn traveler(&self) -> &Traveler {
        &self.traveler
    }

    /// The traveler, if anything about them has changed since this was last called.
    pub fn take_change(&mut self) -> Option<Arc<Traveler>> {
        std::mem::take(&mut self.changed).then(|| self.traveler.clone())
    }

    fn lobby(&self) -> &Lobby {
        &self.presence.lobby
    }

    fn replace(&mut self, traveler: Traveler) {
        (self.traveler, self.changed) = (Arc::new(traveler), true);
    }

    pub fn set_coins(&mut self, coins: i64) {
        if coins != self.traveler.coins {
            self.replace(Traveler { coins, ..self.traveler().clone() });
        }
    }

    /// Reads again what games and purchases change. A bot may have played a game out for them.
    pub async fn recount(&mut self) -> Result<(), Refusal> {
        if let Some(stored) = self.lobby().store().traveler(self.traveler.id).await? {
            let Traveler { coins, keepsakes, victories, .. } = stored;
            self.replace(Traveler { coins, keepsakes, victories, ..self.traveler().clone() });
        }
        Ok(())
    }

    /// Takes effect once the change is stored.
    pub async fn change_profile(
        &mut self,
        change: impl FnOnce(&mut Profile),
    ) -> Result<(), Refusal> {
        let mut changed = self.traveler().clone();
        change(&mut changed.profile);
        if changed.profile != self.traveler.profile {
            self.lobby().remember(&changed).await?;
            self.replace(changed);
        }
        Ok(())
    }

    pub fn has_met(&self, game: &GameEntry) -> bool {
        self.traveler.profile.met.iter().any(|met| met == game.name)
    }

    /// Notes that they have sat down to a game, or been taught it.
    pub async fn meet(&mut self, game: &GameEntry) -> Result<(), Refusal> {
        if self.has_met(game) {
            return Ok(());
        }
        self.change_profile(|profile| profile.met.push(game.name.into())).await
    }

    pub async fn rename(&mut self, name: &str) -> Result<(), Refusal> {
        let renamed = self.presence.rename(&self.traveler, name).await?;
        self.replace(renamed);
        Ok(())
    }

    pub async fn set_program(&mut self, program: bool) -> Result<(), Refusal> {
        let changed = self.presence.set_program(&self.traveler, program).await?;
        self.replace(changed);
        Ok(())
    }

    /// A guest without a pass, who would lose their seat to a dropped line.
    pub fn needs_pass(&self) -> bool {
        self.traveler.guest && !self.traveler.has_pass
    }

    pub async fn issue_pass(&mut self) -> Result<Arc<Pass>, Refusal> {
        let pass = self.presence.issue_pass(&self.traveler).await?;
        self.replace(Traveler { has_pass: true, remembered: true, ..self.traveler().clone() });
        Ok(Arc::new(pass))
    }

    /// Becomes the guest whose seat this visit was allowed to claim. Returns their new pass.
    pub async fn become_guest(&mut self, guest: TravelerId) -> Result<Arc<Pass>, Refusal> {
        let (traveler, pass) = self.presence.become_guest(guest).await?;
        self.replace(traveler);
        Ok(Arc::new(pass))
    }

    pub fn hears(&self, chat: &Chat) -> bool {
        !self.traveler.profile.has_muted(chat.traveler)
    }

    /// Returns what to tell them.
    pub async fn mute(&mut self, name: &str) -> Result<String, Refusal> {
        let (id, name) = self.lobby().find_traveler(name).await?;
        let done = format!("You will not hear {name}. To undo that: unmute {name}");
        self.change_profile(|profile| {
            profile.muted.retain(|(muted, _)| *muted != id);
            profile.muted.push((id, name));
            profile.muted.drain(..profile.muted.len().saturating_sub(MUTED));
        })
        .await?;
        Ok(done)
    }

    /// Takes the name that they have now, or the one under which they were muted.
    pub async fn unmute(&mut self, name: &str) -> Result<String, Refusal> {
        let now_called = self.lobby().find_traveler(name).await.ok().map(|(id, _)| id);
        let muted = &self.traveler.profile.muted;
        let meant = |(id, was): &(i64, String)| {
            Some(*id) == now_called || was.to_lowercase() == name.to_lowercase()
        };
        let Some(index) = muted.iter().position(meant) else {
            return Err(Refusal::unknown(match list(muted.iter().map(|(_, name)| name), "and") {
                all if all.is_empty() => "You have muted nobody.".into(),
                all => format!("You have not muted {name}, only {all}."),
            }));
        };
        self.change_profile(|profile| drop(profile.muted.remove(index))).await?;
        Ok(format!("You will hear {name} again."))
    }

    /// Returns all of the settings, in words.
    pub async fn set_display(&mut self, changes: Settings) -> Result<String, Refusal> {
        self.change_profile(|profile| profile.display.extend(changes)).await?;
        let display = &self.traveler.profile.display;
        let all =
            DISPLAY_OPTIONS.iter().map(|spec| format!("{}={}", spec.key, display.value(spec)));
        Ok(format!("Your display: {}.", list(all, "and")))
    }
}
