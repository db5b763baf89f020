//! [`Game`]: the install and the references that a mod builds on.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::error::{LoadError, read};
use super::paths::{has_extension, real_path};
use super::search::FileSearch;
use crate::install::PackageFile;
use crate::{Code, Diagnostic, Install, Package, Parser, Script, Severity, Source};

/// What a mod builds on: an installed game, and further scripts and compiled packages.
///
/// Each class is read once, so mods that have the same dialect, macros and includes can share a game.
#[derive(Debug, Default)]
pub struct Game {
    install: Option<Install>,
    found: FileSearch,
    /// The folders that were given, the install's, and those that hold the references' packages.
    include_folders: Vec<PathBuf>,
    pub(super) references: Vec<Reference>,
    /// The compiled packages among the references.
    pub(super) packages: Vec<PackageReference>,
    /// The classes of each compiled package, and of each of the install's folders of scripts.
    loaded: Mutex<HashMap<PathBuf, Vec<Script>>>,
}

#[derive(Debug)]
pub(super) struct PackageReference {
    /// All mods of the game share it, as they do its classes.
    pub file: Arc<PackageFile>,
    /// Whether the user named the file, and not only its folder. It is then always read.
    pub is_named: bool,
    /// Whether the run fails if it cannot be read. Beside scripts, it may be a mere leftover.
    pub is_required: bool,
}

#[derive(Debug)]
pub(super) struct Reference {
    pub path: PathBuf,
    script: OnceLock<Script>,
}

impl Game {
    /// Finds the files of an install and of some references, and reads none of them yet. A game's
    /// `folder` that is no install may hold its exported scripts.
    pub fn open(folder: Option<&Path>, references: &[PathBuf]) -> (Self, Vec<LoadError>) {
        let install = folder.and_then(Install::near);
        let exported = folder.filter(|_| install.is_none());
        let references = Vec::from_iter(references.iter().cloned().chain(exported.map(Into::into)));
        let mut found = FileSearch::new(&references, &[&["uc"], Package::EXTENSIONS].concat());
        let errors = [std::mem::take(&mut found.errors), empty_folders(&found, exported)].concat();
        let packages = take_packages(&mut found);
        let of_install = install.iter().flat_map(Install::include_folders).cloned();
        // A game's installation folder holds its packages some levels down.
        let mut holders: Vec<PathBuf> =
            found.packages.iter().filter_map(|package| Some(package.parent()?.into())).collect();
        holders.dedup();
        let include_folders = references.into_iter().chain(of_install).chain(holders).collect();
        let reference = |path: &PathBuf| Reference { path: path.clone(), script: OnceLock::new() };
        let (references, loaded) = (found.files.iter().map(reference).collect(), Mutex::default());
        (Self { install, found, include_folders, references, packages, loaded }, errors)
    }

    /// The installed game, if there is one.
    pub fn install(&self) -> Option<&Install> {
        self.install.as_ref()
    }

    /// The scripts among the references.
    pub fn scripts(&self) -> &FileSearch {
        &self.found
    }

    /// The folders in which the game's includes and `Globals.uci` files may lie.
    pub fn include_folders(&self) -> &[PathBuf] {
        &self.include_folders
    }

    /// What `read` gives for a file or folder, which all mods of this game share.
    pub(super) fn cached(
        &self,
        path: &Path,
        read: impl FnOnce() -> Vec<Result<Script, LoadError>>,
    ) -> Vec<Result<Script, LoadError>> {
        let loaded = || self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let known = loaded().get(path).cloned();
        known.map(|scripts| scripts.into_iter().map(Ok).collect()).unwrap_or_else(|| {
            let results = read();
            loaded().insert(path.to_owned(), results.iter().flatten().cloned().collect());
            results
        })
    }

    /// Whether a file lies among the install's scripts that have been read.
    pub fn has_loaded(&self, file: &Path) -> bool {
        let loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let file = LazyCell::new(|| real_path(file));
        loaded.keys().any(|folder| file.starts_with(real_path(folder)))
    }
}

/// Takes the compiled packages out of the files. One that the user names may have any extension.
fn take_packages(found: &mut FileSearch) -> Vec<PackageReference> {
    let is_package = |path: &mut PathBuf| {
        let is_refusal = |report: &Diagnostic| report.code() == Code::BinaryFile;
        Package::has_extension(path)
            || !has_extension(path, "uc")
                && read(path).is_ok_and(|source| {
                    Parser::new().file(source).diagnostics().iter().any(is_refusal)
                })
    };
    let paths = Vec::from_iter(found.files.extract_if(.., is_package));
    let named: HashSet<&PathBuf> = found.named.iter().collect();
    let has_scripts = |folder: &&PathBuf| {
        !paths.is_empty() && found.files.iter().any(|it| it.starts_with(folder))
    };
    let mixed = Vec::from_iter(found.folders.iter().filter(has_scripts));
    let reference = |path: &PathBuf| PackageReference {
        is_named: named.contains(path),
        is_required: named.contains(path) || !mixed.iter().any(|folder| path.starts_with(folder)),
        file: Arc::new(PackageFile::new(path.clone())),
    };
    paths.iter().map(reference).collect()
}

/// Reports each folder that gives nothing. Otherwise a check would pass with its names unchecked.
fn empty_folders(found: &FileSearch, game: Option<&Path>) -> Vec<LoadError> {
    const NO_GAME: &str =
        "it has neither System/Core.u, nor a UE3 game such as UDKGame, nor any script";
    let error = |folder: &PathBuf| match Some(&**folder) == game {
        true => LoadError::new("find a game in", folder, NO_GAME),
        false => LoadError::new("use the reference", folder, "it holds no script and no package")
            .with_severity(Severity::Warning),
    };
    found.folders.iter().filter(|folder| !found.holds_file_below(folder)).map(error).collect()
}

/// Makes a reference of a text: at once, or when a lookup needs it.
pub(super) type Read<'a> = &'a (dyn Fn(Source) -> Script + Sync);

impl Reference {
    pub fn read(&self, read: Read<'_>) -> Result<Script, LoadError> {
        if let Some(script) = self.script.get() {
            return Ok(script.clone());
        }
        let source = super::error::read(&self.path)?;
        Ok(self.script.get_or_init(|| read(source)).clone())
    }
}
