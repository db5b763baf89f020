//! Sorts files by the settings that govern them, and checks each group as one project.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use unrealscript::{Checker, IncludeFolders, Parser, Project, Script};

use super::files::{self, Found};
use super::progress::Progress;
use super::settings::{self, Settings};
use crate::args::{DialectChoice, Rules, Shared};
use crate::output::Failure;

/// The settings of one group of files, with the flags laid over them.
pub struct Setup {
    pub parser: Parser,
    pub checker: Checker,
    pub settings: Settings,
    references: Vec<PathBuf>,
    ini: Vec<PathBuf>,
}

pub struct Group {
    pub setup: Setup,
    pub project: Project,
}

/// All that some paths stand for.
pub struct Workspace {
    pub groups: Vec<Group>,
    /// The paths that could not be read. The others are checked all the same.
    pub failures: Vec<Failure>,
    /// Whether there was a script, even an excluded one.
    pub has_scripts: bool,
}

impl Workspace {
    pub fn load(paths: &[PathBuf], shared: &Shared, rules: &Rules) -> Result<Self, Failure> {
        let mut found = Found::search(paths, "uc");
        let (mut failures, has_scripts) =
            (std::mem::take(&mut found.failures), !found.files.is_empty());
        let mut groups = Vec::new();
        for (path, scripts) in by_settings(std::mem::take(&mut found.files), shared) {
            let setup = Setup::new(path, shared, rules, &found.folders)?;
            let project = setup.project(scripts, paths, &mut failures);
            groups.push(Group { setup, project });
        }
        Ok(Self { groups, failures, has_scripts })
    }
}

/// The settings file that governs a script.
pub fn settings_of(script: &Path, shared: &Shared) -> Option<PathBuf> {
    let found = || settings::find(script.parent().unwrap_or(Path::new("")));
    shared.settings.clone().or_else(|| (!shared.no_settings).then(found).flatten())
}

fn by_settings(scripts: Vec<PathBuf>, shared: &Shared) -> Vec<(Option<PathBuf>, Vec<PathBuf>)> {
    let mut groups: Vec<(Option<PathBuf>, Vec<PathBuf>)> = Vec::new();
    let mut group_of_folder: HashMap<std::ffi::OsString, usize> = HashMap::new();
    for script in scripts {
        let folder = script.parent().unwrap_or(Path::new("")).as_os_str();
        let group = group_of_folder.get(folder).copied().unwrap_or_else(|| {
            let path = settings_of(&script, shared);
            let group = groups.iter().position(|group| group.0 == path).unwrap_or_else(|| {
                groups.push((path, Vec::new()));
                groups.len() - 1
            });
            group_of_folder.insert(folder.to_owned(), group);
            group
        });
        groups[group].1.push(script);
    }
    groups
}

impl Setup {
    /// `folders` are those that the user named; includes may lie below them.
    pub fn new(
        path: Option<PathBuf>,
        shared: &Shared,
        rules: &Rules,
        folders: &[PathBuf],
    ) -> Result<Self, Failure> {
        let settings = path.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
        let include_dirs: Vec<PathBuf> =
            shared.include_dir.iter().map(|folder| files::native(folder)).collect();
        if let Some(missing) = include_dirs.iter().find(|folder| !folder.is_dir()) {
            return Err(Failure::cannot("search", missing, "it is not a folder"));
        }
        let references: Vec<PathBuf> = shared
            .reference
            .iter()
            .map(|path| files::native(path))
            .chain(settings.references.clone())
            .collect();
        let searched =
            include_dirs.iter().chain(&settings.include_dirs).chain(folders).chain(&references);

        let mut levels = settings.levels.clone();
        levels = if rules.strict { levels.strict(true) } else { levels };
        levels = if rules.deny_warnings { levels.deny_warnings(true) } else { levels };
        levels = rules.allow.iter().fold(levels, |levels, &code| levels.allow(code));
        levels = rules.warn.iter().fold(levels, |levels, &code| levels.warn(code));
        levels = rules.deny.iter().fold(levels, |levels, &code| levels.deny(code));

        let parser = Parser::new()
            .dialect(shared.dialect.or(settings.dialect).and_then(DialectChoice::dialect))
            .declarations_only(shared.declarations_only)
            .includes(searched.fold(IncludeFolders::new(), IncludeFolders::folder))
            .levels(levels);
        let parser = settings
            .defines
            .iter()
            .chain(&shared.define)
            .fold(parser, |parser, (name, text)| parser.define(name, text));
        let ini = if rules.ini.is_empty() { settings.ini.clone() } else { rules.ini.clone() };
        Ok(Self { checker: Checker::new(parser.clone()), parser, settings, references, ini })
    }

    /// Reads the scripts, the references and the config files. A script below a reference folder is
    /// reported on only if one of the `named` paths points into that folder.
    pub fn project(
        &self,
        mut scripts: Vec<PathBuf>,
        named: &[PathBuf],
        failures: &mut Vec<Failure>,
    ) -> Project {
        scripts.retain(|script| !self.settings.excludes(script));
        let mut references = Found::search(&self.references, "uc");
        if !references.files.is_empty() {
            let inside: Vec<PathBuf> =
                self.references.iter().map(|folder| files::real_path(folder)).collect();
            let named: Vec<PathBuf> = named.iter().map(|path| files::real_path(path)).collect();
            let is_named = |script: &Path| {
                let script = files::real_path(script);
                named.iter().any(|path| {
                    script.starts_with(path) && inside.iter().any(|folder| path.starts_with(folder))
                })
            };
            scripts.retain(|script| !references.holds(script) || is_named(script));
            let checked: std::collections::HashSet<PathBuf> =
                scripts.iter().map(|script| files::real_path(script)).collect();
            references.files.retain(|reference| !checked.contains(&files::real_path(reference)));
        }

        let progress = Progress::new(scripts.len() + references.files.len());
        let work: Vec<(&PathBuf, bool)> = (scripts.iter().map(|path| (path, false)))
            .chain(references.files.iter().map(|path| (path, true)))
            .collect();
        let read = |(path, is_reference): (&PathBuf, bool)| -> Result<Script, Failure> {
            progress.step();
            let source = files::read(path)?;
            Ok(if is_reference {
                self.checker.reference(source)
            } else {
                self.checker.script(source)
            })
        };
        let read: Vec<Result<Script, Failure>> =
            work.into_par_iter().with_max_len(8).map(read).collect();
        let mut project = self.checker.project(
            read.into_iter()
                .filter_map(|script| script.map_err(|failure| failures.push(failure)).ok()),
        );

        let configs = Found::search(&self.ini, "ini");
        failures.extend(references.failures.into_iter().chain(configs.failures));
        for path in &configs.files {
            match files::read(path) {
                Ok(config) => project.add_config(config),
                Err(failure) => failures.push(failure),
            }
        }
        project
    }
}
