//! Finds a script by its name, and turns it into a table's options.

use std::path::PathBuf;

use super::super::deck::{BUILT_IN, FIRST_EDITION};
use super::super::host_files::{HostFiles, fault_in};
use super::super::options::Options;
use super::check::checked_script;
use super::file::ScriptFile;
use crate::engine::{Illegal, Settings};
use crate::text_file::{Fault, parse_toml};

pub const BUILT_IN_STUDY: &str = include_str!("study.toml");

/// The options of a table with `script=name`. A host's `study.toml` replaces the built-in one.
pub fn load_script(name: &str, given: &Settings, files: &HostFiles) -> Result<Options, Illegal> {
    let path = files.find("scripts", name, ".toml").unwrap_or_else(|| path_of(name));
    if files.exists(&path) {
        parse(&files.read(&path)?, given, files).map_err(|fault| fault_in(&path, &fault))
    } else if name == "study" {
        parse(BUILT_IN_STUDY, given, files).map_err(|fault| fault_in("The built-in study", &fault))
    } else {
        let advice = "The built-in one is script=study";
        Err(Illegal(format!("There is no {path} in the tavern's home. {advice}.")))
    }
}

/// The name of each of the host's scripts, as its file spells it.
pub fn script_names(files: &HostFiles) -> Vec<String> {
    let name_of =
        |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".toml")?.to_owned());
    let names = files.list("scripts").into_iter().flatten().filter_map(name_of);
    let mut names = Vec::from_iter(names.filter(|name| !name.starts_with('.')));
    names.sort();
    names
}

/// The decks that blind scripts play with, as the option names them.
pub fn decks_of_blind_scripts(files: &HostFiles) -> Vec<String> {
    let deck_of = |name: String| {
        let script: ScriptFile = parse_toml(&files.read(&path_of(&name)).ok()?).ok()?;
        script.settings().get("deck").filter(|_| script.blind).map(String::from)
    };
    script_names(files).into_iter().filter_map(deck_of).collect()
}

pub fn path_of(name: &str) -> String {
    format!("scripts/{name}.toml")
}

/// Parses and checks a script for the built-in deck.
pub fn parse_script(source: &str) -> Result<Options, Fault> {
    parse(source, &Settings::default(), &HostFiles::default())
}

fn parse(source: &str, given: &Settings, files: &HostFiles) -> Result<Options, Fault> {
    let file: ScriptFile = parse_toml(source)?;
    let options = file.options(source, given, files)?;
    let script = checked_script(source, &file, &options)?;
    // A script's own stupid rounds replace those that `stupid=N` would draw at random.
    let stupid = if file.stupid_rounds.is_empty() { options.stupid } else { 0 };
    let is_new = |id: &String| BUILT_IN[FIRST_EDITION..].iter().any(|card| card.id == *id);
    let names_a_new_card = script.shares.iter().flatten().any(is_new);
    let built_in = if names_a_new_card { options.built_in } else { FIRST_EDITION };
    Ok(Options { script: Some(script), stupid, built_in, ..options })
}
