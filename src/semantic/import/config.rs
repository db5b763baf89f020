//! Imports the lines of config and localisation files.

use std::collections::BTreeMap;

use super::members::early_closer;
use super::{Action, Destination, Importer, Malformed, Observer, Patch};
use crate::ast::DefaultValue;
use crate::model::{Class, Symbol, Var};
use crate::source::Dialect;
use crate::syntax::ini::{Action as Prefix, ConfigFile, Index, Line, Merged};

/// What a line of a file does, with that line.
pub(crate) type Loaded<'m> = (Action<'m>, Option<(&'m ConfigFile, &'m Line)>);

impl<'a, O: Observer<'a>> Importer<'a, '_, O> {
    /// One value of a config file: that of a plain variable, or of one element.
    pub fn setting(mut self, var: Var<'a>, value: &'a DefaultValue) -> Patch<'a> {
        self.is_config = true;
        let to = Destination::of(Some(Symbol::Var(var)));
        let patch = self.value(value, to);
        if let (Patch::Members(_), Some(span)) = (&patch, early_closer(value)) {
            self.malformed(span, to, Malformed::EarlyCloser);
        }
        patch
    }
}

/// Gives `apply` what the files do to a variable of a class. The prefixes `+`, `-`, `.` and `!` edit
/// a key's lines from file to file, and the lines that are left replace the defaults.
///
/// `steps_left` bounds the lines that `-` goes through.
pub(crate) fn load<'m>(
    class: Class<'m>,
    var: Var<'m>,
    mut steps_left: usize,
    mut apply: impl FnMut(Loaded<'_>),
) {
    if class.dialect() < Dialect::Ue3 && var.is_dynamic() && class.has_section_without(var) {
        return apply((Action::Set(Patch::List(Vec::new())), None));
    }
    // Each element with an index has a key of its own.
    let (mut whole, mut indexed) = (Merged::default(), BTreeMap::<usize, Merged<'m>>::new());
    let (lines, mut is_known) = (class.lines_of(var), true);
    for &(file, line) in &lines {
        let merged = match &line.index {
            Some(Index { is_round: true, .. }) => continue,
            Some(index) => match class.config_index(var, index) {
                Some(index) if class.has_element(var, index) => indexed.entry(index).or_default(),
                found => {
                    is_known &= found.is_some() || class.gaps().first().is_none();
                    continue;
                }
            },
            None if var.is_dynamic() => &mut whole,
            None => indexed.entry(0).or_default(),
        };
        let searched = if line.action == Prefix::Remove { merged.lines.len() } else { 0 };
        let Some(left) = steps_left.checked_sub(searched) else {
            return apply((Action::Set(Patch::Unknown), Some((file, line))));
        };
        steps_left = left;
        merged.edit(file, line);
    }
    if whole.replaces_defaults {
        apply((Action::Set(Patch::List(Vec::new())), lines.first().copied()));
    }
    let is_set = whole.is_independent
        || !var.is_dynamic() && indexed.values().any(|merged| !merged.lines.is_empty());
    let added = whole.lines.iter().map(|&line| (None, line));
    let set = indexed.iter().filter_map(|(&at, merged)| Some((Some(at), *merged.lines.last()?)));
    let lacks_base = !whole.is_independent && class.lacks_base_file(var);
    if lacks_base && (!is_set || var.array().is_some()) {
        apply((Action::Set(Patch::Unknown), lines.last().copied()));
    }
    for (index, (file, line)) in added.chain(set) {
        let (value, _) = file.value(line, class.dialect());
        let patch = Importer::new(class.scope(), &mut ()).setting(var, &value);
        let action = match index {
            None => Action::Add(patch),
            Some(index) if var.array().is_some() => Action::SetAt(index, patch),
            Some(_) => Action::Set(patch),
        };
        apply((action, Some((file, line))));
    }
    if !is_known {
        apply((Action::Set(Patch::Unknown), lines.last().copied()));
    }
}

impl<'m> Class<'m> {
    /// The element that `[2]` or `[K_Left]` names.
    pub(crate) fn config_index(self, array: Var<'m>, index: &Index) -> Option<usize> {
        let named = || {
            array.scope().value_named(&index.text).or_else(|| self.scope().value_named(&index.text))
        };
        index.number().or_else(|| named()?.whole_number()?.try_into().ok())
    }

    fn has_element(self, array: Var<'m>, index: usize) -> bool {
        let size = array.size().and_then(|size| usize::try_from(size).ok());
        array.array().is_some() && size.is_none_or(|size| index < size)
    }
}
