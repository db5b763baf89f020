//! Merges `uscript.toml` with the flags, and builds a group's parser, checker and project.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use unrealscript::{Checker, Levels, Parser, Project, Script, Source};

use super::files::{self, FileSearch};
use super::game::{Game, GameCache, GameInputs, Reference};
use super::home::Home;
use super::packages::{Loader, package_folders};
use super::progress::Progress;
use super::settings::Settings;
use crate::args::{BaselineChoice, DialectChoice, Rules, Shared};
use crate::failure::Failure;
use crate::paths::real_path;

/// The settings of one group of files, with the flags laid over them.
pub struct Options {
    settings: Settings,
    inputs: GameInputs,
}

/// The parser, the checker and the game of one group.
pub struct Setup {
    pub parser: Parser,
    pub checker: Checker,
    pub settings: Settings,
    pub game: Arc<Game>,
    pub loader: Loader,
    /// Whether the references are read into the project.
    pub uses_references: bool,
    /// Whether references are parsed at the start, so that no keystroke waits for them later.
    is_for_editor: bool,
}

impl Options {
    /// Reads a settings file for a command, which stops at a bad setting or flag.
    pub fn read(home: &Home, shared: &Shared, rules: &Rules) -> Result<Self, Failure> {
        let settings = home.settings.as_deref().map(Settings::read).transpose()?;
        let options = Self::new(settings.unwrap_or_default(), home, shared, rules);
        options.missing_path(shared).map_or(Ok(options), Err)
    }

    pub fn new(mut settings: Settings, home: &Home, shared: &Shared, rules: &Rules) -> Self {
        let game = [&shared.game, &settings.game, &home.game].into_iter().flatten().next();
        let inputs = GameInputs {
            dialect: shared.dialect.or(settings.dialect).and_then(DialectChoice::dialect),
            declarations_only: shared.declarations_only,
            defines: [&settings.defines[..], &shared.define].concat(),
            include_dirs: [&shared.include_dir[..], &settings.include_dirs].concat(),
            globals: [&settings.globals[..], &shared.globals].concat(),
            game: game.filter(|_| !shared.no_game).cloned(),
            references: [&shared.reference[..], &settings.references].concat(),
        };
        settings.levels = levels(settings.levels, rules);
        settings.skips_types |= shared.no_types;
        settings.is_complete = shared.complete.then_some(true).or(settings.is_complete);
        settings.absent_packages.extend_from_slice(&shared.absent_package);
        if !rules.ini.is_empty() {
            settings.ini.clone_from(&rules.ini);
        }
        settings.reads_localization = rules.reads_localization;
        let BaselineChoice { baseline, no_baseline } = rules.baseline.clone();
        settings.baseline = baseline.or(settings.baseline).filter(|_| !no_baseline);
        Self { settings, inputs }
    }

    /// The first `--include-dir` that is no folder, or else the first file of globals that is no file.
    pub fn missing_path(&self, shared: &Shared) -> Option<Failure> {
        if let Some(folder) = shared.include_dir.iter().find(|folder| !folder.is_dir()) {
            return Some(Failure::cannot("search", folder, "it is not a folder"));
        }
        let file = self.inputs.globals.iter().find(|file| !file.is_file())?;
        Some(Failure::cannot("read", file, "it is not a file"))
    }

    /// Includes may lie below `folders`, which the user named.
    pub fn set_up(
        self,
        games: &GameCache,
        folders: &[PathBuf],
        failures: &mut Vec<Failure>,
    ) -> Setup {
        let (game, settings) = (games.get(&self.inputs, folders, failures), self.settings);
        let parser = game.parser.clone().levels(settings.levels.clone());
        let checker = Checker::new(parser.clone()).types(!settings.skips_types);
        let checker = settings.is_complete.into_iter().fold(checker, Checker::complete);
        let absent = settings.absent_packages.iter();
        let checker = absent.fold(checker, |checker, name| checker.absent_package(name));
        let is_for_editor = games.editor_includes.is_some();
        Setup {
            parser,
            checker,
            settings,
            game,
            loader: Loader::default(),
            uses_references: true,
            is_for_editor,
        }
    }
}

fn levels(mut levels: Levels, rules: &Rules) -> Levels {
    levels = if rules.strict { levels.strict(true) } else { levels };
    levels = if rules.deny_warnings { levels.deny_warnings(true) } else { levels };
    levels = rules.allow.iter().fold(levels, |levels, &code| levels.allow(code));
    levels = rules.warn.iter().fold(levels, |levels, &code| levels.warn(code));
    rules.deny.iter().fold(levels, |levels, &code| levels.deny(code))
}

impl Setup {
    /// Reads the scripts, the references and the config files.
    pub fn project(
        &mut self,
        scripts: &[PathBuf],
        already_read: Vec<Source>,
        earlier: Option<Project>,
        failures: &mut Vec<Failure>,
    ) -> Project {
        let of_files = already_read.iter().filter(|source| source.compiled_package().is_none());
        let paths =
            || scripts.iter().map(PathBuf::as_path).chain(of_files.clone().map(Source::path));
        let (read, mut all) = (self.reader(), Vec::new());
        self.loader = Loader::default();
        if self.uses_references {
            self.loader = Loader::new(&self.game, &package_folders(paths()));
            all = self.loader.first(&self.game, &read, failures);
        }
        self.checker = self.checker.clone().packages(Arc::clone(&self.loader.packages));
        let references = self.references_beside(paths());
        let progress = Progress::new("reading", scripts.len() + references.len());
        let checked = scripts.par_iter().map(|path| Ok(self.checker.script(files::read(path)?)));
        // The references come first, so that the next mod can keep their part of the project.
        let others = references.par_iter().map(|reference| reference.read(&read)).chain(checked);
        let others: Vec<Result<Script, Failure>> =
            others.with_max_len(8).inspect(|_| progress.step()).collect();
        all.extend(
            others
                .into_iter()
                .filter_map(|script| script.map_err(|failure| failures.push(failure)).ok()),
        );
        all.extend(already_read.iter().map(|source| self.checker.script(source)));
        all.extend(self.loader.siblings(paths(), all.iter().map(Script::source), &read));
        let mut project = match earlier {
            Some(earlier) => self.checker.project_after(earlier, all),
            None => self.checker.project(all),
        };
        self.add_configs(&mut project, failures);
        let needed = project.needed_references();
        self.add_needed(&mut project, needed, failures);
        project
    }

    /// Adds the classes of these files and folders to a project. Says whether that, or a package that
    /// has turned out to be unreadable, may change a report.
    pub fn add_needed(
        &mut self,
        project: &mut Project,
        needed: Vec<PathBuf>,
        failures: &mut Vec<Failure>,
    ) -> bool {
        let (read, before) = (self.reader(), failures.len());
        let scripts = self.loader.load(needed, &self.game, &read, failures);
        failures.extend(self.loader.take_notes());
        let has_changed = !scripts.is_empty() || failures.len() > before;
        if has_changed {
            project.extend(scripts);
        }
        has_changed
    }

    pub fn reader(&self) -> impl Fn(Source) -> Script + Sync + use<> {
        let (checker, is_at_once) = (self.checker.clone(), self.is_for_editor);
        move |source| match is_at_once {
            true => checker.reference(source),
            false => checker.reference_on_demand(source),
        }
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
        let references = self.game.references.iter().filter(|_| self.uses_references);
        references.filter(|reference| !is_checked(&reference.path)).collect()
    }

    /// A config file that is named applies to every class. A file found in a folder applies only to
    /// the classes whose `config(…)` names it.
    fn add_configs(&self, project: &mut Project, failures: &mut Vec<Failure>) {
        let extensions: &[&str] =
            if self.settings.reads_localization { &["ini", "int"] } else { &["ini"] };
        let found = FileSearch::search(&self.settings.ini, extensions);
        let named: HashSet<PathBuf> =
            self.settings.ini.iter().map(|path| real_path(path)).collect();
        failures.extend(found.failures);
        for path in &found.files {
            match files::read(path) {
                Ok(config) if named.contains(&real_path(path)) => project.add_config(config),
                Ok(config) => project.add_config_by_name(config),
                Err(failure) => failures.push(failure),
            }
        }
    }
}
