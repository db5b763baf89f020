//! The references and includes that scripts build on. Mods that name the same ones share them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use unrealscript::{Checker, Dialect, IncludeFolders, Parser, Script, Source};

use super::files::{self, Found};
use super::paths::real_path;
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
    inputs: Inputs,
    /// Where includes are looked for.
    include_folders: Vec<PathBuf>,
    /// The real paths of the references, as they were named.
    folders: Vec<PathBuf>,
    found: Found,
    pub references: Vec<Reference>,
}

pub struct Reference {
    pub path: PathBuf,
    script: OnceLock<Script>,
}

#[derive(Default)]
pub struct Games {
    /// Those that were last asked for, latest last.
    kept: Mutex<Vec<(Inputs, Arc<Game>)>>,
    /// The includes that an editor has changed.
    unsaved: Vec<Source>,
    /// An editor asks about all classes, and no key should wait for their reading.
    pub is_for_editor: bool,
}

impl Games {
    /// `folders` are those that the user named, the same in each call. Includes may lie below them.
    pub fn get(
        &self,
        inputs: &Inputs,
        folders: &[PathBuf],
        failures: &mut Vec<Failure>,
    ) -> Arc<Game> {
        let real = |paths: &[PathBuf]| paths.iter().map(|path| real_path(path)).collect();
        let key = Inputs {
            include_dirs: real(&inputs.include_dirs),
            globals: real(&inputs.globals),
            references: real(&inputs.references),
            ..inputs.clone()
        };
        let mut kept = self.kept.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let known = kept.iter().position(|(own, _)| *own == key).map(|place| kept.remove(place).1);
        let game =
            known.unwrap_or_else(|| Arc::new(Game::new(inputs, folders, &self.unsaved, failures)));
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push((key, Arc::clone(&game)));
        game
    }

    /// Reads the includes anew, with these texts for their files. A game's classes are kept only if
    /// `changed` gives the real path of the one include that differs, and that is none of theirs.
    pub fn renewed(self, unsaved: Vec<Source>, changed: Option<&Path>) -> Self {
        let renew = |(key, game): (Inputs, Arc<Game>)| {
            let (changed, mut game) = (changed?, Arc::into_inner(game)?);
            let mut own = key.references.iter().chain(&key.include_dirs).chain(&key.globals);
            let is_apart = !own.any(|path| changed.starts_with(path));
            game.parser = parser(&game.inputs, &game.include_folders, &unsaved);
            is_apart.then(|| (key, Arc::new(game)))
        };
        let kept =
            self.kept.into_inner().unwrap_or_default().into_iter().filter_map(renew).collect();
        Self { kept: Mutex::new(kept), unsaved, is_for_editor: true }
    }
}

impl Game {
    fn new(
        inputs: &Inputs,
        folders: &[PathBuf],
        unsaved: &[Source],
        failures: &mut Vec<Failure>,
    ) -> Self {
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
        let include_folders: Vec<PathBuf> = given.chain(holders).map(Path::to_owned).collect();
        let parser = parser(inputs, &include_folders, unsaved);
        let reference = |path: PathBuf| Reference { path, script: OnceLock::new() };
        let references = found.files.drain(..).map(reference).collect();
        let folders = inputs.references.iter().map(|path| real_path(path)).collect();
        Self { parser, inputs: inputs.clone(), include_folders, folders, found, references }
    }

    /// Whether a script is one of the references, or has come to lie among them.
    pub fn holds(&self, script: &Path) -> bool {
        !self.folders.is_empty() && (self.found.holds(script) || self.is_around(&real_path(script)))
    }

    pub fn is_around(&self, real_path: &Path) -> bool {
        self.folders.iter().any(|folder| real_path.starts_with(folder))
    }
}

fn parser(inputs: &Inputs, include_folders: &[PathBuf], unsaved: &[Source]) -> Parser {
    let includes = include_folders.iter().fold(IncludeFolders::new(), IncludeFolders::folder);
    let includes = inputs.globals.iter().fold(includes, IncludeFolders::globals_file);
    let parser = Parser::new()
        .dialect(inputs.dialect)
        .declarations_only(inputs.declarations_only)
        .includes(unsaved.iter().cloned().fold(includes, IncludeFolders::unsaved));
    inputs.defines.iter().fold(parser, |parser, (name, text)| parser.define(name, text))
}

impl Reference {
    pub fn read(&self, checker: &Checker, is_at_once: bool) -> Result<Script, Failure> {
        if let Some(script) = self.script.get() {
            return Ok(script.clone());
        }
        let source = files::read(&self.path)?;
        let read = || match is_at_once {
            true => checker.reference(source),
            false => checker.reference_on_demand(source),
        };
        Ok(self.script.get_or_init(read).clone())
    }
}
