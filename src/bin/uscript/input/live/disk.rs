//! Takes in the files that change on disk, and says which paths the editor should watch.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use unrealscript::Package;
use walkdir::WalkDir;

use super::group::LiveGroup;
use super::{LiveWorkspace, is_followed};
use crate::input::files::is_named;
use crate::input::settings::FILE_NAME;
use crate::input::setup::Setup;
use crate::paths::{as_given, real_path};

/// Each single change costs a pass over all classes, so more changes than this cause one full load.
const MOST_FOLLOWED: usize = 16;

/// What to watch beyond the scripts, includes, config files and settings in the editor's folders.
#[derive(Default, PartialEq)]
pub struct Watched {
    /// The folders outside the editor's, and the folders behind links, which watchers skip.
    pub folders: BTreeSet<PathBuf>,
    pub files: BTreeSet<PathBuf>,
    /// The names of includes, wherever they may come to lie.
    pub names: BTreeSet<String>,
}

impl LiveWorkspace {
    /// Takes in created, changed or deleted files and folders, and says whether any mattered.
    pub fn follow_disk(&mut self, paths: &BTreeSet<PathBuf>) -> bool {
        let keys: Vec<PathBuf> = paths.iter().map(|path| real_path(path)).collect();
        let mut changed: Vec<_> =
            keys.iter().zip(paths).filter(|(key, _)| !self.is_open(key)).collect();
        if self.needs_reload(&changed) {
            self.reload();
            return true;
        }
        changed.retain(|(_, path)| is_followed(path));
        // A game that was dropped for not fitting the mod may fit after an edit.
        let is_game_dropped = self.groups.iter().any(|group| !group.setup.uses_references);
        if changed.len() > MOST_FOLLOWED
            || is_game_dropped && paths.iter().any(|path| is_followed(path))
        {
            self.load(Some(&keys));
            return true;
        }
        for (key, path) in &changed {
            // The games that are kept for other groups have the old text.
            if self.groups.iter().any(|group| {
                group.setup.game.holds(path) || group.setup.game.files.has_loaded(path)
            }) {
                self.workspace.games =
                    std::mem::take(&mut self.workspace.games).renewed(self.editor_includes(), None);
            }
            self.follow(key, path);
        }
        !changed.is_empty()
    }

    /// Whether settings, includes, packages or folders changed. `changed` pairs each key with the editor's
    /// path. Editors report a folder that is moved or deleted without its files.
    fn needs_reload(&self, changed: &[(&PathBuf, &PathBuf)]) -> bool {
        let settings = self.groups.iter().flat_map(setup_files);
        let settings: Vec<PathBuf> = settings.map(|path| real_path(path)).collect();
        let folders = LazyCell::new(|| {
            let keys = self.groups.iter().flat_map(LiveGroup::keys);
            keys.flat_map(|key| key.ancestors().skip(1)).collect::<HashSet<&Path>>()
        });
        let counts = |path: &Path| {
            self.includes.may_be_include(path)
                || Package::has_extension(path)
                || is_named(path, FILE_NAME)
        };
        changed.iter().any(|&(key, path)| {
            let mut inside = WalkDir::new(path).into_iter().flatten();
            counts(path)
                || settings.contains(key)
                || path.is_dir()
                    && inside.any(|entry| is_followed(entry.path()) || counts(entry.path()))
                || !path.exists()
                    && (folders.contains(key.as_path()) || self.workspace.links.contains(path))
        })
    }

    pub fn watched(&self) -> Watched {
        let mut watched = Watched::default();
        watched.folders.extend(self.workspace.links.iter().cloned());
        let mut paths = BTreeSet::new();
        for group in &self.groups {
            let Setup { game, settings, .. } = &group.setup;
            watched.folders.extend(game.links.iter().map(|(target, _)| target.clone()));
            let named = game.folders.iter().chain(&game.inputs.include_dirs).chain(&settings.ini);
            paths.extend(named.chain(&group.home.settings).cloned());
            paths.extend(game.files.install().map(|install| install.folder().to_owned()));
            // A baseline may have any name, so no pattern finds it in the editor's folders.
            watched.files.extend(settings.baseline.as_deref().map(as_given));
        }
        let includes = self.includes.entries();
        watched.names.clone_from(&includes.names);
        for path in paths.iter().chain(&includes.found).map(|path| as_given(path)) {
            if !self.folders.iter().chain(&watched.folders).any(|folder| path.starts_with(folder)) {
                if path.is_dir() { &mut watched.folders } else { &mut watched.files }.insert(path);
            }
        }
        watched
    }
}

/// The files whose change calls for reading a group again.
fn setup_files(group: &LiveGroup) -> impl Iterator<Item = &PathBuf> {
    let of_install = group.setup.loader.packages().config_files();
    group.home.settings.iter().chain(&group.setup.settings.baseline).chain(of_install)
}
