//! Whole visits in memory. Most are to a tavern whose only game has moves that are also commands.

use std::net::Ipv4Addr;

use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::command::parse;
use super::model::{Model, Opening};
use super::screen::{Controls, Screen};
use super::{Arrival, Input, visit};
use crate::config::Config;
use crate::lobby::{Client, Lobby};
use crate::store::Store;

/// Pipes `lines` into `ssh guest@HOST json`, and returns all that is answered.
async fn answers_to(lines: &[Value]) -> Vec<Value> {
    let home = tempfile::tempdir().unwrap();
    let config = Config { seed: Some(1), pace: 0.0, ..Config::load(home.path()).unwrap() };
    let games = crate::catalog::of_a_sixth_game::load(&config.game_dirs()).leak();
    let lobby = Lobby::open_with(config, Store::open(home.path()).unwrap(), games).await.unwrap();
    let client = Client::from_ssh(Ipv4Addr::LOCALHOST.into(), "guest", None);
    let arrival = Arrival { client, command: "json".into(), terminal: None };
    let ((keys, input), (output, mut frames)) = (mpsc::channel(2), mpsc::channel(1000));
    let script = String::from_iter(lines.iter().map(|line| format!("{line}\n")));
    keys.send(Input::Bytes(script.into())).await.unwrap();
    keys.send(Input::End).await.unwrap();
    let parting = visit(lobby, arrival, input, output).await;
    let bytes = std::iter::from_fn(|| frames.try_recv().ok()).chain([parting.bytes]).flatten();
    let text = String::from_utf8(bytes.collect()).unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn own_moves(answers: &[Value]) -> Vec<&str> {
    let own = answers.iter().filter(|line| line["type"] == "event" && line["data"]["seat"] == 0);
    own.map(|line| line["data"]["made"].as_str().unwrap()).collect()
}

fn passes_shown(answers: &[Value]) -> usize {
    answers.iter().filter(|line| line["data"]["pass"].is_string()).count()
}

#[tokio::test]
async fn play_and_pass_are_moves_while_the_prompt_lists_them_and_commands_otherwise() {
    let script = ["play matches", "PASS", "pass", "play"].map(|words| json!({ "do": words }));
    let answers = answers_to(&script).await;
    assert!(answers.iter().all(|line| line["type"] != "error"), "{answers:#?}");
    assert_eq!((own_moves(&answers), passes_shown(&answers)), (vec!["Pass", "Play"], 1));
}

#[tokio::test]
async fn a_late_pass_is_refused_as_a_move_and_voids_nothing() {
    let late = json!({ "do": "pass", "prompt": 1 });
    let answers = answers_to(&[json!({ "do": "play matches" }), late]).await;
    assert_eq!(answers.last().unwrap()["kind"], "stale");
    assert_eq!((own_moves(&answers), passes_shown(&answers)), (vec![], 0));
}

#[tokio::test]
async fn the_lesson_takes_them_as_moves_too() {
    let answers = answers_to(&["learn", "play", "pass"].map(|words| json!({ "do": words }))).await;
    assert_eq!(own_moves(&answers), ["Play", "Pass"]);
}

/// How long a screen dwells on the first pause of a game of Pig.
async fn first_pause(speed: &str) -> std::time::Duration {
    let home = tempfile::tempdir().unwrap();
    let config = Config { seed: Some(1), ..Config::load(home.path()).unwrap() };
    let store = Store::open(home.path()).unwrap();
    let lobby = Lobby::open_with(config, store, &crate::catalog::GAMES).await.unwrap();
    let client = Client::from_ssh(Ipv4Addr::LOCALHOST.into(), "guest", None);
    let admitted = lobby.admit(&client, false).await.unwrap();
    let mut model = Model::open(admitted, true, Opening::Usual { story: false }).await;
    for line in [&format!("display speed={speed}"), "play pig", "roll"] {
        let command = parse(line, None, &model.situation(None)).unwrap();
        model.obey(command).await;
    }
    let mut screen = Screen::new(lobby, Controls::Drawn, (80, 24));
    model.take_news().into_iter().for_each(|news| screen.show(news));
    screen.due().unwrap() - tokio::time::Instant::now()
}

#[tokio::test(start_paused = true)]
async fn speed_cuts_a_pause_to_a_half_or_a_quarter() {
    let usual = first_pause("usual").await;
    assert!(!usual.is_zero());
    assert_eq!([first_pause("quick").await, first_pause("quickest").await], [usual / 2, usual / 4]);
}
