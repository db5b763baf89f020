//! A class's defaults, kept small: most of a game's memory would otherwise go to them.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::ast::{DefaultValue, Defaults, DefaultsEntry, LiteralValue, Name, ValueForm};
use crate::parse::defaults_again;
use crate::source::{Dialect, RawText};

#[derive(Debug, Default)]
pub(crate) struct ClassDefaults {
    /// Only what a variable's declaration can make wrong: indexes, and values that are bare words.
    pub checked: Vec<DefaultsEntry>,
    bodies: Vec<RawText>,
    /// A fragment's lines, which have no block to be read from again.
    lines: Vec<DefaultsEntry>,
    /// Every line, read again when an array's contents are first asked for.
    whole: OnceLock<Whole>,
}

#[derive(Debug)]
struct Whole {
    entries: Vec<DefaultsEntry>,
    by_key: HashMap<Name, Vec<usize>>,
}

impl ClassDefaults {
    pub(super) fn add(&mut self, block: Defaults) {
        self.bodies.extend((!block.is_skipped).then_some(block.body));
        // A new list, so that the parser's large one is free for the next file.
        self.checked.extend(block.entries.into_iter().filter_map(pruned));
        self.checked.shrink_to_fit();
    }

    pub(super) fn add_lines(&mut self, lines: Vec<DefaultsEntry>) {
        self.checked.extend(lines.iter().cloned().filter_map(pruned));
        self.lines.extend(lines);
    }

    /// The variables that are set or changed, in order.
    pub fn keys(&self, dialect: Dialect) -> impl Iterator<Item = &Name> {
        self.whole(dialect).entries.iter().filter_map(key_of)
    }

    /// The lines that set or change a variable, in order.
    pub fn of(
        &self,
        key: &Name,
        dialect: Dialect,
    ) -> impl Iterator<Item = &DefaultsEntry> + use<'_> {
        let whole = self.whole(dialect);
        whole.by_key.get(key).into_iter().flatten().map(|&position| &whole.entries[position])
    }

    fn whole(&self, dialect: Dialect) -> &Whole {
        self.whole.get_or_init(|| {
            let in_blocks = self.bodies.iter().flat_map(|body| defaults_again(body, dialect));
            let entries: Vec<DefaultsEntry> = in_blocks.chain(self.lines.iter().cloned()).collect();
            let mut by_key: HashMap<Name, Vec<usize>> = HashMap::default();
            for (position, key) in entries
                .iter()
                .enumerate()
                .filter_map(|(position, entry)| Some((position, key_of(entry)?)))
            {
                by_key.entry(key.clone()).or_default().push(position);
            }
            Whole { entries, by_key }
        })
    }
}

/// The variable that a line of defaults sets or changes.
pub(crate) fn key_of(entry: &DefaultsEntry) -> Option<&Name> {
    match entry {
        DefaultsEntry::Property(property) => Some(&property.name.text),
        DefaultsEntry::Operation(operation) => Some(&operation.name.text),
        _ => None,
    }
}

fn pruned(mut entry: DefaultsEntry) -> Option<DefaultsEntry> {
    let is_kept = match &mut entry {
        DefaultsEntry::Property(property) => {
            let is_first = |index: &DefaultValue| index.literal() == Some(&LiteralValue::Int(0));
            prune(&mut property.value)
                || property.index.as_ref().is_some_and(|index| !is_first(index))
        }
        DefaultsEntry::Operation(operation) => {
            operation.arguments = std::mem::take(&mut operation.arguments)
                .into_iter()
                .filter_map(pruned_value)
                .collect();
            operation.arguments.shrink_to_fit();
            !operation.arguments.is_empty()
        }
        DefaultsEntry::Subobject(subobject) => {
            subobject.entries =
                std::mem::take(&mut subobject.entries).into_iter().filter_map(pruned).collect();
            subobject.entries.shrink_to_fit();
            !subobject.entries.is_empty()
        }
        _ => false,
    };
    is_kept.then_some(entry)
}

fn pruned_value(mut value: DefaultValue) -> Option<DefaultValue> {
    prune(&mut value).then_some(value)
}

/// Drops what cannot be wrong from a value, and says whether anything is left.
fn prune(value: &mut DefaultValue) -> bool {
    value.form = match std::mem::replace(&mut value.form, ValueForm::Empty) {
        word @ ValueForm::Literal(LiteralValue::Identifier(_)) => word,
        ValueForm::Struct(members) => {
            ValueForm::Struct(members.into_iter().filter_map(pruned).collect())
        }
        ValueForm::List(elements) => {
            ValueForm::List(elements.into_iter().filter_map(pruned_value).collect())
        }
        _ => return false,
    };
    match &value.form {
        ValueForm::Struct(members) => !members.is_empty(),
        ValueForm::List(elements) => !elements.is_empty(),
        _ => true,
    }
}
