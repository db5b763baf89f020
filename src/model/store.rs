//! What a [`Model`] stores, and how it takes in changed classes.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::array::ArrayKind;
use super::configs::Configs;
use super::hierarchy::{Hierarchy, Link};
use super::intrinsic::Intrinsic;
use super::lookup::Lookup;
use super::slots::{KeptDefaults, KeptSteps};
use super::spelling::Spellings;
use crate::ast::{Builtin, Name, Tree};
use crate::decl::{ClassData, Gap, Gaps, Kinds, LISTED, NameIndex, Provider, Slot};
use crate::source::{Dialect, Games};
use crate::syntax::ini::ConfigFile;

/// The classes of a project, and what their declarations mean.
#[derive(Debug)]
pub struct Model {
    pub(super) dialect: Dialect,
    /// The class data of each script, in the project's order. A class's id is its place here.
    pub(super) classes: Vec<Provider>,
    /// The entry of each class, by id.
    pub(super) entries: Vec<Entry>,
    pub(super) hierarchy: Hierarchy,
    /// Whether a header has changed since the hierarchy was worked out.
    has_moved: bool,
    /// The names that the classes declare, without those of the lazy classes.
    pub(super) names: NameIndex,
    pub(super) lazy: LazyNames,
    pub(super) spellings: OnceLock<Spellings>,
    pub(super) configs: Configs,
    pub(super) patch: OnceLock<Games>,
    pub(crate) kept_steps: KeptSteps,
    #[cfg(feature = "packages")]
    pub(crate) packages: Option<Arc<crate::install::Packages>>,
    #[cfg(feature = "packages")]
    pub(super) objects: super::objects::ObjectIndex,
}

/// The indexes of the lazy classes' names, from the cheapest to the dearest to build.
#[derive(Debug, Default)]
pub(super) struct LazyNames {
    /// The classes that may export a name. No class is read for this.
    pub exporters: OnceLock<ClassesByName>,
    /// The listed classes that declare a name, for each of the [`LISTED`] kinds. `None` if a package
    /// cannot tell. No class is read for this.
    pub listed: [OnceLock<Option<ClassesByName>>; LISTED.len()],
    /// The classes whose enums have an implicit last value. Each class with an enum is read for this.
    pub implicit_values: OnceLock<ClassesByName>,
    /// Without the listed classes, and with them. Every class is read for this. Correct code with all
    /// its references does not need it.
    pub all: [OnceLock<NameIndex>; 2],
}

/// The ids of some classes, in order, by the hash of a name.
pub(super) type ClassesByName = HashMap<u64, Vec<u32>>;

/// One class in one state of a model, with the answers that have been worked out for it.
///
/// A fragment has an entry too, which lies outside the model: it sees the model's classes, and none
/// of them sees it.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(super) provider: Provider,
    /// For a fragment, the id of the class in whose scope it stands, which counts as its parent.
    pub(super) id: Option<u32>,
    pub(super) is_fragment: bool,
    pub(super) dialect: Dialect,
    pub(super) link: Link,
    pub(super) cache: Cache,
}

/// The answers that a change to any class makes stale.
#[derive(Debug, Default)]
pub(super) struct Cache {
    /// The gaps of the class and its ancestors, and whether one of them has hidden names.
    pub unparsed: OnceLock<(Gaps, bool)>,
    /// The class after `within`, own or inherited. `Absent` without that word.
    pub outer: OnceLock<Lookup<u32>>,
    /// The nearest ancestor, or the class itself, that may adopt other classes' functions.
    pub adopter: OnceLock<Option<u32>>,
    /// The class's own names, if the model's index lacks them.
    pub names: OnceLock<Box<NameIndex>>,
    /// What each declared type means, by the type's number.
    pub types: OnceLock<Box<[OnceLock<CachedType>]>>,
    pub defaults: KeptDefaults,
}

type CachedType = (TypeId, Option<ArrayKind>);

/// A resolved type in a form that borrows nothing. Each pair is a class's id and a place in its data.
#[derive(Debug, Clone, Copy)]
pub(super) enum TypeId {
    Builtin(Builtin),
    Enum(u32, u32),
    Struct(u32, u32),
    Delegate(u32, u32),
    Object(u32),
    Class(u32),
    Intrinsic(Intrinsic),
    Unknown,
}

impl Entry {
    pub fn of_fragment(
        model: &Model,
        data: ClassData,
        host: Option<usize>,
        dialect: Dialect,
    ) -> Self {
        let alone = Link { parent_gap: Some(Gap::AbsentClass), ..Link::default() };
        let (id, link) =
            (host.map(|id| id as u32), host.map_or(alone, |id| model.entries[id].link));
        let link = Link { parent: id, is_root: false, is_indexed: false, is_cyclic: false, ..link };
        let (provider, cache) = (Provider::eager(data), Cache::default());
        Self { provider, id, is_fragment: true, dialect, link, cache }
    }
}

impl Model {
    pub(crate) fn new(classes: Vec<Provider>, dialect: Dialect) -> Self {
        let names = NameIndex::of((0..).zip(classes.iter().map(|class| &*class.head)));
        let (entries, hierarchy, lazy, spellings, configs, patch, kept_steps) = Default::default();
        let has_moved = true;
        let mut model = Self {
            dialect,
            classes,
            entries,
            hierarchy,
            has_moved,
            names,
            lazy,
            spellings,
            configs,
            patch,
            kept_steps,
            #[cfg(feature = "packages")]
            packages: None,
            #[cfg(feature = "packages")]
            objects: Default::default(),
        };
        model.finish_changes();
        model
    }

    /// A model of these classes. If this model starts with the same ones, their index is kept.
    pub(crate) fn refilled(mut self, classes: Vec<Provider>) -> Self {
        let is_same = |(old, new): &(&Provider, &Provider)| Arc::ptr_eq(&old.head, &new.head);
        let kept = self.classes.iter().zip(&classes).take_while(is_same).count();
        if kept < self.classes.len().max(classes.len()) / 2 {
            return Self::new(classes, self.dialect);
        }
        for (old, id) in self.classes.split_off(kept).iter().zip(kept as u32..) {
            self.names.remove(id, &old.head);
        }
        self.entries.truncate(kept);
        classes.into_iter().enumerate().skip(kept).for_each(|(id, class)| self.put(id, class));
        (self.has_moved, self.spellings, self.configs) =
            (true, OnceLock::new(), Configs::default());
        self.finish_changes();
        self
    }

    /// Replaces one class, or adds it as the last, at a cost that follows that class alone.
    /// [`finish_changes`](Self::finish_changes) must follow before the next lookup.
    pub(crate) fn put(&mut self, id: usize, class: Provider) {
        let old = self.classes.get(id);
        let stays = old.is_some_and(|old| has_same_place(old, &class));
        let [old_slots, slots] = [old, Some(&class)].map(|it| it.map(slots_of).unwrap_or_default());
        let is_type = |(_, slot): &&(&Name, Slot)| slot.kind.overlaps(Kinds::TYPE);
        if !stays || old_slots.iter().filter(is_type).ne(slots.iter().filter(is_type)) {
            self.spellings.take();
        }
        if old_slots != slots {
            old.into_iter().for_each(|old| self.names.remove(id as u32, &old.head));
            self.names.add(id as u32, &class.head);
        }
        self.has_moved |= !stays;
        let entry = self.entry(id, &class, self.entries.get(id).map(|old| old.link));
        self.entries.splice(id..self.entries.len().min(id + 1), [entry]);
        self.classes.splice(id..self.classes.len().min(id + 1), [class]);
    }

    /// Takes a class out, which lowers the ids after it. [`finish_changes`](Self::finish_changes) must follow.
    pub(crate) fn remove(&mut self, id: usize) {
        self.names.remove(id as u32, &self.classes.remove(id).head);
        self.names.close_up(id as u32);
        self.entries.remove(id);
        (self.has_moved, self.spellings) = (true, OnceLock::new());
    }

    pub(crate) fn set_dialect(&mut self, dialect: Dialect) {
        self.has_moved |= self.dialect != dialect;
        self.dialect = dialect;
    }

    /// Ends a run of changes, and forgets every answer that they may have made wrong.
    pub(crate) fn finish_changes(&mut self) {
        self.names.sort();
        #[cfg(feature = "packages")]
        drop(std::mem::take(&mut self.objects));
        (self.patch, self.kept_steps) = Default::default();
        if std::mem::take(&mut self.has_moved) {
            (self.hierarchy, self.lazy) = (Hierarchy::new(&self.classes), LazyNames::default());
            let links = self.classes.iter().zip(&self.hierarchy.links).enumerate();
            self.entries =
                links.map(|(id, (class, &link))| self.entry(id, class, Some(link))).collect();
        } else {
            self.entries.iter_mut().for_each(|entry| entry.cache = Cache::default());
        }
    }

    fn entry(&self, id: usize, class: &Provider, link: Option<Link>) -> Entry {
        let (provider, id, link) = (class.clone(), Some(id as u32), link.unwrap_or_default());
        let (dialect, cache) = (self.dialect, Cache::default());
        Entry { provider, id, is_fragment: false, dialect, link, cache }
    }

    pub(crate) fn provider_at(&self, id: usize) -> Provider {
        self.classes[id].clone()
    }

    pub(crate) fn configs(&self) -> &[ConfigFile] {
        &self.configs.files
    }

    pub(crate) fn add_config(&mut self, config: ConfigFile) {
        self.configs.add(config);
        self.forget_defaults();
    }

    /// Gives each config file to `change`, and keeps what that gives back.
    pub(crate) fn change_configs(&mut self, change: impl FnMut(ConfigFile) -> Option<ConfigFile>) {
        let old = std::mem::take(&mut self.configs).files;
        old.into_iter().filter_map(change).for_each(|config| self.configs.add(config));
        self.forget_defaults();
    }

    fn forget_defaults(&mut self) {
        // Nothing is kept while a run of config files is added.
        if std::mem::take(&mut self.kept_steps).is_used() {
            self.entries
                .iter_mut()
                .for_each(|entry| entry.cache.defaults = KeptDefaults::default());
        }
    }
}

fn slots_of(class: &Provider) -> Vec<(&Name, Slot)> {
    let mut slots = Vec::new();
    class.head.each_slot(|name, slot| slots.push((name, slot)));
    slots
}

/// Whether the new version of a class leaves the hierarchy as it is.
fn has_same_place(old: &Provider, new: &Provider) -> bool {
    let (a, b) = (&old.head, &new.head);
    old.lazy.is_none()
        && new.lazy.is_none()
        && (&a.package, a.is_reference) == (&b.package, b.is_reference)
        && a.header.same_as(&b.header)
}
