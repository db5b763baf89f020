//! The workspace's folders, and which group each script belongs to.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use unrealscript::Source;

use super::document::Document;
use super::group::Group;
use super::paths;
use crate::args::Shared;
use crate::input::files::{self, Found};
use crate::input::settings::FILE_NAME;
use crate::input::workspace::settings_of;

pub struct Workspace {
    shared: Shared,
    pub folders: Vec<PathBuf>,
    pub groups: Vec<Group>,
    /// What the user has yet to be told.
    pub problems: Vec<String>,
}

impl Workspace {
    pub fn new(shared: Shared) -> Self {
        Self { shared, folders: Vec::new(), groups: Vec::new(), problems: Vec::new() }
    }

    /// Reads everything from disk, with new setups, since a setup keeps the includes that it has read.
    pub fn load(&mut self) {
        self.groups.clear();
        let found = Found::search(&self.folders, "uc");
        self.problems.extend(found.failures.first().map(|failure| failure.0.to_string()));
        for (settings, scripts) in self.by_settings(found.files) {
            self.add_group(settings, scripts);
        }
    }

    /// Finds the document a group, and puts its text in place of the file's. An excluded file gets
    /// its group's settings, but stays out of the project.
    pub fn attach(&mut self, document: &mut Document) {
        let key = &document.key;
        let settings = self.settings_of(&document.file.clone().unwrap_or_else(|| self.stand_in()));
        let holder = |is_own: bool| {
            self.groups
                .iter()
                .position(|group| group.holds(key) && (group.settings == settings) == is_own)
        };
        document.group =
            holder(true).or_else(|| holder(false)).or_else(|| self.group_for(settings));
        let Some(index) = document.group else { return };
        self.admit(index, key, document.file.as_deref().unwrap_or(key));
        if let Some(path) = self.groups.get(index).and_then(|group| group.path_of(key)) {
            document.source = Source::new(path, document.source.text());
        }
        document.tree.take();
        self.put(document);
        self.put_elsewhere(document);
    }

    pub fn put(&mut self, document: &Document) {
        if let Some(group) = document.group.and_then(|index| self.groups.get_mut(index)) {
            group.put(&document.key, &document.source);
        }
    }

    /// Updates the other groups, which may have the document as a reference.
    pub fn put_elsewhere(&mut self, document: &Document) {
        let others =
            self.groups.iter_mut().enumerate().filter(|(index, _)| Some(*index) != document.group);
        others.for_each(|(_, group)| group.put(&document.key, &document.source));
    }

    /// Follows a script that is not open to what is on disk now.
    pub fn follow(&mut self, key: &Path, file: &Path) {
        let is_script =
            files::has_extension(file, "uc") && !files::is_litter(file) && file.is_file();
        let Some(source) = is_script.then(|| files::read(file).ok()).flatten() else {
            return self.groups.iter_mut().for_each(|group| group.remove(key));
        };
        let is_inside = self.real_folders().any(|folder| key.starts_with(folder))
            || self.folders.iter().any(|folder| file.starts_with(folder));
        let own = is_inside.then(|| self.group_for(self.settings_of(file))).flatten();
        if let Some(own) = own {
            self.admit(own, key, file);
        }
        for (index, group) in self.groups.iter_mut().enumerate() {
            if group.reference_around(key).is_some() {
                group.admit(key, file, true);
            } else if Some(index) != own && group.is_late(key) {
                // It was in the project only because it was open.
                group.remove(key);
            }
            group.put(key, &source);
        }
    }

    /// Whether a change to this path calls for reading everything again. Editors report a folder
    /// that is moved or deleted without its files.
    pub fn depends_on(&self, path: &Path) -> bool {
        let real = paths::real(path);
        paths::is_include_or_settings(path)
            || self.groups.iter().any(|group| group.settings.as_ref() == Some(&real))
            || (!files::has_extension(path, "uc")
                && !path.is_file()
                && (path.is_dir() || self.groups.iter().any(|group| group.holds_any_below(&real))))
    }

    /// As in `check`, a script below a reference is reported on only if a folder points into that.
    fn admit(&mut self, index: usize, key: &Path, file: &Path) {
        let folders: Vec<PathBuf> =
            self.real_folders().filter(|folder| key.starts_with(folder)).collect();
        let Some(group) = self.groups.get_mut(index) else { return };
        let is_named =
            |reference: &Path| folders.iter().any(|folder| folder.starts_with(reference));
        let is_reference =
            group.reference_around(key).is_some_and(|reference| !is_named(reference));
        if !group.setup.settings.excludes(key) {
            group.admit(key, file, is_reference);
        }
    }

    fn real_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().map(|folder| paths::real(folder))
    }

    /// A document with no file gets the settings of a file in the first folder.
    fn stand_in(&self) -> PathBuf {
        self.folders.first().cloned().unwrap_or_default().join(FILE_NAME)
    }

    fn settings_of(&self, script: &Path) -> Option<PathBuf> {
        settings_of(script, &self.shared).map(|path| files::real_path(&path))
    }

    fn by_settings(&self, scripts: Vec<PathBuf>) -> BTreeMap<Option<PathBuf>, Vec<PathBuf>> {
        // A folder without scripts still has its settings and references.
        let of_folder = |folder: &PathBuf| (self.settings_of(&folder.join(FILE_NAME)), Vec::new());
        let mut groups: BTreeMap<_, _> = self.folders.iter().map(of_folder).collect();
        let mut known = HashMap::new();
        for script in scripts {
            let folder = script.parent().map(Path::to_owned);
            let settings = known.entry(folder).or_insert_with(|| self.settings_of(&script));
            groups.entry(settings.clone()).or_default().push(script);
        }
        groups
    }

    fn group_for(&mut self, settings: Option<PathBuf>) -> Option<usize> {
        let known = self.groups.iter().position(|group| group.settings == settings);
        known.or_else(|| self.add_group(settings, Vec::new()))
    }

    fn add_group(&mut self, settings: Option<PathBuf>, scripts: Vec<PathBuf>) -> Option<usize> {
        self.groups.push(Group::load(
            settings,
            scripts,
            &self.folders,
            &self.shared,
            &mut self.problems,
        )?);
        Some(self.groups.len() - 1)
    }
}
