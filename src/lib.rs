//! A game server that people visit with `ssh`.
//!
//! The product's interface is its command line and its protocol. This library exists for the
//! binary, the benchmarks and the fuzz targets, and promises nothing.

#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod catalog;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod config;
#[doc(hidden)]
pub mod doctor;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod erased;
#[doc(hidden)]
pub mod games;
#[doc(hidden)]
pub mod lobby;
#[doc(hidden)]
pub mod net;
#[doc(hidden)]
pub mod night;
#[doc(hidden)]
pub mod picture_file;
#[doc(hidden)]
pub mod ssh;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod term;
#[doc(hidden)]
pub mod text_file;
#[doc(hidden)]
pub mod visit;
#[doc(hidden)]
pub mod web;
