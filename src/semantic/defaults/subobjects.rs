//! Works out a class's subobjects from its parent's.
//!
//! From UE3 on a subobject is inherited by its name, and a subclass may edit it. Before, it belongs
//! to the class that defines it, so its key is `Class.Name`.

use std::sync::Arc;

use foldhash::HashMap;

use super::layer::Layer;
use crate::ast::{DefaultsEntry, Name, Subobject};
use crate::model::{Class, Inherited, Origin, Slots, SubobjectSlots, Symbol};
use crate::semantic::import::Importer;
use crate::source::Dialect;

/// The subobjects that one class defines or edits.
struct Definitions<'m, 's> {
    class: Class<'m>,
    inherited: &'s Inherited<SubobjectSlots>,
    own: HashMap<Name, SubobjectSlots>,
    /// The steps that all of them have taken.
    steps: usize,
}

impl<'m> Class<'m> {
    pub(super) fn subobject_slots(self) -> Inherited<SubobjectSlots> {
        let kept = |class: Self| class.kept_defaults().subobjects.get();
        let open = Vec::from_iter(self.lineage().take_while(|&class| kept(class).is_none()));
        let mut all = self.lineage().nth(open.len()).and_then(kept).cloned().unwrap_or_default();
        let mut has_room = true;
        for class in open.into_iter().rev() {
            let mut own = Definitions { class, inherited: &all, own: HashMap::default(), steps: 0 };
            own.read();
            has_room = has_room && self.model().kept_steps.admit(own.steps);
            all = all.with(own.own);
            if has_room {
                _ = class.kept_defaults().subobjects.set(all.clone());
            }
        }
        all
    }

    /// The key of a subobject that this class defines.
    pub(super) fn subobject_key(self, name: &Name) -> Name {
        match self.dialect() {
            Dialect::Ue3 => name.clone(),
            _ => format!("{}.{name}", self.name()).into(),
        }
    }
}

impl Definitions<'_, '_> {
    fn read(&mut self) {
        let class = self.class;
        #[cfg(feature = "packages")]
        for object in crate::semantic::import::compiled::subobjects(class) {
            let is_copy = object.is_edit && object.changes.as_ref().is_some_and(Vec::is_empty);
            if !is_copy || self.inherited.get(&object.name).is_none() {
                let (of, origin) = (Some(object.class), class.origin(class.source(), None));
                self.define(&object.name, of, object.is_edit, origin, |layer, _| {
                    layer.apply_compiled(class, object.changes)
                });
            }
        }
        class.slots().subobjects.iter().for_each(|object| self.of_text(object));
    }

    /// A subobject inside another is the class's too, unless it only edits a part of the outer one.
    fn of_text(&mut self, object: &Subobject) {
        let (class, Some(name)) = (self.class, object.name()) else { return };
        let origin = class.origin(class.source(), Some(object.span));
        let of = object
            .class()
            .map(|path| path.trim_end_matches('\'').rsplit('\'').next().unwrap_or(path));
        let is_edit = class.dialect() >= Dialect::Ue3;
        self.define(&name.into(), of.map(Name::new), is_edit, origin, |layer, owner| {
            for line in &object.entries {
                let change =
                    Importer::new(class.scope(), &mut ()).line(line, owner.map(Symbol::Class));
                layer.apply_line(class, line, change);
            }
        });
        for line in &object.entries {
            if let DefaultsEntry::Subobject(inner) = line
                && inner.class().is_some()
            {
                self.of_text(inner);
            }
        }
    }

    /// `of` is the object's class, perhaps with its package. `fill` gets that class if it is given.
    fn define(
        &mut self,
        name: &Name,
        of: Option<Name>,
        is_edit: bool,
        origin: Origin,
        fill: impl FnOnce(&mut Layer<'_>, Option<Class<'_>>),
    ) {
        let (class, key) = (self.class, self.class.subobject_key(name));
        let before = self.own.get(&key).or(self.inherited.get(&key).map(Arc::as_ref));
        let named = of.map(|path| {
            let (package, name) =
                path.rsplit_once('.').map_or((None, &*path), |(a, b)| (Some(a), b));
            let found = class.find_class(package, &name.into()).found();
            (Some(Name::new(name)), found.and_then(Class::id).map(|id| id as u32))
        });
        let before =
            before.filter(|it| is_edit && named.as_ref().is_none_or(|of| of.0 == it.class.0));
        let of = named.or(before.map(|it| it.class.clone())).unwrap_or_default();
        let owner = of.1.map(|id| class.model().class_at(id as usize));
        let template = owner.map(Class::slots).unwrap_or_default();
        let mut inherited = before.map(|it| Slots::clone(&it.slots)).unwrap_or_default();
        inherited.steps = inherited.steps.max(self.steps);
        let mut layer = Layer::new(class, &inherited, Some(&template));
        fill(&mut layer, owner);
        let slots = Arc::new(layer.finish());
        self.steps = (self.steps + slots.steps - inherited.steps).min(crate::limits::CONTENTS + 1);
        self.own.insert(key, SubobjectSlots { name: name.clone(), class: of, origin, slots });
    }
}
