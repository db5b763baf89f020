//! The parser and the project that one `uscript.toml` and the flags call for.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use unrealscript::{Checker, IncludeFolders, Parser, Project, Script, Source};

use super::files::{self, Found};
use super::progress::Progress;
use super::settings::Settings;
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
        let checker = Checker::new(parser.clone())
            .types(!shared.no_types && !settings.skips_types)
            .complete(shared.complete || settings.is_complete);
        Ok(Self { checker, parser, settings, references, ini })
    }

    /// Reads the scripts, the references and the config files. A script below a reference folder is
    /// reported on only if one of the `named` paths points into that folder.
    pub fn project(
        &self,
        mut scripts: Vec<PathBuf>,
        already_read: Vec<Source>,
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
            let checked =
                scripts.iter().map(PathBuf::as_path).chain(already_read.iter().map(Source::path));
            let checked: std::collections::HashSet<PathBuf> =
                checked.map(files::real_path).collect();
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
        let read = read
            .into_iter()
            .filter_map(|script| script.map_err(|failure| failures.push(failure)).ok());
        let given = already_read.into_iter().map(|source| self.checker.script(source));
        let mut project = self.checker.project(given.chain(read));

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
