//! The bytes of one whole game of each kind, in cells.
//!
//! Which frames of an animation are sent depends on timing, so no two games send the same. Each
//! frame of the tavern's is therefore read off an emulator, and drawn on the baseline's terminal.

use std::time::Duration;

use futures_util::future::try_join_all;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use tavern::catalog::GAMES;
use tavern::engine::Rng;
use tavern::term::Key;
use tavern::term::palette::TEXT;
use tokio::time::timeout;

use crate::Result;
use crate::client::{Traveler, YOUR_TURN};
use crate::mix::{Device, MOVE};
use crate::plan::Plan;
use crate::references::stock::StockTerminal;
use crate::report::Report;
use crate::server::{Kind, Server};

const GOAL: f64 = 0.4;
/// How long the screen is still before the player presses a key.
const THOUGHT: Duration = Duration::from_millis(10);
/// No game takes nearly as long.
const LONGEST: Duration = Duration::from_secs(300);

#[derive(Default)]
struct Sent {
    frames: usize,
    ours: usize,
    theirs: usize,
}

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    eprintln!("Playing whole games");
    let runs = try_join_all((1..=plan.runs as u64).map(async |seed| {
        // Fast, but not so fast that frames of an animation are skipped.
        let tavern = Server::start(Kind::Tavern, &["--seed", &seed.to_string(), "--pace", "0.02"])?;
        try_join_all(GAMES.iter().map(|game| play(&tavern, game.name, seed))).await
    }));
    let runs = timeout(LONGEST, runs).await.map_err(|_| "a game did not end")??;
    let each = GAMES.iter().enumerate().map(|(at, game)| (format!("_{}", game.name), at..at + 1));
    for (suffix, games) in [(String::new(), 0..GAMES.len())].into_iter().chain(each) {
        let mut total = |name: &str, count: fn(&Sent) -> usize| {
            let sums = runs.iter().map(|run| run[games.clone()].iter().map(count).sum::<usize>());
            report.figure(name, sums.map(|sum| sum as f64))
        };
        total(&format!("game{suffix}_frames"), |sent| sent.frames);
        let theirs = total(&format!("baseline_game{suffix}_bytes"), |sent| sent.theirs);
        let ours = total(&format!("tavern_game{suffix}_bytes"), |sent| sent.ours);
        report.ratio(format!("game_bytes_to_baseline{suffix}"), ours.over(&theirs), GOAL);
    }
    Ok(())
}

/// Plays by arrows and Enter at random, which is enough in every game.
async fn play(tavern: &Server, game: &str, seed: u64) -> Result<Sent> {
    let (size @ (columns, rows), mut rng) = (Device::SMALL.size, Rng::seed_from_u64(seed));
    let connection = Traveler::new()?.connect(tavern.doors.ssh).await?;
    let mut session = connection.screen(game, size).await?;
    let mut emulator = vt100::Parser::new(rows.try_into()?, columns.try_into()?, 0);
    let mut stock = StockTerminal::new(Rect::new(0, 0, columns, rows))?;
    let (mut sent, choices) = (Sent::default(), [&[Key::Right][..], &[Key::Down], &MOVE, &MOVE]);
    loop {
        if let Some(frame) = session.frame_within(THOUGHT).await? {
            emulator.process(&frame);
            sent.frames += 1;
            sent.ours += frame.len();
            sent.theirs += stock.draw(|stock| copy(emulator.screen(), stock.buffer_mut()))?.len();
            continue;
        }
        match emulator.screen().contents() {
            shown if shown.contains("[Again]") => return Ok(sent),
            shown
                if [YOUR_TURN, "Enter go on", "Enter send"].iter().any(|it| shown.contains(it)) =>
            {
                session.press(choices.choose(&mut rng).ok_or("no keys")?).await?;
            }
            _ => {}
        }
    }
}

/// A blank does not show what ink it was drawn in. It gets that of the letters around it if it
/// parts two words, and otherwise that of a wiped screen, as it would from the screens' own code.
fn copy(screen: &vt100::Screen, buffer: &mut Buffer) {
    let colour = |colour| match colour {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(r, g, b) => Color::Rgb(r, g, b),
    };
    for place in buffer.area.positions() {
        let at = |x: u16| screen.cell(place.y, x);
        let inked = |x: u16| at(x).filter(|cell| !cell.contents().trim().is_empty());
        let before = inked(place.x.wrapping_sub(1)).filter(|_| inked(place.x + 1).is_some());
        let cell = &mut buffer[place];
        cell.set_fg(TEXT).set_bg(at(place.x).map_or(Color::Reset, |shown| colour(shown.bgcolor())));
        if let Some(shown) = inked(place.x) {
            cell.set_symbol(shown.contents());
        }
        if let Some(pen) = inked(place.x).or(before) {
            cell.set_fg(colour(pen.fgcolor()));
            cell.modifier.set(Modifier::BOLD, pen.bold());
            cell.modifier.set(Modifier::ITALIC, pen.italic());
        }
    }
}
