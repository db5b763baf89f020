//! [`Loader`]: reads scripts and what they build on into a project: at first the classes that a build
//! loads, and later those that a script turns out to need.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::error::LoadError;
use super::game::{Game, Read, Reference};
use super::paths::{has_extension, real_path};
use super::search::FileSearch;
use crate::ast::Name;
use crate::install::PackageFile;
use crate::package::{StoredClass, name_of};
use crate::{Checker, Package, Packages, Project, Script, Severity, Source};

/// Reads one project, and keeps track of the packages that it has been given. It is for programs that
/// share a [`Game`] or keep a project up to date. For one reading, see [`Options`](super::Options).
#[derive(Debug, Default)]
pub struct Loader {
    game: Arc<Game>,
    checker: Checker,
    reading: Reading,
    packages: Arc<Packages>,
    /// The files and the folders of scripts that have been read.
    loaded: HashSet<PathBuf>,
    /// The packages that the user's references hold as scripts. The install's copies are not read.
    given_as_scripts: HashSet<Name>,
    /// The folders of the checked packages whose other scripts have been read.
    with_siblings: HashSet<PathBuf>,
    /// How grave it is if one of the user's packages cannot be read.
    severities: HashMap<PathBuf, Severity>,
    /// The unreadable files that have been reported.
    reported: HashSet<PathBuf>,
    errors: Vec<LoadError>,
}

/// When a [`Loader`] reads and parses the references.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Reading {
    /// Both at the start, so that no keystroke in an editor waits for them later.
    AtOnce,
    /// Each is read at the start, and parsed [on demand](Checker::reference_on_demand).
    #[default]
    ParseOnDemand,
    /// A compiled class is read on demand too, and may turn out to be damaged only then. So no answer of
    /// the project holds until [`add_needed`](Loader::add_needed) has said that nothing changes.
    ReadOnDemand,
}

impl Loader {
    /// A loader for a mod of this game.
    pub fn new(game: Arc<Game>, checker: Checker) -> Self {
        Self { game, checker, ..Self::default() }
    }

    /// Sets when the references are read.
    pub fn reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// Reads some scripts' files, some texts and the game's classes, in parallel. `earlier` is as in
    /// [`Checker::project_after`]. `on_file` is called after each file, with the number of all files.
    pub fn project(
        &mut self,
        scripts: &[PathBuf],
        texts: &[Source],
        earlier: Option<Project>,
        on_file: impl Fn(usize) + Sync,
    ) -> Project {
        let of_files = texts.iter().filter(|source| source.compiled_package().is_none());
        let paths =
            || scripts.iter().map(PathBuf::as_path).chain(of_files.clone().map(Source::path));
        self.find_packages(&package_folders(paths()));
        let (read, mut all) = (self.reader(), self.read_first_references());
        let references = self.references_beside(paths());
        let count = scripts.len() + references.len();
        let checked =
            scripts.par_iter().map(|path| Ok(self.checker.script(super::error::read(path)?)));
        // The references come first, so that the next mod can keep their part of the project.
        let others = references.par_iter().map(|reference| reference.read(&read)).chain(checked);
        let others: Vec<_> = others.with_max_len(8).inspect(|_| on_file(count)).collect();
        all.extend(self.without_errors(others));
        all.par_extend(texts.par_iter().map(|source| self.checker.script(source)));
        all.extend(self.siblings(paths(), all.iter().map(Script::source)));
        let mut project = match earlier {
            Some(earlier) => self.checker.project_after(earlier, all),
            None => self.checker.project(all),
        };
        if self.reading == Reading::ReadOnDemand {
            read_ancestors(&project);
        }
        let needed = project.needed_references();
        self.add_needed(&mut project, needed);
        project
    }

    /// Adds the classes that [reports need](crate::Report::needed_references) to the project. Says whether
    /// that, or a package that has turned out to be unreadable, may change a report.
    pub fn add_needed(&mut self, project: &mut Project, needed: Vec<PathBuf>) -> bool {
        let before = self.errors.len();
        let scripts = self.read_with_dependencies(needed);
        self.note_unreadable();
        let has_changed = !scripts.is_empty() || self.errors.len() > before;
        if has_changed {
            project.extend(scripts);
            // One damaged script makes its package as absent as if all had been read at the start.
            project.remove_classes_of(|file| self.reported.contains(file));
        }
        has_changed
    }

    /// The checker of the project, which looks objects up in its [`packages`](Self::packages).
    pub fn checker(&self) -> &Checker {
        &self.checker
    }

    /// The compiled packages that the project can use.
    pub fn packages(&self) -> &Packages {
        &self.packages
    }

    /// What could not be read since the last call.
    pub fn take_errors(&mut self) -> Vec<LoadError> {
        std::mem::take(&mut self.errors)
    }

    /// `own` has the folders of the packages that are checked.
    fn find_packages(&mut self, own: &[PathBuf]) {
        let game = &self.game;
        let mut packages =
            game.install().map_or_else(Packages::new, |install| install.packages(own));
        game.packages.iter().rev().for_each(|it| packages.add_file(Arc::clone(&it.file)));
        let scripts = game.references.iter().map(|it| &*it.path).filter(|_| !packages.is_empty());
        self.given_as_scripts =
            package_folders(scripts).iter().map(|folder| folder_name(folder)).collect();
        self.packages = Arc::new(packages);
        self.checker = self.checker.clone().packages(Arc::clone(&self.packages));
    }

    fn reader(&self) -> impl Fn(Source) -> Script + Sync + use<> {
        let (checker, is_at_once) = (self.checker.clone(), self.reading == Reading::AtOnce);
        move |source| match is_at_once {
            true => checker.reference(source),
            false => checker.reference_on_demand(source),
        }
    }

    fn without_errors(&mut self, results: Vec<Result<Script, LoadError>>) -> Vec<Script> {
        results
            .into_iter()
            .filter_map(|it| it.map_err(|error| self.errors.push(error)).ok())
            .collect()
    }

    /// The references, without those that are among the scripts to check.
    fn references_beside<'a>(&self, scripts: impl Iterator<Item = &'a Path>) -> Vec<&Reference> {
        let checked: HashSet<PathBuf> =
            scripts.filter(|_| !self.game.references.is_empty()).map(real_path).collect();
        // A real path takes a system call for each folder, so the names are compared first.
        let name = |path: &Path| path.file_name().map(OsStr::to_ascii_lowercase);
        let names: HashSet<_> = checked.iter().map(|path| name(path)).collect();
        let is_checked =
            |path: &Path| names.contains(&name(path)) && checked.contains(&real_path(path));
        let references = self.game.references.iter();
        references.filter(|reference| !is_checked(&reference.path)).collect()
    }

    /// The classes of the user's packages, and of those that a build loads before the mod.
    fn read_first_references(&mut self) -> Vec<Script> {
        let game = Arc::clone(&self.game);
        let mut seen = self.given_as_scripts.clone();
        let mut is_first_of_its_name =
            |path| has_extension(path, "u") && seen.insert(name_of(path));
        let files =
            game.packages.iter().filter(|it| it.is_named || is_first_of_its_name(&it.file.path));
        let mut wanted = Vec::from_iter(files.map(|it| it.file.path.clone()));
        wanted.extend(
            self.packages.references().into_iter().filter(|it| self.is_not_given_as_scripts(it)),
        );
        let scripts = self.read_with_dependencies(wanted);
        for given in game.packages.iter().filter(|it| self.loaded.contains(&it.file.path)) {
            let severity = if given.is_required { Severity::Error } else { Severity::Warning };
            self.severities.insert(given.file.path.clone(), severity);
        }
        scripts
    }

    /// The classes of these files and folders and of all that they build on, unless they are read already.
    fn read_with_dependencies(&mut self, mut wanted: Vec<PathBuf>) -> Vec<Script> {
        let (game, read) = (Arc::clone(&self.game), &self.reader());
        let mut scripts = Vec::new();
        while !wanted.is_empty() {
            wanted.retain(|path| self.loaded.insert(path.clone()));
            let read_one = |path: &PathBuf| match path.is_dir() {
                true => (game.cached(path, || read_folder(path, read)), Vec::new()),
                false => (
                    game.cached(path, || self.read_file(path, read)),
                    self.packages.dependencies(path),
                ),
            };
            let results: Vec<_> = wanted.par_iter().with_max_len(1).map(read_one).collect();
            wanted.clear();
            for (read, dependencies) in results {
                scripts.extend(self.without_errors(read));
                wanted
                    .extend(dependencies.into_iter().filter(|it| self.is_not_given_as_scripts(it)));
            }
        }
        scripts
    }

    /// The scripts of the `checked` ones' packages that are not `given`, as references. A package's own `.u` is stale, so
    /// nothing else would give its classes.
    pub fn siblings<'a>(
        &mut self,
        checked: impl Iterator<Item = &'a Path>,
        given: impl Iterator<Item = &'a Source>,
    ) -> Vec<Script> {
        if self.packages.is_empty() {
            return Vec::new();
        }
        let new = one_of_each_folder(checked).filter(|it| {
            it.package_folder().is_some_and(|folder| self.with_siblings.insert(folder))
        });
        let mut paths = Vec::from_iter(new.flat_map(|script| script.package_scripts()));
        if !paths.is_empty() {
            let key = |source: &Source| (source.package().map(Name::from), name_of(source.path()));
            let known: HashSet<_> =
                given.filter(|it| it.compiled_package().is_none()).map(key).collect();
            paths.retain(|path| !known.contains(&key(&Source::new(path, ""))));
        }
        paths
            .par_iter()
            .filter_map(|path| super::error::read(path).ok())
            .map(self.reader())
            .collect()
    }

    /// Reports each file of classes that has turned out to be unreadable.
    fn note_unreadable(&mut self) {
        for (path, error) in self.packages.unreadable() {
            let error = match self.severities.get(path) {
                Some(&severity) => {
                    LoadError::new("use the reference", path, error).with_severity(severity)
                }
                None if has_extension(path, "u") || self.loaded.contains(path) => {
                    LoadError::new("read", path, format!("{error}; its classes are unknown"))
                        .with_severity(Severity::Note)
                }
                None => continue,
            };
            self.errors.extend(self.reported.insert(path.into()).then_some(error));
        }
    }

    fn is_not_given_as_scripts(&self, reference: &Path) -> bool {
        let of_scripts = reference.is_dir().then(|| Source::new(reference.join("Any.uc"), ""));
        let package = of_scripts.and_then(|script| script.package());
        !self.given_as_scripts.contains(&package.map_or_else(|| name_of(reference), Name::from))
    }

    /// A file that cannot be read is reported by the caller, who knows whether the user named it.
    fn read_file(&self, path: &Path, read: Read<'_>) -> Vec<Result<Script, LoadError>> {
        let file = self.packages.file_at(path);
        if let Some(classes) = self.listed(&file) {
            let classes = classes.par_iter().with_max_len(64);
            return classes.map(|class| Ok(self.checker.listed_reference(class))).collect();
        }
        let scripts = self.packages.scripts(path).unwrap_or_default();
        scripts.into_par_iter().with_max_len(16).map(|source| Ok(read(source))).collect()
    }

    /// A package's classes, if their scripts can wait. A file that the user names is read in full, so
    /// that any damage is reported, unless expanding it would take longer than the check.
    fn listed<'a>(&self, file: &'a PackageFile) -> Option<&'a [StoredClass]> {
        let is_named =
            || self.game.packages.iter().any(|it| it.is_named && it.file.path == file.path);
        let may_wait = || !is_named() || file.package().is_ok_and(Package::is_compressed);
        (self.reading == Reading::ReadOnDemand && may_wait()).then(|| file.listed())?
    }
}

/// Reads in parallel the listed classes that the checked ones extend. Otherwise one thread would read them in turn.
fn read_ancestors(project: &Project) {
    let (mut seen, mut ancestors) = (HashSet::new(), Vec::new());
    for class in project.model().classes().filter(|class| !class.is_reference()) {
        ancestors.extend(class.ancestors().take_while(|&it| seen.insert(it)));
    }
    ancestors.par_iter().with_max_len(1).for_each(|class| _ = class.header());
}

fn read_folder(folder: &Path, read: Read<'_>) -> Vec<Result<Script, LoadError>> {
    let found = FileSearch::new(&[folder.to_owned()], &["uc"]);
    found.files.par_iter().with_max_len(8).map(|path| super::error::read(path).map(read)).collect()
}

/// The folders of the packages of some scripts, each once.
pub fn package_folders<'a>(scripts: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    let folders = one_of_each_folder(scripts).filter_map(|script| script.package_folder());
    folders.filter(|it| seen.insert(it.clone())).collect()
}

/// An empty script for the first path of each run that shares a folder, to ask for its package.
fn one_of_each_folder<'a>(paths: impl Iterator<Item = &'a Path>) -> impl Iterator<Item = Source> {
    let mut last = None;
    let firsts = paths.filter(move |path| last.replace(path.parent()) != Some(path.parent()));
    firsts.map(|path| Source::new(path, ""))
}

fn folder_name(folder: &Path) -> Name {
    Name::new(&folder.file_name().unwrap_or_default().to_string_lossy())
}
