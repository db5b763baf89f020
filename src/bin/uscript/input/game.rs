//! The references and includes that scripts build on. Mods that name the same ones share them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use unrealscript::{Checker, Dialect, IncludeFolders, Parser, Script};

use super::files::{self, Found};
use crate::output::Failure;

/// How many are kept for later mods. Each may hold a whole game.
const KEPT: usize = 4;

/// All that reading a reference depends on.
#[derive(Clone, Default, PartialEq)]
pub struct Inputs {
    pub dialect: Option<Dialect>,
    pub declarations_only: bool,
    pub defines: Vec<(String, String)>,
    pub include_dirs: Vec<PathBuf>,
    pub globals: Vec<PathBuf>,
    pub references: Vec<PathBuf>,
}

pub struct Game {
    pub parser: Parser,
    /// The real paths of the references, as they were named.
    pub folders: Vec<PathBuf>,
    found: Found,
    pub references: Vec<Reference>,
}

pub struct Reference {
    path: PathBuf,
    pub real_path: PathBuf,
    script: OnceLock<Script>,
}

/// The games that were last asked for, latest last.
#[derive(Default)]
pub struct Games(Mutex<Vec<(Inputs, Arc<Game>)>>);

impl Games {
    /// `folders` are those that the user named, the same in each call. Includes may lie below them.
    pub fn get(
        &self,
        inputs: &Inputs,
        folders: &[PathBuf],
        failures: &mut Vec<Failure>,
    ) -> Arc<Game> {
        let real = |paths: &[PathBuf]| paths.iter().map(|path| files::real_path(path)).collect();
        let key = Inputs {
            include_dirs: real(&inputs.include_dirs),
            globals: real(&inputs.globals),
            references: real(&inputs.references),
            ..inputs.clone()
        };
        let mut kept = self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let known = kept.iter().position(|(own, _)| *own == key).map(|place| kept.remove(place).1);
        let game = known.unwrap_or_else(|| Arc::new(Game::new(inputs, folders, failures)));
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push((key, Arc::clone(&game)));
        game
    }
}

impl Game {
    fn new(inputs: &Inputs, folders: &[PathBuf], failures: &mut Vec<Failure>) -> Self {
        let mut found = Found::search(&inputs.references, "uc");
        failures.append(&mut found.failures);
        let given = inputs
            .include_dirs
            .iter()
            .chain(folders)
            .chain(&inputs.references)
            .map(PathBuf::as_path);
        // A game's installation folder holds its packages some levels down.
        let mut holders: Vec<&Path> =
            found.packages.iter().filter_map(|package| package.parent()).collect();
        holders.dedup();
        let includes = given.chain(holders).fold(IncludeFolders::new(), IncludeFolders::folder);
        let parser = Parser::new()
            .dialect(inputs.dialect)
            .declarations_only(inputs.declarations_only)
            .includes(inputs.globals.iter().fold(includes, IncludeFolders::globals_file));
        let parser =
            inputs.defines.iter().fold(parser, |parser, (name, text)| parser.define(name, text));
        let reference = |path: PathBuf| Reference {
            real_path: files::real_path(&path),
            path,
            script: OnceLock::new(),
        };
        let references = found.files.drain(..).map(reference).collect();
        let folders = inputs.references.iter().map(|path| files::real_path(path)).collect();
        Self { parser, folders, found, references }
    }

    pub fn holds(&self, script: &Path) -> bool {
        self.found.holds(script)
    }
}

impl Reference {
    pub fn read(&self, checker: &Checker) -> Result<Script, Failure> {
        if let Some(script) = self.script.get() {
            return Ok(script.clone());
        }
        let source = files::read(&self.path)?;
        Ok(self.script.get_or_init(|| checker.reference(source)).clone())
    }
}
