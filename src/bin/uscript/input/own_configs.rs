//! Finds the config and localisation files of a mod, where no setting names them.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use unrealscript::{Install, Project, Source};

use super::files::{self, FileSearch, has_extension, is_named};
use crate::paths::{from_here, real_path};

/// The files in or beside the mod's packages that have a section for one of its classes or lie in
/// a `Config` folder, and those among the game's that are mostly about its classes.
pub fn find(install: &Install, packages: &[PathBuf], project: &Project) -> Vec<Source> {
    let of_game = install.config_folder().map(real_path);
    let mut folders = beside(packages, ["Config", "System"]);
    folders.extend(packages.iter().filter(|package| *package != install.folder()).cloned());
    let mut candidates = FileSearch::new(&folders, &["ini"]).files;
    candidates.extend(
        of_game.iter().flat_map(|folder| children(folder)).filter(|it| has_extension(it, "ini")),
    );
    // The game's `System` is also beside a mod that lies in the game.
    let mut seen = HashSet::new();
    candidates.retain(|path| seen.insert(real_path(path)));
    let own: HashSet<_> = project.sources().filter_map(|source| project.class_of(source)).collect();
    let is_own = |source: &Source| {
        let real = real_path(source.path());
        let headers = source
            .text()
            .split(['\n', '\r'])
            .filter_map(|line| line.trim().strip_prefix('[')?.split(']').next());
        let headers = Vec::from_iter(headers);
        let is_of_mod = |header: &&&str| {
            let (package, class) = header.rsplit_once(['.', ' ']).unwrap_or(("", header));
            packages.iter().any(|folder| is_named(folder, package))
                || header.contains(' ')
                    && project.model().class(class).is_some_and(|it| own.contains(&it))
        };
        let count = headers.iter().filter(is_of_mod).count();
        // UE3 writes the files that have this section from the default ones.
        let is_generated = headers.iter().any(|header| header.eq_ignore_ascii_case("IniVersion"));
        let belongs = match of_game.as_ref().is_some_and(|folder| real.starts_with(folder)) {
            true => 2 * count > headers.len(),
            false => count > 0 || real.ancestors().skip(1).take(2).any(|it| is_named(it, "Config")),
        };
        belongs && !is_generated
    };
    candidates.iter().filter_map(|path| files::read(&from_here(path)).ok()).filter(is_own).collect()
}

/// The files that are named after a checked package: among those that were `found` below the paths,
/// and in an install also the game's and those beside the packages.
pub fn localizations(
    found: &[PathBuf],
    install: Option<&Install>,
    packages: &[PathBuf],
    project: &Project,
) -> Vec<Source> {
    let mut folders = Vec::new();
    if let Some(install) = install {
        let of_ue3 = install
            .config_folder()
            .and_then(|config| config.parent())
            .into_iter()
            .flat_map(children);
        folders.extend(of_ue3.filter(|it| is_named(it, "Localization") || is_named(it, "System")));
        folders.extend(beside(packages, ["Localization", "System"]));
    }
    let others = FileSearch::new(&folders, Source::LANGUAGES).files;
    let is_own = |path: &&PathBuf| {
        path.file_stem()
            .and_then(|stem| stem.to_str())
            .is_some_and(|stem| packages.iter().any(|folder| is_named(folder, stem)))
    };
    let mut own = Vec::from_iter(
        found
            .iter()
            .filter(is_own)
            .cloned()
            .chain(others.iter().filter(is_own).map(|it| from_here(it))),
    );
    if !own.is_empty() {
        let configs = project.sources().filter(|source| project.class_of(source).is_none());
        let mut seen =
            HashSet::<PathBuf>::from_iter(configs.map(|source| real_path(source.path())));
        own.retain(|path| seen.insert(real_path(path)));
    }
    own.iter().filter_map(|path| files::read(path).ok()).collect()
}

/// The folders of some names that lie beside the packages, or beside their `Src`.
fn beside(packages: &[PathBuf], names: [&str; 2]) -> Vec<PathBuf> {
    let holders = packages.iter().filter_map(|package| package.parent());
    let all = holders.flat_map(|holder| {
        children(holder.parent().filter(|_| is_named(holder, "Src")).unwrap_or(holder))
    });
    all.filter(|folder| names.iter().any(|name| is_named(folder, name))).collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths
}
