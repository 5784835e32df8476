//! Checks the host's decks, scripts and model without a table, and changes nothing.

use super::captions::shortage;
use super::deck::{self, OwnDeck};
use super::host_files::HostFiles;
use super::options::SEATS;
use super::resources::DixitResources;
use super::script::load::{load_script, path_of, script_names};
use crate::engine::{Finding, Settings, Severity, option_name};
use crate::picture_file::{PictureFile, cannot_be_shown};
use crate::term::text;

pub fn everything(DixitResources { files, model }: &DixitResources) -> Vec<Finding> {
    let decks = deck::names(files).into_iter().flat_map(|name| deck(&name, files));
    let scripts = script_names(files).into_iter().map(|name| script(&name, files));
    decks.chain(scripts).chain([model.inspect()]).collect()
}

/// Decodes every photograph, which a table does only once all else is sound.
pub fn deck(name: &str, files: &HostFiles) -> Vec<Finding> {
    let OwnDeck { folder, cards, photos, mut faults, mut warnings } = OwnDeck::read(name, files);
    for file in &photos {
        let Ok(path) = files.path(file) else { continue };
        let checked = PictureFile::read(&path).and_then(|picture| picture.check());
        faults.extend(checked.err().map(|why| cannot_be_shown(file, &why)));
    }
    warnings.extend(shortage(&Vec::from_iter(&cards), true));
    let (folder, seats) = (text::clean(&folder), (cards.len() / 6).min(*SEATS.end()));
    let sound = faults.is_empty().then(|| {
        let (cards, name) = (cards.len(), option_name(name));
        format!(
            "{folder} has {cards} cards, enough for {seats} seats. To play: host dixit deck={name}"
        )
    });
    let faults = faults.into_iter().map(|fault| (Severity::Fault, fault.0));
    let warnings = warnings.into_iter().map(|warning| (Severity::Warning, warning));
    let all = faults.chain(warnings).chain(sound.map(|text| (Severity::Fine, text)));
    all.map(|(severity, text)| Finding::new(&folder, severity, text)).collect()
}

fn script(name: &str, files: &HostFiles) -> Finding {
    let path = text::clean(&path_of(name));
    let loaded = load_script(&option_name(name), &Settings::default(), files);
    match loaded.map(|options| options.script.and_then(|script| script.warning)) {
        Ok(None) => Finding::new(&path, Severity::Fine, format!("{path} can be played.")),
        Ok(Some(warning)) => Finding::new(&path, Severity::Warning, warning),
        Err(fault) => Finding::new(&path, Severity::Fault, fault.0),
    }
}
