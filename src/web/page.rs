//! The page as it is first sent. It looks at who is asking and at the table, and changes nothing,
//! since chat apps fetch every link for a preview.

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};

use super::assets::VERSION;
use super::caller::Caller;
use crate::engine::{Refusal, RefusalKind};
use crate::lobby::{Client, Lobby};
use crate::store::TravelerId;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Screen,
    Plain,
    /// A screen that only watches, and is nobody even in the host's own browser.
    Television,
}

/// What somebody is shown before they are in.
struct Doorstep {
    status: StatusCode,
    heading: String,
    text: String,
    /// `stranger`, `known`, `seated` or `refused`, from which the script knows what to ask.
    caller: &'static str,
}

pub async fn page(lobby: &Lobby, caller: &Caller, view: View, code: Option<String>) -> Response {
    let client = Client { code, ..caller.client() };
    let traveler = lobby.recognise(&client).await;
    let name = traveler.iter().flatten().next().map(|traveler| traveler.name.clone());
    let doorstep = match traveler {
        Ok(traveler) => welcome(lobby, &client, traveler.map(|known| known.id)).await,
        Err(refusal) => Err(refusal),
    };
    let doorstep = doorstep.unwrap_or_else(turn_away);
    let html = html(lobby, &doorstep, view, client.code.as_deref(), name.as_deref());
    (doorstep.status, [(header::SET_COOKIE, caller.set_cookie())], html).into_response()
}

pub fn not_found(lobby: &Lobby) -> Response {
    let text = "A table's link ends in three words, such as amber-fox-lantern. Ask for it again.";
    let (status, heading) = (StatusCode::NOT_FOUND, "There is no such page".into());
    let doorstep = Doorstep { status, heading, text: text.into(), caller: "refused" };
    (status, html(lobby, &doorstep, View::Screen, None, None)).into_response()
}

async fn welcome(
    lobby: &Lobby,
    client: &Client,
    traveler: Option<TravelerId>,
) -> Result<Doorstep, Refusal> {
    let (tavern, status) = (&lobby.config().name, StatusCode::OK);
    let caller = if traveler.is_some() { "known" } else { "stranger" };
    let Some(code) = &client.code else {
        let text = "Games of dice, cards and pictures, with friends or against the regulars.";
        return Ok(Doorstep { status, heading: tavern.clone(), text: text.into(), caller });
    };
    let table = lobby.look_at_table(code, traveler, client.address).await?;
    let heading = match table.host {
        Some(host) => format!("{host} invites you to {}", table.title),
        None => format!("A table of {}", table.title),
    };
    let text = format!("At {tavern}. There is nothing to install.");
    Ok(Doorstep { status, heading, text, caller: if table.has_seat { "seated" } else { caller } })
}

fn turn_away(Refusal { kind, text }: Refusal) -> Doorstep {
    let (status, heading, advice) = match kind {
        RefusalKind::Unknown => {
            (StatusCode::NOT_FOUND, "There is no such table", "\nAsk your friend for a new link.")
        }
        RefusalKind::Limit => (StatusCode::TOO_MANY_REQUESTS, "Not just now", ""),
        RefusalKind::Storage => (StatusCode::SERVICE_UNAVAILABLE, "Not just now", ""),
        _ => (StatusCode::FORBIDDEN, "The door stays shut", ""),
    };
    Doorstep { status, heading: heading.into(), text: text + advice, caller: "refused" }
}

fn html(
    lobby: &Lobby,
    doorstep: &Doorstep,
    view: View,
    code: Option<&str>,
    name: Option<&str>,
) -> Html<String> {
    let config = lobby.config();
    let (script, body) = match view {
        View::Plain => ("plain", include_str!("../../assets/web/plain.html")),
        _ => ("screen", include_str!("../../assets/web/screen.html")),
    };
    Html(format!(
        include_str!("../../assets/web/page.html"),
        tavern = escape(&config.name),
        heading = escape(&doorstep.heading),
        text = escape(&doorstep.text),
        preview = escape(&config.url("assets/preview.png").unwrap_or_default()),
        ssh = escape(&config.ssh_line(code)),
        name = escape(name.unwrap_or_default()),
        code = escape(code.unwrap_or_default()),
        plain = escape(&code.map_or("/plain".into(), |code| format!("/{code}/plain"))),
        caller = doorstep.caller,
        door = if doorstep.caller == "refused" { "" } else { "hidden" },
        watch = view == View::Television,
        version = *VERSION,
        view = script,
        body = body,
    ))
}

/// For text and for attributes in double quotes.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
