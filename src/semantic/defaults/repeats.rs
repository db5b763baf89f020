//! Finds the lines of a class's defaults that only repeat what the class inherits.

use foldhash::HashSet;

use super::apply::Applier;
use super::setting::ValueOrigin;
use super::values::are_equal;
use crate::ast::{DefaultsEntry, LiteralValue, Name};
use crate::decl::Flag;
use crate::model::{Class, Part, Symbol};
use crate::semantic::import::{Action, Change, Importer, Patch, Problems};

impl<'m> Class<'m> {
    /// The lines that could go without any change, each with the line that it repeats. A line that
    /// repeats a null value has none.
    pub(crate) fn repeated_defaults(
        self,
        lines: impl Iterator<Item = &'m DefaultsEntry>,
    ) -> Vec<(&'m DefaultsEntry, Option<ValueOrigin<'m>>)> {
        let Some(inherited) = self.parent().map(Self::defaults) else { return Vec::new() };
        // The variables that an earlier line has changed as a whole, and the elements that one has set.
        let mut changed = HashSet::<(Name, Option<Part>)>::default();
        let (mut repeats, mut applier) = (Vec::new(), Applier::default());
        for line in lines.take_while(|line| !line.is_macro()) {
            let mut problems = Problems::default();
            let Some(change) = Importer::new(self.scope(), &mut problems).own_line(line) else {
                continue;
            };
            let (index, patch) = match &change.action {
                Action::SetAt(index, patch) => (Some(*index), patch),
                Action::Set(patch) => (None, patch),
                _ => (None, &Patch::Unknown),
            };
            let is_first = changed.insert((change.name.clone(), index.map(Part::Element)))
                && (index.is_none() || !changed.contains(&(change.name.clone(), None)));
            if !is_first
                || problems.0 > 0
                || !self.only_inherits(&change)
                || self.names_subobject(patch)
            {
                continue;
            }
            let whole = inherited.variable(&change.name);
            let Some(before) =
                whole.and_then(|it| index.map_or(Some(it.clone()), |at| it.element(at)))
            else {
                continue;
            };
            let old = applier.copy(before.value());
            let after = applier.patched(before.var(), old, patch);
            if !matches!(patch, Patch::Keep)
                && are_equal(before.var(), before.value(), &after) == Some(true)
            {
                repeats.push((line, before.origin()));
            }
        }
        repeats
    }

    /// Whether a variable is an ancestor's, and no file can come between that class's value and this one's.
    fn only_inherits(self, change: &Change<'_>) -> bool {
        let is_loaded = |key: Symbol<'_>| {
            [Flag::Config, Flag::GlobalConfig, Flag::Localized].into_iter().any(|it| key.has(it))
        };
        change.key.is_some_and(|key| key.class() != self && !is_loaded(key))
    }

    /// A subobject of the class may have the name of an inherited one, and be another object.
    fn names_subobject(self, patch: &Patch<'_>) -> bool {
        match patch {
            Patch::Literal(LiteralValue::Object(object)) => {
                object.path.last().is_some_and(|name| {
                    self.data().defaults.class_of_subobject(name, self.dialect()).is_some()
                })
            }
            Patch::List(elements) => elements.iter().any(|it| self.names_subobject(it)),
            Patch::Members(members) => members.iter().any(|member| match &member.action {
                Action::Set(patch) | Action::SetAt(_, patch) => self.names_subobject(patch),
                _ => true,
            }),
            _ => false,
        }
    }
}
