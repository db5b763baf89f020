//! [`InstallSearch`]: finds the game that a mod lies in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::paths::{aliases, is_named};
use crate::Install;

/// Looks into each folder once.
#[derive(Debug, Default)]
pub struct InstallSearch(HashMap<PathBuf, bool>);

impl InstallSearch {
    /// The nearest install in or above a folder. A link's parents come before its target's.
    pub fn above(&mut self, folder: &Path) -> Option<PathBuf> {
        let mut is_install = |folder: &&Path| {
            // A folder of scripts may hold thousands, and is no game.
            let look = || !is_named(folder, "Classes") && Install::at(folder).is_some();
            *self.0.entry(folder.into()).or_insert_with(look)
        };
        aliases(folder)
            .iter()
            .find_map(|alias| Some(alias.ancestors().find(&mut is_install)?.into()))
    }
}
