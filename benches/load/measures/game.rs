//! The bytes of one whole game.
//!
//! The baseline has no banter and no animation, so a game there would send different frames.
//! Each frame of the tavern's is instead read off an emulator, and drawn on the baseline's terminal.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use tavern::term::palette::TEXT;

use crate::Result;
use crate::client::{ENTER, RIGHT, SIZE, Traveler, YOUR_TURN};
use crate::references::baseline::stock_terminal;
use crate::report::Report;
use crate::server::{Kind, Server};

pub async fn measure(report: &mut Report) -> Result<()> {
    eprintln!("Playing a whole game");
    // Fast, but not so fast that a frame of an animation is skipped.
    let tavern = Server::start(Kind::Tavern, &["--seed", "1", "--pace", "0.02"])?;
    let connection = Traveler::new()?.connect(tavern.address).await?;
    let mut session = connection.screen("swindlestones").await?;
    let (columns, rows) = SIZE;
    let mut emulator = vt100::Parser::new(rows.try_into()?, columns.try_into()?, 0);
    let (mut stock, mut stock_frames) = stock_terminal(Rect::new(0, 0, columns, rows))?;
    let (mut frames, mut ours, mut theirs, mut script) = (0, 0, 0, Script::default());
    loop {
        let frame = session.packet().await?;
        emulator.process(&frame);
        stock.draw(|stock| copy(emulator.screen(), stock.buffer_mut()))?;
        (frames, ours) = (frames + 1, ours + frame.len());
        while let Ok(frame) = stock_frames.try_recv() {
            theirs += frame.len();
        }
        match emulator.screen().contents() {
            shown if shown.contains("[Again]") => break,
            shown => session.send(script.answer(&shown)).await?,
        }
    }
    report.figure("game_frames", frames.into());
    let theirs = report.figure("baseline_game_bytes", theirs as f64);
    let ours = report.figure("tavern_game_bytes", ours as f64);
    report.ratio("game_bytes_to_baseline", ours / theirs, 0.5);
    Ok(())
}

/// A player who moves the picker one metal on and plays that, and calls every second time.
#[derive(Default)]
struct Script {
    turns: usize,
    has_picked: bool,
}

impl Script {
    fn answer(&mut self, shown: &str) -> &'static str {
        if !shown.contains(YOUR_TURN) {
            return if shown.contains("Enter go on") { ENTER } else { "" };
        }
        self.has_picked = !self.has_picked && shown.contains("Arrows");
        self.turns += usize::from(!self.has_picked);
        match self.has_picked {
            true => RIGHT,
            false if self.turns.is_multiple_of(2) && shown.contains("L call") => "l",
            false => ENTER,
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
