//! What config files do to an array.

use foldhash::HashSet;

use super::filling::Filling;
use crate::ast::{Builtin, DefaultValue, LiteralValue, ValueForm};
use crate::ini::{Action, ConfigFile, Line};
use crate::model::{Class, Var};
use crate::source::Dialect;

/// The prefixes edit the key's lines from file to file. What lines are left replace the defaults.
pub(super) fn apply<'m>(class: Class<'m>, array: Var<'m>, filling: &mut Filling<'m, '_>) {
    if class.sections().next().is_none() {
        return;
    } else if class.dialect() < Dialect::Ue3
        && array.is_dynamic()
        && class.has_section_without(array)
    {
        return filling.clear();
    }
    let (mut merged, mut indexed) = (Merged::default(), Vec::new());
    for (file, line) in class.lines_of(array) {
        match line.index {
            Some((index, _)) => indexed.push((index, file, line)),
            None if line.action == Action::Remove && !filling.reader.spend(merged.lines.len()) => {
                return;
            }
            None if array.is_dynamic() => merged.edit(file, line),
            None => indexed.push((0, file, line)),
        }
    }
    if merged.replaces_defaults {
        filling.clear();
        merged
            .lines
            .iter()
            .for_each(|&(file, line)| filling.push(&value(file, line, filling.reader.builtin())));
    }
    for (index, file, line) in indexed {
        filling.set(index, &value(file, line, filling.reader.builtin()));
    }
    let is_given = |name: &str| {
        class.model.configs().iter().any(|file| {
            file.source.path().file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
        })
    };
    let mut patches = class
        .model
        .configs()
        .iter()
        .filter(|file| file.based_on().is_some_and(|base| !is_given(base)));
    let lacks_base =
        patches.any(|patch| class.sections().any(|(file, _)| std::ptr::eq(file, patch)));
    filling.is_known &= !lacks_base || merged.is_independent;
}

#[derive(Default)]
struct Merged<'m> {
    lines: Vec<(&'m ConfigFile, &'m Line)>,
    texts: HashSet<&'m str>,
    replaces_defaults: bool,
    /// Whether whatever an earlier file holds has been dropped.
    is_independent: bool,
    last_file: Option<&'m ConfigFile>,
}

impl<'m> Merged<'m> {
    fn edit(&mut self, file: &'m ConfigFile, line: &'m Line) {
        let is_first_in_file =
            self.last_file.replace(file).is_none_or(|last| !std::ptr::eq(last, file));
        // A file that starts a key without a prefix replaces the earlier files' lines.
        if line.action == Action::Clear || (line.action == Action::Set && is_first_in_file) {
            *self = Self {
                replaces_defaults: true,
                is_independent: true,
                last_file: Some(file),
                ..Self::default()
            };
        }
        let text = file.text(line);
        match line.action {
            Action::Clear => {}
            Action::Remove if self.texts.remove(text) => {
                self.lines.retain(|&(file, line)| file.text(line) != text)
            }
            Action::Remove => {}
            Action::AddUnique if self.texts.contains(text) => {}
            Action::Set | Action::Add | Action::AddUnique => {
                self.texts.insert(text);
                self.lines.push((file, line));
                self.replaces_defaults = true;
            }
        }
    }
}

/// A string in a config file needs no quotes, and without them is all of the line's text.
fn value(file: &ConfigFile, line: &Line, builtin: Option<Builtin>) -> DefaultValue {
    let value = file.value(line);
    match builtin {
        Some(Builtin::String) if !value.raw.starts_with('"') => DefaultValue {
            form: ValueForm::Literal(LiteralValue::String(value.raw.as_str().into())),
            ..value
        },
        Some(Builtin::Name) if !value.raw.starts_with(['"', '\'']) => {
            let word = value.raw.split(';').next().unwrap_or_default().trim_end();
            DefaultValue { form: ValueForm::Literal(LiteralValue::Name(word.into())), ..value }
        }
        _ => value,
    }
}
