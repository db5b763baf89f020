//! Makes a project of files that are in memory, for programs that have no disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::error::LoadError;
use super::paths::has_extension;
use crate::{Checker, Includes, Package, Project, Source};

/// The files that a script may include, by their names in lower case.
pub(super) struct Texts {
    by_name: HashMap<String, Vec<Source>>,
    /// The files of global macros with their folders, in the order of [`IncludeFolders`](crate::IncludeFolders).
    globals: Vec<(Vec<String>, Source)>,
}

/// See [`Options::of_files`](super::Options::of_files). Each file says whether it is a reference.
pub(super) fn project(
    files: impl Iterator<Item = (PathBuf, Vec<u8>, bool)>,
    checker: impl FnOnce(Texts) -> Checker,
) -> (Project, Vec<LoadError>) {
    let (mut scripts, mut configs, mut others, mut errors) = (vec![], vec![], vec![], vec![]);
    for (path, bytes, is_reference) in files {
        let path = PathBuf::from(path.to_string_lossy().replace('\\', "/"));
        let is = |extension: &&str| has_extension(&path, extension);
        if is(&"uc") {
            let script = Source::from_bytes(path, bytes);
            others.push(script.clone());
            scripts.push((script, is_reference));
        } else if is(&"ini") || Source::LANGUAGES.iter().any(is) {
            configs.push(Source::from_bytes(path, bytes));
        } else if Package::has_extension(&path) {
            match Package::from_bytes(&path, bytes).and_then(|package| package.scripts()) {
                Ok(classes) => {
                    scripts.extend(classes.into_iter().map(|class| (class, is_reference)))
                }
                Err(error) => errors.push(LoadError::new("read", &path, error)),
            }
        } else {
            others.push(Source::from_bytes(path, bytes));
        }
    }
    if let Some(first) =
        others.first().filter(|_| scripts.is_empty() && configs.is_empty() && errors.is_empty())
    {
        errors.push(LoadError::new(
            "use",
            first.path(),
            "no file is named like a script, as `Lamp.uc` is",
        ));
    }
    let checker = checker(Texts::new(others));
    let read = |(source, is_reference): (Source, bool)| match is_reference {
        true => checker.reference_on_demand(source),
        false => checker.script(source),
    };
    let mut project = checker.project(scripts.into_par_iter().map(read).collect::<Vec<_>>());
    configs.into_iter().for_each(|config| project.add_config(config));
    (project, errors)
}

impl Texts {
    fn new(files: Vec<Source>) -> Self {
        let with_folder = |file: &Source| {
            let mut folder = parts(file.path());
            let rank = match (folder.pop()?.as_str(), folder.last().map(String::as_str)) {
                ("globals.uci", Some("core")) => 0,
                ("extra_globals.uci", _) => 1,
                ("globals.uci", _) => 2,
                _ => return None,
            };
            Some((rank, (folder, file.clone())))
        };
        let mut globals = Vec::from_iter(files.iter().filter_map(with_folder));
        globals.sort_by_key(|(rank, _)| *rank);
        let globals = globals.into_iter().map(|(_, file)| file).collect();
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for file in files {
            by_name.entry(parts(file.path()).pop().unwrap_or_default()).or_default().push(file);
        }
        Self { by_name, globals }
    }
}

impl Includes for Texts {
    /// Of the files whose paths end as the written one does, the one that shares most folders with the script.
    fn find(&self, script: &Source, path: &str) -> Option<Source> {
        let (written, here) = (parts(Path::new(path)), parts(script.path()));
        let nearness = |file: &Source| {
            let found = parts(file.path());
            let shared = found.iter().zip(&here).take_while(|(a, b)| a == b).count();
            found.ends_with(&written).then_some(shared)
        };
        let files = self.by_name.get(written.last()?)?.iter().rev();
        files
            .filter_map(|file| Some((nearness(file)?, file)))
            .max_by_key(|it| it.0)
            .map(|it| it.1.clone())
    }

    /// The script's own file follows those of all packages, so its macros win.
    fn globals(&self, script: &Source) -> Vec<Source> {
        let here = parts(script.path());
        let around = self.globals.iter().filter(|(folder, _)| here.starts_with(folder));
        let is_own = |(folder, _): &&(Vec<String>, Source)| folder.len() + 2 >= here.len();
        let own = around.filter(is_own).max_by_key(|(folder, _)| folder.len());
        self.globals.iter().chain(own).map(|(_, file)| file.clone()).collect()
    }
}

/// A path's names in lower case, with either slash, and without `.` and `..`.
fn parts(path: &Path) -> Vec<String> {
    let path = path.to_string_lossy().to_lowercase();
    path.split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "." | ".."))
        .map(Into::into)
        .collect()
}
