//! [`Options`]: a whole project in one call.

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::configs::add_configs;
use super::error::LoadError;
use super::game::Game;
use super::installs::InstallSearch;
use super::loader::Loader;
use super::memory;
use super::paths::as_given;
use super::search::FileSearch;
use crate::{Checker, IncludeFolders, Includes, Package, Parser, Project};

/// What a project is read with, as the command's flags say it.
#[derive(Debug, Clone, Default)]
pub struct Options {
    parser: Parser,
    game: Option<PathBuf>,
    references: Vec<PathBuf>,
    configs: Vec<PathBuf>,
    is_complete: Option<bool>,
}

impl Options {
    /// No references, and the game that lies above the paths, if any.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes this parser's dialect, macros and levels. Includes are sought among what is read.
    pub fn parser(self, parser: Parser) -> Self {
        Self { parser, ..self }
    }

    /// The folder of the installed game, or of its exported scripts.
    pub fn game(self, folder: impl Into<PathBuf>) -> Self {
        Self { game: Some(folder.into()), ..self }
    }

    /// Adds scripts or a compiled package to build on, or a folder of them.
    pub fn reference(mut self, path: impl Into<PathBuf>) -> Self {
        self.references.push(path.into());
        self
    }

    /// Adds a config or localisation file, or a folder's `.ini` and `.int` files.
    pub fn config(mut self, path: impl Into<PathBuf>) -> Self {
        self.configs.push(path.into());
        self
    }

    /// See [`Checker::complete`]. Without this call, only a whole installed game is complete.
    pub fn complete(self, is_complete: bool) -> Self {
        Self { is_complete: Some(is_complete), ..self }
    }

    /// Reads scripts, compiled packages, or folders of either. The project has all that could be read.
    pub fn load<P: Into<PathBuf>>(
        &self,
        paths: impl IntoIterator<Item = P>,
    ) -> (Project, Vec<LoadError>) {
        let mut found = FileSearch::classes(&Vec::from_iter(paths.into_iter().map(Into::into)));
        let mut errors = std::mem::take(&mut found.errors);
        let is_empty = |folder: &&PathBuf| !found.holds_file_below(folder);
        let no_class =
            |folder: &PathBuf| LoadError::new("use", folder, "it holds no script and no package");
        errors.extend(found.folders.iter().filter(is_empty).map(no_class));

        let above = || InstallSearch::default().above(as_given(found.files.first()?).parent()?);
        let folder = self.game.clone().or_else(above);
        let (game, of_game) = Game::open(folder.as_deref(), &self.references);
        errors.extend(of_game);
        let folders =
            found.include_folders().into_iter().chain(game.include_folders().iter().cloned());
        let includes = folders.fold(IncludeFolders::new(), IncludeFolders::folder);
        let mut loader = Loader::new(Arc::new(game), self.checker(includes));

        let mut compiled = Vec::new();
        for path in found.files.extract_if(.., |path| Package::has_extension(path)) {
            match Package::open(&path).and_then(|package| package.scripts()) {
                Ok(classes) => compiled.extend(classes),
                Err(error) => errors.push(LoadError::new("read", &path, error)),
            }
        }
        let mut project = loader.project(&found.files, &compiled, None, drop);
        // Only a script's code shows which further packages it needs.
        while !loader.packages().is_empty() {
            let needs = |source| project.report(source).needed_references().to_vec();
            let needed =
                Vec::from_iter(project.sources()).into_par_iter().flat_map(needs).collect();
            if !loader.add_needed(&mut project, needed) {
                break;
            }
        }
        errors.extend(loader.take_errors());
        errors.extend(add_configs(&mut project, &self.configs, &["ini", "int"]));
        (project, errors)
    }

    /// Makes a project of files in memory, each with its path and its bytes. The options that name
    /// paths do not count.
    ///
    /// A file's extension says whether it is a script, a compiled package, or a config or localisation
    /// file, which applies to every class. Scripts and all other files can be included. A path may have either slash.
    /// Objects and the files of `#exec` lines are not looked up, since that takes a disk.
    ///
    /// ```
    /// let files = [("P/Classes/Lamp.uc", "class Lamp; const Bulbs = `TWO;"), ("P/Globals.uci", "`define TWO 2")];
    /// let (project, _) = unrealscript::load::Options::new().of_files(files, []);
    /// let bulbs = project.model().class("P.Lamp").unwrap().consts().next().unwrap();
    /// assert_eq!(bulbs.value().unwrap().to_string(), "2");
    /// ```
    pub fn of_files<P: Into<PathBuf>, B: Into<Vec<u8>>>(
        &self,
        files: impl IntoIterator<Item = (P, B)>,
        references: impl IntoIterator<Item = (P, B)>,
    ) -> (Project, Vec<LoadError>) {
        let marked =
            |is_reference| move |(path, bytes): (P, B)| (path.into(), bytes.into(), is_reference);
        let all =
            references.into_iter().map(marked(true)).chain(files.into_iter().map(marked(false)));
        memory::project(all, |includes| self.checker(includes))
    }

    fn checker(&self, includes: impl Includes + 'static) -> Checker {
        let checker = Checker::new(self.parser.clone().includes(includes));
        self.is_complete.into_iter().fold(checker, Checker::complete)
    }
}
