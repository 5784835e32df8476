//! What Dixit is handed from outside the game.

use super::host_files::HostFiles;
use super::model::LanguageModel;
use crate::engine::{GameDirs, Resources};

pub struct DixitResources {
    pub files: HostFiles,
    pub model: LanguageModel,
}

impl Resources for DixitResources {
    fn new(dirs: &GameDirs) -> Self {
        Self { files: HostFiles::new(dirs.home.clone()), model: LanguageModel::new(dirs.clone()) }
    }
}
