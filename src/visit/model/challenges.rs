//! The commands that bring in another traveler by name, and those of a program.

use super::journey::{Done, Journey, as_code};
use crate::lobby;
use crate::store::{Chair, Challenge, Setup};
use crate::table::Ask;
use crate::visit::command::Challenging;
use crate::visit::news::News;

/// Bots fill any further seats that the game needs.
pub async fn challenge(journey: &mut Journey, Challenging { name, game }: Challenging) -> Done {
    journey.check_not_playing()?;
    let to = lobby::challengeable(&journey.account.presence, journey.me(), &name).await?;
    let (entry, by) = (game.entry, journey.visitor().person());
    let mut setup = Setup { deal_for: Some(by.id), ..game.setup(Some(by.id)) };
    setup.chairs.push(Chair::Challenged(Challenge { to, by, is_added: false }));
    let bots = (2..*entry.seats.start()).map(|_| Chair::Bot(entry.usual_bot().name.into()));
    setup.chairs.extend(bots);
    journey.open_table(setup).await
}

pub async fn decline(journey: &mut Journey, code: &str) -> Done {
    lobby::decline(&journey.lobby, journey.me().id, &as_code(code)).await?;
    journey.tell(News::Info("You have declined.".into()))
}

/// A bot or a program. No traveler has a bot's name, so the two cannot be confused.
pub async fn add(journey: &mut Journey, name: String) -> Done {
    journey.table()?;
    let Some(name) = lobby::program_called(&journey.lobby, &name) else {
        return journey.ask(Ask::Add(name)).await;
    };
    let program = lobby::challengeable(&journey.account.presence, journey.me(), &name).await?;
    journey.ask(Ask::AddProgram(program)).await
}

pub async fn set_program(journey: &mut Journey, on: bool) -> Done {
    journey.account.set_program(on).await?;
    let mark = if on { "marked" } else { "not marked" };
    journey.outbox.inform(format!("You are {mark} as a program."));
    if journey.table().is_ok() { journey.ask(Ask::Program(on)).await } else { Ok(()) }
}
