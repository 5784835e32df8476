//! The built binary, driven through real SSH connections. One program, so that it is linked once.

#![allow(clippy::unwrap_used, reason = "a harness fails by panicking")]

pub mod harness;

mod browser;
mod cambio;
mod clients;
mod corner;
mod days;
mod decks;
mod dice;
mod dixit;
#[cfg(unix)]
mod doctor;
mod erasing;
mod evening;
mod evidence;
mod formats;
mod friends;
mod getting_in;
mod hosting;
mod limits;
mod network;
mod night;
mod nothing_lost;
mod passes;
mod playing;
mod programs;
mod proxied;
mod room;
mod screen_evening;
mod screen_taps;
mod screen_warnings;
mod screens;
mod status;
mod studies;
mod terminals;
mod travelers;
mod web;
