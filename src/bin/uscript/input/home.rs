//! Where a script is at home: the settings file that governs it, and the game that it lies in.

use std::path::{Path, PathBuf};

use unrealscript::load::internal::InstallSearch;

use super::settings;
use crate::args::Shared;
use crate::paths::as_given;

/// The scripts of one home are checked together.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Home {
    pub settings: Option<PathBuf>,
    /// The folder of the install above the script. A game that a flag or a setting names wins.
    pub game: Option<PathBuf>,
}

/// Finds homes, and looks into each folder once.
#[derive(Default)]
pub struct Homes(InstallSearch);

impl Homes {
    pub fn of(&mut self, script: &Path, shared: &Shared) -> Home {
        let folder = script.parent().unwrap_or(Path::new(""));
        let found = || (!shared.no_settings).then(|| settings::find(folder)).flatten();
        let seeks_game = shared.game.is_none() && !shared.no_game;
        Home {
            settings: shared.settings.clone().or_else(found),
            game: seeks_game.then(|| self.game_above(folder)).flatten(),
        }
    }

    /// The nearest install in or above a folder.
    pub fn game_above(&mut self, folder: &Path) -> Option<PathBuf> {
        self.0.above(&as_given(folder))
    }
}
