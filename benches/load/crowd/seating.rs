//! Brings a newcomer to where their role is played. The table is set up in JSON, which has no
//! pauses, and a screen then takes over.

use tavern::catalog::GAMES;
use tavern::term::Key;

use crate::Result;
use crate::client::{Client, Doors, Session, YOUR_TURN};
use crate::mix::{Activity, Device, DeviceKind, Role, Script};
use crate::server::{Kind, Server};

/// Through the story's door, and then its last answer: to look around.
const PAST_THE_STORY: [Key; 3] = [Key::Enter, Key::Up, Key::Enter];

pub async fn seat(server: &Server, role: Role) -> Result<Session> {
    let seated = async {
        match server.kind {
            Kind::Floor => {
                let client = Client::new(server.doors, role.device).await?;
                let mut session = client.screen(role.device).await?;
                session.packet().await.map(|_| session)
            }
            // It has no web door, and draws for a terminal of the browser's size.
            Kind::Baseline => {
                let device = Device { kind: DeviceKind::Cells, ..role.device };
                seat_at(server.doors, Role { device, ..role }).await
            }
            Kind::Tavern => seat_at(server.doors, role).await,
        }
    };
    seated.await.map_err(|fault| {
        let (name, log) = (server.kind.name(), server.last_words());
        format!("seating {role} on the {name}: {fault}\n{log}").into()
    })
}

async fn seat_at(doors: Doors, role: Role) -> Result<Session> {
    seat_client(&Client::new(doors, role.device).await?, role, "").await
}

/// `options` are those of the game.
pub async fn seat_client(client: &Client, role: Role, options: &str) -> Result<Session> {
    let script = Script::of(role.game);
    let (mut session, program) = match role.activity {
        Activity::Choosing | Activity::Moving => {
            let mut program = client.json().await?;
            program.command(&format!("play {} {} {options}", role.game.name, script.bots)).await?;
            play_to_a_choice(&mut program).await?;
            let mut session = client.screen(role.device).await?;
            session.see(YOUR_TURN).await?;
            session.press(script.opening).await?;
            (session, Some(program))
        }
        Activity::Chatting => {
            let mut program = client.json().await?;
            program.command(&format!("host {}", role.game.name)).await?;
            let table = program.expect(&["table"]).await?;
            let mut session = client.screen(role.device).await?;
            session.see(table["code"].as_str().ok_or("no code")?).await?;
            (session, Some(program))
        }
        Activity::Browsing => {
            let mut session = client.screen(role.device).await?;
            session.packet().await?;
            session.press(&PAST_THE_STORY).await?;
            session.see(GAMES[GAMES.len() - 1].title).await?;
            (session, None)
        }
    };
    if let Some(program) = program {
        program.end().await;
    }
    if let Some(answers) = answers(role.device.kind) {
        session.send(answers).await?;
    }
    Ok(session)
}

/// Plays until the seat has several moves and no clock, so that the screen stands still.
async fn play_to_a_choice(program: &mut Session) -> Result<()> {
    loop {
        let line = program.expect(&["prompt", "result"]).await?;
        let moves = line["moves"].as_array().map_or(&[][..], Vec::as_slice);
        if moves.len() > 1 && line["seconds"].is_null() {
            return Ok(());
        }
        program.command(moves.first().and_then(|words| words.as_str()).unwrap_or("again")).await?;
    }
}

/// What a terminal says when it is asked what it can show. Its cells are 10 by 20 pixels.
fn answers(kind: DeviceKind) -> Option<&'static str> {
    match kind {
        DeviceKind::Cells => Some("\x1b[?62c"),
        DeviceKind::Sixel => Some("\x1b[6;20;10t\x1b[?62;4c"),
        DeviceKind::Kitty => Some("\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62c"),
        DeviceKind::Browser => None,
    }
}
