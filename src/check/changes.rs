//! Adds, replaces and removes a project's files, in place or in a copy.

use std::path::Path;

use foldhash::HashMap;

use super::{Project, Script};
use crate::source::Source;
use crate::syntax::ini::ConfigFile;

impl Project {
    /// Adds a config file that every class reads. A later file overrides an earlier file, except
    /// that each file is applied after the file that its `BasedOn` names.
    pub fn add_config(&mut self, source: impl Into<Source>) {
        self.model.add_config(ConfigFile::read(source.into(), false));
    }

    /// [`add_config`](Self::add_config) for a file of a game's config folder. Only the classes that name it read it:
    /// `config(Game)` names `DefaultGame.ini`, `XComGame.ini` and the files that those are based on.
    pub fn add_config_by_name(&mut self, source: impl Into<Source>) {
        self.model.add_config(ConfigFile::read(source.into(), true));
    }

    /// Gives the config file of this path a new text, and says whether there is one.
    pub fn update_config(&mut self, source: impl Into<Source>) -> bool {
        let source = source.into();
        let is_found = self.model.configs_at(source.path()).next().is_some();
        if is_found {
            self.model.change_configs(|old| match old.source.path().as_os_str() == source.path() {
                true => Some(ConfigFile::read(source.clone(), old.is_found_by_name)),
                false => Some(old),
            });
        }
        is_found
    }

    /// Replaces the script of the same path and start of range, or adds a new script. No other
    /// script is parsed again, unless the change gives the project another dialect.
    pub fn update(&mut self, script: Script) {
        self.extend([script]);
    }

    /// A copy of the project that has this script or `.ini` file too, in place of any other version
    /// of the same file.
    ///
    /// ```
    /// use unrealscript::{Checker, Source};
    ///
    /// let project = Checker::default().check([Source::new("Light.uc", "class Light;")]);
    /// let larger = project.with(&Source::new("Lamp.uc", "class Lamp extends Light;"));
    /// assert_eq!([project.sources().count(), larger.sources().count()], [1, 2]);
    /// ```
    pub fn with(&self, source: &Source) -> Self {
        if source.has_extension("ini") || self.model.configs_at(source.path()).next().is_some() {
            let mut copy = self.with_changes(&[]);
            if !copy.update_config(source) {
                copy.add_config_by_name(source);
            }
            return copy;
        }
        let new = self.checker.script(source);
        let name = |script: &Script| Some(script.class.head.header.as_ref()?.name.text.clone());
        // All texts that come from no file share one path, so their class names tell them apart.
        let is_other_version = |id: &usize| {
            let old = self.script_at(*id);
            old.source().span().start == source.span().start
                && (source.has_extension("uc") || name(&old) == name(&new))
        };
        let replaced = self.scripts_at(source.path()).find(is_other_version);
        let kept = (0..self.facts.len()).filter(|&id| Some(id) != replaced);
        self.copy_with(kept.map(|id| self.script_at(id)).chain([new]), |config| config)
    }

    /// Drops the scripts or the config file of this path, spelled as it was given, and says whether there was one.
    ///
    /// ```
    /// use unrealscript::{Checker, Source};
    ///
    /// let mut project = Checker::default().check([Source::new("Lamp.uc", "class Lamp;")]);
    /// assert!(project.remove("Lamp.uc"));
    /// assert!(project.model().class("Lamp").is_none());
    /// ```
    pub fn remove(&mut self, path: impl AsRef<Path>) -> bool {
        let is_named = |source: &Source| source.path().as_os_str() == path.as_ref().as_os_str();
        if self.model.configs().iter().any(|config| is_named(&config.source)) {
            self.model.change_configs(|config| (!is_named(&config.source)).then_some(config));
            return true;
        }
        let before = self.facts.len();
        for id in (0..before).rev() {
            if is_named(&self.model.provider_at(id).head.source) {
                self.facts.remove(id);
                self.model.remove(id);
                self.compiler = Default::default();
            }
        }
        self.number_scripts();
        self.resolve_dialect();
        self.facts.len() < before
    }

    /// Drops the references that come from some compiled packages' files.
    #[cfg(feature = "load")]
    pub(crate) fn remove_classes_of(&mut self, is_removed: impl Fn(&Path) -> bool) {
        let mut kept = Vec::from_iter(0..self.facts.len());
        kept.retain(|&id| {
            let head = self.model.class_at(id).head();
            !(head.is_reference && head.source.compiled_package().is_some_and(&is_removed))
        });
        if kept.len() < self.facts.len() {
            *self = self.copy_with(kept.into_iter().map(|id| self.script_at(id)), |config| config);
        }
    }

    /// A copy of the project in which the first source of each pair is replaced by the second.
    pub(crate) fn with_changes(&self, changes: &[(Source, Source)]) -> Self {
        let changes: HashMap<usize, &Source> =
            changes.iter().map(|(old, new)| (old.identity(), new)).collect();
        let scripts = (0..self.facts.len()).map(|id| self.script_at(id)).map(|old| {
            changes.get(&old.source().identity()).map_or(old, |&new| self.checker.script(new))
        });
        self.copy_with(scripts, |old| match changes.get(&old.source.identity()) {
            Some(&new) => ConfigFile::read(new.clone(), old.is_found_by_name),
            None => old,
        })
    }

    fn copy_with(
        &self,
        scripts: impl Iterator<Item = Script>,
        change: impl FnMut(ConfigFile) -> ConfigFile,
    ) -> Self {
        let mut copy = Self::new(self.checker.clone(), scripts, None);
        let configs = self.model.configs().iter().cloned().map(change);
        configs.for_each(|config| copy.model.add_config(config));
        copy
    }

    fn script_at(&self, id: usize) -> Script {
        Script { class: self.model.provider_at(id), facts: self.facts[id].clone() }
    }

    /// Replaces the script with this id by another of the same path. The next free id appends.
    pub(super) fn put(&mut self, id: usize, script: Script) {
        let was_of_engine = self.facts.get(id).is_some_and(|old| old.extensions.is_some());
        if was_of_engine || script.facts.extensions.is_some() {
            self.compiler = Default::default();
        }
        if id < self.facts.len() {
            self.ids_by_source.remove(&self.model.class_at(id).head().source.identity());
            self.facts[id] = script.facts;
        } else {
            if let Some(index) = self.ids_by_path.get_mut() {
                index.entry(script.source().path().into()).or_default().push(id);
            }
            self.facts.push(script.facts);
        }
        self.ids_by_source.insert(script.class.head.source.identity(), id);
        self.model.put(id, script.class);
    }

    pub(super) fn number_scripts(&mut self) {
        let identity = |id: usize| (self.model.class_at(id).head().source.identity(), id);
        self.ids_by_source = (0..self.facts.len()).map(identity).collect();
        self.ids_by_path.take();
    }
}

/// [`update`](Project::update) for many scripts at once.
impl Extend<Script> for Project {
    fn extend<I: IntoIterator<Item = Script>>(&mut self, scripts: I) {
        for script in scripts {
            // Ranges of one document are told apart by where they start.
            let start = script.source().span().start;
            let has_same_start =
                |&id: &usize| self.model.class_at(id).head().source.span().start == start;
            let old = self.scripts_at(script.source().path()).find(has_same_start);
            self.put(old.unwrap_or(self.facts.len()), script);
        }
        self.resolve_dialect();
    }
}
