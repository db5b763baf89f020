//! Reads config and localisation files into a project.

use std::collections::HashSet;
use std::path::PathBuf;

use super::error::{LoadError, read};
use super::paths::real_path;
use super::search::FileSearch;
use crate::Project;

/// A file among the paths [applies to every class](Project::add_config). A file that is found in a
/// folder, by one of the extensions, applies only to the classes [that name it](Project::add_config_by_name).
pub fn add_configs(
    project: &mut Project,
    paths: &[PathBuf],
    extensions: &[&str],
) -> Vec<LoadError> {
    let FileSearch { files, mut errors, .. } = FileSearch::new(paths, extensions);
    let named: HashSet<PathBuf> = paths.iter().map(|path| real_path(path)).collect();
    for path in &files {
        match read(path) {
            Ok(config) if named.contains(&real_path(path)) => project.add_config(config),
            Ok(config) => project.add_config_by_name(config),
            Err(error) => errors.push(error),
        }
    }
    errors
}
