//! Decks of made-up photographs, as a host would copy them from a camera.

use std::fs;
use std::path::Path;

use image::ColorType;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use tavern::engine::Rng;

use crate::Result;

/// The game that takes a deck.
pub const GAME: &str = "dixit";
/// Enough for three seats to come round to the third teller.
const CARDS: u64 = 30;

/// Returns their names. All have the same pictures, but no two files have the same bytes.
pub async fn make_decks(home: &Path, count: usize, pixels: (u32, u32)) -> Result<Vec<String>> {
    let names = Vec::from_iter((1..=count).map(|number| format!("photographs{number}")));
    let folders = Vec::from_iter(names.iter().map(|name| home.join("decks").join(name)));
    folders.iter().try_for_each(fs::create_dir_all)?;
    let save = move |card| -> Result<()> {
        let file = |folder: &Path| folder.join(format!("IMG_{card:04}.jpg"));
        let first = file(&folders[0]);
        image::save_buffer(&first, &photograph(card, pixels), pixels.0, pixels.1, ColorType::Rgb8)?;
        let mut bytes = fs::read(first)?;
        for folder in &folders[1..] {
            // What follows a JPEG's end is no part of the picture.
            bytes.push(0);
            fs::write(file(folder), &bytes)?;
        }
        Ok(())
    };
    tokio::task::spawn_blocking(move || (0..CARDS).into_par_iter().try_for_each(save)).await??;
    Ok(names)
}

/// Waves of colour, broad and fine, under a sensor's grain: nowhere flat, as a drawing would be.
fn photograph(seed: u64, (width, height): (u32, u32)) -> Vec<u8> {
    let mut rng = Rng::seed_from_u64(seed);
    let mut waves = |length: u32| -> Vec<u8> {
        let turns = [(); 3].map(|()| (rng.random_range(3.0..15.0), rng.random_range(40.0..200.0)));
        let along = (0..length).map(|at| at as f32 / length as f32);
        let level = |at: f32, (broad, fine): (f32, f32)| {
            (60.0 + 45.0 * (at * broad).sin() + 12.0 * (at * fine).sin()) as u8
        };
        along.flat_map(|at| turns.map(|turns| level(at, turns))).collect()
    };
    // Each row starts further along, which slants the waves.
    let (across, down) = (waves(width + height), waves(height));
    let mut pixels = vec![0; 3 * (width * height) as usize];
    rng.fill(&mut pixels[..]);
    for (y, row) in pixels.chunks_mut(3 * width as usize).enumerate() {
        for (x, grain) in row.iter_mut().enumerate() {
            *grain = across[3 * y + x] + down[3 * y + x % 3] + *grain % 16;
        }
    }
    pixels
}
