//! The changes that one class or subobject makes to the values that it inherits.

use std::sync::Arc;

use foldhash::HashMap;

use super::apply::Applier;
use crate::ast::{DefaultsEntry, Name};
use crate::model::{Class, Origin, Part, Parts, Slot, Slots, Symbol, Value, Var};
use crate::semantic::import::{Action, Change, Patch};
use crate::source::RawText;

pub(super) struct Layer<'s> {
    inherited: &'s Slots,
    /// For a subobject, the defaults of its class.
    template: Option<&'s Slots>,
    own: HashMap<Name, Slot>,
    /// The slots that were set before text that was not read.
    unsettled: HashMap<Name, Slot>,
    level: u32,
    count: u32,
    unread_level: Option<u32>,
    pub applier: Applier,
}

impl Slots {
    /// The slot of a variable, unless nothing sets it or later text that was not read may change it.
    pub(super) fn settled(&self, name: &Name) -> Option<&Arc<Slot>> {
        self.by_name.get(name).filter(|slot| self.unread_level.is_none_or(|it| it <= slot.level))
    }

    /// Whether text that was not read may set a variable of a class.
    pub(super) fn may_set(&self, declarer: Class<'_>) -> bool {
        self.unread_level.is_some_and(|level| declarer.level() <= level)
    }
}

impl<'s> Layer<'s> {
    pub fn new(class: Class<'_>, inherited: &'s Slots, template: Option<&'s Slots>) -> Self {
        let Slots { count, unread_level, steps, .. } = *inherited;
        let ((own, unsettled), applier) = (Default::default(), Applier::after(steps));
        Self {
            inherited,
            template,
            own,
            unsettled,
            level: class.level(),
            count,
            unread_level,
            applier,
        }
    }

    pub fn finish(self) -> Slots {
        let Self { inherited, own, unsettled, count, unread_level, applier, .. } = self;
        let unknown = |(name, slot)| (name, Slot { value: Value::Unknown, parts: None, ..slot });
        let by_name = inherited.by_name.with(unsettled.into_iter().map(unknown).chain(own));
        Slots { by_name, count, unread_level, steps: applier.steps, subobjects: Vec::new() }
    }

    /// The names that this layer has set.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.own.keys()
    }

    /// Notes text that was not read, and that may set any variable.
    pub fn pass_unread_text(&mut self) {
        self.unread_level = Some(self.level);
        self.unsettled.extend(std::mem::take(&mut self.own));
    }

    /// Starts a variable that the class declares, with the value that its struct's defaults give it.
    pub fn declare(&mut self, var: Var<'_>) {
        let implied = self.applier.implied(var);
        if implied.is_some() || self.inherited.by_name.get(var.key()).is_some() {
            let class = var.class();
            let origin = class.origin(class.source(), Some(Symbol::Var(var).span()));
            let (origin, value) = match implied {
                Some(value) => (Some(origin), value),
                None => (None, self.applier.initial(Some(var))),
            };
            let slot = Slot { origin, ..self.new_slot(var.key(), value) };
            self.own.insert(var.key().clone(), slot);
        }
    }

    fn new_slot(&mut self, name: &Name, value: Value) -> Slot {
        let earlier =
            self.unsettled.get(name).or(self.inherited.by_name.get(name).map(Arc::as_ref));
        let order = earlier.map_or(self.count, |slot| slot.order);
        self.count += u32::from(earlier.is_none());
        let (name, level) = (name.clone(), self.level);
        Slot { name, value, order, level, origin: None, parts: None, written: None }
    }

    /// The slot that a change starts from.
    fn take(&mut self, change: &Change<'_>) -> Slot {
        if let Some(own) = self.own.remove(&change.name) {
            return own;
        }
        let (name, var) = (&change.name, change.key.and_then(Symbol::as_var));
        let is_open = self.unread_level.is_some();
        let (inherited, template) = (self.inherited, self.template.filter(|_| !is_open));
        let before = (inherited.settled(name).filter(|_| self.unread_level != Some(self.level)))
            .or_else(|| template?.settled(name));
        let Some(before) = before.filter(|_| !change.replaces_all()) else {
            let may_be_set = |key: Symbol<'_>| match self.template {
                Some(template) => is_open || template.may_set(key.class()),
                None => self.unread_level.is_some_and(|level| key.class().level() <= level),
            };
            let is_null = !change.replaces_all() && !change.key.is_none_or(may_be_set);
            let value = if is_null { self.applier.initial(var) } else { Value::Unknown };
            return self.new_slot(name, value);
        };
        let value = self.applier.copy(&before.value);
        let parts = before.parts.as_ref().filter(|_| value != Value::Unknown).cloned();
        Slot { origin: before.origin.clone(), parts, ..self.new_slot(name, value) }
    }

    pub fn apply(&mut self, change: &Change<'_>, origin: Origin, written: Option<&RawText>) {
        if change.is_void() {
            return;
        }
        let mut slot = self.take(change);
        let old = std::mem::replace(&mut slot.value, Value::Unknown);
        slot.value = self.applier.apply(change.key.and_then(Symbol::as_var), old, &change.action);
        slot.written = written.filter(|_| slot.value == Value::Unknown).cloned();
        note_origin(&mut slot, &change.action, origin);
        self.own.insert(change.name.clone(), slot);
    }

    /// Applies a line of text. The type of a variable that no given class declares is unknown, and
    /// so is its value.
    pub fn apply_line(
        &mut self,
        class: Class<'_>,
        line: &DefaultsEntry,
        change: Option<Change<'_>>,
    ) {
        if line.is_macro() {
            return self.pass_unread_text();
        }
        let Some(mut change) = change else { return };
        if change.key.is_none() {
            change.action = Action::Set(Patch::Unknown);
        }
        let written = match line {
            DefaultsEntry::Property(line) if line.index.is_none() => Some(&line.value.raw),
            _ => None,
        };
        self.apply(&change, class.origin(class.source(), Some(line.span())), written);
    }

    /// The value that a variable has so far, if anything sets it.
    #[cfg(feature = "packages")]
    pub fn current(&self, name: &Name) -> Option<&Value> {
        let inherited = || self.inherited.settled(name).map(Arc::as_ref);
        self.own.get(name).or_else(inherited).map(|slot| &slot.value)
    }
}

fn note_origin(slot: &mut Slot, action: &Action<'_>, origin: Origin) {
    let before = slot.origin.replace(origin.clone());
    let changed = match (action, &slot.value) {
        (Action::SetAt(index, _), _) => vec![Part::Element(*index)],
        (Action::Add(_), Value::Array(all)) => vec![Part::Element(all.len() - 1)],
        (Action::Set(Patch::Members(members)), _) => {
            members.iter().map(|member| Part::Member(member.name.clone())).collect()
        }
        _ => return slot.parts = None,
    };
    let new = || Box::new(Parts { origins: HashMap::default(), rest: before });
    let origins = &mut slot.parts.get_or_insert_with(new).origins;
    origins.extend(changed.into_iter().map(|part| (part, origin.clone())));
}
