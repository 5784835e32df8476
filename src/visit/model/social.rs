//! Chat, and what a traveler changes about themselves.

use std::sync::Arc;

use serde_json::json;

use super::pages::Page;
use super::{At, DISPLAY_OPTIONS, Model, News};
use crate::engine::{Illegal, list};
use crate::store::{Profile, Traveler};
use crate::table::{Ask, Chat};

/// People whom one traveler may have muted. Past it, the first is heard again.
const MUTED: usize = 100;

impl Model {
    pub(super) async fn say(&mut self, text: &str) -> Result<(), Illegal> {
        let most = self.lobby.config().limits.typed_characters.count();
        if text.chars().count() > most {
            return Err(Illegal(format!("A line of chat holds at most {most} characters.")));
        }
        self.chats.check().map_err(|_| Illegal::new("You are talking too fast. Wait a moment."))?;
        match self.at {
            At::Table(_) => return self.ask(Ask::Say(text.into())).await,
            At::Door | At::Room => {}
            _ => {
                return Err(Illegal::new(
                    "Nobody can hear you here. Type leave for the common room.",
                ));
            }
        }
        self.lobby.say(Chat {
            traveler: self.me.id,
            from: self.me.name.clone(),
            text: text.into(),
        });
        self.look_at_room();
        Ok(())
    }

    pub(super) fn look_at_room(&mut self) {
        self.room.mark_unchanged();
        let (chat, heard) = self.lobby.chat_since(self.heard);
        (self.heard, self.look_at) = (heard, None);
        chat.into_iter().for_each(|chat| self.hear(chat));
        self.news.push(News::Changed);
    }

    pub(super) fn hear(&mut self, chat: Arc<Chat>) {
        if self.me.profile.muted.iter().all(|(id, _)| *id != chat.traveler) {
            self.news.push(News::Chat(chat));
        }
    }

    pub(super) async fn mute(&mut self, name: &str) -> Result<(), Illegal> {
        let (id, name) = self.lobby.find_traveler(name).await?;
        let text = format!("You will not hear {name}. To undo that: unmute {name}");
        self.change_profile(|profile| {
            profile.muted.retain(|(muted, _)| *muted != id);
            profile.muted.push((id, name));
            profile.muted.drain(..profile.muted.len().saturating_sub(MUTED));
        })
        .await?;
        self.inform(text);
        Ok(())
    }

    pub(super) async fn unmute(&mut self, name: &str) -> Result<(), Illegal> {
        let now_called = self.lobby.find_traveler(name).await.ok().map(|(id, _)| id);
        let muted = &self.me.profile.muted;
        let meant =
            |(id, was): &(i64, String)| Some(*id) == now_called || was.eq_ignore_ascii_case(name);
        let Some(place) = muted.iter().position(meant) else {
            return Err(Illegal(match list(muted.iter().map(|(_, name)| name), "and") {
                all if all.is_empty() => "You have muted nobody.".into(),
                all => format!("You have not muted {name}, only {all}."),
            }));
        };
        self.change_profile(|profile| drop(profile.muted.remove(place))).await?;
        self.inform(format!("You will hear {name} again."));
        Ok(())
    }

    pub(super) async fn rename(&mut self, name: &str) -> Result<(), Illegal> {
        self.presence.rename(&mut self.me, name).await?;
        let later = self.seating.as_ref().is_some_and(|seating| seating.is_playing);
        let later = if later { " This game keeps the old name." } else { "" };
        self.inform(format!("You are now {}.{later}", self.me.name));
        match self.at {
            At::Table(_) => self.ask(Ask::Rename(self.me.name.clone())).await,
            _ => Ok(()),
        }
    }

    pub(super) async fn pass(&mut self) -> Result<Page, Illegal> {
        let pass = self.lobby.issue_pass(&mut self.me).await?;
        if let At::Table(place) = &mut self.at {
            place.for_good = false;
        }
        let ssh = self.lobby.config().ssh_line(Some(&pass));
        let lines = [
            format!("This brings you back as {}, with your coins and games:", self.me.name),
            ssh.clone(),
            "Keep it to yourself. It is shown only now, and any earlier pass is void. Used with an \
             SSH key, it links that key for good."
                .into(),
        ];
        Ok(Page::new("Your pass", json!({ "pass": pass, "ssh": ssh })).section("", lines))
    }

    pub(super) async fn display(&mut self, words: &str) -> Result<(), Illegal> {
        let mut display = self.me.profile.display.clone();
        for word in words.split_whitespace() {
            display.set(&word.to_lowercase().replace("colors", "colours"), DISPLAY_OPTIONS)?;
        }
        self.change_profile(|profile| profile.display = display).await?;
        let display = &self.me.profile.display;
        let all =
            DISPLAY_OPTIONS.iter().map(|spec| format!("{}={}", spec.key, display.value(spec)));
        self.news.push(match self.paces && !words.is_empty() {
            true => News::Changed,
            false => News::Info(format!("Your display: {}.", list(all, "and"))),
        });
        Ok(())
    }

    /// Changes what is remembered, once the change is stored.
    pub(super) async fn change_profile(
        &mut self,
        change: impl FnOnce(&mut Profile),
    ) -> Result<(), Illegal> {
        let mut changed: Traveler = self.me.clone();
        change(&mut changed.profile);
        self.lobby.remember(&changed).await?;
        self.me = changed;
        Ok(())
    }
}
