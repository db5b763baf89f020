//! The server's workspace, which stays in memory and follows an editor's texts and the disk.
//!
//! A file's *key* is its real path, or a relative name if it has no file. `disk` takes in changed
//! files, and `ownership` tells the mod from the game. This folder may import all of `input`, and
//! knows no LSP.

pub mod disk;
pub mod group;
pub mod ownership;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use unrealscript::Source;

use super::baseline::Baseline;
use super::files::{self, FileSearch, has_extension};
use super::game::EditorIncludes;
use super::home::Home;
use super::includes::IncludeLog;
use super::settings::{FILE_NAME, Settings};
use super::setup::Options;
use super::workspace::Workspace;
use crate::args::{Input, Rules, Shared};
use crate::failure::Failure;
use crate::paths::real_path;
use group::{LiveGroup, Role};

pub struct LiveWorkspace {
    workspace: Workspace,
    /// The workspace folders, as the editor spells them.
    pub folders: Vec<PathBuf>,
    pub groups: Vec<LiveGroup>,
    /// The texts of the open documents, by key.
    unsaved: BTreeMap<PathBuf, Source>,
    pub includes: IncludeLog,
}

impl LiveWorkspace {
    pub fn new(shared: &Shared, rules: &Rules) -> Self {
        Self {
            workspace: Workspace::find(&Input::of_scripts(Vec::new()), shared, rules),
            folders: Vec::new(),
            groups: Vec::new(),
            unsaved: BTreeMap::new(),
            includes: IncludeLog::default(),
        }
    }

    /// What went wrong since the last call.
    pub fn take_failures(&mut self) -> Vec<Failure> {
        std::mem::take(&mut self.workspace.failures)
    }

    /// Reads everything again.
    pub fn reload(&mut self) {
        self.load(None);
    }

    /// Takes an editor's text for a file, or with `None` goes back to the disk.
    pub fn set_text(&mut self, key: &Path, path: &Path, text: Option<Source>) {
        let before = match text.clone() {
            Some(text) => self.unsaved.insert(key.to_owned(), text),
            None => self.unsaved.remove(key),
        };
        let is_changed_include = self.includes.may_be_include(path) && {
            let texts =
                [&before, &text].map(|text| text.clone().or_else(|| files::read(path).ok()));
            texts[0].as_ref().map(Source::text) != texts[1].as_ref().map(Source::text)
        };
        let is_found = |group: &LiveGroup| group.get(key).is_some_and(|file| file.is_found);
        if is_changed_include {
            self.load(Some(&[key.to_owned()]));
        } else if let Some((_, text)) =
            before.zip(text).filter(|_| self.groups.iter().any(is_found))
        {
            for group in self.groups.iter_mut().filter(|group| group.get(key).is_some()) {
                group.put(key, &text, Role::Script, false);
                group.add_needed(key, &mut self.workspace.failures);
            }
        } else {
            self.follow(key, path);
        }
    }

    pub fn is_open(&self, key: &Path) -> bool {
        self.unsaved.contains_key(key)
    }

    /// Whether closing a file changes what other files see: it is unsaved or external.
    pub fn counts_only_while_open(&self, key: &Path) -> bool {
        let is_external =
            self.groups_with(key).any(|group| group.get(key).is_some_and(|file| !file.is_found));
        let on_disk = files::read(key).ok();
        is_external || on_disk.as_ref().map(Source::text) != self.unsaved.get(key).map(Source::text)
    }

    /// Whether a file's text on disk differs from the text in use.
    pub fn is_outdated(&self, source: &Source) -> bool {
        let key = real_path(source.path());
        !self.is_open(&key) && files::read(&key).ok().is_none_or(|now| now.text() != source.text())
    }

    /// The groups that have a file. Those that have it only as a reference come last.
    pub fn groups_with<'a>(&'a self, key: &Path) -> impl Iterator<Item = &'a LiveGroup> + use<'a> {
        let mut groups_with: Vec<&LiveGroup> =
            self.groups.iter().filter(|group| group.get(key).is_some()).collect();
        groups_with.sort_by_key(|group| group.role_of(key) == Some(Role::Reference));
        groups_with.into_iter()
    }

    /// The group whose settings apply to a file, even if the file is in no project.
    pub fn group_for(&self, key: &Path, path: &Path) -> Option<&LiveGroup> {
        self.groups_with(key).next().or_else(|| {
            let home = self.home_of(path);
            self.groups.iter().find(|group| group.home == home).or(self.groups.first())
        })
    }

    /// Runs `act` while each mod of the workspace that is another mod's reference counts as that
    /// mod's scripts. A rename may then change both mods.
    pub fn with_mods_as_scripts<T>(&mut self, act: impl FnOnce(&Self) -> T) -> T {
        let is_users = |key: &&PathBuf| {
            self.groups.iter().any(|group| group.role_of(key) == Some(Role::Script))
        };
        let borrowed = |group: &LiveGroup| {
            group.with_role(Role::Reference).filter(is_users).cloned().collect()
        };
        let borrowed: Vec<Vec<PathBuf>> = self.groups.iter().map(borrowed).collect();
        let set_role = |groups: &mut [LiveGroup], role| {
            let groups = groups.iter_mut().zip(&borrowed).filter(|(_, keys)| !keys.is_empty());
            groups.for_each(|(group, keys)| group.set_role(keys, role));
        };
        set_role(&mut self.groups, Role::Script);
        let result = act(self);
        set_role(&mut self.groups, Role::Reference);
        result
    }

    /// Rebuilds all groups. `changed` has the keys of all the files that differ, if those are
    /// known.
    fn load(&mut self, changed: Option<&[PathBuf]>) {
        self.groups.clear();
        let games =
            std::mem::take(&mut self.workspace.games).renewed(self.editor_includes(), changed);
        let input = Input::of_scripts(self.folders.clone());
        self.workspace = Workspace::find(&input, &self.workspace.shared, &self.workspace.rules);
        self.workspace.games = games;
        self.workspace.selection.here.clear();
        for (home, scripts) in std::mem::take(&mut self.workspace.unread) {
            self.add_group(home, scripts);
        }
        // A folder without scripts still has its settings and references.
        for folder in self.folders.clone() {
            self.ensure_group(self.home_of(&folder.join(FILE_NAME)));
        }
        for path in FileSearch::new(&self.folders, &[&["ini"], Source::LANGUAGES].concat()).files {
            let key = real_path(&path);
            if self.groups_with(&key).next().is_none() {
                self.follow(&key, &path);
            }
        }
        for (key, text) in self.unsaved.clone() {
            self.follow(&key, text.path());
        }
        // Each keystroke in an include would otherwise repeat the same failures.
        self.workspace.failures.retain(|_| changed.is_none());
    }

    /// Puts a file's present text into the groups that it belongs to, and takes it out of the others.
    fn follow(&mut self, key: &Path, path: &Path) {
        let is_config = files::is_config(path);
        let is_wanted = is_followed(path) && !files::is_macos_metadata(path);
        let on_disk = || (is_wanted && path.is_file()).then(|| files::read(path).ok())?;
        // A copy such as `Lamp.uc.bak` is no script to the compiler, though an untitled text may become one.
        let in_editor = self.unsaved.get(key).filter(|_| is_wanted || path.is_relative());
        let (is_open, Some(text)) = (in_editor.is_some(), in_editor.cloned().or_else(on_disk))
        else {
            return self.groups.iter_mut().for_each(|group| group.remove(key));
        };
        let is_inside = self.is_inside(path);
        let is_known = |group: &LiveGroup| {
            group.get(key).is_some_and(|file| file.is_found)
                || !is_config
                    && path.is_absolute()
                    && group.setup.uses_references
                    && group.setup.game.holds(path)
        };
        // A file from outside the workspace is a part of a project only while it is open.
        let is_external = is_open && !is_inside && !self.groups.iter().any(is_known);
        let place = if is_external && is_config { Path::new("") } else { path };
        let home = (is_inside || is_external).then(|| self.home_of(place));
        // A config file alone is not worth reading a game for.
        home.iter().filter(|_| !is_config).for_each(|home| self.ensure_group(home.clone()));
        let Workspace { selection, failures, .. } = &mut self.workspace;
        for group in &mut self.groups {
            let is_users = home.as_ref() == Some(&group.home)
                && (path.is_relative() || !selection.user_scripts(&group.setup, vec![path.to_owned()], failures).is_empty())
                // A second class of one name would leave every use of that name unchecked.
                && !(is_external && !is_config && group.has_same_class(key, &text));
            match () {
                () if is_config && (is_users || is_known(group)) => {
                    group.put(key, &text, Role::Config, is_inside)
                }
                () if is_users => {
                    group.put(key, &text, Role::Script, is_inside);
                    group.add_needed(key, failures);
                }
                () if is_known(group) => group.put(key, &text, Role::Reference, true),
                () => group.remove(key),
            }
        }
    }

    /// Whether a file lies in one of the editor's folders.
    fn is_inside(&self, path: &Path) -> bool {
        path.is_absolute() && self.workspace.selection.holds(path)
    }

    /// A file of an unknown kind may turn out to be an include while the scripts are read.
    fn editor_includes(&self) -> EditorIncludes {
        let may_be_include =
            |text: &&Source| !is_followed(text.path()) || self.includes.may_be_include(text.path());
        let unsaved = self.unsaved.values().filter(may_be_include).cloned().collect();
        EditorIncludes { unsaved, log: self.includes.clone() }
    }

    /// A text with no file gets the home of a file in the first folder.
    fn home_of(&self, path: &Path) -> Home {
        let stand_in = self.folders.first().cloned().unwrap_or_default().join(FILE_NAME);
        self.workspace.home_of(if path.is_absolute() { path } else { &stand_in })
    }

    fn ensure_group(&mut self, home: Home) {
        if self.groups.iter().all(|group| group.home != home) {
            self.add_group(home, Vec::new());
        }
    }

    /// Unlike a command, the server reports a bad settings file, flag or baseline and goes on.
    fn add_group(&mut self, home: Home, scripts: Vec<PathBuf>) {
        let Workspace { shared, rules, failures, .. } = &mut self.workspace;
        let read =
            home.settings.as_deref().map(Settings::read).transpose().unwrap_or_else(|failure| {
                let reason = failure.in_one_line();
                failures.push(Failure::new(format!("{reason} (default settings are in use)")));
                None
            });
        let options = Options::new(read.unwrap_or_default(), &home, shared, rules);
        failures.extend(options.missing_path(shared));
        let group = self.workspace.load(options, scripts, None);
        let baseline = group.setup.settings.baseline.as_deref().map(Baseline::read).transpose();
        let baseline = baseline.map_err(|failure| self.workspace.failures.push(failure));
        let baseline = baseline.unwrap_or_default();
        self.groups.push(LiveGroup::new(home, group, baseline, &mut self.workspace.failures));
    }
}

/// Whether a file of this name can join a project.
fn is_followed(path: &Path) -> bool {
    has_extension(path, "uc") || files::is_config(path)
}
