//! Tells the mod's files from the game's, and finds the files that no project holds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use unrealscript::Source;

use super::LiveWorkspace;
use super::group::{LiveGroup, Role};
use crate::input::files::{self, FileSearch, has_extension};
use crate::paths::{aliases, real_path};

/// Beside localisation files, these may name a declaration: code, config files, and UE2's cache and player lists.
const NAMING_EXTENSIONS: &[&str] = &["uc", "uci", "ini", "ucl", "upl"];

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Mod,
    Game,
    /// The file lies beside the engine's packages in the editor's folders, and no setting says
    /// whose it is.
    Unknown,
}

impl LiveWorkspace {
    /// `None` for a file that is in no project.
    pub fn owner_of(&self, key: &Path) -> Option<Owner> {
        let group = self.groups_with(key).next()?;
        let member = group.get(key)?;
        let is_reference = |group: &LiveGroup| group.role_of(key) == Some(Role::Reference);
        // A folder that has settings is a mod, even if another mod builds on it.
        if is_reference(group)
            || group.home.settings.is_none() && self.groups_with(key).any(is_reference)
        {
            return Some(Owner::Game);
        }
        let user_package = |name: &str| {
            let source = group.project.model().class(name)?.source();
            let is_users = group.role_of(&real_path(source.path()))? == Role::Script;
            let package = source.package().filter(|_| is_users)?;
            source.path().ancestors().find(|folder| folder.ends_with(&package))
        };
        let (path, Some(core)) = (member.source.path(), user_package("Object")) else {
            return Some(Owner::Mod);
        };
        let mut engine = user_package("Actor").into_iter().chain([core]);
        Some(match core.parent() {
            // Scripts that lie loose in an editor's folder are no game's packages.
            _ if self.folders.iter().any(|folder| folder == core) => Owner::Mod,
            _ if engine.any(|package| path.starts_with(package)) => Owner::Game,
            Some(packages) if path.starts_with(packages) => Owner::Unknown,
            _ => Owner::Mod,
        })
    }

    /// Whether an open text that no project holds is still checked, as a copy of a script or a
    /// script from outside the workspace is. An excluded script and a script of the game are not.
    pub fn is_detached(&self, group: &LiveGroup, path: &Path) -> bool {
        path.is_relative()
            || !(has_extension(path, "uc") && self.is_inside(path)
                || group.setup.settings.excludes(&aliases(path))
                || self.workspace.selection.is_reference(&group.setup, path))
    }

    /// The user's files that may name a declaration, and that no project holds: includes, excluded
    /// scripts and localisation files. Each has its unsaved text, if it is open.
    pub fn files_outside_projects(&self) -> impl Iterator<Item = Source> {
        let found = FileSearch::new(
            &self.folders,
            &[NAMING_EXTENSIONS, unrealscript::Source::LANGUAGES].concat(),
        )
        .files;
        let included = self.includes.entries().found.clone();
        let mut seen = BTreeSet::new();
        let paths = found.into_iter().chain(included).map(|path| (real_path(&path), path));
        let is_outside = move |(key, path): &(PathBuf, PathBuf)| {
            let is_reference =
                |group: &LiveGroup| self.workspace.selection.is_reference(&group.setup, path);
            self.groups_with(key).next().is_none()
                && self.workspace.selection.holds(path)
                && !self.group_for(key, path).is_some_and(is_reference)
                && seen.insert(key.clone())
        };
        let text = |(key, path): (PathBuf, PathBuf)| {
            self.unsaved.get(&key).cloned().or_else(|| files::read(&path).ok())
        };
        paths.filter(is_outside).filter_map(text)
    }
}
