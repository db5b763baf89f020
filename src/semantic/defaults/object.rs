//! [`ObjectDefaults`]: the effective defaults of a class or of a subobject.

use std::sync::Arc;

use foldhash::HashSet;

use super::apply::Applier;
use super::setting::{Setting, ValueOrigin};
use crate::ast::{LiteralValue, Name, ObjectRef};
use crate::decl::Flag;
use crate::limits;
use crate::model::{Class, Origin, Slot, Slots, Struct, SubobjectSlots, Symbol, Value};
use crate::source::Dialect;

/// The values that a new object of a class starts with, or those of one of its subobjects.
///
/// They are the values that the class's compiler stores, inherited through scripts and compiled
/// packages, with those of the project's config and localisation files over them.
///
/// ```
/// use unrealscript::Checker;
///
/// let project = Checker::default().check([
///     "class Gun; var float Weight; var int Damage[2];\ndefaultproperties\n{\nWeight=8\nDamage(0)=20\n}",
///     "class Rifle extends Gun;\ndefaultproperties\n{\nDamage(1)=45\n}",
/// ]);
/// let rifle = project.model().class("Rifle").unwrap().defaults();
/// let weight = rifle.get("Weight").unwrap();
/// assert_eq!(weight.to_string(), "8.0");
/// assert_eq!(weight.origin().unwrap().class.name(), "Gun");
/// assert_eq!(rifle.get("Damage[1]").unwrap().to_string(), "45");
/// ```
#[derive(Debug, Clone)]
pub struct ObjectDefaults<'m> {
    /// The class whose defaults these are, or in whose defaults the subobject stands.
    pub(super) holder: Class<'m>,
    pub(super) subobject: Option<Arc<SubobjectSlots>>,
    pub(super) slots: Arc<Slots>,
}

impl<'m> Class<'m> {
    /// The class's effective defaults. The model keeps them, and its subclasses share them.
    pub fn defaults(self) -> ObjectDefaults<'m> {
        ObjectDefaults { holder: self, subobject: None, slots: self.slots() }
    }
}

impl Struct<'_> {
    /// The members that `structdefaultproperties` sets: the struct's own, its parents' and those of
    /// the structs in it.
    pub fn defaults(self) -> Value {
        Applier::default().of_struct(self)
    }
}

impl<'m> ObjectDefaults<'m> {
    /// The subobject's name, or else the class's.
    pub fn name(&self) -> &str {
        self.subobject.as_ref().map_or(self.holder.name(), |object| &object.name)
    }

    /// The class whose variables these are. That of a subobject may not be given.
    pub fn class(&self) -> Option<Class<'m>> {
        let Some(object) = &self.subobject else { return Some(self.holder) };
        Some(self.holder.model().class_at(object.class.1? as usize))
    }

    /// For a subobject, its last `Begin Object`.
    pub fn origin(&self) -> Option<ValueOrigin<'m>> {
        Some(self.place_of(&self.subobject.as_ref()?.origin))
    }

    /// Each variable that the class or an ancestor sets, in the order in which they are first set.
    /// A subobject has only those that its own lines set.
    pub fn settings(&self) -> Vec<Setting<'m>> {
        let mut slots: Vec<Option<&Arc<Slot>>> = vec![None; self.slots.count as usize];
        for slot in self.slots.by_name.entries() {
            slots[slot.order as usize].get_or_insert(slot);
        }
        let set = slots.into_iter().flatten().filter(|slot| slot.origin.is_some());
        set.map(|slot| self.setting_of(slot)).collect()
    }

    /// The value of a variable, or of a part of it: `Damage`, `Modes[1].Range`, `Mesh.Scale`. A dot
    /// also leads into a subobject, and into the defaults of the class that a value names.
    ///
    /// A variable that nothing sets has its null value. Gives `None` if the path surely leads nowhere.
    pub fn get(&self, path: &str) -> Option<Setting<'m>> {
        super::path::follow(self, path)
    }

    /// The class's own and inherited subobjects, by name. A subobject lists none.
    pub fn subobjects(&self) -> Vec<Self> {
        if self.subobject.is_some() {
            return Vec::new();
        }
        let (all, mut seen) = (self.holder.subobject_slots(), HashSet::default());
        let objects = all.entries().map(|object| self.of_subobject(object));
        let mut objects = Vec::from_iter(objects.filter(|object| seen.insert(object.key())));
        objects.sort_by_cached_key(|object| object.key().to_ascii_lowercase());
        objects
    }

    /// Whether working out the values passed [`limits::CONTENTS`], which left large ones unknown.
    pub fn is_past_limit(&self) -> bool {
        self.slots.steps > limits::CONTENTS
    }

    /// The subobject that a `Begin Object` of this name in the class defines or edits.
    pub(crate) fn own_subobject(&self, name: &Name) -> Option<Self> {
        let all = self.holder.subobject_slots();
        all.get(&self.holder.subobject_key(name)).map(|object| self.of_subobject(object))
    }

    /// What tells a subobject from the holder's others.
    pub(super) fn key(&self) -> Name {
        let definer = self.origin().map_or(self.holder, |origin| origin.class);
        definer.subobject_key(&self.name().into())
    }

    fn of_subobject(&self, object: &Arc<SubobjectSlots>) -> Self {
        let (subobject, slots) = (Some(Arc::clone(object)), Arc::clone(&object.slots));
        Self { holder: self.holder, subobject, slots }
    }

    /// The subobject that a value names, where the class `writer` has set that value.
    pub(super) fn subobject_named(&self, object: &ObjectRef, writer: Class<'m>) -> Option<Self> {
        let (last, outers) = object.path.split_last()?;
        // UE3 writes a `:` before a subobject.
        let (outer, name) = match last.rsplit_once(':') {
            Some((outer, name)) => (Some(outer), name),
            None => (outers.last().map(Name::as_str), last.as_str()),
        };
        let outer = outer.map(|outer| outer.strip_prefix("Default__").unwrap_or(outer));
        let is_outer = |name: &str| outer.is_none_or(|outer| outer.eq_ignore_ascii_case(name));
        let (all, name) = (self.holder.subobject_slots(), Name::new(name));
        all.entries().next()?;
        let owners = writer.lineage().take(limits::NESTING);
        let mut owners =
            owners.filter(|it| is_outer(it.name()) || it.package().is_some_and(is_outer));
        let found = match writer.dialect() {
            Dialect::Ue3 => all.get(&name).filter(|_| owners.next().is_some()),
            _ => owners.find_map(|owner| all.get(&owner.subobject_key(&name))),
        };
        found.map(|object| self.of_subobject(object))
    }

    /// A whole variable.
    pub(super) fn variable(&self, name: &Name) -> Option<Setting<'m>> {
        if let Some(slot) = self.slots.by_name.get(name) {
            return Some(self.setting_of(slot));
        }
        let unknown = || Some(Setting::unset(self, name, Value::Unknown));
        let Some(class) = self.class() else { return unknown() };
        let key = Symbol::Class(class).key(name).below_object();
        let Some(key) = key.found() else { return key.gap().and_then(|_| unknown()) };
        if self.subobject.is_some() {
            return if self.slots.unread_level.is_some() {
                unknown()
            } else {
                class.defaults().variable(name)
            };
        }
        // From UE3 on, only files set these variables. Cooking stores what the files held.
        let lacks_file = |var: crate::model::Var<'_>| {
            class.dialect() >= Dialect::Ue3
                && (var.is_config() || var.has(Flag::Localized))
                && !is_cooked(var.class())
                && !class.lineage().any(|reader| reader.reads_section_for(var))
        };
        let value = match key.as_var() {
            _ if self.slots.may_set(key.class()) => Value::Unknown,
            Some(var) if lacks_file(var) => Value::Unknown,
            Some(var) => Applier::default().initial(Some(var)),
            None => LiteralValue::None.into(),
        };
        Some(Setting::unset(self, &key.name().into(), value))
    }

    fn setting_of(&self, slot: &Arc<Slot>) -> Setting<'m> {
        let slot = match self.slots.unread_level.is_some_and(|level| slot.level < level) {
            true => {
                let (name, origin) = (slot.name.clone(), slot.origin.clone());
                Arc::new(Slot {
                    name,
                    value: Value::Unknown,
                    origin,
                    parts: None,
                    written: None,
                    ..**slot
                })
            }
            false => Arc::clone(slot),
        };
        Setting { owner: self.clone(), slot, part_of: None }
    }

    pub(super) fn place_of(&self, origin: &Origin) -> ValueOrigin<'m> {
        let class =
            origin.class.map_or(self.holder, |id| self.holder.model().class_at(id as usize));
        ValueOrigin { class, source: origin.source.clone(), span: origin.span }
    }
}

fn is_cooked(_class: Class<'_>) -> bool {
    #[cfg(feature = "packages")]
    if let Some(stored) = _class.source().compiled_class::<crate::package::StoredClass>() {
        return stored.is_cooked();
    }
    false
}
