//! Compiled packages, and the objects in them. The tests write their own packages.

mod damage;
mod defaults;
mod objects;
#[cfg(feature = "load")]
mod on_demand;
mod reading;

use std::path::PathBuf;

use tempfile::TempDir;
use unrealscript::{Checker, Dialect, Install, Project, Source};

use crate::compiled_game;

/// An installed game in a temporary folder, with a mod in its folder `Mod`.
pub struct Game(TempDir);

impl Game {
    pub fn new(dialect: Dialect) -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        compiled_game::install(game.0.path(), dialect);
        game
    }

    pub fn with(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        compiled_game::write(&self.path(path), bytes);
        self
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.0.path().join(inside)
    }

    pub fn script(&self, text: &str) -> Source {
        Source::new(self.path("Mod/Classes/Lamp.uc"), text)
    }

    /// Checks one script, with each package that it turns out to need.
    pub fn project(&self, checker: Checker, script: &Source) -> Project {
        let packages = Install::at(self.0.path()).unwrap().packages(&[self.path("Mod")]);
        let packages = std::sync::Arc::new(packages);
        let checker = checker.packages(packages.clone());
        let classes = |files: &[PathBuf]| {
            let texts = files.iter().flat_map(|file| packages.scripts(file).unwrap_or_default());
            Vec::from_iter(texts.map(|text| checker.reference(text)))
        };
        let mut project = checker.project(classes(&packages.references()));
        project.update(checker.script(script));
        let needed = classes(project.report(script).needed_references());
        project.extend(needed);
        project
    }
}
